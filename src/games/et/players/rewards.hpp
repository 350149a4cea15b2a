// The skill points that kills and other actions earn. The points for building or destroying a structure are kept with
// the structure.
#pragma once

#include "games/et/player.hpp"

namespace gentity::et {

struct SkillReward {
  Skill skill;
  float points;
  std::string_view reason;  ///< What the player is shown.
};

namespace reward {
inline constexpr SkillReward revive{Skill::first_aid, 4, "revive"};
inline constexpr SkillReward health_pack_taken{Skill::first_aid, 1, "healing"};
inline constexpr SkillReward ammo_pack_taken{Skill::signals, 1, "resupply"};
inline constexpr SkillReward dynamite_defused{Skill::engineering, 6, "defusing dynamite"};
inline constexpr SkillReward mine_defused{Skill::engineering, 4, "defusing landmine"};
inline constexpr SkillReward satchel_defused{Skill::engineering, 6, "defusing satchel"};
inline constexpr SkillReward mine_spotted{Skill::covert, 3, "landmine spotted"};
inline constexpr SkillReward uniform_taken{Skill::covert, 5, "uniform taken"};

// Only ET: Legacy gives these. Pass them to `earn_for_objective`.
inline constexpr SkillReward objective_stolen{Skill::battle_sense, 3, "objective stolen"};
inline constexpr SkillReward objective_returned{Skill::battle_sense, 5, "objective returned"};
inline constexpr SkillReward objective_delivered{Skill::battle_sense, 10, "objective captured"};
inline constexpr SkillReward checkpoint_taken{Skill::battle_sense, 3, "checkpoint captured"};
inline constexpr SkillReward carrier_killed{Skill::battle_sense, 5, "obj. carrier killed"};
inline constexpr SkillReward objective_guarded{Skill::battle_sense, 3, "objective protected"};
}  // namespace reward

/// What an enemy has done to a player in this life.
struct Assailant {
  Entity player;
  int damage = 0;
  Time last_hit{};

  void declare(Fields& fields);
};

/// A player's part in the fighting since Battle Sense last judged it.
struct CombatRecord {
  Time alive_for{};
  bool was_hurt = false;
  bool has_hurt = false;
  bool has_killed = false;
  std::vector<Assailant> assailants;

  void declare(Fields& fields);
};

/// Adds the points, and shows them to the player. It does nothing for what is not a player.
void earn(Level& level, Entity player, SkillReward earned);
void earn_for_objective(Level& level, Entity player, SkillReward earned);

/// Rewards whoever dropped a pack that `taker` has used.
void reward_pack(Level& level, Entity supplier, Entity taker, Weapon pack);

/// Takes note that a standing player has lost `hit.amount` health.
void note_wound(Level& level, Entity victim, const Hit& hit);

/// Gives skill points for a hit that has killed an enemy, to the attacker and to those who helped. Call it while the
/// victim still carries their objective.
void reward_kill(Level& level, Entity victim, const Hit& hit);

/// For a standing player, at the end of a frame: every 45 seconds, fighting earns Battle Sense.
void reward_survival(Level& level, Entity player);

}  // namespace gentity::et
