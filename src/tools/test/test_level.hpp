// The level of one test.
#pragma once

#include <set>

#include "plan/playthrough.hpp"
#include "tools/test/results.hpp"
#include "tools/test/test_bots.hpp"
#include "tools/test/test_server.hpp"

namespace gentity::map_test {

using plan::UnmetExpectation;

/// What a test and its mods print, up to a limit.
struct PrintedLines {
  static constexpr std::size_t most = 1000;

  std::vector<std::string> lines;

  void add(std::string line) {
    if (lines.size() < most) lines.push_back(std::move(line));
  }
};

/// What a test keeps of its level's events.
struct TestLog {
  /// Returns the options with an event log that fills this.
  LevelOptions logged(LevelOptions options) {
    options.event_log = [this, callers_log = std::move(options.event_log)](const LogEvent& event) {
      if (callers_log) callers_log(event);
      if (event.kind == "print") printed.add(std::string(event.text));
      script_runs.count(event);
    };
    return options;
  }

  PrintedLines printed;
  ScriptRuns script_runs;
  /// The ids of events that have met an expectation, and so cannot meet another.
  std::set<std::uint64_t> matched_events;
};

/// The playthrough comes last, because it calls the others while it is constructed.
struct TestLevel : TestLog, TestServer, TestBots, plan::Playthrough {
  TestLevel(const Map& map, const LevelOptions& level, plan::PlaythroughOptions options)
      : Playthrough(map, logged(level), with_bots(hosted(std::move(options)))) {}

  /// A fault of the map that stops the real server when the first player spawns.
  std::optional<Diagnostic> fault_at_spawn;
};

}  // namespace gentity::map_test
