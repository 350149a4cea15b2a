// What a volume is made of, and the result of sweeping a box through a level.
#pragma once

#include <cstdint>

#include "gentity/entity.hpp"
#include "gentity/math.hpp"

namespace gentity {

using Contents = std::uint32_t;
using SurfaceFlags = std::uint32_t;

/// The bits of `Contents`, as stored in maps.
namespace contents {
inline constexpr Contents solid = 0x1;
inline constexpr Contents lava = 0x8;
inline constexpr Contents slime = 0x10;
inline constexpr Contents water = 0x20;
inline constexpr Contents fog = 0x40;
inline constexpr Contents missile_clip = 0x80;  ///< W:ET only.
inline constexpr Contents area_portal = 0x8000;
inline constexpr Contents player_clip = 0x10000;
inline constexpr Contents origin = 0x1000000;
inline constexpr Contents body = 0x2000000;
inline constexpr Contents corpse = 0x4000000;
inline constexpr Contents detail = 0x8000000;
inline constexpr Contents translucent = 0x20000000;
inline constexpr Contents trigger = 0x40000000;
inline constexpr Contents no_drop = 0x80000000;
}  // namespace contents

/// The contents that stop each kind of trace.
namespace mask {
inline constexpr Contents all = 0xFFFFFFFF;
inline constexpr Contents solid = contents::solid;
inline constexpr Contents dead_solid = contents::solid | contents::player_clip;
inline constexpr Contents player_solid = dead_solid | contents::body;
inline constexpr Contents liquid = contents::water | contents::lava | contents::slime;
inline constexpr Contents shot = contents::solid | contents::body | contents::corpse;
}  // namespace mask

/// The bits of `SurfaceFlags` that affect play.
namespace surface {
inline constexpr SurfaceFlags no_damage = 0x1;
inline constexpr SurfaceFlags slick = 0x2;
inline constexpr SurfaceFlags sky = 0x4;
inline constexpr SurfaceFlags ladder = 0x8;
inline constexpr SurfaceFlags no_impact = 0x10;
inline constexpr SurfaceFlags metal_steps = 0x1000;
inline constexpr SurfaceFlags no_steps = 0x2000;
}  // namespace surface

/// A box moved along a straight line.
struct Sweep {
  Vec3 start;
  Vec3 end;
  Bounds box;  ///< Relative to the moving point; zero for a ray.
  Contents mask = mask::solid;
  /// If true, what meets brushes and patches is the upright capsule within the box, as W:ET's players are.
  bool capsule = false;
};

struct Trace {
  float fraction = 1;  ///< The share of the move that was completed.
  Vec3 end;
  Plane plane;  ///< This, the flags and the contents are zero if nothing was hit.
  SurfaceFlags surface_flags = 0;
  Contents contents = 0;
  Entity entity;             ///< Null if nothing was hit; `world_entity` for the map itself.
  bool start_solid = false;  ///< The box began inside something. That does not stop the move.
  bool all_solid = false;    ///< The box never left the solid; the fraction is 0.
};

}  // namespace gentity
