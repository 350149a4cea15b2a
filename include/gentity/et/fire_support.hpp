// What air strikes and artillery are made of: the team's budget, the sky, and bombs. Such a bomb does not fall: like
// those of 2.60, it waits unseen where it will explode. A team is `axis` or `allies`; any other throws `CallError`.
#pragma once

#include "gentity/et/firing.hpp"

namespace gentity::et {

/// Whether the team's debt is within its budget. Each strike adds to the debt, which falls by 1 per millisecond.
/// In 2.60 artillery adds to the same debt; ET: Legacy keeps another for it.
bool support_available(const Level& level, Team team);

/// Adds one strike to the debt. It costs a large team less.
void charge_for_support(Level& level, Team team);

/// Reserves one of the team's planes until `return_plane`. Returns false if all are busy or there is no support.
bool take_plane(Level& level, Team team);
void return_plane(Level& level, Team team);

/// The point in the sky above `mark`. Nothing if `mark` is under a roof, or under an entity other than `pass`.
std::optional<Vec3> sky_above(const Level& level, Vec3 mark, Entity pass = {});

/// Where a bomb that is released here comes down, in whole units and clear of what it meets. Nothing if it meets
/// nothing within `longest_drop`.
std::optional<Vec3> ground_below(const Level& level, Vec3 release);
inline constexpr float longest_drop = 8192;

struct Bomb {
  Entity caller;  ///< Who is credited with the damage.
  Team team = Team::free;
  int damage = 0;
  int radius = 0;
  Means means = Means::air_strike;
};

/// Makes a newly spawned entity a missile at rest, which no client is sent. After `delay` it appears, and 50 ms later
/// it explodes.
void schedule_bomb(Level& level, Entity self, const Bomb& bomb, Time delay);

/// A message to whoever called for support, if they are still there. It is logged as `announce`, about `subject`.
void radio_message(Level& level, Entity subject, Entity caller, std::string_view message);

}  // namespace gentity::et
