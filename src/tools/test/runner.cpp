#include "tools/test/runner.hpp"

#include <fmt/core.h>

#include <utility>

#include "app/demo.hpp"
#include "engine/content/limits.hpp"
#include "engine/core/game_names.hpp"
#include "engine/core/text.hpp"
#include "engine/level/map_data.hpp"
#include "games/et/rules.hpp"
#include "gentity/host.hpp"
#include "nav/graph_cache.hpp"
#include "platform/file.hpp"
#include "replay/chunk_file.hpp"
#include "tools/check/check.hpp"
#include "tools/test/test_sandbox.hpp"

namespace gentity::map_test {
namespace {

namespace fs = std::filesystem;

/// Returns the text of a line of the source, without its indent.
std::string line_of(std::string_view source, int number) {
  constexpr std::size_t longest = 200;
  if (source.starts_with("\xEF\xBB\xBF")) source.remove_prefix(3);
  for (; number > 1 && source.find('\n') != std::string_view::npos; --number)
    source.remove_prefix(source.find('\n') + 1);
  if (number != 1) return {};
  source = source.substr(0, source.find_first_of("\r\n"));
  return std::string(source.substr(std::min(source.find_first_not_of(" \t"), source.size()), longest));
}

/// Turns text into a file name that needs no quotes in a shell.
std::string slug(std::string_view text) {
  constexpr std::size_t longest = 60;
  std::string plain;
  for (const char c : lowercase(text.substr(0, longest))) {
    if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_') {
      plain += c;
    } else if (!plain.empty() && plain.back() != '-') {
      plain += '-';
    }
  }
  if (plain.ends_with('-')) plain.pop_back();
  return plain.empty() ? "test" : plain;
}

/// Reports a fatal fault that arose outside a deed: while the map loaded, or after the last frame.
std::optional<TestFailure> failure_of(const DeclaredTest& test, const std::optional<UnmetExpectation>& fault) {
  if (!fault) return std::nullopt;
  return TestFailure{{.message = *fault->instead, .line = test.line}, fault->what()};
}

void add_warnings(const Level& level, std::vector<Diagnostic>& warnings) {
  std::ranges::copy(level.map().warnings(), std::back_inserter(warnings));
  std::ranges::copy(level.diagnostics(), std::back_inserter(warnings));
}

/// A recording may replace an older recording, but no other kind of file.
bool is_free_for_recording(const fs::path& file) {
  std::error_code error;
  return !exists(file, error) || replay::kind_of_file(file) == replay::FileKind::recording;
}

}  // namespace

class TestRunner::FileRunner {
 public:
  FileRunner(TestRunner& runner, const fs::path& path)
      : options_(runner.options_),
        coverage_(runner.coverage_),
        recording_names_(runner.recording_names_),
        path_(path) {}

  /// Reads the file unless its `source` is given.
  void run(std::optional<std::string> source, const std::function<void(TestResult)>& report) {
    TestSandbox sandbox;
    std::optional<TestFailure> failure;
    try {
      source_ = source ? std::move(*source) : read_file(path_, limits::script_bytes);
      failure = sandbox.load(source_);
    } catch (const InputError& error) {
      std::string_view cause = error.what();
      if (cause.starts_with(path_.string() + ": ")) cause.remove_prefix(path_.string().size() + 2);
      failure = TestFailure{{.message = std::string(cause)}};
    }
    if (!failure && sandbox.tests.empty())
      failure = TestFailure{{.message = "there is no test(\"name\", function() ... end) in it"}};
    if (failure) return report(ended({.file = path_.string(), .status = TestStatus::unusable}, failure));

    for (std::size_t index = 0; index < sandbox.tests.size(); ++index) {
      const DeclaredTest& test = sandbox.tests[index];
      if (lowercase(test.name).find(lowercase(options_.filter)) != std::string::npos) report(play(test, index));
    }
  }

