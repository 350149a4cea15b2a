// What all weapons share: where a shot starts, how hard it hits, and how it scatters.
#pragma once

#include <numbers>

#include "gentity/level.hpp"

namespace gentity::arena {

struct Shot {
  Entity shooter;
  Vec3 muzzle;
  Axes aim;
  float power = 1;  ///< From quad damage and the doubler.
  Time time{};      ///< Of the command that fired it.

  [[nodiscard]] int boosted(int damage) const { return to_int(static_cast<float>(damage) * power); }
};

/// From where the player is shown, along the view.
Shot take_aim(const Level& level, Entity player);

/// A spread is the greatest deviation at 8192 units; the shot is aimed at a point this many times as far.
inline constexpr float spread_scale = 16;
inline constexpr float bullet_range = 8192 * spread_scale;

/// The far end of a shot that strays by up to `spread`, within a cone. `chance` has `unit` and `spread` as `Random`
/// has.
Vec3 stray(const Shot& shot, float spread, auto& chance) {
  const double angle = static_cast<float>(chance.unit() * std::numbers::pi * 2);
  const auto up = static_cast<float>(std::sin(angle) * chance.spread() * spread * spread_scale);
  const auto right = static_cast<float>(std::cos(angle) * chance.spread() * spread * spread_scale);
  return shot.muzzle + shot.aim.forward * bullet_range + shot.aim.right * right + shot.aim.up * up;
}

/// Whole numbers, rounded toward `anchor` so that the point stays out of the wall that it is on. Below zero the stock
/// game is off by one, and so is this.
Vec3 snapped_toward(Vec3 point, Vec3 anchor);

inline bool swallows_shots(const Trace& hit) { return (hit.surface_flags & surface::no_impact) != 0; }

/// A player's body, alive or not, that is still there to be hurt.
inline bool is_flesh(const Level& level, Entity entity) {
  return entity.slot < max_clients && level.has(entity, Trait::damageable);
}

}  // namespace gentity::arena
