// The matches that ET: Legacy's own client and server played, played again: the client's commands go in at their
// times, and the match's configstrings must take the same values in the same order.
#include <nlohmann/json.hpp>

#include <sstream>

#include "engine/core/text.hpp"
#include "games/et/configstrings.hpp"
#include "match_scene.hpp"
#include "platform/file.hpp"
#include "support/outside.hpp"

namespace gentity::et {
namespace {

/// Left out: the waves' offsets, which are drawn; and 12, which the stock server never empties again.
constexpr std::array compared_strings{
    configstring::countdown,          configstring::start_time,      configstring::winner,
    configstring::match_info,         configstring::axis_experience, configstring::allied_experience,
    configstring::intermission_start, configstring::server_toggles,  configstring::charge_times,
    configstring::team_limits,        configstring::skill_levels};

/// Each value that the compared configstrings take, as "INDEX TEXT". Those of one snapshot are in order of index.
class StringChanges {
 public:
  void note(int index, const std::string& text) {
    if (std::ranges::count(compared_strings, index) == 0) return;
    // The stock server leaves the last intermission's time in place over a restart.
    if (index == configstring::intermission_start && text.empty()) return;
    if (std::exchange(values_[index], text) != text) changes.push_back(std::to_string(index) + ' ' + text);
  }

  std::vector<std::string> changes;

 private:
  std::map<int, std::string> values_;
};

struct RecordedMatch {
  StringChanges strings;
  std::multimap<Time, std::string> commands;  ///< The client's, by the time of the first snapshot that answers each.
  std::vector<std::string> verdicts;          ///< What is printed about the round's end.
  Time end{};
};

bool is_verdict(std::string_view command) {
  return command.starts_with("print \"^3>>>") || command.starts_with("print \"Timelimit");
}

int number_after(std::string_view line, std::string_view key) {
  const std::size_t found = line.find(key);
  return found == std::string_view::npos ? -1 : leading_int(line.substr(found + key.size(), 12));
}

void note_server_message(RecordedMatch& match, const nlohmann::json& message, int& commands_seen) {
  for (const nlohmann::json& numbered : message.at("commands")) {
    if (numbered[0] <= commands_seen) continue;
    commands_seen = numbered[0];
    const std::string text = numbered[1];
    if (is_verdict(text)) match.verdicts.push_back(text);
    if (!text.starts_with("cs ")) continue;
    const std::size_t start = text.find('"') + 1;
    match.strings.note(leading_int(text.substr(3)), text.substr(start, text.rfind('"') - start));
  }
  if (!message.contains("gamestate")) return;
  const nlohmann::json& strings = message["gamestate"].at("configstrings");
  for (int index = 0; index <= configstring::skill_levels; ++index)
    match.strings.note(index, strings.value(std::to_string(index), ""));
}

RecordedMatch read_match(const std::string& name) {
  std::istringstream lines(read_file(test::reference_file("data/legacy/capture/" + name + ".expected.jsonl.gz")));
  RecordedMatch match;
  std::map<int, std::string> unanswered;
  int commands_seen = 0;
  for (std::string line; std::getline(lines, line);) {
    const auto has = [&](const char* text) { return line.find(text) != std::string::npos; };
    if (has(R"("dir":"c2s")")) {
      if (!has("\"team b") && !has("\"setviewpos") && !has("\"imready")) continue;
      const nlohmann::json message = nlohmann::json::parse(line);
      for (const nlohmann::json& numbered : message.at("commands")) unanswered[numbered[0]] = numbered[1];
      continue;
    }
    if (has("\"cs ") || has("\"print ") || has("\"configstrings\""))
      note_server_message(match, nlohmann::json::parse(line), commands_seen);
    if (!has("\"serverTime\":")) continue;
    match.end = Time(number_after(line, "\"serverTime\":"));
    while (!unanswered.empty() && unanswered.begin()->first <= number_after(line, "\"commandAck\":"))
      match.commands.emplace(match.end, unanswered.extract(unanswered.begin()).mapped());
  }
  return match;
}

Map legacy_map(const std::string& name) {
  return Map::load(name == "yard" ? "karsiah_te2" : name, {.data_folders = {test::reference_file("data/et/pk3")}});
}

RecordedMatch play_again(const RecordedMatch& recorded, const char* game_type, const char* next_map) {
  std::map<std::string, Map> maps;
  const auto find_map = [&](const std::string& name) {
    const auto known = maps.find(name);
    return known != maps.end() ? known->second : maps.emplace(name, legacy_map(name)).first->second;
  };
  // The stock server's public rules.
  MatchScene scene(
      {{"g_gametype", game_type}, {"g_warmup", "30"}, {"g_teamForceBalance", "1"}, {"match_warmupDamage", "0"}},
      MatchScene::hosted, {}, find_map);
  scene.rotation = next_map;
  scene.join(0, Team::spectator);
  RecordedMatch played;
  while (scene.level.now() < recorded.end) {
    const Time next = scene.level.next_frame_time();
    for (auto [command, last] = recorded.commands.equal_range(next); command != last; ++command)
      scene.type(0, command->second);
    scene.level.apply(input::Move{0, {.time = next}});
    scene.frame();
    for (int index = 0; index <= configstring::skill_levels; ++index)
      played.strings.note(index, scene.configstring(index));
  }
  std::ranges::copy_if(scene.sent, std::back_inserter(played.verdicts), is_verdict);
  return played;
}

TEST(RecordedMatches, AnObjectiveRoundAndTheNextMap) {
  NEEDS_REFERENCE_DATA();
  const RecordedMatch recorded = read_match("round");
  ASSERT_GT(recorded.strings.changes.size(), 15U);
  EXPECT_THAT(play_again(recorded, "2", "supply").strings.changes, testing::ElementsAreArray(recorded.strings.changes));
}

TEST(RecordedMatches, BothRoundsOfStopwatch) {
  NEEDS_REFERENCE_DATA();
  RecordedMatch recorded = read_match("stopwatch");
  // At a time limit the stock server counts the round a frame before it tells of the intermission. Here both are one
  // change.
  ASSERT_EQ(std::erase(recorded.strings.changes,
                       R"(21 \g_currentCampaignMap\0\g_nextTimeLimit\0.455000\g_currentRound\0\gamestate\0)"),
            1U);
  const RecordedMatch played = play_again(recorded, "3", "karsiah_te2");
  EXPECT_THAT(played.strings.changes, testing::ElementsAreArray(recorded.strings.changes));
  EXPECT_EQ(played.verdicts, recorded.verdicts);
}

TEST(RecordedMatches, ARestartWithinTheLevelTellsClientsWhatAFreshLevelDoes) {
  NEEDS_REFERENCE_DATA();
  MatchScene scene({}, MatchScene::alone, {}, legacy_map);
  scene.run(2s);
  const std::vector<std::string> fresh = outbox_of(scene.level).configstrings();
  scene.console("reset_match");
  scene.run(2750ms);
  ASSERT_GT(round_start(scene.level), 0ms);
  for (int index = 0; index < std::ssize(fresh); ++index) {
    if (index == configstring::start_time || index == configstring::reinforcements) continue;
    EXPECT_EQ(scene.configstring(index), fresh[index]) << index;
  }
}

}  // namespace
}  // namespace gentity::et
