// Plays the map tests of a Lua file. docs/testing.md is the manual.
#pragma once

#include <set>

#include "gentity/level.hpp"
#include "replay/playback.hpp"
#include "tools/test/results.hpp"

namespace gentity::map_test {

/// Options for every test. They take precedence over what a test file says.
struct TestRunOptions {
  std::optional<std::string> map;
  /// A map to play in place of any other, which `map` then only names for recordings. It is not checked for faults
  /// that stop the real game as it starts.
  std::optional<Map> loaded_map;
  MapOptions map_options;
  std::filesystem::path graph_cache;  ///< The folder that keeps navigation graphs. If it is empty, none is kept.
  std::vector<Mod> mods;
  std::vector<LuaMod> lua_mods;  ///< Loaded after the file's own, and in place of those with the same name.
  std::vector<KeyValue> settings;
  std::shared_ptr<Storage> storage;  ///< Shared by all tests. By default each has an empty one.
  std::string filter;                ///< Only tests whose names contain this are run. Case is ignored.
  bool walk = false;                 ///< Players walk to each deed, instead of being teleported where they could walk.
  std::optional<Time> frame_length;
  std::optional<Time> most_level_time;
  std::optional<Time> most_real_time;
  std::filesystem::path recordings;  ///< The folder for the recordings of failed tests. It is made if need be.
  bool record_all = false;
  bool record_failures = true;
  EventLog event_log;  ///< Sees the events of every test.
  /// Called when a test has passed or failed.
  std::function<void(const Level&, const replay::Recording&)> after_test;
};

class TestRunner {
 public:
  explicit TestRunner(TestRunOptions options) : options_(std::move(options)) {}

  /// Calls `report` as each test ends. A file, map or mod that does not load is reported as `TestStatus::unusable`.
  void run_file(const std::filesystem::path& file, const std::function<void(TestResult)>& report);

  /// As `run_file`, for a file that has this text and need not exist.
  void run_text(std::string source, const std::filesystem::path& file, const std::function<void(TestResult)>& report);

  /// The script lines that the tests so far have run.
  [[nodiscard]] const Coverage& coverage() const { return coverage_; }

 private:
  class FileRunner;

  TestRunOptions options_;
  Coverage coverage_;
  std::set<std::string> recording_names_;  ///< The recordings' paths that this run has used.
};

/// Every name of the API, such as "expect_winner" and "Player:plant".
std::vector<std::string> api_names();

}  // namespace gentity::map_test
