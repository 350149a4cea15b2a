#include "bots/skill.hpp"

#include <algorithm>
#include <array>

namespace gentity::bots {
namespace {

// In the order of `Skill`'s members.
constexpr std::array<Skill, 5> whole_skills{{
    {1, 0.80F, 220, 8.0F, 0.24F, 0.20F, 0.40F, 2, 0.10F, 0.00F},
    {2, 0.58F, 320, 5.8F, 0.19F, 0.50F, 0.55F, 3, 0.35F, 0.30F},
    {3, 0.43F, 440, 4.2F, 0.15F, 0.75F, 0.70F, 4, 0.60F, 0.60F},
    {4, 0.31F, 600, 2.9F, 0.11F, 0.90F, 0.85F, 6, 0.85F, 0.85F},
    {5, 0.20F, 800, 1.4F, 0.07F, 1.00F, 1.00F, 8, 1.00F, 1.00F},
}};

}  // namespace

Skill skill_at(float level) {
  const auto index = static_cast<std::size_t>(std::clamp(level, 1.0F, 4.0F)) - 1;
  const Skill& low = whole_skills.at(index);
  const Skill& high = whole_skills.at(index + 1);
  const float share = std::clamp(level - low.level, 0.0F, 1.0F);
  Skill skill;
  for (float Skill::* member :
       {&Skill::level, &Skill::reaction, &Skill::turn_speed, &Skill::aim_error, &Skill::tracking_lag, &Skill::lead,
        &Skill::hearing, &Skill::memory, &Skill::agility, &Skill::judgement}) {
    skill.*member = low.*member + (high.*member - low.*member) * share;
  }
  return skill;
}

}  // namespace gentity::bots
