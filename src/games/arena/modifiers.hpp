// The settings that change damage, health and the wait to respawn, in any game type.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

struct ModifierSettings {
  static constexpr std::string_view part_name = "modifier_settings";

  int catch_up = 0;
  float damage_factor = 0;
  float vampire = 0;
  int vampire_max_health = 500;
  int regeneration = 0;
  int respawn_wave_seconds = 0;

  void declare(Fields& fields);
};

inline const ModifierSettings& modifier_settings(const Level& level) {
  return level.get<ModifierSettings>(world_entity);
}

/// What a hit deals before armor: at least 1, or 0 if the settings forbid it.
int modified_damage(const Level& level, Entity target, const Hit& hit);

/// Gives the attacker their share of the health that `hit` is about to take.
void feed_vampire(Level& level, Entity target, const Hit& hit);

/// The first time at or after `earliest` at which the dead may respawn.
Time next_respawn_wave(const Level& level, Time earliest);

}  // namespace gentity::arena
