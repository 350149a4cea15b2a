#include "support/arena/match_comparison.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <regex>
#include <set>

#include "engine/core/text.hpp"
#include "net/q3/text.hpp"

namespace gentity::test {
namespace {

using Json = nlohmann::json;
using Texts = std::vector<std::string>;

constexpr double tolerance = 0.1;
constexpr int server_info = 0;
constexpr int system_info = 1;
constexpr int vote_question = 9;
constexpr int first_player = 544;
constexpr int most_players = 64;

constexpr auto keys_that_clients_read = std::to_array<std::string_view>(
    {"mapname", "g_gametype", "fraglimit", "timelimit", "capturelimit", "dmflags", "g_delaghitscan", "g_instantgib",
     "g_rockets", "g_elimination", "videoflags", "elimflags", "voteflags", "teamflags", "elimination_roundtime",
     "g_lms_mode", "g_altexcellent", "g_obeliskrespawndelay"});
constexpr auto commands_passed_over = std::to_array<std::string_view>(
    {"ch", "team", "loaddefered", "cs", "bcs0", "bcs1", "bcs2", "map_restart", "disconnect"});
/// The rest of these lines is the server info, or its length.
constexpr auto lines_about_the_server = std::to_array<std::string_view>({"InitGame:", "Info: ServerInfo length:"});

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

std::string on_one_line(std::string text) {
  std::ranges::replace(text, '\n', ' ');
  return text.erase(text.find_last_not_of(' ') + 1);
}

std::string both(std::string_view subject, std::string_view stock, std::string_view ours) {
  return fmt::format("{}: stock {}, ours {}", subject, stock.empty() ? "nothing" : stock,
                     ours.empty() ? "nothing" : ours);
}

/// One recording, as far as it has been read.
struct Side {
  /// Reads a frame, and adds its commands and log lines to those that are there.
  bool read_frame() {
    players.clear();
    while (!rest.empty()) {
      const std::string_view line = take_line(rest);
      // Players and entities are most of the text, and are parsed only where the two sides' differ.
      const auto number = [&] { return leading_int(line.substr(line.find(':') + 1)); };
      if (line.starts_with(R"({"client")")) {
        players[number()] = line;
      } else if (line.starts_with(R"({"number")")) {
        entities[number()] = line;
        changed_entities.insert(number());
      } else if (line.starts_with(R"({"freed")")) {
        entities[number()] = {};
        changed_entities.insert(number());
      } else if (line.starts_with(R"({"t")")) {
        time = Time(number());
        return true;
      } else if (!line.empty()) {
        add(Json::parse(line));
      }
    }
    return false;
  }

  void add(const Json& line) {
    if (line.contains("configstring")) {
      configstrings[line["configstring"].get<int>()] = line["text"].get<std::string>();
      changed_configstrings.insert(line["configstring"].get<int>());
    } else if (line.contains("log")) {
      const auto text = line["log"].get<std::string>();
      const auto* head =
          std::ranges::find_if(lines_about_the_server, [&](auto start) { return text.starts_with(start); });
      log.push_back(head != lines_about_the_server.end() ? std::string(*head) : on_one_line(text));
    } else if (line.contains("command")) {
      add_command(line["to"].get<int>(), net::q3::split_command(line["command"].get<std::string>()));
    }
  }

  void add_command(int client, const Texts& words) {
    if (words.empty() || std::ranges::count(commands_passed_over, words[0]) != 0) return;
    const std::string text = on_one_line(fmt::format("{}", fmt::join(words, " ")));
    if (words[0] == "print" || words[0] == "cp") {
      if (text != words[0]) announcements.try_emplace(client, text);
      return;
    }
    std::string& kept = commands[{client, words[0]}];
    kept = words[0].ends_with("chat") && !kept.empty() ? kept + " | " + text : text;
  }

  void end_frame() {
    changed_entities.clear();
    changed_configstrings.clear();
    commands.clear();
    announcements.clear();
    log.clear();
  }

