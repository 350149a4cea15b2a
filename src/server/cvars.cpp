#include "server/cvars.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "games/arena/match_rules.hpp"
#include "games/arena/settings.hpp"
#include "net/oa/limits.hpp"

namespace gentity::server {
namespace {

using enum SettingRules::Flag;

constexpr auto password_names = std::to_array<std::string_view>({"g_password", "sv_privatepassword", "rconpassword"});

/// The game's settings whose default on the stock server is not the level's.
std::vector<KeyValue> stock_defaults() {
  return {{"sv_maxclients", "8"},    {"fraglimit", "20"},     {"capturelimit", "8"}, {"g_awardpushing", "1"},
          {"g_spawnprotect", "500"}, {"g_preloadItems", "1"}, {"pmove_float", "1"},  {"pmove_msec", "11"}};
}

}  // namespace

bool is_password_name(std::string_view name) { return std::ranges::count(password_names, lowercase(name)) != 0; }

bool reveals_password(const Cvar& cvar) {
  const std::string text = lowercase(cvar.value);
  const auto is_named = [&](std::string_view name) { return text.find(name) != std::string::npos; };
  return is_password_name(cvar.name) || std::ranges::any_of(password_names, is_named);
}

bool Cvar::is_for_level() const { return owner == Owner::level && !reveals_password(*this); }

void ServerSettings::declare(Fields& fields) {
  fields.setting("sv_hostname", hostname, "Shown in server browsers.", {server_info});
  fields.setting("g_password", password, "Needed to join, unless it is empty or `none`.");
  fields.setting("sv_privatePassword", private_password, "Opens the private slots.");
  fields.setting("rconPassword", rcon_password, "Without one, rcon is off.");
  fields.setting("sv_privateClients", private_clients, "The number of private slots.", {server_info, 0, max_clients});
  fields.setting("sv_fps", fps, "Frames a second.", {latched, 10, 125});
  fields.setting("sv_timeout", timeout, "Seconds of silence after which a client is dropped.", {0, 1});
  fields.setting("sv_floodProtect", flood_protect, "Clients may send only one command a second.", {server_info});
  fields.setting("sv_minRate", min_rate, "A client's least rate, in bytes a second.", {server_info, 0});
  fields.setting("sv_maxRate", max_rate, "A client's greatest rate; 0 for none.", {server_info, 0});
  fields.setting("sv_lanForceRate", lan_force_rate, "Clients on private networks have no rate limit.");
  fields.setting("g_log", log, "The log's name, in the home.");
  fields.setting("g_logsync", log_sync, "Has no effect: the log is written after every frame.");
  fields.setting("g_motdfile", motd_file, "Holds the message of the day.");
  fields.setting("nextmap", next_map, "The commands that follow an intermission.");
  fields.setting("dedicated", dedicated, "Has no effect.", {0, 0, 2});
  fields.setting("net_port", port, "The UDP port.", {fixed, 0, 65535});
  fields.setting("fs_homepath", home_path, "The folder that holds the home, baseoa.", {fixed});
  fields.setting("com_homepath", home_name, "The same, within the user's folder.", {fixed});
  fields.setting("fs_basepath", base_path, "Holds another baseoa with maps.", {fixed});
  fields.setting("fs_game", game_folder, "Stays empty: only baseoa is played.");
}

bool ServerSettings::needs_password() const { return !password.empty() && !equal_ignoring_case(password, "none"); }

CvarTable::CvarTable() {
  const auto add = [&](const KeyDescription& key) {
    all_[lowercase(key.name)] = {key, Cvar::Owner::server, key.default_value};
  };
  std::ranges::for_each(describe_keys(part<ServerSettings>), add);
  const auto fact = [&](const char* name, std::string_view value, unsigned flags = server_info) {
    add({.name = name, .default_value = std::string(value), .rules = {flags | read_only}});
  };
  fact("version", "gentity");
  fact("protocol", std::to_string(net::oa::protocol));
  fact("com_gamename", net::oa::game_name);
  fact("gamename", net::oa::base_game, 0);
  fact("mapname", "", 0);
  fact("g_needpass", "0");
  fact("g_timestamp", "0001-01-01 00:00:00");
}

void CvarTable::learn_from(const Level& level) {
  for (const KeyDescription& key : describe_settings(definitions_of(level))) {
    Cvar& cvar = find_or_add(key.name);
    if (cvar.owner != Cvar::Owner::server)
      cvar = {key, Cvar::Owner::level, cvar.value, cvar.is_given, cvar.next, cvar.is_from_mod};
  }
  const std::vector<GameType> types(game_types(level).begin(), game_types(level).end());
  find("g_gametype")->check = [types](std::string_view value) { arena::require_game_type(types, leading_int(value)); };
  for (const auto& [name, value] : stock_defaults()) find(name)->default_value = value;
  for (const auto& [name, value] : given_settings(level)) {
    if (Cvar& cvar = find_or_add(name); cvar.owner == Cvar::Owner::level) cvar.default_value = value;
  }
  for (auto& [key, cvar] : all_) {
    if (cvar.owner == Cvar::Owner::level) cvar.value = fitted(cvar, cvar.is_given ? cvar.value : cvar.default_value);
  }
}

Cvar* CvarTable::find(std::string_view name) {
  const auto found = all_.find(lowercase(name));
  return found != all_.end() ? &found->second : nullptr;
}

Cvar& CvarTable::find_or_add(std::string_view name) {
  if (Cvar* known = find(name)) return *known;
  if (all_.size() >= most) throw InputError(fmt::format("there are more than {} variables", most));
  Cvar cvar{{.name = std::string(name)}};
  if (arena::check_setting(name)) cvar = {{.name = cvar.name, .rules = {latched}}, Cvar::Owner::level};
  return all_[lowercase(name)] = cvar;
}

void CvarTable::set(std::string_view name, std::string value) {
  read_key(part<ServerSettings>, &server_, name, value);
  Cvar& cvar = *find(name);
  cvar.value = std::move(value);
  cvar.is_given = true;
}

int CvarTable::number(const std::string& name) const { return leading_int(all_.at(name).value); }

std::vector<KeyValue> CvarTable::level_settings() const {
  std::vector<KeyValue> settings;
  for (const auto& [key, cvar] : all_) {
    // Most configs spell out the usual gravity, which must not override a map's own.
    if (!cvar.is_for_level() || (key == "g_gravity" && cvar.value == cvar.default_value)) continue;
    const bool is_needed = cvar.is_given || std::ranges::count(stock_defaults(), cvar.name, &KeyValue::key) != 0;
    if (is_needed) settings.push_back({cvar.name, cvar.value});
  }
  return settings;
}

void CvarTable::apply_latched() {
  for (auto& [key, cvar] : all_) {
    if (cvar.next) set(key, *std::exchange(cvar.next, {}));
  }
}

std::string fitted(const Cvar& cvar, const std::string& requested) {
  if (requested.size() > CvarTable::longest_value) {
    throw InputError(fmt::format("a value may be {} bytes long", CvarTable::longest_value));
  }
  if (!cvar.is_number()) return requested;
  const float number = std::clamp<float>(leading_float(requested), cvar.rules.low, cvar.rules.high);
  // Never with an exponent, at which a whole number's reader would stop.
  std::string text = std::fabs(number) < 0.001F ? "0" : fmt::format("{}", number);
  if (cvar.check) cvar.check(text);
  return text;
}

std::string_view unsupported_reason(std::string_view name) {
  struct Feature {
    std::string_view reason;
    std::vector<std::string_view> beginnings;
  };
  const auto features = std::to_array<Feature>({
      {"gentity has no bots", {"bot_", "addbot", "kickbots", "g_spskill", "g_botsfile"}},
      {"gentity has no votes", {"g_allowvote", "g_vote", "g_maxvotes"}},
      {"gentity has no bans",
       {"g_banips", "g_filterban", "sv_banfile", "addip", "removeip", "listip", "banaddr", "banclient", "banuser",
        "bandel", "listbans", "rehashbans", "flushbans", "exceptaddr"}},
      {"gentity offers no downloads, so clients need the map already", {"sv_allowdownload", "sv_dl"}},
      {"gentity does not check clients' files", {"sv_pure"}},
      {"gentity does not list itself with master servers", {"sv_master", "heartbeat"}},
      {"only --bind chooses where gentity listens", {"net_ip", "net_enabled"}},
      {"gentity plays only baseoa; --data adds another folder's maps", {"fs_game"}},
      {"gentity has no warm-up", {"g_dowarmup", "g_warmup"}},
  });
  const std::string lower = lowercase(name);
  for (const Feature& feature : features) {
    const auto begins = [&](std::string_view beginning) { return lower.starts_with(beginning); };
    if (std::ranges::any_of(feature.beginnings, begins)) return feature.reason;
  }
  return "";
}

}  // namespace gentity::server
