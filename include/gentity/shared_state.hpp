// The part of an entity that the game shares with the server: the original's `entityShared_t`.
#pragma once

#include <cstdint>

#include "gentity/trace.hpp"

namespace gentity {

class Fields;

/// The bits of `SharedState::server_flags`, which decide what clients are sent an entity.
namespace server_flag {
inline constexpr std::uint16_t no_client = 0x1;
inline constexpr std::uint16_t broadcast = 0x20;
inline constexpr std::uint16_t portal = 0x40;
inline constexpr std::uint16_t use_current_origin = 0x80;
inline constexpr std::uint16_t single_client = 0x100;
inline constexpr std::uint16_t not_single_client = 0x800;
}  // namespace server_flag

/// Why a search might want an entity, apart from its contents.
using Roles = std::uint8_t;

namespace role {
inline constexpr Roles hurtable = 1;
inline constexpr Roles pushable = 2;
}  // namespace role

/// What the latest `Level::link` captured. Searches go by this, so link again after moving, growing or gaining
/// contents.
struct Link {
  Bounds bounds;            ///< In world space, grown by 1: the original's `absmin` and `absmax`.
  std::uint64_t order = 0;  ///< Later links have higher numbers; this decides the order of box queries.
  Contents contents = 0;
  Roles roles = 0;
  bool linked = false;

  void declare(Fields& fields);
};

struct SharedState {
  Vec3 origin;   ///< Where collision sees the entity: the original's `currentOrigin`.
  Vec3 angles;   ///< Collision turns only brush models.
  Bounds box;    ///< Relative to the origin.
  Entity owner;  ///< Traces that pass the owner also pass this entity.
  Contents contents = 0;
  std::int32_t brush_model = 0;  ///< N of the map's `*N`, which collides instead of the box; 0 for none.
  std::uint16_t server_flags = 0;
  std::uint8_t single_client = 0;  ///< The client that `server_flag::single_client` and its opposite mean.
  Link link;                       ///< Written only by the level.

  void declare(Fields& fields);
};

}  // namespace gentity
