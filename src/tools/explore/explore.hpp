// Searches what players can do on a map: how it is won, and what goes wrong. docs/exploring.md is the manual.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gentity/level.hpp"
#include "replay/recording.hpp"
#include "tools/check/baseline.hpp"

namespace gentity::explore {

struct ExploreOptions {
  LevelOptions level;                 ///< Only its seed, settings and mods are used.
  Time budget = 120s;                 ///< Real time. What is not searched by then is listed in `Exploration::left_out`.
  int threads = 0;                    ///< 0 is one for each core. The result does not depend on it.
  bool routes = true;                 ///< If false, walls are ignored, and no win is `on_foot`.
  bool replays = true;                ///< If false, real players replay nothing, so no dead end is an error.
  replay::MapOrigin origin;           ///< Where recordings say that the map is.
  std::function<bool()> should_stop;  ///< Any thread may call it. Returning true acts like the end of the budget.
  std::string test_heading;           ///< The lines of Lua with which a test names its map, script and mods.
  /// Called on the caller's thread, with the name of the pass and the share of all work that is done, from 0 to 1.
  std::function<void(std::string_view pass, double done)> progress;
};

/// A deed as people read it.
struct DeedText {
  std::string team;           ///< "axis" or "allies"; empty for waiting.
  std::string kind;           ///< Such as "dynamite", "build" or "escort".
  std::string text;           ///< Such as "the Allies dynamite the Depot Gate".
  std::optional<int> entity;  ///< The subject's position in the map's entity list.
  Vec3 place;
  std::vector<std::string> announcements;  ///< What the script tells the players in reply.
};

/// Deeds in order, with the map test in which real players do them.
struct Walkthrough {
  std::string name;  ///< Unique in an exploration, and safe as a file name: "allies-win", "dead-end-1".
  std::vector<DeedText> deeds;
  std::string test;            ///< A whole Lua file.
  bool replayed = false;       ///< The test was played, and came to the same end as the search.
  std::string replay_failure;  ///< Why it did not.
  bool test_passes = false;    ///< A replay that stops the server, as a fatal fault does, fails its test.
  std::optional<replay::Recording> recording;
  Time moment{};  ///< The level time in the recording at which the round is won, or it goes wrong.
};

struct Win {
  std::string team;
  bool by_clock = false;  ///< After the deeds the team must wait for the time limit.
  bool on_foot = false;   ///< Each deed has a route from the team's spawn.
  Time least_time{};      ///< For one player at a time who meets no enemy: walking, working and waiting.
  Walkthrough walkthrough;
};

struct Objective {
  std::string name;  ///< In the players' words.
  std::string task;  ///< Such as "the Allies dynamite it".
  std::optional<int> entity;
  Vec3 place;
  bool in_shortest_win = false;
};

struct Finding {
  Diagnostic diagnostic;
  std::optional<Walkthrough> walkthrough;  ///< Empty if no deed is needed to show the fault.
};

/// How long a team takes to a flag or a main item of an arena map.
struct TravelTime {
  std::string team;  ///< "red" or "blue"; "free" without teams.
  std::string name;  ///< The item's class.
  int entity = 0;
  Vec3 place;
  float seconds = 0;         ///< From the nearest spawn point.
  float median_seconds = 0;  ///< Over the spawn points that have a route.
};

struct Exploration {
  std::string map;
  std::optional<Edition> edition;
  std::string attackers;     ///< The team that must act to win; empty if there is none.
  Time time_limit{};         ///< 0 if there is none.
  std::string clock_winner;  ///< Who wins at the time limit if nothing is done; empty if the round goes on.
  std::vector<Objective> objectives;
  std::vector<Win> wins;          ///< The shortest of each team that can win by deeds.
  std::vector<Finding> findings;  ///< Sorted by file and line.
  std::vector<TravelTime> times;
  std::size_t suppressed = 0;
  std::size_t known = 0;  ///< How many findings `leave_out_known` took out.
  std::size_t handlers_reached = 0;
  std::size_t handlers_total = 0;
  std::vector<int> lines_reached;  ///< The script's handlers and actions that ran, in ascending order.
  std::size_t states = 0;
  bool complete = false;
  std::vector<std::string> left_out;  ///< Why the search is not complete, a sentence each.

  [[nodiscard]] std::size_t count(Severity severity) const;
};

std::vector<Diagnostic> diagnostics_of(const Exploration& exploration);
/// Takes out the findings that the baseline has.
void leave_out_known(Exploration& exploration, check::Baseline& baseline);

/// Explores a map of either game. Throws `InputError` if no level opens with these options.
Exploration explore_map(const Map& map, const ExploreOptions& options = {});

/// The first line of every test that an exploration writes.
inline constexpr std::string_view test_file_start = "-- Written by gentity explore. Run it with: gentity test --walk";

/// The text as a Lua literal, in ASCII.
std::string lua_string(std::string_view text);

struct ExplorationTextOptions {
  bool notes = false;  ///< Print the notes, instead of only counting them.
};

std::string as_text(const Exploration& exploration, ExplorationTextOptions options = {});
/// One JSON object, with no line end.
std::string as_json(const Exploration& exploration);

}  // namespace gentity::explore