 private:
  TestResult play(const DeclaredTest& test, std::size_t index) {
    const auto started = std::chrono::steady_clock::now();
    TestResult result{.file = path_.string(), .name = test.name, .line = test.line};
    std::optional<TestLevel> test_level;
    std::optional<Diagnostic> fault_at_start;
    try {
      const LevelOptions options = level_options_for(test.choices);
      open_test_level(test_level, test.choices, options);
      const check::StartFaults faults =
          options_.loaded_map ? check::StartFaults() : start_faults_of(test_level->level().map(), options);
      fault_at_start = faults.on_load;
      test_level->fault_at_spawn = faults.on_spawn;
      test_level->open_level = [&, options](const std::optional<std::string>& map) {
        replace_level(*test_level, test.choices, options, map, result);
      };
    } catch (const InputError& error) {
      result.status = TestStatus::unusable;
      return ended(std::move(result), TestFailure{{.message = error.what(), .line = test.line}});
    }

    TestSandbox sandbox;
    std::optional<TestFailure> failure = sandbox.load(source_);
    if (!failure) failure = failure_of(test, test_level->fatal_fault());
    if (!failure && fault_at_start) failure = failure_of(test, test_level->failure_at(*fault_at_start));
    if (!failure) failure = sandbox.play(sandbox.tests.at(index), *test_level);
    if (!failure) failure = failure_of(test, test_level->fatal_fault());
    coverage_.add(test_level->level().map(), test_level->script_runs);
    result.status = failure ? TestStatus::failed : TestStatus::passed;
    result.game = test_level->level().map().game();
    result.edition = test_level->level().map().edition();
    result.level_time = test_level->level().now();
    for (std::string& line : test_level->printed.lines) sandbox.printed.add(std::move(line));
    result.printed = std::move(sandbox.printed.lines);
    add_warnings(test_level->level(), result.warnings);
    if ((failure && options_.record_failures) || options_.record_all) record(*test_level, result);
    if (options_.after_test) options_.after_test(test_level->level(), test_level->finished_recording());
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
    return ended(std::move(result), failure);
  }

  [[nodiscard]] TestResult ended(TestResult result, const std::optional<TestFailure>& failure) const {
    result.failure = failure;
    if (failure) result.failure->diagnostic.excerpt = line_of(source_, failure->diagnostic.line);
    return result;
  }

  /// Writes the test's recording. If that fails, the result gets a warning and keeps its status.
  void record(TestLevel& test_level, TestResult& result) {
    const std::string stem = slug(path_.stem().string()) + '.' + slug(result.name);
    fs::path file = options_.recordings / (stem + ".rec");
    for (int number = 2; !recording_names_.insert(file.string()).second || !is_free_for_recording(file); ++number) {
      file = options_.recordings / fmt::format("{}-{}.rec", stem, number);
    }
    try {
      if (std::error_code error; !options_.recordings.empty()) create_directories(options_.recordings, error);
      test_level.finished_recording().write(file);
      result.recording = file.string();
    } catch (const InputError& error) {
      result.warnings.push_back({.rule = "no-recording", .message = error.what()});
    }
  }

  /// Resolves a path relative to the test file. Case and the kind of slash are ignored, as on a mapper's Windows.
  [[nodiscard]] fs::path beside_test(std::string name) const {
    std::ranges::replace(name, '\\', '/');
    fs::path found = path_.parent_path();
    for (const fs::path& part : fs::path(name)) {
      std::error_code error;
      fs::path next = found / part;
      for (fs::directory_iterator entry(found.empty() ? "." : found, error), end; !exists(next, error) && entry != end;
           entry.increment(error)) {
        if (equal_ignoring_case(entry->path().filename().string(), part.string()))
          next = found / entry->path().filename();
      }
      found = next;
    }
    return found;
  }

  /// A file beside the test, or else a name to look for.
  [[nodiscard]] std::string map_argument(const std::string& name) const {
    const fs::path file = beside_test(name);
    std::error_code error;
    return is_regular_file(file, error) || name.find_first_of("/\\") != std::string::npos ? file.string() : name;
  }

  [[nodiscard]] replay::MapOrigin origin_for(const TestLevelOptions& choices) const {
    replay::MapOrigin origin{options_.map, options_.map_options.data_folders};
    if (!origin.argument && choices.map) origin.argument = map_argument(*choices.map);
    return origin;
  }

  [[nodiscard]] MapOptions map_options_for(const TestLevelOptions& choices) const {
    MapOptions options = options_.map_options;
    if (!options.game) options.game = choices.game;
    if (!options.edition) options.edition = choices.edition;
    if (options.script.empty() && choices.script) options.script = beside_test(*choices.script);
    return options;
  }

  const Map& map_for(const TestLevelOptions& choices, const replay::MapOrigin& origin) {
    if (options_.loaded_map) return *options_.loaded_map;
    const MapOptions options = map_options_for(choices);
    const MapKey key{origin.argument, options.game, options.edition, options.script};
    if (!map_ || key != map_key_) {
      map_.reset();
      map_ = load_map_or_demo(origin.argument, options);
      map_key_ = key;
    }
    return *map_;
  }

