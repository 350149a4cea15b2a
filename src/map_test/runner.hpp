// Plays the map tests of a Lua file. docs/testing.md is the manual.
#pragma once

#include <set>

#include "gentity/level.hpp"
#include "map_test/results.hpp"

namespace gentity::map_test {

/// What is given here counts for every test, before what its file says.
struct RunOptions {
  std::optional<std::string> map;
  MapOptions map_options;
  std::vector<Mod> mods;
  std::vector<LuaMod> lua_mods;  ///< Loaded after the file's own, and in place of those with the same name.
  std::vector<KeyValue> settings;
  std::string filter;  ///< Only tests whose names have this in them, in any letter case.
  std::optional<Time> most_level_time;
  std::optional<Time> most_real_time;
  std::filesystem::path recordings;  ///< The folder for the recordings of failed tests. It is made if need be.
  bool record_all = false;
};

class Runner {
 public:
  explicit Runner(RunOptions options) : options_(std::move(options)) {}

  /// Reports each test as it ends. What does not load is reported too, as `Verdict::unusable`.
  void run_file(const std::filesystem::path& file, const std::function<void(Result)>& report);

 private:
  class File;

  RunOptions options_;
  std::set<std::string> recording_names_;  ///< Those taken in this run.
};

/// Every name of the API, such as "expect_winner" and "Player:plant".
std::vector<std::string> vocabulary();

}  // namespace gentity::map_test
