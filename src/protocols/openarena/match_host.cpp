#include "protocols/openarena/match_host.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/content/report.hpp"
#include "engine/core/outbox.hpp"
#include "games/arena/carry_over.hpp"
#include "games/arena/match.hpp"
#include "games/arena/match_rules.hpp"
#include "games/arena/user_info.hpp"
#include "protocols/openarena/paks.hpp"
#include "protocols/openarena/spree_file.hpp"
#include "server/game_files.hpp"

namespace gentity::server::openarena {
namespace {

constexpr RateLimit protected_commands{4, 1s};
constexpr RateLimit scoreboard_rate{2, 500ms};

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

/// Warns of what is wrong with the file that `g_sprees` names. The stock archives have one of the default name.
std::vector<arena::Spree> read_spree_setting(const Context& context) {
  const Cvar& name = context.cvars.all().at("g_sprees");
  if (name.value.empty()) return {};
  try {
    std::optional<GameFile> file = read_home_file(context, name.value);
    if (!file) file = read_game_config(context, name.value);
    if (!file && name.value != name.default_value) refuse(name.value, "no such file for g_sprees");
    if (!file) return {};
    SpreeFile read = read_sprees(file->bytes, file->name);
    for (const std::string& warning : read.warnings) context.warn(warning);
    return std::move(read.sprees);
  } catch (const InputError& error) {
    context.warn(error.what());
    return {};
  }
}

}  // namespace

MatchHost::MatchHost(const ServerParts& parts)
    : context_(parts.context), game_(parts.game), clients_(parts.clients), map_choices_(parts) {
  // It could show a config, with its passwords, to the players.
  Cvar& motd_file = *context_.cvars.find("g_motdfile");
  motd_file.file_endings = {".cfg", ".txt"};
  motd_file.is_operators = true;
  context_.cvars.find("g_sprees")->is_operators = true;
  context_.cvars.find("sv_allowDownload")->is_operators = true;
  context_.cvars.find("sv_dlURL")->is_operators = true;
}

void MatchHost::end_level() {
  for (const ClientSlot* slot : clients_.connected()) {
    if (const Entity player = clients_.player_of(*slot))
      states_.at(slot->number).session = arena::session_of(game_.level(), player);
  }
  carried_settings_ = arena::carried_settings(game_.level());
}

Map MatchHost::prepare_level(const Map& map, std::vector<KeyValue>& settings, bool is_restart) {
  if (is_restart) settings.insert(settings.end(), carried_settings_.begin(), carried_settings_.end());
  return map;
}

void MatchHost::begin_level(std::string_view server_info) {
  game_.log(fmt::format("Info: ServerInfo length: {} of 1024", server_info.size()));
  sprees_ = read_spree_setting(context_);
  map_choices_.begin_level();
}

std::string_view MatchHost::reserved_user_key() const { return arena::session_key; }

void MatchHost::prepare_join(const ClientSlot& slot, input::Join& join) {
  if (const std::string& session = states_.at(slot.number).session; !session.empty())
    join.user_info.push_back({std::string(arena::session_key), session});
}

std::vector<std::string> MatchHost::list(std::string_view name) const {
  if (name == arena::spree_list) return arena::as_spree_list(sprees_);
  if (name == arena::clock_epoch_list) return {std::to_string(game_.game_state().clock().epoch.count())};
  if (name == arena::loading_players_list) return loading_players();
  return map_choices_.list(name);
}

std::vector<std::string> MatchHost::loading_players() const {
  std::vector<std::string> numbers;
  for (const ClientSlot* slot : clients_.connected()) {
    if (clients_.player_of(*slot)) continue;
    const std::optional<arena::Session> session = arena::read_session(game_.level(), states_.at(slot->number).session);
    if (session && session->team != Team::spectator) numbers.push_back(std::to_string(slot->number));
  }
  return numbers;
}

bool MatchHost::is_over() const { return arena::match_of(game_.level()).over; }

/// A client that has no player yet needs its configstring, to load its own model with the map.
void MatchHost::before_frames() {
  const Level& level = game_.level();
  for (int number = 0; number < max_clients; ++number) {
    const ClientSlot* slot = clients_.find(number);
    if (slot != nullptr) pass_on_score_request(*slot);
    std::string text;
    if (slot != nullptr && !level.player(number)) {
      const std::optional<arena::Session> session = arena::read_session(level, states_.at(number).session);
      const Team team = session ? session->team : arena::is_team_game(level) ? Team::spectator : Team::free;
      text = arena::player_configstring(level, {.name = slot->name, .user_info = slot->user_info, .team = team});
    }
    game_.snapshot_source().set_fallback(arena::configstring::players + number, std::move(text));
  }
}

void MatchHost::after_frame() {
  for_each_player(game_.level(), [&](Entity player, const Client& client) {
    ClientSlot* const slot = clients_.find(static_cast<int>(player.slot));
    if (slot == nullptr || slot->is_bot) return;
    if (std::exchange(states_.at(slot->number).motd_team, client.team) != client.team) send_motd(*slot);
  });
}

/// A request that comes too soon waits, since the client shows an old scoreboard until it is answered.
void MatchHost::pass_on_score_request(const ClientSlot& slot) {
  ClientState& state = states_.at(slot.number);
  if (!state.wants_scores || !clients_.player_of(slot) || !state.scoreboards.take(scoreboard_rate, context_.now))
    return;
  state.wants_scores = false;
  clients_.apply(input::ClientCommand{slot.number, "score"});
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
  states_.at(slot.number).motd_team.reset();
  // The client's model may have changed with its team since it loaded the map.
  Clients::send(slot, "loaddefered");
  map_choices_.greet(slot);
}

void MatchHost::take_command(ClientSlot& slot, const std::string& verb, Words words) {
  ClientState& state = states_.at(slot.number);
  if (verb == "score") {
    state.wants_scores = true;
    return pass_on_score_request(slot);
  }
  if (!clients_.player_of(slot)) return;
  if (verb == "getmappage") return map_choices_.send_map_page(slot, words);
  const RateLimit& rate = context_.cvars.server().flood_protect ? protected_commands : unprotected_commands;
  if (state.commands.take(rate, context_.now)) clients_.apply(input::ClientCommand{slot.number, joined(words)});
}

/// The client reads these two only if it has something to fetch.
void MatchHost::add_server_info(std::vector<KeyValue>& info) {
  const CvarTable& cvars = context_.cvars;
  map_choices_.add_server_info(info);
  if (!offers_downloads(cvars)) return;
  info.insert(info.begin(),
              {{"sv_allowDownload", cvars.text("sv_allowdownload")}, {"sv_dlURL", cvars.text("sv_dlurl")}});
}

int MatchHost::score_of(int client) const {
  const Entity player = game_.level().player(client);
  const bool plays = player && player_team(game_.level(), player) != Team::spectator;
  return plays ? player_state_of(game_.level(), player).standing.score : 0;
}

std::vector<KeyValue> MatchHost::info_keys(PublicSlots slots) const {
  return {{"mapname", game_.level().map().name()},
          number_pair("clients", slots.used),
          number_pair("g_humanplayers", slots.humans),
          number_pair("sv_maxclients", slots.all),
          number_pair("gametype", arena::shown_game_type(game_.level())),
          number_pair("pure", game_.pure_check() ? 1 : 0),
          {"g_needpass", context_.cvars.text("g_needpass")}};
}

}  // namespace gentity::server::openarena
