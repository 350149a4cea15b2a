#include "games/arena/player.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/outbox.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/player_rules.hpp"
#include "games/arena/carry_over.hpp"
#include "games/arena/corpse.hpp"
#include "games/arena/death.hpp"
#include "games/arena/match.hpp"
#include "games/arena/prints.hpp"
#include "games/arena/queue.hpp"
#include "games/arena/spawning.hpp"
#include "games/arena/stored_scores.hpp"
#include "games/arena/team_choice.hpp"
#include "games/arena/team_leaders.hpp"
#include "games/arena/user_info.hpp"

namespace gentity::arena {
namespace {

void announce_team(Level& level, const Client& client) {
  static constexpr std::array joined{"the battle", "the red team", "the blue team", "the spectators"};
  center_print(level, fmt::format("{}^7 joined {}.", client.name, joined.at(static_cast<int>(client.team))));
}

/// The death of a player who leaves their team. It may cost them a point, which the team keeps.
void die_of_leaving(Level& level, Entity player, Entity culprit) {
  const Team team = player_team(level, player);
  if (!game_type(level).pools_scores) return commit_suicide(level, player, culprit);
  const int score = team_score(level, team);
  commit_suicide(level, player, culprit);
  set_team_score(level, team, score);
}

/// Spawns the player on their client's team. Their score and statistics are reset, unless they were stored.
void begin_client(Level& level, Entity player) {
  auto& client = level.get<Client>(player);
  const int number = static_cast<int>(player.slot);
  const bool plays = client.team != Team::spectator;
  level.unlink(player);
  client.state = {.client = number, .flags = client.state.flags};
  level.get<ClientPersistent>(player) = {.entered_at = level.now()};
  plays ? restore_score(level, player) : assign_followers(level);

  spawn_player(level, player);
  if (plays) show_arrival(level, player);
  if (plays && !game_type(level).duel) print_to_all(level, client.name + "^7 entered the game");
  outbox_of(level).print(fmt::format("ClientBegin: {}", number));
  if (client.is_bot()) note_bot_entry(level);
  if (const auto& enter = game_type(level).enter) enter(level, player);
  update_ranks(level);
}

/// Brings in a client who has a team, as they connect or as the match restarts.
void enter_match(Level& level, Entity player, int followed) {
  const auto& client = level.get<Client>(player);
  publish_player(level, player);
  outbox_of(level).print(fmt::format("ClientConnect: {}", player.slot));
  if (is_team_game(level) && client.team != Team::spectator) announce_team(level, client);
  begin_client(level, player);
  // Whoever is followed may enter later than the follower.
  if (client.team == Team::spectator && followed >= 0) level.get<ClientPersistent>(player).followed = followed;
}

}  // namespace

void PlayerLife::declare(Fields& fields) {
  fields.state("spawn_time", spawn_time);
  fields.state("spawn_protected", spawn_protected);
  fields.state("respawn_time", respawn_time);
  fields.state("attack_held", attack_held);
  fields.state("second_ms", second_ms);
  fields.state("ammo_ms", ammo_ms);
  fields.state("air_until", air_until);
  fields.state("drowning_damage", drowning_damage);
  fields.state("pain_muted_until", pain_muted_until);
  fields.state("invulnerable_until", invulnerable_until);
  fields.state("award_until", award_until);
  fields.state("last_kill", last_kill);
  fields.state("rail_streak", rail_streak);
  fields.state("noclip", noclip);
  fields.state("must_gesture", must_gesture);
  fields.state("pusher", pusher);
  fields.state("pushed_at", pushed_at);
  fields.state("hook", hook);
  fields.state("attached_mine", attached_mine);
  fields.state("portal_exit", portal_exit);
  fields.state("rune", rune);
}

void ClientPersistent::declare(Fields& fields) {
  fields.state("has_spawned", has_spawned);
  fields.state("entered_at", entered_at);
  fields.state("ready_to_exit", ready_to_exit);
  fields.state("command_frame", command_frame);
  fields.state("followed", followed);
  fields.state("location", location);
  fields.state("buttons", buttons);
  fields.state("shots", shots);
  fields.state("hits", hits);
  fields.state("last_hit_shot", last_hit_shot);
  fields.state("last_hit_at", last_hit_at);
  fields.state("shots_by_weapon", shots_by_weapon);
  fields.state("hits_by_weapon", hits_by_weapon);
  fields.state("eliminated", eliminated);
  fields.state("hurt_carrier_at", team_state.hurt_carrier_at);
  fields.state("returned_flag_at", team_state.returned_flag_at);
  fields.state("killed_carrier_at", team_state.killed_carrier_at);
  fields.state("ranked_score", ranked_score);
}

void ClientSession::declare(Fields& fields) {
  fields.state("has_commanded", has_commanded);
  fields.state("renamed_at", renamed_at);
  fields.state("changed_team_at", changed_team_at);
  fields.state("active_at", active_at);
  fields.state("warned_of_inactivity", warned_of_inactivity);
  fields.state("watching", watching);
  fields.state("queue_ticket", queue_ticket);
  fields.state("leads_team", leads_team);
  fields.state("kill_streak", kill_streak);
  fields.state("death_streak", death_streak);
  fields.state("multikill", multikill);
}

void ScoreboardEntry::declare(Fields& fields) {
  fields.state("lives", lives);
  fields.state("wins", wins);
  fields.state("losses", losses);
}

void declare_player(Registry& registry) {
  declare_user_info(registry);
  registry.add(part<ScoreboardEntry>);
  registry.add({.name = "player",
                .help = "A client's body.",
                .shape = Shape::runtime,
                .parts = {part<ClientSession>, part<ClientPersistent>, part<PlayerLife>},
                .pain = record_damage,
                .die = kill_player});
}

void join(Level& level, Entity player, const input::Join& request) {
  auto& client = level.get<Client>(player);
  client.command.weapon = weapon::machinegun;
  const std::string_view name = user_info_value(request.user_info, "name");
  if (!name.empty()) client.name = granted_name(name, request.client);
  std::erase_if(client.user_info, [](const KeyValue& pair) { return pair.key == session_key; });
  // The game type's hook must not count the newcomer among those who play.
  client.team = Team::spectator;
  const std::optional<Session> session = read_session(level, user_info_value(request.user_info, session_key));
  if (session) {
    restore_session(level, player, *session);
    client.team = returning_team(level, player, session->team);
  } else {
    join_queue(level, player);
    client.team = first_team(level, player, request.team);
  }
  enter_match(level, player, session ? session->followed : -1);
}

void enter_again(Level& level, Entity player) {
  const Session session = current_session(level, player);
  level.get<ClientSession>(player) = {.has_commanded = level.get<ClientSession>(player).has_commanded};
  restore_session(level, player, session);
  // A key that is still held from the intermission is no new press.
  const std::uint16_t held = std::exchange(level.get<Client>(player).command.buttons, 0);
  enter_match(level, player, session.followed);
  level.get<ClientPersistent>(player).buttons = level.get<Client>(player).command.buttons = held;
}

void leave(Level& level, Entity player) {
  auto& client = level.get<Client>(player);
  if (client.team != Team::spectator) {
    die_of_leaving(level, player, world_entity);
    store_score(level, player);
  }
  outbox_of(level).print(fmt::format("ClientDisconnect: {}", player.slot));
  if (const auto& hook = game_type(level).leave) hook(level, player);
  client.team = Team::spectator;
  outbox_of(level).set_configstring(configstring::players + static_cast<int>(player.slot), "");
  update_ranks(level, player);
}

void note_command(Level& level, Entity player) {
  const auto& client = level.get<Client>(player);
  if (is_local(client) || std::exchange(level.get<ClientSession>(player).has_commanded, true)) return;
  // The entity keeps the spawn point's own angles.
  const Vec3 angles = level.net(player).angles;
  set_view(level, player, client.state.view_angles);
  level.net(player).angles = angles;
}

void put_on_team(Level& level, Entity player, Team team, Watching watching) {
  auto& client = level.get<Client>(player);
  if (client.team != Team::spectator) {
    if (level.health(player) <= 0) leave_corpse(level, player);
    die_of_leaving(level, player, player);
    store_score(level, player);
    if (team == Team::spectator) join_queue(level, player);
  }
  level.get<ClientSession>(player).watching = watching;
  const Team old_team = std::exchange(client.team, team);
  update_leaders(level, player, old_team);
  if (old_team != team) announce_team(level, client);
  publish_player(level, player);
  begin_client(level, player);
}

void deal_to_team(Level& level, Entity player, Team team) {
  release_belongings(level, player);
  if (std::exchange(level.get<Client>(player).team, team) != team) level.get<ClientSession>(player).leads_team = false;
  publish_player(level, player);
  begin_client(level, player);
}

Time spawn_protection_end(const Level& level, Entity player) {
  const auto& life = level.get<PlayerLife>(player);
  if (life.spawn_protected) return life.spawn_time + Time(arena_settings(level).spawn_protection_ms);
  const auto* overrides = level.find<PlayerOverrides>(player);
  return overrides != nullptr ? overrides->protected_until : life.spawn_time;
}

bool same_team(const Level& level, Entity a, Entity b) {
  if (!is_team_game(level)) return false;
  const auto* first = level.find<Client>(a);
  const auto* second = level.find<Client>(b);
  return first != nullptr && second != nullptr && first->team == second->team;
}

}  // namespace gentity::arena
