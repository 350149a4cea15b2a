#include "map_test/runner.hpp"

#include "app/demo.hpp"
#include "content/file.hpp"
#include "core/text.hpp"
#include "map_test/script.hpp"

namespace gentity::map_test {
namespace {

namespace fs = std::filesystem;

/// Without the indent.
std::string line_of(std::string_view source, int number) {
  constexpr std::size_t longest = 200;
  if (source.starts_with("\xEF\xBB\xBF")) source.remove_prefix(3);
  for (; number > 1 && source.find('\n') != std::string_view::npos; --number)
    source.remove_prefix(source.find('\n') + 1);
  if (number != 1) return {};
  source = source.substr(0, source.find_first_of("\r\n"));
  return std::string(source.substr(std::min(source.find_first_not_of(" \t"), source.size()), longest));
}

/// A name that needs no quotes in a shell.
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

}  // namespace

class Runner::File {
 public:
  File(Runner& runner, const fs::path& path)
      : options_(runner.options_), recording_names_(runner.recording_names_), path_(path) {}

  void run(const std::function<void(Result)>& report) {
    Script script;
    std::optional<Failure> failure;
    try {
      source_ = read_file(path_, limits::script_bytes);
      failure = script.load(source_);
    } catch (const InputError& error) {
      std::string_view cause = error.what();
      if (cause.starts_with(path_.native() + ": ")) cause.remove_prefix(path_.native().size() + 2);
      failure = {.instead = std::string(cause)};
    }
    if (!failure && script.tests.empty()) failure = {.instead = "there is no test(\"name\", function() ... end) in it"};
    if (failure) return report(ended({.file = path_, .verdict = Verdict::unusable}, failure));

    for (std::size_t index = 0; index < script.tests.size(); ++index) {
      const DeclaredTest& test = script.tests[index];
      if (lowercase(test.name).find(lowercase(options_.filter)) != std::string::npos) report(play(test, index));
    }
  }

 private:
  Result play(const DeclaredTest& test, std::size_t index) {
    const auto started = std::chrono::steady_clock::now();
    Result result{.file = path_, .name = test.name, .line = test.line};
    std::optional<Stage> stage;
    try {
      set_stage(stage, test.choices);
    } catch (const InputError& error) {
      result.verdict = Verdict::unusable;
      return ended(std::move(result), Failure{.line = test.line, .instead = error.what()});
    }

    Script script;
    std::optional<Failure> failure = script.load(source_);
    if (!failure) failure = script.play(script.tests.at(index), *stage);
    result.verdict = failure ? Verdict::failed : Verdict::passed;
    result.level_time = stage->level().now();
    result.printed = std::move(script.printed);
    std::ranges::copy(stage->level().map().warnings(), std::back_inserter(result.warnings));
    std::ranges::copy(stage->level().diagnostics(), std::back_inserter(result.warnings));
    if (failure || options_.record_all) record(*stage, result);
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
    return ended(std::move(result), failure);
  }

  [[nodiscard]] Result ended(Result result, const std::optional<Failure>& failure) const {
    result.failure = failure;
    if (failure) result.source_line = line_of(source_, failure->line);
    return result;
  }

  /// A recording that cannot be written is no reason to lose the verdict.
  void record(Stage& stage, Result& result) {
    const std::string stem = slug(path_.stem().native()) + '.' + slug(result.name);
    std::string name = stem;
    for (int number = 2; !recording_names_.insert(name).second; ++number) name = fmt::format("{}-{}", stem, number);
    const fs::path file = options_.recordings / (name + ".rec");
    try {
      if (std::error_code error; !options_.recordings.empty()) create_directories(options_.recordings, error);
      stage.finished_recording().write(file);
      result.recording = file;
    } catch (const InputError& error) {
      result.warnings.push_back({.rule = "no-recording", .message = error.what()});
    }
  }

  /// A file that the test names lies beside the test, whatever the letter case or the slashes of the mapper's system.
  [[nodiscard]] fs::path beside_test(std::string name) const {
    std::ranges::replace(name, '\\', '/');
    fs::path found = path_.parent_path();
    for (const fs::path& part : fs::path(name)) {
      std::error_code error;
      fs::path next = found / part;
      for (fs::directory_iterator entry(found.empty() ? "." : found, error), end; !exists(next, error) && entry != end;
           entry.increment(error)) {
        if (equal_ignoring_case(entry->path().filename().native(), part.native()))
          next = found / entry->path().filename();
      }
      found = next;
    }
    return found;
  }

  [[nodiscard]] replay::MapOrigin origin_for(const LevelChoices& choices) const {
    replay::MapOrigin origin{options_.map, options_.map_options.data_folders};
    if (!origin.argument && choices.map) {
      const fs::path file = beside_test(*choices.map);
      std::error_code error;
      const bool is_a_file = is_regular_file(file, error) || choices.map->find_first_of("/\\") != std::string::npos;
      origin.argument = is_a_file ? file.string() : *choices.map;
    }
    return origin;
  }

  const Map& map_for(const LevelChoices& choices, const replay::MapOrigin& origin) {
    MapOptions options = options_.map_options;
    if (!options.game) options.game = choices.game;
    if (options.script.empty() && choices.script) options.script = beside_test(*choices.script);
    const MapKey key{origin.argument, options.game, options.script};
    if (!map_ || key != map_key_) {
      map_.reset();
      map_ = load_map_or_demo(origin.argument, options);
      map_key_ = key;
    }
    return *map_;
  }

  void set_stage(std::optional<Stage>& stage, const LevelChoices& choices) {
    LevelOptions level{.seed = choices.seed,
                       .frame_length = choices.frame_length,
                       .settings = choices.settings,
                       .mods = options_.mods};
    std::ranges::copy(options_.settings, std::back_inserter(level.settings));
    for (const std::string& mod : choices.mods) {
      const fs::path file = beside_test(mod);
      if (std::ranges::count(options_.lua_mods, file.filename().native(), &LuaMod::name) == 0) {
        level.lua_mods.push_back({file.filename(), read_file(file, limits::script_bytes)});
      }
    }
    std::ranges::copy(options_.lua_mods, std::back_inserter(level.lua_mods));

    Limits limits;
    limits.level_time = options_.most_level_time.value_or(limits.level_time);
    limits.real_time = options_.most_real_time.value_or(limits.real_time);
    const replay::MapOrigin origin = origin_for(choices);
    stage.emplace(map_for(choices, origin).edited(choices.entities), std::move(level), origin, limits);
  }

  using MapKey = std::tuple<std::optional<std::string>, std::optional<GameKind>, fs::path>;

  const RunOptions& options_;
  std::set<std::string>& recording_names_;
  const fs::path& path_;
  std::string source_;
  std::optional<Map> map_;  ///< The latest, which the next test most likely wants too.
  MapKey map_key_;
};

void Runner::run_file(const fs::path& file, const std::function<void(Result)>& report) {
  File(*this, file).run(report);
}

std::vector<std::string> vocabulary() {
  std::vector<std::string> names;
  const auto add = [&](std::string_view owner, std::span<const luaL_Reg> functions) {
    for (const luaL_Reg& function : functions) names.push_back(std::string(owner) + function.name);
  };
  for (const auto functions : {declaring_functions(), level_functions(), expecting_functions()}) add("", functions);
  add("Player:", player_methods());
  add("Entity:", entity_methods());
  return names;
}

}  // namespace gentity::map_test
