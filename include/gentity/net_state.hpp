// The part of an entity that is sent to clients: the original's `entityState_t`.
#pragma once

#include <cstdint>

#include "gentity/entity.hpp"
#include "gentity/event.hpp"
#include "gentity/trajectory.hpp"

namespace gentity {

/// How a client draws an entity, with Quake 3's numbers.
enum class EntityType : std::uint8_t {
  general,
  player,
  item,
  missile,
  mover,
  beam,
  portal,
  speaker,
  push_trigger,
  teleport_trigger,
  invisible,
  grapple,
  team,
  temporary,  ///< Exists only to carry `NetState::carried`.
};

/// The bits of `NetState::flags` and `PlayerState::flags`.
namespace entity_flag {
inline constexpr std::uint32_t dead = 0x1;
inline constexpr std::uint32_t ticking = 0x2;
inline constexpr std::uint32_t teleport = 0x4;  ///< Flips at each jump in position, so that clients do not blend.
inline constexpr std::uint32_t award_excellent = 0x8;
inline constexpr std::uint32_t bounce = 0x10;
inline constexpr std::uint32_t player_event = 0x10;  ///< On temporary entities.
inline constexpr std::uint32_t bounce_half = 0x20;
inline constexpr std::uint32_t award_gauntlet = 0x40;
inline constexpr std::uint32_t no_draw = 0x80;
inline constexpr std::uint32_t firing = 0x100;
inline constexpr std::uint32_t kamikaze = 0x200;
inline constexpr std::uint32_t mover_stop = 0x400;
inline constexpr std::uint32_t award_capture = 0x800;
inline constexpr std::uint32_t talk = 0x1000;
inline constexpr std::uint32_t connection = 0x2000;
inline constexpr std::uint32_t award_impressive = 0x8000;
inline constexpr std::uint32_t award_defend = 0x10000;
inline constexpr std::uint32_t award_assist = 0x20000;
}  // namespace entity_flag

struct NetState {
  EntityType type = EntityType::general;
  bool displaced = false;  ///< A mover took its ground away: the original's ground entity -1.
  std::uint8_t weapon = 0;
  std::uint32_t flags = 0;
  Trajectory pos;
  Entity ground;  ///< What the entity rests on; null in the air.
  Trajectory apos;

  EventSlot event;
  EventSlot carried;        ///< A temporary entity's own event; its parameter is in `event`.
  EventRing recent_events;  ///< W:ET sends these instead of `event`.
  Time event_time{};        ///< Events are cleared 300 ms after this.

  // The meaning of the remaining members depends on the type or event. `origin` and `angles` do not follow the entity
  // as it moves.
  Vec3 origin;
  Vec3 origin2;
  Vec3 angles;
  Vec3 angles2;
  Time time{};
  Time time2{};
  Entity other;
  Entity other2;

  std::uint32_t constant_light = 0;  ///< Red, green, blue and intensity, from the lowest byte up.
  std::int32_t loop_sound = 0;
  std::int32_t model_index = 0;
  std::int32_t model_index2 = 0;
  std::int32_t frame = 0;
  std::int32_t client = 0;
  std::int32_t powerups = 0;
  std::uint8_t legs_animation = 0;
  std::uint8_t torso_animation = 0;
  std::uint8_t generic1 = 0;

  void declare(Fields& fields);
};

}  // namespace gentity
