#include "games/et/shown/player_status.hpp"

#include <numeric>

#include "games/et/classes/carried.hpp"
#include "games/et/match/participant.hpp"
#include "games/et/players/late_commands.hpp"
#include "games/et/players/life.hpp"
#include "games/et/players/moving.hpp"
#include "games/et/shown/appearance.hpp"
#include "games/et/weapons/handling.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

/// The flags that the match keeps.
std::uint32_t match_flags(const Level& level, Entity player) {
  return (is_ready(level, player) ? entity_flag::ready : 0) | (has_voted(level, player) ? entity_flag::voted : 0);
}

PlayerStatus own_status(const Level& level, Entity player) {
  const auto& client = level.get<Client>(player);
  const auto& persistent = level.get<ClientPersistent>(player);
  const auto& life = level.get<PlayerLife>(player);
  const auto& points = persistent.skill_points;
  PlayerStatus status{
      .predicted = {client.state, level.get<Stance>(player), level.get<Inventory>(player), persistent.charge_empty_at},
      .team = client.team,
      .player_class = persistent.player_class,
      .experience = to_int(std::accumulate(points.begin(), points.end(), 0.0F)),
      .revives = persistent.revives,
      .respawns_left = client.team == Team::spectator ? 0 : respawns_left(level, player),
      .waves_to_sit_out = waves_to_sit_out(level, player),
      .powerups = powerups_of(level, player),
      .mount = mount_of(level, player),
      .fallen = client.team != Team::spectator && life.stage != LifeStage::standing,
      .in_limbo = is_in_limbo(level, player),
      .burnt_at = life.burnt_at,
      .readout = level.get<Readout>(player),
      .waiting_ms = static_cast<int>(late_command_time(level, player).count())};

  PlayerState& state = status.predicted.state;
  state.client = static_cast<int>(player.slot);
  state.health = level.health(player);
  state.move_flags &= ~move_flag::following;
  if (status.in_limbo && state.move_type != MoveType::intermission) {
    // With nobody to follow, the client must still be kept from predicting.
    state.move_flags |= move_flag::following;
    // The first command in limbo gives a spectator's speed and type.
    if (state.speed == spectator_speed) state.move_type = MoveType::spectator;
  }
  if (level.paused()) {
    if (state.move_type == MoveType::normal) state.move_type = MoveType::freeze;
    // A client's clock stops a little after the level's. It reports a lost connection if its commands seem unplayed.
    state.command_time = level.now() + 1s;
  }
  return status;
}

}  // namespace

Entity viewed_player(const Level& level, Entity player) {
  const int followed = level.get<ClientPersistent>(player).followed;
  if (followed < 0 || followed >= max_clients) return player;
  if (player_state_of(level, player).move_type == MoveType::intermission) return player;
  const bool watches = team_of(level, player) == Team::spectator || is_in_limbo(level, player);
  return watches && may_follow(level, player, level.player(followed)) ? level.player(followed) : player;
}

PlayerStatus player_status(const Level& level, Entity player) {
  const Entity subject = viewed_player(level, player);
  PlayerStatus status = own_status(level, subject);
  PlayerState& state = status.predicted.state;
  state.flags |= match_flags(level, player);
  if (subject == player) return status;

  const PlayerState& own = player_state_of(level, player);
  state.move_flags |= move_flag::following;
  state.standing.score = own.standing.score;
  if (!is_in_limbo(level, player)) return status;
  status.in_limbo = true;
  state.move_time = own.move_time;
  status.player_class = level.get<ClientPersistent>(player).player_class;
  status.respawns_left = respawns_left(level, player);
  status.waves_to_sit_out = waves_to_sit_out(level, player);
  return status;
}

Powerups powerups_of(const Level& level, Entity player) {
  constexpr Time carried{INT32_MAX};
  constexpr Time worn{1};
  Powerups powerups{};
  if (team_of(level, player) == Team::spectator) return powerups;
  const auto& persistent = level.get<ClientPersistent>(player);
  const auto until = [&](Time end) { return end >= level.now() ? end : 0ms; };
  powerups[powerup_slot::protection] = until(persistent.protected_until);
  powerups[powerup_slot::adrenaline] = until(level.get<PlayerLife>(player).adrenaline_until);
  if (const Team owner = carried_objective_owner(level, player); owner != Team::free) {
    powerups[owner == axis ? powerup_slot::axis_objective : powerup_slot::allied_objective] = carried;
  }
  if (!persistent.disguised) return powerups;
  powerups[powerup_slot::disguise] = worn;
  for (std::size_t bit = 0; bit < 3; ++bit) {
    powerups.at(powerup_slot::uniform_class + bit) = Time(static_cast<int>(persistent.uniform_class) & 1 << bit);
  }
  return powerups;
}

void show_player(const Level& level, Entity player, Appearance& shown) {
  const auto* client = level.find<Client>(player);
  if (client == nullptr) return;
  const PlayerState& state = client->state;
  NetState& net = shown.net;
  // The networked part has these truncated, as the rules read them.
  net.pos.base = state.origin;
  net.pos.time = level.now();
  net.apos.base = state.view_angles;
  net.angles = {};
  shown.next_weapon = static_cast<std::uint8_t>(level.get<Inventory>(player).next_weapon);
  net.flags |= match_flags(level, player);
  net.constant_light = level.get<Stance>(player).lean_sides;
  shown.extras.animation_type = (state.move_flags & move_flag::ducked) != 0 ? 1 : 0;
  shown.next_weapon = static_cast<std::uint8_t>(level.get<Inventory>(player).next_weapon);
}

}  // namespace gentity::et
