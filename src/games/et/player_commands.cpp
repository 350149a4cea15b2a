#include "games/et/player_commands.hpp"

#include <fmt/core.h>

#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "engine/level/match/vote.hpp"
#include "games/et/commands/chat.hpp"
#include "games/et/commands/cheats.hpp"
#include "games/et/commands/command_settings.hpp"
#include "games/et/commands/debriefing.hpp"
#include "games/et/commands/fire_team_status.hpp"
#include "games/et/commands/fire_teams.hpp"
#include "games/et/commands/following.hpp"
#include "games/et/commands/limbo_camera.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/commands/player_info.hpp"
#include "games/et/commands/player_status.hpp"
#include "games/et/commands/scoreboard.hpp"
#include "games/et/commands/spawn_choice.hpp"
#include "games/et/commands/statistics.hpp"
#include "games/et/commands/stats_commands.hpp"
#include "games/et/commands/team_choice.hpp"
#include "games/et/commands/team_reports.hpp"
#include "games/et/log.hpp"
#include "games/et/match/match_state.hpp"
#include "games/et/players/life.hpp"
#include "games/et/weapons/inventory.hpp"
#include "games/et/weapons/loadout.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

PlayerClass class_of(const input::Join& request) {
  return class_named(request.player_class).value_or(PlayerClass::soldier);
}

/// A server brings the clients of the level before with a `session`, and they are no news.
void announce_newcomer(Level& level, Entity newcomer) {
  if (!is_remote(level, newcomer) || user_value(level, newcomer, "session")) return;
  const std::string text = fmt::format("^7{}^7 connected\n", player_name(level, newcomer));
  for_each_player(level, [&](Entity player, const Client& /*client*/) {
    if (player != newcomer) popup_line(level, player, text, PopupIcon::connected);
  });
  // A client opens its limbo menu by itself only in a campaign.
  if (match_of(level).hosted) center_print(level, newcomer, "Press L to join a team");
}

void publish_players(Level& level) {
  for_each_player(level, [&](Entity player, const Client& /*client*/) { publish_player(level, player); });
}

}  // namespace

void declare_player_commands(Registry& registry) {
  registry.add(part<PlayerStatus>);
  registry.add_settings(part<CommandSettings>);
  declare_player_info(registry);
  declare_team_choice(registry);
  declare_spawn_choice(registry);
  declare_limbo_camera(registry);
  declare_following(registry);
  declare_chat(registry);
  declare_questions(registry);
  declare_fire_teams(registry);
  declare_fire_team_status(registry);
  declare_scoreboard(registry);
  declare_team_reports(registry);
  declare_statistics(registry);
  declare_stats_commands(registry);
  declare_debriefing(registry);
  declare_cheats(registry);
}

bool run_client_command(Level& level, Entity player, std::string_view verb, std::string_view arguments) {
  const bool is_known = (verb == "vote" && answer_question(level, player, means_yes(arguments))) ||
                        run_console_command(level, player, verb, arguments);
  // No frame ends during a pause.
  if (level.paused()) {
    publish_players(level);
    deliver_scores(level);
  }
  return is_known;
}

void check_choices(const input::Join& request) {
  if (request.team == Team::free) throw InputError("a W:ET player joins the axis, the allies or the spectators");
  if (!request.player_class.empty() && !class_named(request.player_class)) {
    throw InputError(fmt::format("there is no class {}; the classes are {}", in_quotes(request.player_class),
                                 joined(class_names, ", ")));
  }
  if (request.main_weapon.empty()) return;
  const PlayerClass player_class = class_of(request);
  if (!may_carry(player_class, require_weapon(request.main_weapon))) {
    throw InputError(fmt::format("the class {} cannot have {} as its main weapon",
                                 class_names.at(static_cast<std::size_t>(player_class)),
                                 in_quotes(request.main_weapon)));
  }
}

void join_team(Level& level, Entity player, const input::Join& request) {
  auto& client = level.get<Client>(player);
  adopt_user_info(level, player);
  log_deed(level, "ClientConnect", player);
  announce_newcomer(level, player);
  // The game type's hook must not count the newcomer among those who play.
  client.team = Team::spectator;
  client.team = side_chosen_for(level, player, request.team.value_or(allies));
  auto& persistent = level.get<ClientPersistent>(player);
  persistent.next_class = class_of(request);
  persistent.next_weapon = weapon_named(lowercase(request.main_weapon)).value_or(Weapon::none);
  spawn_player(level, player);
  publish_player(level, player);
  report_entry(level, player);
}

void leave_game(Level& level, Entity player) {
  withdraw(level, player);
  leave_fire_team(level, player);
  stop_ignoring(level, player);
  outbox_of(level).set_configstring(configstring::players[static_cast<int>(player.slot)], {});
  log_deed(level, "ClientDisconnect", player);
}

void update_clients(Level& level) {
  count_time(level);
  publish_players(level);
  bool has_remote_clients = false;
  for_each_player(level, [&](Entity player, const Client& /*client*/) {
    end_limbo_view(level, player);
    has_remote_clients = has_remote_clients || is_remote(level, player);
  });
  if (has_remote_clients) {
    send_team_reports(level);
    update_fire_team_status(level);
  }
  deliver_scores(level);
}

}  // namespace gentity::et
