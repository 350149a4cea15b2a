#include "server/cvars.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "server/bots/settings.hpp"
#include "server/protocol.hpp"

namespace gentity::server {
namespace {

using enum SettingRules::Flag;

constexpr auto password_names =
    std::to_array<std::string_view>({"g_password", "sv_privatepassword", "rconpassword", "refereepassword"});

}  // namespace

bool is_password_name(std::string_view name) { return std::ranges::count(password_names, lowercase(name)) != 0; }

bool reveals_password(const Cvar& cvar) {
  const std::string text = lowercase(cvar.value);
  const auto is_named = [&](std::string_view name) { return text.find(name) != std::string::npos; };
  // Configs that were written for other programs have passwords that mean nothing here.
  const bool is_foreign = cvar.owner == Cvar::Owner::user && lowercase(cvar.name).find("password") != std::string::npos;
  return is_foreign || is_password_name(cvar.name) || std::ranges::any_of(password_names, is_named);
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
  fields.setting("sv_reconnectlimit", reconnect_limit, "Seconds before a client may connect again.", {0, 0});
  fields.setting("sv_minPing", min_ping, "Clients that connect with a lower ping are refused.", {server_info, 0});
  fields.setting("sv_maxPing", max_ping, "The same for a higher one; 0 for no limit.", {server_info, 0});
  fields.setting("sv_banFile", ban_file, "The file of banned addresses, in the home.");
  fields.setting("g_admin", admin_file, "The file of banned players.");
  fields.setting("sv_muteFile", mute_file, "The file of muted players.");
  fields.setting("g_banIPs", banned_ips, "IPv4 patterns such as 192.0.2.*, between spaces.");
  fields.setting("g_filterBan", filter_bans, "With 1 those are refused; with 0 all others are.");
  fields.setting("logfile", console_log, "Unless it is 0, the server's output is copied to a file of the home.");
  fields.setting("sv_floodProtect", flood_protect, "Limits how often a client may chat.", {server_info});
  fields.setting("sv_minRate", min_rate, "A client's least rate, in bytes a second.", {server_info, 0});
  fields.setting("sv_maxRate", max_rate, "A client's greatest rate; 0 for none.", {server_info, 0});
  fields.setting("sv_lanForceRate", lan_force_rate, "Clients on private networks have no rate limit.");
  fields.setting("g_log", log, "The log's name, in the home.");
  fields.setting("g_logsync", log_sync, "Has no effect: the log is written after every frame.");
  fields.setting("nextmap", next_map, "The commands that follow an intermission.");
  fields.setting("dedicated", dedicated, "If it is given and is not 2, no master is told of the server.", {0, 0, 2});
  constexpr std::array<std::string_view, most_masters> master_names{"sv_master1", "sv_master2", "sv_master3",
                                                                    "sv_master4", "sv_master5"};
  for (std::size_t i = 0; i < most_masters; ++i) {
    fields.setting(master_names.at(i), masters.at(i), "HOST or HOST:PORT of a master that is sent heartbeats.");
  }
  fields.setting("sv_pure", is_pure, "Clients must have the server's game code.", {latched, 0, 1});
  fields.setting("sv_dlRate", download_rate, "KiB a second for all downloads together; 0 for no limit.", {0, 0});
  fields.setting("sv_extraPaks", extra_paks, "Archives that clients need beside those that the level names.");
  fields.setting("net_port", port, "The UDP port.", {fixed, 0, 65535});
  fields.setting("net_ip", ip, "The IPv4 address to listen on; 0.0.0.0 for all. By default it is loopback.", {fixed});
  fields.setting("net_ip6", ip6, "The IPv6 address to listen on; :: for all.", {fixed});
  fields.setting("net_port6", port6, "The port for that, unless it is 0.", {fixed, 0, 65535});
  fields.setting("net_enabled", families, "Bits: 1 allows net_ip, and 2 net_ip6.", {fixed, 0, 15});
  fields.setting("fs_homepath", home_path, "The folder that holds the game's folders, and so the home.", {fixed});
  fields.setting("com_homepath", home_name, "The same, within the user's folder.", {fixed});
  fields.setting("com_pipefile", pipe_file, "A named pipe in the home, whose lines go to the console.", {fixed});
  fields.setting("fs_basepath", base_path, "Holds more of the game's folders.", {fixed});
  fields.setting("fs_game", game_folder, "Stays as it is: no other mod's folder is played.");
}

bool ServerSettings::needs_password() const { return !password.empty() && !equal_ignoring_case(password, "none"); }

CvarTable::CvarTable(const Protocol& protocol) : protocol_(&protocol) {
  const auto add = [&](const KeyDescription& key) {
    all_[lowercase(key.name)] = {key, Cvar::Owner::server, key.default_value};
  };
  std::ranges::for_each(describe_keys(part<ServerSettings>), add);
  std::ranges::for_each(describe_keys(part<BotSettings>), add);
  std::ranges::for_each(protocol.own_settings(), add);
  for (const auto& [name, value] : protocol.facts.stock_defaults) {
    Cvar* const cvar = find(name);
    if (cvar == nullptr) continue;
    cvar->value = cvar->default_value = value;
    read_key(part<ServerSettings>, &server_, name, value);
  }
  find("g_log")->file_endings = {".log"};
  // With these a mod could make the server contact others, or give files away.
  for (auto& [key, cvar] : all_) {
    cvar.is_operators = key.starts_with("sv_master") || key == "dedicated" || key == "sv_extrapaks";
  }
  for (const char* name : {"sv_banFile", "g_admin", "sv_muteFile"}) {
    find(name)->file_endings = {".dat"};
    find(name)->is_operators = true;
  }
  for (const std::string_view name : protocol.facts.shown_variables) {
    all_[lowercase(name)] = {{.name = std::string(name), .rules = {server_info}}};
  }
  const auto fact = [&](const char* name, std::string_view value, unsigned flags = server_info) {
    add({.name = name, .default_value = std::string(value), .rules = {flags | read_only}});
  };
  fact("version", "gentity");
  fact("protocol", std::to_string(protocol.facts.number));
  fact("com_gamename", protocol.facts.game_name);
  fact("gamename", protocol.facts.game_folder(), 0);
  fact("mapname", "", 0);
  fact("g_needpass", "0");
  fact("g_timestamp", "0001-01-01 00:00:00");
}

void CvarTable::learn_from(const std::shared_ptr<const Level>& level) {
  // Where a mod has taken the name of one of the game's, the game's range holds: the server may read that value too.
  const std::vector<KeyDescription> keys = describe_settings(definitions_of(*level));
  for (const KeyDescription& key : keys | std::views::reverse) {
    Cvar& cvar = find_or_add(key.name);
    if (cvar.owner != Cvar::Owner::server)
      cvar = {key, Cvar::Owner::level, cvar.value, cvar.is_given, cvar.next, cvar.is_from_mod};
  }
  find("g_gametype")->check = protocol_->game_type_check(level);
  for (const auto& [name, value] : protocol_->facts.stock_defaults) find_or_add(name).default_value = value;
  for (const auto& [name, value] : given_settings(*level)) {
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
  if (protocol_->reads_by_name(name)) cvar = {{.name = cvar.name, .rules = {latched}}, Cvar::Owner::level};
  return all_[lowercase(name)] = cvar;
}

void CvarTable::remove(std::string_view name) { all_.erase(lowercase(name)); }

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
    const bool is_needed =
        cvar.is_given || std::ranges::count(protocol_->facts.stock_defaults, cvar.name, &KeyValue::key) != 0;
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
  const std::string text = std::fabs(number) < 0.001F ? "0" : fmt::format("{}", number);
  return cvar.check ? cvar.check(text) : text;
}

const MissingFeature* CvarTable::missing_feature(std::string_view name) const {
  const std::string lower = lowercase(name);
  const auto begins = [&](std::string_view beginning) { return lower.starts_with(beginning); };
  for (const MissingFeature& feature : protocol_->facts.missing_features) {
    if (std::ranges::any_of(feature.beginnings, begins)) return &feature;
  }
  return nullptr;
}

}  // namespace gentity::server
