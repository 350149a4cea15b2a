// The skill points that kills and other actions earn. The points for building or destroying a structure are kept with
// the structure.
#pragma once

#include "games/et/player.hpp"

namespace gentity::et {

struct SkillReward {
  Skill skill;
  float points;
};

namespace reward {
inline constexpr SkillReward revive{Skill::first_aid, 4};
inline constexpr SkillReward mine_defused{Skill::engineering, 4};
inline constexpr SkillReward satchel_defused{Skill::engineering, 6};
inline constexpr SkillReward mine_spotted{Skill::covert, 3};
inline constexpr SkillReward uniform_taken{Skill::covert, 5};
}  // namespace reward

inline void earn(Level& level, Entity player, SkillReward earned) {
  add_skill_points(level, player, earned.skill, earned.points);
}

/// Gives skill points to the attacker of a hit that has killed an enemy.
void reward_kill(Level& level, const Hit& hit);

}  // namespace gentity::et
