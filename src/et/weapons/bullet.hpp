// A bullet is a ray. Hand guns and mounted guns fire the same ones.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

struct Bullet {
  Entity shooter;  ///< Who is credited. The ray passes them and what they own.
  Entity gun;      ///< A mounted gun, which the ray passes too.
  Vec3 from;
  Vec3 angles;
  float spread = 0;  ///< The most that it strays at full range, sideways and, independently, vertically.
  float range = 8192;
  int damage = 0;
  Means means = Means::unknown;
  bool falls_off = false;  ///< To half, between 1500 and 2500 units.
  bool hits_heads = false;
  bool pierces_helmets = false;
};

/// Draws two random numbers.
void fire_bullet(Level& level, const Bullet& bullet);

}  // namespace gentity::et
