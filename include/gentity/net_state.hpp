// The part of an entity that is sent to clients: the original's `entityState_t`.
#pragma once

#include <cstdint>
#include <string_view>

#include "gentity/entity.hpp"
#include "gentity/event.hpp"
#include "gentity/trajectory.hpp"

namespace gentity {

/// How a client draws an entity. Quake 3's types come first, with its numbers, and then those that only W:ET has.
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
  corpse,
  explosive,
  constructible,
  constructible_marker,
  objective_trigger,
  destroy_indicator,
  build_indicator,
  vehicle_indicator,
  broken_vehicle_indicator,
  alarm_box,
  corona,
  flag_pole,
  game_model,
  burning_barrel,
  fire_trail,
  shader_beam,
  smoker,
  fixed_gun,
  flak_gun,
  game_manager,
  health_cabinet,
  ammo_cabinet,
  fire_team,
  plane,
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

// Only W:ET has these.
inline constexpr std::uint32_t voted = 0x4000;
inline constexpr std::uint32_t zooming = 0x40000;
inline constexpr std::uint32_t prone = 0x80000;
inline constexpr std::uint32_t crawling = 0x100000;
inline constexpr std::uint32_t viewing_camera = 0x200000;
inline constexpr std::uint32_t on_flak_gun = 0x400000;
inline constexpr std::uint32_t on_fixed_gun = 0x800000;
inline constexpr std::uint32_t on_tag = 0x1000000;  ///< A player with this is on a vehicle's gun.
inline constexpr std::uint32_t ready = 0x2000000;
inline constexpr std::uint32_t crouching = 0x4000000;
inline constexpr std::uint32_t breath = 0x8000000;
inline constexpr std::uint32_t helmet_lost = 0x10000000;
inline constexpr std::uint32_t smoking = 0x20000000;  ///< With `black_smoke`, a gun is overheated.
inline constexpr std::uint32_t black_smoke = 0x40000000;
inline constexpr std::uint32_t spinning = 0x80000000;
}  // namespace entity_flag

struct NetState {
  EntityType type = EntityType::general;
  bool displaced = false;  ///< A mover took its ground away: the original's ground entity -1.
  std::uint8_t weapon = 0;
  std::uint8_t team = 0;  ///< Only W:ET sends it. For some types it is not a `Team`, but an index.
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
  std::uint16_t legs_animation = 0;
  std::uint16_t torso_animation = 0;
  std::uint8_t generic1 = 0;

  void declare(Fields& fields);
};

/// The networked fields that only W:ET has, and few of its entities need: `level.add<NetExtras>(entity)`. What each
/// means depends on the type or event.
struct NetExtras {
  static constexpr std::string_view part_name = "net_extras";

  std::int32_t density = 0;
  std::int32_t intensity = 0;  ///< The original's `dl_intensity`.
  std::int32_t damage_flags = 0;
  std::int32_t animation_type = 0;

  // These five hold a level time for some types and events, and a plain number for others.
  std::int64_t fire_start = 0;
  std::int64_t fire_end = 0;
  std::int64_t effect1 = 0;
  std::int64_t effect2 = 0;
  std::int64_t effect3 = 0;

  // Sent in place of `NetState::other` and `other2`, where those are null and the field holds a plain number.
  std::int32_t other_number = 0;
  std::int32_t other_number2 = 0;

  void declare(Fields& fields);
};

}  // namespace gentity
