#include "games/arena/user_info.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/player_rules.hpp"
#include "games/arena/items.hpp"
#include "games/arena/load_out.hpp"
#include "games/arena/match.hpp"
#include "games/arena/match_settings.hpp"
#include "games/arena/player.hpp"
#include "games/arena/prints.hpp"

namespace gentity::arena {
namespace {

constexpr std::string_view most_spaces = "   ";
/// Models' names are limited so that 64 players' configstrings leave room for the map's, in the 16,000 bytes that a
/// client keeps.
constexpr std::size_t longest_model = 31;
constexpr std::string_view team_task_key = "teamtask";
constexpr std::string_view default_model = "sarge";

/// A part of a player who has changed their name.
struct Renames {
  static constexpr std::string_view part_name = "renames";

  int count = 0;

  void declare(Fields& fields) { fields.state("count", count); }
};

bool is_colour(std::string_view text) { return text.size() >= 2 && text[0] == '^' && text[1] >= '0' && text[1] <= '9'; }

/// The message that refuses the player this name, or empty if they may take it.
std::string why_name_is_refused(Level& level, Entity player, std::string_view name) {
  const int period = arena_settings(level).name_change_period;
  const std::optional<Time> last = level.get<ClientSession>(player).renamed_at;
  if (last && level.now() - *last < std::chrono::seconds(period)) {
    return fmt::format("Name change spam protection (g_minNameChangePeriod = {})", period);
  }
  const int most = match_settings(level).most_renames;
  if (most > 0 && level.add<Renames>(player).count >= most)
    return fmt::format("Maximum name changes reached (g_maxNameChanges = {})", most);
  bool taken = false;
  for_each_player(level, [&](Entity other, const Client& client) {
    taken = taken || (other != player && plain_name(client.name) == plain_name(name));
  });
  return taken ? fmt::format("The name '{}^7' is already in use", name) : "";
}

void rename(Level& level, Entity player, const std::string& name) {
  if (const std::string objection = why_name_is_refused(level, player, name); !objection.empty()) {
    return print_to(level, player, objection);
  }
  const std::string old_name = std::exchange(level.get<Client>(player).name, name);
  level.get<ClientSession>(player).renamed_at = level.now();
  ++level.add<Renames>(player).count;
  print_to_all(level, fmt::format("{}^7 renamed to {}", old_name, name));
}

std::string_view user_word(const Client& client, std::string_view key, std::size_t longest,
                           std::string_view fallback = "") {
  return word_or(user_info_value(client.user_info, key), longest, fallback);
}

std::string_view chosen_model(const Level& level, const Client& client) {
  return user_word(client, is_team_game(level) ? "team_model" : "model", longest_model, default_model);
}

/// Empty unless a mod has set the player's model.
std::string_view forced_model(const Level& level, Entity player) {
  const auto* overrides = level.find<PlayerOverrides>(player);
  return overrides != nullptr ? word_or(overrides->model, longest_model, "") : "";
}

std::string name_and_model_keys(const Level& level, const Client& client, std::string_view name,
                                std::string_view forced = "") {
  const std::string_view model = forced.empty() ? chosen_model(level, client) : forced;
  const std::string_view head_key = is_team_game(level) ? "team_headmodel" : "headmodel";
  return fmt::format(R"(n\{}\t\{}\model\{}\hmodel\{})", name, static_cast<int>(client.team), model,
                     forced.empty() ? user_word(client, head_key, longest_model, model) : forced);
}

/// In instagib, a rail has its team's colour.
std::string_view rail_colour(const Level& level, const Client& client, std::string_view key) {
  if (load_out_settings(level).instagib <= 0 || !is_team_game(level)) return user_word(client, key, 2);
  return client.team == Team::red ? "4" : client.team == Team::blue ? "1" : "7";
}

std::string colour_and_handicap_keys(const Level& level, const Client& client) {
  return fmt::format(R"(\c1\{}\c2\{}\hc\{})", rail_colour(level, client, "color1"),
                     rail_colour(level, client, "color2"), handicap_of(client));
}

}  // namespace

void declare_user_info(Registry& registry) { registry.add(part<Renames>); }

std::string_view word_or(std::string_view word, std::size_t longest, std::string_view fallback) {
  const auto fits = [](unsigned char c) {
    return (c < 128 && std::isalnum(c) != 0) || c == '_' || c == '-' || c == '/' || c == '*';
  };
  return !word.empty() && word.size() <= longest && std::ranges::all_of(word, fits) ? word : fallback;
}

std::string_view user_info_value(std::span<const KeyValue> user_info, std::string_view key) {
  const auto found =
      std::ranges::find_if(user_info, [&](const KeyValue& pair) { return equal_ignoring_case(pair.key, key); });
  return found != user_info.end() ? found->value : std::string_view();
}

std::string granted_name(std::string_view wish, int client) {
  std::string name;
  for (const char c : wish) {
    if (name.size() == longest_player_name) break;
    if (!fits_in_name(c)) continue;
    if (c == ' ' && (name.empty() || name.ends_with(most_spaces))) continue;
    name += c;
    // Black cannot be read on the scoreboard.
    if (name.ends_with("^0")) name.resize(name.size() - 2);
  }
  const bool visible = plain_name(name).find_first_not_of(' ') != std::string::npos;
  return visible ? name : fmt::format("Nameless{}", client);
}

std::string plain_name(std::string_view name) {
  std::string plain;
  while (!name.empty()) {
    if (!is_colour(name)) plain += name.front();
    name.remove_prefix(is_colour(name) ? 2 : 1);
  }
  return lowercase(plain);
}

int handicap_of(const Client& client) {
  const int wish = leading_int(user_info_value(client.user_info, "handicap"));
  return wish >= 1 && wish <= full_health ? wish : full_health;
}

bool is_local(const Client& client) {
  const auto is_own = [](const KeyValue& pair) { return pair.key != team_task_key; };
  return !client.is_bot() && std::ranges::none_of(client.user_info, is_own);
}

std::string player_configstring(const Level& level, const Client& client) {
  return name_and_model_keys(level, client, client.name) + colour_and_handicap_keys(level, client);
}

bool is_model_name(std::string_view name) { return !word_or(name, longest_model, "").empty(); }

std::string_view shown_model(const Level& level, Entity player) {
  const std::string_view forced = forced_model(level, player);
  return forced.empty() ? chosen_model(level, level.get<Client>(player)) : forced;
}

std::string_view guid_of(const Client& client) { return user_word(client, "cl_guid", guid_length); }

int team_task_of(const Client& client) {
  constexpr int most_tasks = 99;
  return std::clamp(leading_int(user_info_value(client.user_info, team_task_key)), 0, most_tasks);
}

void set_team_task(Client& client, int task) {
  std::erase_if(client.user_info, [](const KeyValue& pair) { return equal_ignoring_case(pair.key, team_task_key); });
  client.user_info.push_back({std::string(team_task_key), std::to_string(task)});
}

Entity find_player(Level& level, std::string_view word) {
  const bool is_number = !word.empty() && word.find_first_not_of("0123456789") == std::string_view::npos;
  Entity found;
  for_each_player(level, [&](Entity player, const Client& client) {
    const bool meant = is_number ? word == std::to_string(player.slot) : plain_name(client.name) == plain_name(word);
    if (meant && !found) found = player;
  });
  return found;
}

void publish_player(Level& level, Entity player) {
  const auto& client = level.get<Client>(player);
  const auto& visit = level.get<ClientSession>(player);
  const std::string_view name = visit.watching == Watching::scoreboard ? "scoreboard" : std::string_view(client.name);
  const std::string looks = name_and_model_keys(level, client, name, forced_model(level, player));
  const std::string colours = colour_and_handicap_keys(level, client);
  const auto* entry = level.find<ScoreboardEntry>(player);
  const ScoreboardEntry shown = entry != nullptr ? *entry : ScoreboardEntry{};
  const std::string record = fmt::format(R"(\w\{}\l\{})", shown.wins, shown.losses);
  const std::string role = fmt::format(R"(\tt\{}\tl\{:d})", team_task_of(client), visit.leads_team);
  const std::string whole =
      client.is_bot() ? fmt::format(R"({}{}{}\skill\{:5.2f}{})", looks, colours, record, client.bot_skill, role)
                      : fmt::format(R"({}\g_redteam\\g_blueteam\{}{}{})", looks, colours, record, role);
  // A client reads a missing key as empty or 0. Leaving those out makes room for 64 players.
  const bool has_role = visit.leads_team || team_task_of(client) != 0;
  outbox_of(level).set_configstring(
      configstring::players + static_cast<int>(player.slot),
      client.is_bot() ? whole : looks + colours + (entry != nullptr ? record : "") + (has_role ? role : ""));
  outbox_of(level).print(fmt::format(R"(ClientUserinfoChanged: {} {}\id\{})", player.slot, whole, guid_of(client)));
}

void user_info_changed(Level& level, Entity player, std::string_view old_name) {
  auto& client = level.get<Client>(player);
  const std::string name = granted_name(user_info_value(client.user_info, "name"), static_cast<int>(player.slot));
  client.name = old_name;
  if (name != client.name) rename(level, player, name);
  if (const auto* overrides = level.find<PlayerOverrides>(player); overrides == nullptr || !overrides->has_max_health) {
    client.state.max_health = handicap_of(client) * (has_rune(client.state, powerup::guard) ? 2 : 1);
  }
  publish_player(level, player);
}

}  // namespace gentity::arena
