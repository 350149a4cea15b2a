#include "protocols/legacy/match_host.hpp"

#include <fmt/core.h>

#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/commands/player_info.hpp"
#include "games/et/configstrings.hpp"
#include "games/et/match/carry_over.hpp"
#include "games/et/match/format.hpp"
#include "games/et/match/pause.hpp"
#include "games/et/script/scripts.hpp"
#include "net/et/limits.hpp"
#include "net/q3/text.hpp"
#include "protocols/legacy/version.hpp"

namespace gentity::server::legacy {
namespace {

/// In `oss`. Browsers hide a server whose mod has no code for their platform.
constexpr int all_platforms = 2047;

std::string_view logged_game_type(const Level& level) {
  constexpr auto names =
      std::to_array<std::string_view>({"Objective", "Stopwatch", "Campaign", "Last Man Standing", "Map Voting"});
  return names.at(et::format_of(level).number - et::stock_type::objective);
}

/// A script's `cvar` reads any variable as a whole number. The level gets no more of it than that.
void add_script_settings(const Map& map, CvarTable& cvars, std::vector<KeyValue>& settings) {
  for (const std::string& name : et::settings_read_by_script(map)) {
    Cvar* const cvar = cvars.find(name);
    if (cvar == nullptr || cvar->owner == Cvar::Owner::level || name.find("password") != std::string::npos) continue;
    cvar->is_read_by_map = true;
    settings.push_back({name, std::to_string(leading_int(cvar->value))});
  }
}

}  // namespace

MatchHost::MatchHost(const ServerParts& parts)
    : context_(parts.context), game_(parts.game), clients_(parts.clients), tour_(parts, files_) {
  for (const char* name : {"sv_allowDownload", "sv_wwwBaseURL", "sv_modPakChecksum", "sv_advert"}) {
    context_.cvars.find(name)->is_operators = true;
  }
}

void MatchHost::end_level() {
  Level& level = game_.level();
  carried_settings_ = et::carried_settings(level);
  for_each_player(level, [&](Entity player, const Client& client) {
    const int index = et::configstring::players[static_cast<int>(player.slot)];
    sessions_.at(player.slot) = {et::session_of(level, player), std::string(outbox_of(level).configstring(index)),
                                 client.team};
  });
}

Map MatchHost::prepare_level(const Map& map, std::vector<KeyValue>& settings, bool is_restart) {
  if (!is_restart) files_.scan();
  std::ranges::copy(carried_settings_, std::back_inserter(settings));
  tour_.prepare_level(map.name(), settings);
  Map played = files_.with_chosen_script(map, settings);
  add_script_settings(played, context_.cvars, settings);
  return played;
}

void MatchHost::begin_level(std::string_view /*server_info*/) {
  tour_.begin_level();
  const Level& level = game_.level();
  game_.log("map: " + level.map().name());
  game_.log(fmt::format("gametype: {}", logged_game_type(level)));
  game_.log("gametime: " + context_.cvars.text("g_timestamp"));
}

std::vector<std::string> MatchHost::files_in_use() const {
  std::vector<std::string> files;
  if (tour_.campaign() != nullptr) files.push_back(tour_.campaign()->file);
  return files;
}

bool MatchHost::needs_reload() const { return game_.level().now() > SnapshotSource::latest_time - 60s; }

void MatchHost::before_frames() {
  const Level& level = game_.level();
  for (int number = 0; number < max_clients; ++number) {
    ClientSlot* const slot = clients_.find(number);
    if (slot != nullptr) gate_.release(*slot);
    std::string text;
    if (slot != nullptr && !level.player(number)) {
      const Session& session = sessions_.at(number);
      text = session.player_info.empty() ? et::connecting_player_info(slot->name, session.team) : session.player_info;
    }
    game_.snapshot_source().set_fallback(et::configstring::players[number], std::move(text));
  }

  if (!level.paused()) return pause_tick_at_.reset();
  if (pause_tick_at_ && context_.now < *pause_tick_at_) return;
  if (pause_tick_at_) clients_.apply(input::ConsoleCommand{std::string(et::pause_tick_command)});
  pause_tick_at_ = context_.now + 1s;
}

/// Without a pin, a client plays the version of the mod that came with its engine.
std::string MatchHost::why_unfit(std::span<const KeyValue> user_info) const {
  const bool is_pinned = !game_.pak_offer().allowed.empty();
  if (is_pinned || net::q3::info_value(user_info, "etVersion").starts_with(client_version)) return "";
  return fmt::format("This server needs ET: Legacy {}, and cannot send you that version of the mod.", mod_version);
}

void MatchHost::admitted(const ClientSlot& slot) {
  sessions_.at(slot.number) = {};
  gate_.reset(slot.number);
}

void MatchHost::dropped(const ClientSlot& slot, std::string_view reason) {
  clients_.broadcast("cpm " + et::quoted_text(fmt::format("{}^7 {}", slot.name, reason)));
}

void MatchHost::prepare_join(const ClientSlot& slot, input::Join& join) {
  const Session& session = sessions_.at(slot.number);
  join.team = session.team;
  if (!session.text.empty()) join.user_info.push_back({std::string(et::session_key), session.text});
}

void MatchHost::entered(ClientSlot& slot) { gate_.release(slot); }

std::string_view MatchHost::reserved_user_key() const { return et::session_key; }

/// The message of the day has configstrings of its own.
void MatchHost::add_server_info(std::vector<KeyValue>& /*info*/) {
  constexpr std::size_t longest_line = 128;
  for (int i = 0; i < std::ssize(motd_settings); ++i) {
    game_.snapshot_source().set_fallback(et::configstring::message_of_the_day[i],
                                         et::one_line(context_.cvars.find(motd_settings.at(i))->value, longest_line));
  }
}

int MatchHost::score_of(int client) const {
  const Level& level = game_.level();
  const PlayerState* const state = level.player_state(level.player(client));
  return state != nullptr ? state->standing.score : 0;
}

std::vector<KeyValue> MatchHost::info_keys(PublicSlots slots) const {
  const std::vector<KeyValue> info = game_.snapshot_source().server_info(game_.level());
  const auto shown = [&](const char* key, std::string_view source) {
    return KeyValue{key, std::string(net::q3::info_value(info, source))};
  };
  const auto has_lives = [&](std::string_view key) { return leading_int(net::q3::info_value(info, key)) != 0; };
  return {shown("version", "version"),
          {"game", std::string(net::et::mod_name)},
          number_pair("oss", all_platforms),
          shown("mapname", "mapname"),
          shown("gametype", "g_gametype"),
          number_pair("pure", game_.pure_check() ? 1 : 0),
          number_pair("clients", slots.used),
          number_pair("humans", slots.humans),
          number_pair("sv_maxclients", slots.all),
          shown("sv_privateclients", "sv_privateClients"),
          shown("needpass", "g_needpass"),
          shown("friendlyFire", "g_friendlyFire"),
          number_pair("maxlives",
                      has_lives("g_maxlives") || has_lives("g_axismaxlives") || has_lives("g_alliedmaxlives") ? 1 : 0),
          shown("g_antilag", "g_antilag"),
          shown("balancedteams", "g_balancedteams"),
          shown("weaprestrict", "g_heavyWeaponRestriction"),
          number_pair("serverload", -1)};
}

/// Trackers learn the teams from `P`, which has a character for each slot up to the last in use.
std::vector<KeyValue> MatchHost::status_keys() const {
  std::string teams;
  for (const ClientSlot* slot : clients_.connected()) {
    const auto* client = game_.level().find<Client>(clients_.player_of(*slot));
    teams.resize(slot->number, '-');
    teams += static_cast<char>('0' + (client != nullptr ? static_cast<int>(client->team) : 0));
  }
  return {{"P", teams}};
}

std::vector<std::string> MatchHost::campaigns() const {
  std::vector<std::string> names;
  for (const Campaign& campaign : files_.campaigns()) {
    if (std::ranges::binary_search(files_.maps(), campaign.maps.front())) names.push_back(campaign.name);
  }
  return names;
}

}  // namespace gentity::server::legacy
