// What air strikes and artillery have in common. Bombs and shells do not fly: each waits unseen where it will explode.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

struct Ordnance {
  Entity caller;  ///< Who is credited.
  Team team = Team::free;
  int damage = 0;
  int radius = 0;
  Means means = Means::unknown;
};

/// Where `mark` is seen from; nothing if it is under a roof, or under someone other than `pass`.
std::optional<Vec3> sky_above(const Level& level, Vec3 mark, Entity pass);

/// A fall straight down. Its end is in whole units, and clear of what it meets.
Trace drop_from(const Level& level, Vec3 release);

/// Makes a newly spawned entity a missile at rest, which no client is sent. After `delay` it appears, and explodes.
void lie_in_wait(Level& level, Entity self, const Ordnance& ordnance, Time delay);

/// The think that ends that wait.
void appear_and_explode(Level& level, Entity self);

/// A message to whoever called for support, if they are still there. It is logged as `announce`, about `subject`.
void radio(Level& level, Entity subject, Entity caller, std::string_view message);

}  // namespace gentity::et