  std::string_view rest;
  Time time{};
  std::map<int, std::string_view> players;
  std::map<int, std::string_view> entities;
  std::map<int, std::string> configstrings;
  std::set<int> changed_entities;
  std::set<int> changed_configstrings;
  std::map<std::pair<int, std::string>, std::string> commands;  ///< By client and first word.
  std::map<int, std::string> announcements;                     ///< The first to each client.
  Texts log;
};

template <class Key, class Value>
std::set<Key> keys_of(const std::map<Key, Value>& a, const std::map<Key, Value>& b) {
  std::set<Key> keys;
  for (const auto& entry : a) keys.insert(entry.first);
  for (const auto& entry : b) keys.insert(entry.first);
  return keys;
}

bool agree(const Json& stock, const Json& ours) {
  if (stock.is_number() && ours.is_number()) return std::fabs(stock.get<double>() - ours.get<double>()) <= tolerance;
  if (!stock.is_array() || !ours.is_array()) return stock == ours;
  return std::equal(stock.begin(), stock.end(), ours.begin(), ours.end(), agree);
}

void compare_field(const std::string& subject, const Json& stock, const Json& ours, Texts& found) {
  if (agree(stock, ours)) return;
  const auto same_angle = [](const Json& a, const Json& b) {
    return a.is_number() && b.is_number() &&
           std::fabs(std::remainder(a.get<double>() - b.get<double>(), 360)) <= tolerance;
  };
  const bool are_angles = subject.ends_with("viewangles") || subject.ends_with("apos.base");
  if (are_angles && std::equal(stock.begin(), stock.end(), ours.begin(), ours.end(), same_angle)) return;
  if (stock.is_object() && ours.is_object()) {
    const bool is_at_rest = stock.value("type", -1) == 0;
    for (const auto& [key, value] : stock.items()) {
      if (key != "time" || !is_at_rest)
        compare_field(fmt::format("{}.{}", subject, key), value, ours.value(key, Json()), found);
    }
  } else if (stock.is_array() && ours.is_array() && stock.size() > 3 && stock.size() == ours.size()) {
    for (std::size_t i = 0; i < stock.size(); ++i)
      compare_field(fmt::format("{}.{}", subject, i), stock[i], ours[i], found);
  } else {
    found.push_back(both(subject, stock.dump(), ours.dump()));
  }
}

/// Of a player or an entity. The text is empty for one that does not exist.
Texts record_differences(std::string subject, std::string_view stock_text, std::string_view our_text) {
  if (stock_text == our_text) return {};
  const Json stock = stock_text.empty() ? Json::object() : Json::parse(stock_text);
  const Json ours = our_text.empty() ? Json::object() : Json::parse(our_text);
  const auto kind = [](const Json& record) { return record.empty() ? "" : "a " + record.value("classname", "player"); };
  if (stock.empty() || ours.empty()) return {both(subject, kind(stock), kind(ours))};
  if (stock.contains("classname")) subject += ' ' + stock["classname"].get<std::string>();
  Texts found;
  for (const auto& [key, value] : stock.items())
    compare_field(fmt::format("{} {}", subject, key), value, ours.value(key, Json()), found);
  return found;
}

std::map<std::string, std::string> info_of(std::string_view text) {
  std::map<std::string, std::string> info;
  for (const auto& [key, value] : net::q3::read_info(text)) {
    if (value != "0") info[lowercase(key)] = value;
  }
  return info;
}

bool is_player(int configstring) { return configstring >= first_player && configstring < first_player + most_players; }

Texts configstring_differences(int index, std::string_view stock, std::string_view ours) {
  if (stock == ours || index == system_info) return {};
  const std::string subject = fmt::format("configstring {}", index);
  if (stock.empty() || ours.empty()) return {both(subject, stock, ours)};
  if (index == vote_question) return {};
  if (index != server_info && !is_player(index)) return {both(subject, stock, ours)};
  auto expected = info_of(stock);
  auto given = info_of(ours);
  Texts found;
  for (const std::string& key : keys_of(expected, given)) {
    const bool counts = index != server_info || std::ranges::count(keys_that_clients_read, key) != 0;
    if (counts && expected[key] != given[key])
      found.push_back(both(fmt::format("{} {}", subject, key), expected[key], given[key]));
  }
  return found;
}

/// Of two `scores` commands, such as " (score, accuracy)". Empty if they differ in length.
std::string differing_columns(std::string_view stock_text, std::string_view our_text) {
  constexpr std::array head{"", "count", "red", "blue", "round"};
  constexpr std::array row{"client",   "score",    "ping",       "minutes",   "flags",
                           "powerups", "accuracy", "impressive", "excellent", "gauntlet",
                           "defends",  "assists",  "perfect",    "captures",  "lives"};
  const Texts stock = net::q3::split_command(stock_text);
  const Texts ours = net::q3::split_command(our_text);
  if (stock.size() != ours.size()) return "";
  std::set<std::string_view> columns;
  for (std::size_t i = 0; i < stock.size(); ++i) {
    if (stock[i] != ours[i]) columns.insert(i < head.size() ? head.at(i) : row.at((i - head.size()) % row.size()));
  }
  return fmt::format(" ({})", fmt::join(columns, ", "));
}

/// Removes the lines that `other` lacks, and returns them.
Texts take_unmatched(Texts& lines, Texts other) {
  Texts matched;
  Texts unmatched;
  for (std::string& line : lines) {
    const auto twin = std::ranges::find(other, line);
    const bool has_twin = twin != other.end();
    if (has_twin) other.erase(twin);
    (has_twin ? matched : unmatched).push_back(std::move(line));
  }
  lines = std::move(matched);
  return unmatched;
}

Texts log_differences(Texts stock, Texts ours) {
  const auto subject = [](const std::string& line) { return "log " + line.substr(0, line.find_first_of(": ")); };
  Texts extra = take_unmatched(ours, stock);
  Texts found;
  for (const std::string& line : take_unmatched(stock, ours)) {
    const auto kin = std::ranges::find(extra, subject(line), subject);
    found.push_back(both(subject(line), line, kin != extra.end() ? *kin : ""));
    if (kin != extra.end()) extra.erase(kin);
  }
  for (const std::string& line : extra) found.push_back(both(subject(line), "", line));
  if (const auto [a, b] = std::ranges::mismatch(stock, ours); a != stock.end())
    found.push_back(both("log order", *a, *b));
  return found;
}

class Comparison {
 public:
  Comparison(std::string_view stock, std::string_view ours) : stock_{stock}, ours_{ours} {}

