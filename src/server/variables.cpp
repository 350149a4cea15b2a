#include "server/variables.hpp"

#include <fmt/core.h>

#include "arena/settings.hpp"
#include "core/keys.hpp"
#include "core/text.hpp"
#include "game/level_state.hpp"

namespace gentity::server {
namespace {

using enum Variable::Trait;

/// The server's own, and those of the game's that it treats specially or whose default is not the level's.
std::vector<Variable> stock_variables() {
  constexpr unsigned game_number = for_game | numeric;
  return {
      {"sv_hostname", "noname", server_info},
      {"sv_maxclients", "8", game_number | latched, 1, max_clients},
      {"sv_privateClients", "0", numeric | server_info, 0, max_clients},
      {"sv_privatePassword", ""},
      {"g_password", ""},
      {"rconPassword", ""},
      {"sv_fps", "20", numeric | latched, 10, 125},
      {"sv_timeout", "200", numeric, 1},
      {"sv_floodProtect", "1", numeric | server_info},
      {"sv_minRate", "0", numeric | server_info, 0},
      {"sv_maxRate", "0", numeric | server_info, 0},
      {"sv_lanForceRate", "1", numeric},
      {"g_log", "games.log"},
      {"g_logsync", "1", numeric},
      {"nextmap", ""},
      {"dedicated", "1", numeric, 0, 2},
      {"net_port", "27960", numeric | fixed, 0, 65535},
      {"fs_homepath", "", fixed},

      {"g_gametype", "0", game_number | latched},
      {"g_runes", "0", game_number | latched},
      {"fraglimit", "20", game_number | announced},
      {"capturelimit", "8", game_number | announced},
      {"timelimit", "0", game_number | announced},
      {"dmflags", "0", game_number | announced},
      {"g_friendlyFire", "0", game_number | announced},
      {"g_speed", "320", game_number | announced},
      {"g_gravity", "800", game_number | announced},
      {"g_awardpushing", "1", game_number},
      {"g_spawnprotect", "500", game_number},
      {"g_preloadItems", "1", game_number | latched},
      {"sv_cheats", "0", game_number},
      {"pmove_float", "1", game_number},
      {"pmove_msec", "11", game_number, 8, 33},
  };
}

}  // namespace

Variables::Variables() {
  for (Variable& variable : stock_variables()) add(std::move(variable));
}

void Variables::learn_from(const Level& level) {
  const LevelState& state = level.state();
  for (const std::uint16_t part : state.definitions.settings_parts()) {
    for (const KeyDescription& key : describe_keys(state.definitions.part_at(part))) {
      Variable& variable = find_or_add(key.name);
      if (!variable.is(own) && !variable.is(only_if_given)) continue;
      const bool is_number = key.kind == KeyDescription::Kind::integer || key.kind == KeyDescription::Kind::real;
      variable.traits = for_game | only_if_given | (is_number ? numeric : 0);
      variable.default_value = key.default_value;
    }
  }
  for (const auto& [name, value] : state.settings) find_or_add(name).default_value = value;
  for (auto& [key, variable] : all_) {
    if (variable.is(for_game))
      variable.value = fitted(variable, variable.is_given ? variable.value : variable.default_value);
  }
}

void Variables::add(Variable variable) {
  variable.default_value = variable.value;
  std::string key = lowercase(variable.name);
  all_.try_emplace(std::move(key), std::move(variable));
}

Variable* Variables::find(std::string_view name) {
  const auto found = all_.find(lowercase(name));
  return found != all_.end() ? &found->second : nullptr;
}

Variable& Variables::find_or_add(std::string_view name) {
  if (find(name) == nullptr) {
    if (all_.size() >= most) throw InputError(fmt::format("there are more than {} variables", most));
    add({std::string(name), "", arena::check_setting(name, "") ? unsigned{for_game} | latched : unsigned{own}});
  }
  return *find(name);
}

const std::string& Variables::text(std::string_view name) const {
  const auto found = all_.find(name);
  if (found == all_.end()) throw std::logic_error(fmt::format("the server has no setting {}", name));
  return found->second.value;
}

int Variables::number(std::string_view name) const { return leading_int(text(name)); }

bool Variables::needs_password() const {
  return !text("g_password").empty() && !equal_ignoring_case(text("g_password"), "none");
}

std::vector<KeyValue> Variables::level_settings() const {
  std::vector<KeyValue> settings;
  for (const auto& [key, variable] : all_) {
    // Most configs spell out the usual gravity, which must not override a map's own.
    const bool is_idle = (variable.is(only_if_given) && !variable.is_given) ||
                         (key == "g_gravity" && variable.value == variable.default_value);
    if (variable.is(for_game) && !is_idle) settings.push_back({variable.name, variable.value});
  }
  return settings;
}

void Variables::apply_latched() {
  for (auto& [key, variable] : all_) {
    if (variable.next) variable.value = *std::exchange(variable.next, {});
  }
}

std::string fitted(const Variable& variable, const std::string& wish) {
  if (wish.size() > Variables::longest_value) {
    throw InputError(fmt::format("a value may be {} bytes long", Variables::longest_value));
  }
  if (!variable.is(numeric)) return wish;
  const float number = std::clamp<float>(leading_float(wish), variable.low, variable.high);
  // Never with an exponent, at which a whole number's reader would stop.
  std::string text = std::fabs(number) < 0.001F ? "0" : fmt::format("{}", number);
  arena::check_setting(variable.name, text);
  return text;
}

std::string_view missing_feature(std::string_view name) {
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
