// The fields of a player state that movement changes.
#include <cmath>

#include "net/et/events.hpp"
#include "net/et/limits.hpp"
#include "net/et/player_fields.hpp"

namespace gentity::net::et {
namespace {

using gentity::et::Stance;

/// The bits that mean the same on the wire.
constexpr std::uint32_t shared_move_flags = move_flag::ducked | move_flag::jump_held | move_flag::backward_jump |
                                            move_flag::backward_run | move_flag::timed | move_flag::respawned |
                                            move_flag::following | gentity::et::locked_flag;

constexpr auto stance_flags = std::to_array<std::pair<std::uint32_t, bool Stance::*>>({
    {entity_flag::crouching, &Stance::crouching},
    {entity_flag::prone, &Stance::prone},
    {entity_flag::crawling, &Stance::crawling},
    {entity_flag::breath, &Stance::on_snow},
});

/// The other bits of `entity_flag` that a player can have.
constexpr auto state_flags = std::to_array<std::uint32_t>(
    {entity_flag::dead, entity_flag::teleport, entity_flag::ready, entity_flag::no_draw, entity_flag::firing,
     entity_flag::talk, entity_flag::connection, entity_flag::helmet_lost, entity_flag::voted, entity_flag::zooming,
     entity_flag::viewing_camera, entity_flag::on_fixed_gun, entity_flag::on_flak_gun, entity_flag::on_tag});

float finite_or_zero(float value) { return std::isfinite(value) ? value : 0; }
Vec3 finite_or_zero(Vec3 v) { return {finite_or_zero(v.x), finite_or_zero(v.y), finite_or_zero(v.z)}; }

int playable(int animation) {
  const int number = animation & ~animation_toggle;
  return number >= 0 && number <= last_animation ? animation : animation & animation_toggle;
}

int ground_number(Entity ground) {
  return !ground ? no_number : ground.slot < max_clients ? static_cast<int>(ground.slot) : world_number;
}

}  // namespace

void write_body(WirePlayer& wire, const PlayerState& state, const Stance& stance) {
  using enum PlayerField;
  const auto set_unsigned = [&](PlayerField field, int value) { wire.set(field, std::clamp(value, 0, UINT16_MAX)); };
  wire.set(command_time, state.command_time.count());
  wire.set(move_type, static_cast<int>(state.move_type <= MoveType::intermission ? state.move_type : MoveType::freeze));
  wire.set(move_flags, (state.move_flags & shared_move_flags) | (stance.on_ladder ? wire_move_flag::ladder : 0) |
                           (stance.flailing ? wire_move_flag::flailing : 0));
  wire.set(move_time, fitted(state.move_time));
  wire.set(bob_cycle, state.bob_cycle);
  wire.set_vector(origin_x, finite_or_zero(state.origin));
  wire.set_vector(velocity_x, finite_or_zero(state.velocity));
  wire.set_vector(view_angles_x, finite_or_zero(state.view_angles));
  for (int i = 0; i < 3; ++i) wire.set(WirePlayer::after(delta_angles_x, i), state.delta_angles.at(i));
  set_unsigned(gravity, state.gravity);
  set_unsigned(speed, state.speed);
  wire.set_real(lean, finite_or_zero(stance.lean));
  wire.set(ground, ground_number(state.ground));
  wire.set(view_height, std::clamp(state.view_height, INT8_MIN, INT8_MAX));

  wire.set(legs_anim, playable(state.legs_animation));
  wire.set(torso_anim, playable(state.torso_animation));
  set_unsigned(legs_timer, state.legs_timer);
  set_unsigned(torso_timer, state.torso_timer);
  wire.set(movement_direction, state.movement_direction);

  std::uint32_t bits = 0;
  for (const std::uint32_t flag : state_flags) bits |= state.flags & flag;
  for (const auto& [flag, member] : stance_flags) bits |= stance.*member ? flag : 0;
  wire.set(flags, wire_flags(bits));

  wire.stats[stat::health] = fitted(state.health);
  wire.stats[stat::dead_yaw] = fitted(state.dead_yaw);
  wire.stats[stat::leaning] = stance.lean_sides & (gentity::et::leans_left | gentity::et::leans_right);
  wire.stats[stat::air] = fitted(stance.air_ms);
  wire.stats[stat::stamina] = fitted(stance.stamina);
}

void write_event(WirePlayer& wire, const EventRing& ring, int number) {
  const WireEvent event = wire_event(ring.event(number), ring.parameter(number));
  const int place = number & (event_ring - 1);
  wire.set(WirePlayer::after(PlayerField::event_0, place), event.number);
  wire.set(WirePlayer::after(PlayerField::event_parameter_0, place), event.parameter);
}

void read_body(const WirePlayer& wire, PlayerState& state, Stance& stance) {
  using enum PlayerField;
  state.command_time = Time(wire.get(command_time));
  state.client = wire.get(client);
  state.move_type = static_cast<MoveType>(std::min(wire.get(move_type), static_cast<int>(MoveType::intermission)));
  const auto movement_bits = static_cast<std::uint32_t>(wire.get(move_flags));
  state.move_flags = movement_bits & shared_move_flags;
  stance.on_ladder = (movement_bits & wire_move_flag::ladder) != 0;
  stance.flailing = (movement_bits & wire_move_flag::flailing) != 0;
  state.move_time = wire.get(move_time);
  state.bob_cycle = wire.get(bob_cycle);
  if ((to_int(stance.bob) & 255) != state.bob_cycle) stance.bob = static_cast<float>(state.bob_cycle);
  state.origin = wire.get_vector(origin_x);
  state.velocity = wire.get_vector(velocity_x);
  state.view_angles = wire.get_vector(view_angles_x);
  for (int i = 0; i < 3; ++i) state.delta_angles.at(i) = wire.get(WirePlayer::after(delta_angles_x, i));
  state.gravity = wire.get(gravity);
  state.speed = wire.get(speed);
  stance.lean = wire.get_real(lean);
  state.ground = wire.get(ground) == no_number ? Entity{} : world_entity;
  state.view_height = wire.get(view_height);

  state.legs_animation = wire.get(legs_anim);
  state.torso_animation = wire.get(torso_anim);
  state.legs_timer = wire.get(legs_timer);
  state.torso_timer = wire.get(torso_timer);
  state.movement_direction = static_cast<std::int8_t>(wire.get(movement_direction));  // NOLINT: a signed byte
  state.events = {.sequence = wire.get(event_sequence)};

  const auto has = [&](std::uint32_t flag) {
    return (static_cast<std::uint32_t>(wire.get(flags)) & wire_flags(flag)) != 0;
  };
  state.flags = 0;
  for (const std::uint32_t flag : state_flags) state.flags |= has(flag) ? flag : 0;
  for (const auto& [flag, member] : stance_flags) stance.*member = has(flag);

  state.health = wire.stats[stat::health];
  state.dead_yaw = wire.stats[stat::dead_yaw];
  stance.lean_sides = static_cast<std::uint8_t>(wire.stats[stat::leaning]);
  stance.air_ms = wire.stats[stat::air];
  stance.stamina = wire.stats[stat::stamina];
}

}  // namespace gentity::net::et
