// What all weapons share: where a shot starts, how hard it hits, and how it scatters.
#pragma once

#include <numbers>

#include "gentity/exact_math.hpp"
#include "gentity/level.hpp"

namespace gentity::arena {

struct Shot {
  Entity shooter;
  Vec3 muzzle;
  Axes aim;
  float power = 1;  ///< The damage factor of quad damage and the doubler.
  Time time{};      ///< The time of the command that fired it.

  [[nodiscard]] int boosted(int damage) const { return to_int(static_cast<float>(damage) * power); }
};

/// The shot that a player would fire now: from their truncated origin, along their view.
Shot take_aim(const Level& level, Entity player);

/// A spread is the greatest deviation at 8192 units; the shot is aimed at a point this many times as far.
inline constexpr float spread_scale = 16;
inline constexpr float bullet_range = 8192 * spread_scale;

/// The far end of a shot that strays by up to `spread`, within a cone. `chance` has `unit` and `spread` as `Random`
/// has.
Vec3 spread_end_point(const Shot& shot, float spread, auto& chance) {
  const double angle = static_cast<float>(chance.unit() * std::numbers::pi * 2);
  const auto up = static_cast<float>(sine(angle) * chance.spread() * spread * spread_scale);
  const auto right = static_cast<float>(cosine(angle) * chance.spread() * spread * spread_scale);
  return shot.muzzle + shot.aim.forward * bullet_range + shot.aim.right * right + shot.aim.up * up;
}

inline bool is_no_impact(const Trace& hit) { return (hit.surface_flags & surface::no_impact) != 0; }

/// Whether the entity is a player, alive or dead, who can still be damaged.
inline bool is_player_body(const Level& level, Entity entity) {
  return entity.slot < max_clients && level.has(entity, Trait::damageable);
}

}  // namespace gentity::arena