  std::vector<MatchDifference> run() {
    bool has_ours = ours_.read_frame();
    bool has_stock = stock_.read_frame();
    while (has_stock && stock_.time < ours_.time) has_stock = stock_.read_frame();
    if (!has_ours && !has_stock) return {{0ms, "frame: neither side has one"}};
    while (has_stock && has_ours && stock_.time == ours_.time) {
      compare_frame();
      stock_.end_frame();
      ours_.end_frame();
      has_stock = stock_.read_frame();
      has_ours = ours_.read_frame();
    }
    const auto next = [](bool has, const Side& side) { return has ? std::to_string(side.time.count()) : ""; };
    if (has_stock || has_ours) add({both("next frame", next(has_stock, stock_), next(has_ours, ours_))});
    return std::move(found_);
  }

 private:
  void add(const Texts& texts) {
    for (const std::string& text : texts) found_.push_back({stock_.time, text});
  }

  void compare_frame() {
    add(log_differences(stock_.log, ours_.log));
    for (const int client : keys_of(stock_.players, ours_.players)) {
      add(record_differences(fmt::format("player {}", client), stock_.players[client], ours_.players[client]));
    }

    stock_.changed_entities.merge(ours_.changed_entities);
    for (const int number : stock_.changed_entities) {
      entities_[number] =
          record_differences(fmt::format("entity {}", number), stock_.entities[number], ours_.entities[number]);
      if (entities_[number].empty()) entities_.erase(number);
    }
    for (const auto& [number, texts] : entities_) add(texts);

    stock_.changed_configstrings.merge(ours_.changed_configstrings);
    for (const int index : stock_.changed_configstrings) {
      configstrings_[index] = configstring_differences(index, stock_.configstrings[index], ours_.configstrings[index]);
      if (configstrings_[index].empty()) configstrings_.erase(index);
    }
    for (const auto& [index, texts] : configstrings_) {
      // Our side's clients connect some frames before they enter, and the stock side's do both at once.
      const bool is_connecting = is_player(index) && !ours_.players.contains(index - first_player) &&
                                 !was_playing_.contains(index - first_player);
      if (!is_connecting) add(texts);
    }
    was_playing_ = keys_of(stock_.players, ours_.players);

    for (const auto& key : keys_of(stock_.commands, ours_.commands)) {
      const auto& [client, verb] = key;
      if (!stock_.players.contains(client) || stock_.commands[key] == ours_.commands[key]) continue;
      const std::string columns = verb == "scores" ? differing_columns(stock_.commands[key], ours_.commands[key]) : "";
      add({both(fmt::format("command {} to {}", verb, client), stock_.commands[key], ours_.commands[key]) + columns});
    }
    for (const auto& [client, text] : stock_.announcements) {
      if (stock_.players.contains(client) && !ours_.announcements.contains(client))
        add({both(fmt::format("announcement to {}", client), text, "")});
    }
  }

