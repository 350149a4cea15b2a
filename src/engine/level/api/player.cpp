// Who a player is, their life and their movement.
#include "gentity/player.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/call_errors.hpp"
#include "engine/level/damage.hpp"
#include "engine/level/player_rules.hpp"
#include "engine/level/rules.hpp"
#include "engine/level/settings.hpp"
#include "engine/level/spawn.hpp"

namespace gentity {
namespace {

/// With the scout rune's boost, this still fits the 16 bits in which speed and gravity are sent.
constexpr float greatest_override = 20'000;

void set_override(Level& level, Entity player, std::optional<float> PlayerOverrides::* member, std::string_view what,
                  std::optional<float> value) {
  require_living(level, player);
  if (value) require_within(what, *value, 0, greatest_override);
  level.add<PlayerOverrides>(player).*member = value;
}

}  // namespace

std::vector<Entity> players(const Level& level) {
  std::vector<Entity> found;
  for (std::uint64_t left = joined_clients(level); left != 0; left &= left - 1) {
    if (const Entity player = level.player(std::countr_zero(left))) found.push_back(player);
  }
  return found;
}

std::string_view player_name(const Level& level, Entity player) { return require_player(level, player).name; }

std::optional<std::string_view> user_info_of(const Level& level, Entity player, std::string_view key) {
  for (const KeyValue& pair : require_player(level, player).user_info) {
    if (equal_ignoring_case(pair.key, key)) return pair.value;
  }
  return std::nullopt;
}

bool is_bot(const Level& level, Entity player) { return require_player(level, player).is_bot(); }

Team player_team(const Level& level, Entity player) { return require_player(level, player).team; }

void set_team(Level& level, Entity player, Team team) {
  if (team > Team::spectator) throw CallError("there is no such team");
  if (player_team(level, player) == team) return;
  run_as_step(level, [&] { player_rules_of(level).set_team(level, player, team); });
}

int player_score(const Level& level, Entity player) {
  const Client& client = require_player(level, player);
  // An arena spectator who follows a player has a copy of that player's state. The eliminated keep their own score.
  const bool is_own = client.team != Team::spectator || client.state.client == static_cast<int>(player.slot);
  return is_own ? client.state.standing.score : 0;
}

void set_score(Level& level, Entity player, int score) {
  Client& client = require_team_player(level, player);
  require_within("a score", score, -largest_player_stat, largest_player_stat);
  client.state.standing.score = score;
}

bool is_living(const Level& level, Entity player) {
  return player_team(level, player) != Team::spectator && level.health(player) > 0;
}

void wound_player(Level& level, Entity player, Entity attacker) {
  require_living(level, player);
  if (!level.alive(attacker)) attacker = world_entity;
  run_as_step(level, [&] {
    take_health(level, player, {.amount = level.health(player), .attacker = attacker, .inflictor = attacker});
  });
}

void slay(Level& level, Entity player) {
  require_team_player(level, player);
  run_as_step(level, [&] { player_rules_of(level).slay(level, player); });
}

bool revive_player(Level& level, Entity player, std::optional<int> health) {
  const Client& client = require_team_player(level, player);
  if (health) require_within("health", *health, 1, largest_player_stat);
  if (client.state.move_type != MoveType::dead || !player_rules_of(level).revive(level, player)) return false;
  level.set_health(player, health.value_or(std::max(client.state.max_health / 2, 1)));
  player_state_to_net(level, level.net(player), level.get<Client>(player));
  return true;
}

void respawn(Level& level, Entity player) {
  require_team_player(level, player);
  run_as_step(level, [&] { player_rules_of(level).respawn(level, player); });
}

int max_health_of(const Level& level, Entity player) { return require_player(level, player).state.max_health; }

void set_max_health(Level& level, Entity player, int health) {
  constexpr int greatest = 10'000;
  Client& client = require_living(level, player);
  require_within("the maximum health", health, 1, greatest);
  client.state.max_health = health;
  level.add<PlayerOverrides>(player).has_max_health = true;
}

Time spawn_protection_of(const Level& level, Entity player) {
  return is_living(level, player) ? std::max(player_rules_of(level).protection_left(level, player), 0ms) : 0ms;
}

void set_spawn_protection(Level& level, Entity player, Time duration) {
  require_living(level, player);
  require_duration(duration);
  player_rules_of(level).set_protection(level, player, duration);
}

Vec3 eye_position(const Level& level, Entity player) {
  const PlayerState& state = require_player(level, player).state;
  return state.origin + Vec3{0, 0, static_cast<float>(state.view_height)};
}

bool is_on_ground(const Level& level, Entity player) {
  return static_cast<bool>(require_player(level, player).state.ground);
}

void teleport(Level& level, Entity player, Vec3 origin, std::optional<Vec3> angles) {
  const PlayerState& state = require_player(level, player).state;
  if ((state.move_flags & move_flag::following) != 0) throw CallError("a player who follows another cannot be moved");
  require_vector("the destination", origin);
  require_vector("the angles", angles.value_or(Vec3{}));
  run_as_step(level, [&] { rules_of(level).teleport(level, player, origin, angles.value_or(state.view_angles)); });
}

float player_speed(const Level& level, Entity player) {
  const auto* overrides = level.find<PlayerOverrides>(player);
  return overrides != nullptr && overrides->speed ? *overrides->speed : settings_of(level).speed;
}

void set_player_speed(Level& level, Entity player, std::optional<float> speed) {
  set_override(level, player, &PlayerOverrides::speed, "a speed", speed);
}

float player_gravity(const Level& level, Entity player) {
  const auto* overrides = level.find<PlayerOverrides>(player);
  return overrides != nullptr && overrides->gravity ? *overrides->gravity : settings_of(level).gravity;
}

void set_player_gravity(Level& level, Entity player, std::optional<float> gravity) {
  set_override(level, player, &PlayerOverrides::gravity, "gravity", gravity);
}

MoveType move_type_of(const Level& level, Entity player) {
  const Client& client = require_player(level, player);
  const bool follows = (client.state.move_flags & move_flag::following) != 0;
  const bool watches = (client.team == Team::spectator || follows) && client.state.move_type != MoveType::intermission;
  return watches ? MoveType::spectator : client.state.move_type;
}

void set_move_type(Level& level, Entity player, MoveType type) {
  Client& client = require_living(level, player);
  PlayerState& state = client.state;
  if (type == MoveType::dead || type >= MoveType::intermission) {
    throw CallError("a move type can be set to normal, frozen, spectating or noclip");
  }
  if (state.move_type == MoveType::intermission) throw CallError("nobody moves in the intermission");
  if (state.move_type == type) return;
  // A frozen player gathers knockback until their next command.
  if (state.move_type == MoveType::freeze || type == MoveType::freeze) state.velocity = {};
  state.move_type = type;
  state.flags &= ~entity_flag::firing;
  const bool has_body = type != MoveType::spectator;
  level.set(player, Trait::damageable, has_body);
  level.shared(player).contents = has_body ? contents::body : 0;
  player_rules_of(level).move_type_changed(level, player);
  player_state_to_net(level, level.net(player), client);
  has_body ? level.link(player) : level.unlink(player);
}

}  // namespace gentity
