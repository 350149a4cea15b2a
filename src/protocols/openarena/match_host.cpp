#include "protocols/openarena/match_host.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/content/report.hpp"
#include "engine/core/outbox.hpp"
#include "games/arena/match.hpp"
#include "games/arena/match_rules.hpp"
#include "games/arena/player.hpp"
#include "games/arena/user_info.hpp"
#include "protocols/openarena/paks.hpp"
#include "protocols/openarena/scoreboard.hpp"
#include "server/game_files.hpp"

namespace gentity::server::openarena {
namespace {

constexpr RateLimit protected_commands{4, 1s};
constexpr RateLimit scoreboard_rate{2, 500ms};
constexpr RateLimit team_report_rate{1, 1s};

/// The start of the file that `g_motdfile` names, or nothing if there is none. Throws `InputError`.
std::string read_motd(const Context& context) {
  constexpr std::size_t longest_motd = 1018;
  const Cvar& name = context.cvars.all().at("g_motdfile");
  if (name.value.empty()) return "";
  std::optional<GameFile> file = read_home_file(context, name.value);
  // Most servers have no message, so the archives are opened only for a name that the operator chose.
  if (!file && name.value != name.default_value) {
    file = read_game_config(context, name.value);
    if (!file) refuse(name.value, "no such file for g_motdfile");
  }
  std::string text = file ? file->bytes.substr(0, longest_motd) : "";
  std::erase_if(text, [](unsigned char c) { return c < ' ' && c != '\n'; });
  return text;
}

}  // namespace

MatchHost::MatchHost(const ServerParts& parts) : context_(parts.context), game_(parts.game), clients_(parts.clients) {
  // It could show a config, with its passwords, to the players.
  Cvar& motd_file = *context_.cvars.find("g_motdfile");
  motd_file.file_endings = {".cfg", ".txt"};
  motd_file.is_operators = true;
  context_.cvars.find("sv_allowDownload")->is_operators = true;
  context_.cvars.find("sv_dlURL")->is_operators = true;
}

void MatchHost::end_level() {
  for (const ClientSlot* slot : clients_.connected()) {
    const auto* client = game_.level().find<Client>(clients_.player_of(*slot));
    if (client != nullptr) states_.at(slot->number).team = client->team;
  }
}

void MatchHost::begin_level(std::string_view server_info) {
  game_.log(fmt::format("Info: ServerInfo length: {} of 1024", server_info.size()));
  match_has_ended_ = false;
  intermission_players_.clear();
  if (const int game_type = context_.cvars.number("g_gametype"); std::exchange(game_type_, game_type) != game_type) {
    for (ClientState& state : states_) state.team.reset();
  }
}

bool MatchHost::is_over() const { return arena::match_of(game_.level()).over; }

/// A client that has no player yet needs its configstring, to load its own model with the map.
void MatchHost::before_frames() {
  const Level& level = game_.level();
  for (int number = 0; number < max_clients; ++number) {
    const ClientSlot* slot = clients_.find(number);
    std::string text;
    if (slot != nullptr && !level.player(number)) {
      const Team team = states_.at(number).team.value_or(arena::is_team_game(level) ? Team::spectator : Team::free);
      text = arena::player_configstring(level, {.name = slot->name, .user_info = slot->user_info, .team = team});
    }
    game_.snapshot_source().set_fallback(arena::configstring::players + number, std::move(text));
  }
}

/// Scores on request, on death, and whenever the intermission's players change; team mates' whereabouts each second.
void MatchHost::after_frame() {
  Level& level = game_.level();
  const arena::Match& match = arena::match_of(level);
  std::vector<Entity> players;
  if (match.intermission_at)
    for_each_player(level, [&](Entity player, const Client& /*client*/) { players.push_back(player); });
  const bool all_need_scores = std::exchange(intermission_players_, players) != players;
  const bool teams_are_due = arena::is_team_game(level) && team_reports_.take(team_report_rate, context_.now);
  std::optional<Pings> known_pings;
  const auto pings = [&]() -> const Pings& {
    if (!known_pings) {
      known_pings.emplace();
      for (const ClientSlot* slot : clients_.connected()) known_pings->at(slot->number) = Clients::ping_of(*slot);
    }
    return *known_pings;
  };

  if (match.ended_at && !std::exchange(match_has_ended_, true)) {
    for (const std::string& line : final_score_lines(level, pings())) game_.log(line);
  }
  for_each_player(level, [&](Entity player, const Client& client) {
    ClientSlot* const slot = clients_.find(static_cast<int>(player.slot));
    if (slot == nullptr) return;
    ClientState& state = states_.at(slot->number);
    const int deaths = client.state.standing.deaths;
    const bool has_died = std::exchange(state.deaths, deaths) < deaths;
    send_respawn_time(*slot, player);
    if (std::exchange(state.motd_team, client.team) != client.team) send_motd(*slot);
    state.wants_scores = state.wants_scores || has_died;
    if (all_need_scores || (state.wants_scores && state.scoreboards.take(scoreboard_rate, context_.now))) {
      state.wants_scores = false;
      Clients::send(*slot, scores_command(level, pings(), slot->number));
    }
    if (teams_are_due && client.team != Team::spectator && user_number(*slot, "teamoverlay", 1) != 0) {
      Clients::send(*slot, team_info_command(level, client.team));
    }
  });
}

/// The client shows its countdown, and then "Click FIRE to respawn", until it is sent 0.
void MatchHost::send_respawn_time(ClientSlot& slot, Entity player) {
  const Level& level = game_.level();
  const auto& client = level.get<Client>(player);
  // A follower's player state is a copy of another's.
  const bool is_dead = client.team != Team::spectator && client.state.move_type == MoveType::dead;
  const std::int32_t time = is_dead ? game_.game_state().clock()(level.get<arena::PlayerLife>(player).respawn_time) : 0;
  if (std::exchange(states_.at(slot.number).respawn_time_sent, time) != time) {
    Clients::send(slot, fmt::format("respawn {}", time));
  }
}

/// The file is read each time, so that it can be edited while the server runs.
void MatchHost::send_motd(ClientSlot& slot) const {
  try {
    const std::string text = read_motd(context_);
    if (!text.empty()) Clients::send(slot, "cp " + quoted_argument(text));
  } catch (const InputError& error) {
    context_.warn(error.what());
  }
}

void MatchHost::admitted(const ClientSlot& slot) {
  states_.at(slot.number) = {};
  clients_.print_to_all(slot.name + "^7 connected");
}

void MatchHost::dropped(const ClientSlot& slot, std::string_view reason) {
  clients_.print_to_all(fmt::format("{}^7 {}", slot.name, reason));
}

void MatchHost::entered(ClientSlot& slot) {
  ClientState& state = states_.at(slot.number);
  state.deaths = 0;
  state.respawn_time_sent.reset();
  state.motd_team.reset();
  // The client's model may have changed with its team since it loaded the map.
  Clients::send(slot, "loaddefered");
}

void MatchHost::take_command(ClientSlot& slot, const std::string& verb, Words words) {
  ClientState& state = states_.at(slot.number);
  if (verb == "score") state.wants_scores = true;
  if (verb == "score" || !clients_.player_of(slot)) return;
  const RateLimit& rate = context_.cvars.server().flood_protect ? protected_commands : unprotected_commands;
  if (state.commands.take(rate, context_.now)) clients_.apply(input::ClientCommand{slot.number, joined(words)});
}

/// The client reads these two only if it has something to fetch.
void MatchHost::add_server_info(std::vector<KeyValue>& info) {
  const CvarTable& cvars = context_.cvars;
  if (!offers_downloads(cvars)) return;
  info.insert(info.begin(),
              {{"sv_allowDownload", cvars.text("sv_allowdownload")}, {"sv_dlURL", cvars.text("sv_dlurl")}});
}

int MatchHost::score_of(int client) const { return openarena::score_of(game_.level(), client); }

std::vector<KeyValue> MatchHost::info_keys(PublicSlots slots) const {
  return {{"mapname", game_.level().map().name()},
          number_pair("clients", slots.used),
          number_pair("g_humanplayers", slots.used),
          number_pair("sv_maxclients", slots.all),
          number_pair("gametype", arena::shown_game_type(game_.level())),
          number_pair("pure", game_.pure_check() ? 1 : 0),
          {"g_needpass", context_.cvars.text("g_needpass")}};
}

}  // namespace gentity::server::openarena
