// The real client's commands, and our replies beside those of ET: Legacy's server.
#include <regex>

#include "lobby.hpp"
#include "support/net/legacy_states.hpp"

namespace gentity::et {
namespace {

/// Replaces what a comparison must pass over in the commands that have this verb.
struct Allowed {
  std::string_view verb;
  const char* pattern;
  const char* replacement;
};

constexpr auto allowed_differences = std::to_array<Allowed>({
    {"vchat", R"( 0\.\d{6} )", " CHANCE "},
    // The capture's pings are real ones, and its minutes count from the restart.
    {"sc0", R"(^(sc0 \d+ \d+ 1 0 \d+) \d+ -?\d+ )", "$1 PING MINUTES "},
    // The real server has skill ratings on, which add two columns.
    {"ws", R"( \d\.\d\d \d\.\d\d$)", ""},
    // A free slot has zeros either way.
    {"imwa", R"( 0\.0)", " 0"},
});

std::string comparable(std::string command) {
  command.erase(command.find_last_not_of(" \n") + 1);
  for (const Allowed& difference : allowed_differences) {
    if (command.starts_with(fmt::format("{} ", difference.verb))) {
      command = std::regex_replace(command, std::regex(difference.pattern), difference.replacement);
    }
  }
  return command;
}

Command command_in_capture(const nlohmann::json& move, Time offset) {
  const auto at = [&](std::size_t index) { return move.at(index).get<int>(); };
  const auto angle = [&](std::size_t index) { return static_cast<std::uint16_t>(at(index)); };
  const auto key = [&](std::size_t index) { return static_cast<std::int8_t>(at(index)); };
  return {.time = Time(at(0)) - offset,
          .angles = {angle(1), angle(2), angle(3)},
          .buttons = static_cast<std::uint16_t>(at(7) + at(8) * 256),
          .weapon = static_cast<std::uint8_t>(weapon_of_legacy_number(at(9))),
          .forward = key(4),
          .right = key(5),
          .up = key(6)};
}

/// Plays the round of `capture/round`, from the restart that begins it to the end of its debriefing.
class CapturedRound : public Lobby {
 public:
  CapturedRound()
      : Lobby(Map::load("karsiah_te2",
                        {.data_folders = {test::reference_file("data/et/pk3")}, .edition = Edition::legacy})) {
    level.apply(
        input::Join{.name = "Player", .team = allies, .player_class = "engineer", .user_info = {{"name", "Player"}}});
    for (const nlohmann::json& line :
         test::json_lines(test::reference_file("data/legacy/capture/round.expected.jsonl.gz"))) {
      if (line["i"] > 2990) break;
      take_line(line, line["i"] > 780);
    }
  }

  Texts recorded;
  std::map<int, std::string> recorded_strings;

 private:
  void take_line(const nlohmann::json& line, bool is_in_round) {
    const bool is_clients = line["dir"] == "c2s";
    int& latest = latest_commands_.at(is_clients ? 0 : 1);
    for (const nlohmann::json& numbered : line.value("commands", nlohmann::json::array())) {
      if (numbered[0] <= latest) continue;
      latest = numbered[0];
      const std::string text = numbered[1];
      if (is_in_round && is_clients) command(0, text);
      if (is_in_round && !is_clients) recorded.push_back(text);
      if (const Texts tokens = client_tokens(text); tokens.at(0) == "cs")
        recorded_strings[std::stoi(tokens.at(1))] = tokens.at(2);
    }
    if (!is_in_round) return;
    for (const nlohmann::json& move : line.value("usercmds", nlohmann::json::array())) {
      level.apply(input::Move{0, command_in_capture(move, offset_)});
    }
    if (line.contains("snapshot")) pass(Time(line["snapshot"]["serverTime"].get<int>()) - offset_ - level.now());
  }

  /// The real round began at 31050, and its player spawned 750 ms later. Ours joins at 1000.
  Time offset_{30'800};
  std::array<int, 2> latest_commands_{};
};

TEST(RealClient, GetsTheRealServersReplies) {
  NEEDS_REFERENCE_DATA();
  CapturedRound round;
  for (const char* verb :
       {"portalcampos", "sc0", "chat", "vchat", "xpgain", "cp", "cpm", "ws", "impkd0", "impkd1", "imwa", "imws"}) {
    Texts recorded;
    for (const std::string& text : round.recorded) {
      if (text.starts_with(fmt::format("{} ", verb))) recorded.push_back(comparable(text));
    }
    Texts ours = round.take(0, verb);
    std::ranges::transform(ours, ours.begin(), comparable);
    ASSERT_FALSE(recorded.empty()) << verb;
    EXPECT_EQ(ours, recorded);
  }
  // The real server also counts some of the frames in which its level settles.
  const Texts times = client_tokens(round.take(0, "impt").at(0));
  const Texts recorded_times = client_tokens(
      *std::ranges::find_if(round.recorded, [](const std::string& text) { return text.starts_with("impt"); }));
  ASSERT_EQ(times.size(), recorded_times.size());
  for (std::size_t i = 1; i < times.size(); ++i) EXPECT_NEAR(std::stoi(times[i]), std::stoi(recorded_times[i]), 400);

  for (const int index : {configstring::axis_experience, configstring::allied_experience}) {
    EXPECT_EQ(round.string_at(index), round.recorded_strings.at(index));
  }
  // With skill ratings on, a rank comes from the rating and not from skills.
  EXPECT_EQ(round.info_of(0), std::regex_replace(round.recorded_strings.at(configstring::players[0]),
                                                 std::regex(R"(\\r\\0)"), R"(\r\1)"));

  Texts awards = client_tokens(round.recorded_strings.at(configstring::awards));
  awards.at(1) = "1";
  // We have no award for a rating, and none for the most kills when nobody has any.
  for (const std::ptrdiff_t award : {1, 4}) std::ranges::copy(Texts{"-1", "0", "0"}, awards.begin() + 3 * award);
  EXPECT_EQ(client_tokens(round.string_at(configstring::awards)), awards);
}

}  // namespace
}  // namespace gentity::et
