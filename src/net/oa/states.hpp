// Entities and player states as the client holds them: 32-bit fields, in the order in which changes are sent.
#pragma once

#include "net/q3/wire_fields.hpp"
#include "net/q3/wire_snapshot.hpp"

namespace gentity::net::oa {

using q3::real;

// clang-format off
enum class EntityField : std::uint8_t {
    pos_time, pos_base_x, pos_base_y, pos_delta_x, pos_delta_y, pos_base_z, apos_base_y, pos_delta_z, apos_base_x,
    event, angles2_y, type, torso_anim, event_parameter, legs_anim, ground, pos_type, flags, other, weapon, client,
    angles_y, pos_duration, apos_type, origin_x, origin_y, origin_z, solid, powerups, model, other2, loop_sound,
    generic1, origin2_z, origin2_x, origin2_y, model2, angles_x, time, apos_time, apos_duration, apos_base_z,
    apos_delta_x, apos_delta_y, apos_delta_z, time2, angles_z, angles2_x, angles2_z, constant_light, frame,
};

enum class PlayerField : std::uint8_t {
    command_time, origin_x, origin_y, bob_cycle, velocity_x, velocity_y, view_angles_y, view_angles_x, weapon_time,
    origin_z, velocity_z, legs_timer, move_time, event_sequence, torso_anim, movement_direction, event_0, legs_anim,
    event_1, move_flags, ground, weapon_state, flags, external_event, gravity, speed, delta_angles_y,
    external_event_parameter, view_height, damage_event, damage_yaw, damage_pitch, damage_count, generic1, move_type,
    delta_angles_x, delta_angles_z, torso_timer, event_parameter_0, event_parameter_1, client, weapon, view_angles_z,
    grapple_point_x, grapple_point_y, grapple_point_z, jump_pad, loop_sound,
};

inline constexpr std::array<std::int8_t, 51> entity_widths{
    32, real, real, real, real, real, real, real, real, 10, real, 8, 8, 8, 8, 10, 8, 19, 10, 8, 8, real, 32, 8, real,
    real, real, 24, 16, 8, 10, 8, 8, real, real, real, 8, real, 32, 32, 32, real, real, real, real, 32, real, real,
    real, 32, 16,
};

inline constexpr std::array<std::int8_t, 48> player_widths{
    32, real, real, 8, real, real, real, real, -16, real, real, 8, -16, 16, 8, 4, 8, 8, 8, 16, 10, 4, 16, 10, 16, 16,
    16, 8, -8, 8, 8, 8, 8, 8, 8, 16, 16, 12, 8, 8, 8, 5, real, real, real, real, 10, 16,
};
// clang-format on

struct WireEntity : q3::WireFields<EntityField, entity_widths> {
  std::uint32_t number = 0;

  friend bool operator==(const WireEntity&, const WireEntity&) = default;
};

struct WirePlayer : q3::WireFields<PlayerField, player_widths> {
  using Array = std::array<std::int32_t, 16>;

  Array stats{};  ///< The elements of all but `powerups` have 16 bits.
  Array persistent{};
  Array ammo{};
  Array powerups{};

  friend bool operator==(const WirePlayer&, const WirePlayer&) = default;
};

using WireSnapshot = q3::WireSnapshot<WirePlayer, WireEntity>;

}  // namespace gentity::net::oa
