#include "net/et/translate_player.hpp"

#include "net/et/entity_fields.hpp"
#include "net/et/limits.hpp"
#include "net/et/player_fields.hpp"

namespace gentity::net::et {
namespace {

using gentity::et::Mount;
using gentity::et::PlayerStatus;

constexpr int human = 3;

/// The client moves by these, so even a spectator is sent them.
void write_constants(WirePlayer& wire, bool fallen) {
  using enum PlayerField;
  const Bounds& box = gentity::et::standing_box;
  wire.set_vector(mins_x, box.mins);
  wire.set_vector(maxs_x, {box.maxs.x, box.maxs.y, fallen ? 0 : box.maxs.z});
  wire.set_real(crouch_max_z, gentity::et::crouched_box.maxs.z);
  wire.set_real(crouch_view_height, gentity::et::crouched_view_height);
  wire.set_real(stand_view_height, gentity::et::standing_view_height);
  wire.set_real(dead_view_height, gentity::et::wounded_view_height);
  wire.set_real(run_speed_scale, gentity::et::running_share);
  wire.set_real(sprint_speed_scale, gentity::et::sprinting_share);
  wire.set_real(crouch_speed_scale, gentity::et::crouched_share);
  wire.set_real(friction, 1);
}

void write_standing(WirePlayer& wire, const PlayerStatus& status) {
  const PlayerState& state = status.predicted.state;
  const Standing& standing = state.standing;
  const bool plays = status.team == Team::red || status.team == Team::blue;
  wire.set(PlayerField::client, up_to_or_zero(state.client, max_clients - 1));
  wire.set(PlayerField::team, plays ? static_cast<int>(status.team) : 0);
  wire.set(PlayerField::ai_state, plays ? human : 0);

  wire.stats[stat::max_health] = fitted(std::max(state.max_health, 1));
  wire.stats[stat::player_class] = up_to_or_zero(static_cast<int>(status.player_class), gentity::et::class_count - 1);
  wire.stats[stat::experience] = fitted(status.experience);
  wire.stats[stat::waiting] = fitted(status.waiting_ms);

  WirePlayer::Array& kept = wire.persistent;
  const Entity attacker = standing.attacker;
  kept[persistent::score] = fitted(standing.score);
  kept[persistent::leader] = up_to_or_zero(standing.rank, 2);
  kept[persistent::team] = static_cast<int>(plays ? status.team : Team::spectator);
  // The client notices a new life by a change of these two, so they wrap.
  kept[persistent::spawns] = standing.spawn_count & INT16_MAX;
  kept[persistent::revives] = status.revives & INT16_MAX;
  kept[persistent::attacker] = !attacker                     ? 0
                               : attacker.slot < max_clients ? static_cast<int>(attacker.slot)
                                                             : world_number;
  kept[persistent::deaths] = fitted(standing.deaths);
  kept[persistent::respawns] = fitted(status.respawns_left);
  kept[persistent::waves] = fitted(status.waves_to_sit_out);
  kept[persistent::gun] = status.mount == Mount::mg42 ? 1 : status.mount == Mount::anti_aircraft ? 2 : 0;
  for (std::size_t i = 0; i < status.powerups.size(); ++i) {
    wire.powerups.at(i) = static_cast<std::int32_t>(std::clamp(status.powerups.at(i), 0ms, Time(INT32_MAX)).count());
  }
}

void write_feedback(WirePlayer& wire, const PlayerStatus& status) {
  using enum PlayerField;
  const PlayerState& state = status.predicted.state;
  wire.set(event_sequence, state.events.sequence);
  for (int place = 0; place < event_ring; ++place) write_event(wire, state.events, place);
  wire.set(damage_event, state.damage.event);
  wire.set(damage_yaw, state.damage.yaw);
  wire.set(damage_pitch, state.damage.pitch);
  wire.set(damage_count, state.damage.count);
  wire.set(on_fire_start, status.burnt_at.count());
  const gentity::et::Readout& readout = status.readout;
  wire.set(hint, up_to_or_zero(static_cast<int>(readout.hint), static_cast<int>(gentity::et::Hint::not_yet)));
  wire.set(hint_value, std::clamp(readout.hint_value, 0, UINT8_MAX));
  wire.set(identify_client,
           readout.identified >= 0 && readout.identified < max_clients ? readout.identified : UINT8_MAX);
  wire.set(identify_client_health, readout.identified_health);
}

}  // namespace

ShownPlayer translate_player(const PlayerStatus& status) {
  const gentity::et::PredictedState& predicted = status.predicted;
  ShownPlayer shown{.ground = predicted.state.ground, .locked_to = predicted.inventory.view_lock_entity};
  WirePlayer& wire = shown.wire;
  write_body(wire, predicted.state, predicted.stance);
  if (status.in_limbo) wire.set(PlayerField::move_flags, wire.get(PlayerField::move_flags) | wire_move_flag::limbo);
  write_arms(wire, predicted);
  if (shown.locked_to.slot < max_clients) wire.set(PlayerField::view_locked_entity, shown.locked_to.slot);
  write_constants(wire, status.fallen);
  write_standing(wire, status);
  write_feedback(wire, status);
  return shown;
}

ShownPlayer translate_player(const Level& level, Entity player) {
  return translate_player(gentity::et::player_status(level, player));
}

}  // namespace gentity::net::et
