// Entities, player states and moves as the client holds them: 32-bit fields, in the order in which changes are sent.
#pragma once

#include "net/q3/wire_fields.hpp"
#include "net/q3/wire_snapshot.hpp"

namespace gentity::net::et {

using q3::real;

// clang-format off
enum class EntityField : std::uint8_t {
    type, flags,
    pos_type, pos_time, pos_duration, pos_base_x, pos_base_y, pos_base_z, pos_delta_x, pos_delta_y, pos_delta_z,
    apos_type, apos_time, apos_duration, apos_base_x, apos_base_y, apos_base_z, apos_delta_x, apos_delta_y,
    apos_delta_z,
    time, time2, origin_x, origin_y, origin_z, origin2_x, origin2_y, origin2_z,
    angles_x, angles_y, angles_z, angles2_x, angles2_y, angles2_z,
    other, other2, ground, loop_sound, constant_light, light_intensity, model, model2, frame, client, solid,
    event, event_parameter, event_sequence, event_0, event_1, event_2, event_3,
    event_parameter_0, event_parameter_1, event_parameter_2, event_parameter_3,
    powerups, weapon, legs_anim, torso_anim, density, damage_flags, on_fire_start, on_fire_end, next_weapon, team,
    effect1_time, effect2_time, effect3_time, anim_move_type, ai_state,
};

enum class PlayerField : std::uint8_t {
    command_time, move_type, bob_cycle, move_flags, move_time,
    origin_x, origin_y, origin_z, velocity_x, velocity_y, velocity_z,
    weapon_time, weapon_delay, grenade_time_left, gravity, lean, speed, delta_angles_x, delta_angles_y, delta_angles_z,
    ground, legs_timer, torso_timer, legs_anim, torso_anim, movement_direction, flags,
    event_sequence, event_0, event_1, event_2, event_3,
    event_parameter_0, event_parameter_1, event_parameter_2, event_parameter_3,
    client, weapons_0, weapons_1, weapon, weapon_state, weapon_anim,
    view_angles_x, view_angles_y, view_angles_z, view_height, damage_event, damage_yaw, damage_pitch, damage_count,
    mins_x, mins_y, mins_z, maxs_x, maxs_y, maxs_z,
    crouch_max_z, crouch_view_height, stand_view_height, dead_view_height,
    run_speed_scale, sprint_speed_scale, crouch_speed_scale, friction,
    view_locked, view_locked_entity, next_weapon, team, on_fire_start, weapon_heat, aim_spread_scale,
    hint, hint_value, class_weapon_time, identify_client, identify_client_health, ai_state,
};

inline constexpr std::array<std::int8_t, 71> entity_widths{
    8, 24,
    8, 32, 32, real, real, real, real, real, real,
    8, 32, 32, real, real, real, real, real, real,
    32, 32, real, real, real, real, real, real,
    real, real, real, real, real, real,
    10, 10, 10, 8, 32, 32, 9, 9, 16, 8, 24,
    10, 8, 8, 8, 8, 8, 8,
    8, 8, 8, 8,
    16, 8, 10, 10, 10, 32, 32, 32, 8, 8,
    32, 32, 32, 4, 2,
};

inline constexpr std::array<std::int8_t, 77> player_widths{
    32, 8, 8, 16, -16,
    real, real, real, real, real, real,
    -16, -16, -16, 16, real, 16, 16, 16, 16,
    10, 16, 16, 10, 10, 8, 24,
    8, 8, 8, 8, 8,
    8, 8, 8, 8,
    8, 32, 32, 7, 4, 10,
    real, real, real, -8, 8, 8, 8, 8,
    real, real, real, real, real, real,
    real, real, real, real,
    real, real, real, real,
    8, 16, 8, 8, 32, 8, 8,
    8, 8, 32, 8, 8, 2,
};
// clang-format on

struct WireEntity : q3::WireFields<EntityField, entity_widths> {
  std::uint32_t number = 0;

  friend bool operator==(const WireEntity&, const WireEntity&) = default;
};

struct WirePlayer : q3::WireFields<PlayerField, player_widths> {
  using Array = std::array<std::int32_t, 16>;
  using ByWeapon = std::array<std::int32_t, 64>;

  Array stats{};  ///< The elements of all but `powerups` must fit 16 bits, with a sign.
  Array persistent{};
  Array holdable{};
  Array powerups{};
  ByWeapon ammo{};
  ByWeapon clip{};

  friend bool operator==(const WirePlayer&, const WirePlayer&) = default;
};

/// A usercmd. Its members are in the order in which they are sent.
struct WireMove {
  std::int32_t time = 0;
  std::array<std::uint16_t, 3> angles{};  ///< In 1/65536 turns.
  std::int8_t forward = 0;
  std::int8_t right = 0;
  std::int8_t up = 0;
  std::uint8_t buttons = 0;
  std::uint8_t weapon_buttons = 0;
  std::uint8_t weapon = 0;
  std::uint8_t flags = 0;
  std::uint8_t double_tap = 0;  ///< 3 bits.
  std::uint8_t identify_client = 0;

  friend bool operator==(const WireMove&, const WireMove&) = default;
};

using WireSnapshot = q3::WireSnapshot<WirePlayer, WireEntity>;

}  // namespace gentity::net::et