  Side stock_;
  Side ours_;
  // These differences last until either side changes.
  std::map<int, Texts> entities_;
  std::map<int, Texts> configstrings_;
  std::set<int> was_playing_;  ///< In the frame before.
  std::vector<MatchDifference> found_;
};

}  // namespace

std::vector<KeyValue> settings_of_match(std::string_view stock) {
  const Json header = Json::parse(take_line(stock));
  std::vector<KeyValue> settings;
  for (const auto& [name, value] : header.at("cvars").items())
    settings.push_back({name, value.is_string() ? value.get<std::string>() : value.dump()});
  return settings;
}

std::vector<MatchDifference> match_differences(std::string_view stock, std::string_view ours) {
  return Comparison(stock, ours).run();
}

std::string unmeant_differences(const std::vector<MatchDifference>& differences,
                                const std::vector<MeantDifference>& meant) {
  constexpr std::size_t most_listed = 25;
  std::vector<std::regex> patterns;
  patterns.reserve(meant.size());
  for (const MeantDifference& each : meant) patterns.emplace_back(each.pattern);
  std::map<std::string_view, std::vector<std::size_t>> matching;  // Most texts come again in each frame.
  std::set<std::size_t> needed;
  std::vector<const MatchDifference*> listed;  // The first about each subject.
  std::map<std::string, std::vector<Time>> times;
  const auto subject = [](const MatchDifference& difference) {
    return difference.text.substr(0, difference.text.find(':'));
  };

  for (const MatchDifference& difference : differences) {
    const auto [entry, is_new] = matching.try_emplace(difference.text);
    for (std::size_t i = 0; is_new && i < meant.size(); ++i) {
      if (std::regex_search(difference.text, patterns[i], std::regex_constants::match_continuous))
        entry->second.push_back(i);
    }
    const auto excuse = std::ranges::find_if(entry->second, [&](std::size_t i) {
      return difference.time >= meant[i].from && difference.time <= meant[i].until;
    });
    if (excuse != entry->second.end()) {
      needed.insert(*excuse);
      continue;
    }
    std::vector<Time>& seen = times[subject(difference)];
    if (seen.empty()) listed.push_back(&difference);
    seen.push_back(difference.time);
  }

  std::string report;
  for (std::size_t i = 0; i < std::min(listed.size(), most_listed); ++i) {
    const std::vector<Time>& seen = times[subject(*listed[i])];
    report += fmt::format("{:6}  {}", listed[i]->time.count(), listed[i]->text);
    report += seen.size() > 1 ? fmt::format("  (and {} more, up to {})\n", seen.size() - 1, seen.back().count()) : "\n";
  }
  if (listed.size() > most_listed)
    report += fmt::format("and differences in {} more subjects\n", listed.size() - most_listed);
  for (std::size_t i = 0; i < meant.size(); ++i) {
    if (!needed.contains(i))
      report += fmt::format("this exception is not needed: {} ({})\n", meant[i].pattern, meant[i].reason);
  }
  return report;
}

std::string match_transcript(std::string_view recording) {
  std::string transcript;
  Texts frame;
  while (!recording.empty()) {
    const std::string_view text = take_line(recording);
    const auto is = [&](std::string_view key) { return text.size() > 2 && text.substr(2).starts_with(key); };
    if (is("t\"")) {
      for (const std::string& line : frame)
        transcript += fmt::format("{} {}\n", leading_int(text.substr(text.find(':') + 1)), on_one_line(line));
      frame.clear();
    } else if (is("log") || is("command") || is("configstring") || is("console")) {
      const Json line = Json::parse(text);
      if (is("log")) frame.push_back("log " + line.value("log", ""));
      if (is("console")) frame.push_back("console " + line.value("console", ""));
      if (is("command"))
        frame.push_back(fmt::format("command to {} {}", line.value("to", 0), line.value("command", "")));
      if (is("configstring"))
        frame.push_back(fmt::format("configstring {} {}", line.value("configstring", 0), line.value("text", "")));
    }
  }
  return transcript;
}

std::string first_missing(std::string_view text, const std::vector<std::string>& patterns) {
  for (const std::string& pattern : patterns) {
    const std::regex wanted(pattern);
    for (bool is_found = false; !is_found;) {
      if (text.empty()) return pattern;
      const std::string_view line = take_line(text);
      is_found = std::regex_search(line.begin(), line.end(), wanted);
    }
  }
  return "";
}

}  // namespace gentity::test