  /// The faults are kept, because finding them plays the level's start again and the next test probably has the same.
  const check::StartFaults& start_faults_of(const Map& map, const LevelOptions& options) {
    std::string key = fmt::format("{} {} {}", map.data().hash, name_of(map.game()), name_of(map.edition()));
    for (const auto& [name, value] : options.settings) key += fmt::format("\n{} {}", name, value);
    for (const LuaMod& mod : options.lua_mods) key += '\n' + mod.source;
    if (!start_faults_.contains(key)) {
      start_faults_[key] =
          check::start_faults(map, {.settings = options.settings, .mods = options.mods, .lua_mods = options.lua_mods});
    }
    return start_faults_[key];
  }

  [[nodiscard]] LevelOptions level_options_for(const TestLevelOptions& choices) const {
    LevelOptions level{.seed = choices.seed,
                       .frame_length = options_.frame_length.value_or(choices.frame_length),
                       .settings = choices.settings,
                       .mods = options_.mods,
                       .event_log = options_.event_log,
                       .storage = options_.storage ? options_.storage : std::make_shared<Storage>()};
    std::ranges::copy(options_.settings, std::back_inserter(level.settings));
    for (const std::string& mod : choices.mods) {
      const fs::path file = beside_test(mod);
      if (std::ranges::count(options_.lua_mods, file.filename().string(), &LuaMod::name) == 0) {
        level.lua_mods.push_back({file.filename().string(), read_file(file, limits::script_bytes)});
      }
    }
    std::ranges::copy(options_.lua_mods, std::back_inserter(level.lua_mods));
    return level;
  }

  void open_test_level(std::optional<TestLevel>& test_level, const TestLevelOptions& choices,
                       const LevelOptions& level) {
    plan::TimeLimits limits;
    limits.level_time = options_.most_level_time.value_or(limits.level_time);
    limits.real_time = options_.most_real_time.value_or(limits.real_time);
    const replay::MapOrigin origin = origin_for(choices);
    const Map& unedited = map_for(choices, origin);
    const Map map = et::map_for_game_type(unedited.edited(choices.entities), level.settings);
    if (!options_.graph_cache.empty()) nav::cache_graphs_in(map, options_.graph_cache);
    test_level.emplace(
        map, level,
        plan::PlaythroughOptions{options_.walk ? plan::Travel::walk : plan::Travel::teleport, origin, limits});
  }

  /// Another map keeps the test's game and edition, but not its script or its added entities.
  void replace_level(TestLevel& test_level, const TestLevelOptions& choices, LevelOptions level,
                     const std::optional<std::string>& name, TestResult& result) {
    Map map = test_level.level().map();
    std::optional<replay::MapOrigin> origin;
    if (name) {
      origin = replay::MapOrigin{map_argument(*name), options_.map_options.data_folders};
      MapOptions options = map_options_for(choices);
      options.script.clear();
      map = et::map_for_game_type(load_map_or_demo(origin->argument, options), level.settings);
      if (!options_.graph_cache.empty()) nav::cache_graphs_in(map, options_.graph_cache);
      test_level.fault_at_spawn = start_faults_of(map, level).on_spawn;
    }
    std::ranges::copy(test_level.changed_settings, std::back_inserter(level.settings));
    coverage_.add(test_level.level().map(), std::exchange(test_level.script_runs, {}));
    add_warnings(test_level.level(), result.warnings);
    test_level.reopen(map, test_level.logged(std::move(level)), origin);
  }

  using MapKey = std::tuple<std::optional<std::string>, std::optional<GameKind>, std::optional<Edition>, fs::path>;

  const TestRunOptions& options_;
  Coverage& coverage_;
  std::set<std::string>& recording_names_;
  const fs::path& path_;
  std::string source_;
  std::optional<Map> map_;  ///< The latest map, cached because the next test probably uses it too.
  MapKey map_key_;
  std::map<std::string, check::StartFaults> start_faults_;
};

void TestRunner::run_file(const fs::path& file, const std::function<void(TestResult)>& report) {
  FileRunner(*this, file).run(std::nullopt, report);
}

void TestRunner::run_text(std::string source, const fs::path& file, const std::function<void(TestResult)>& report) {
  FileRunner(*this, file).run(std::move(source), report);
}

std::vector<std::string> api_names() {
  std::vector<std::string> names;
  const auto add = [&](std::string_view owner, std::span<const luaL_Reg> functions) {
    for (const luaL_Reg& function : functions) names.push_back(std::string(owner) + function.name);
  };
  for (const auto functions :
       {declaration_functions(), level_functions(), expectation_functions(), map_state_functions(), server_functions()})
    add("", functions);
  add("Player:", player_methods());
  add("Entity:", entity_methods());
  return names;
}

}  // namespace gentity::map_test
