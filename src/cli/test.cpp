// `gentity test`: plays map tests, and tells which failed and why.
#include "cli/commands.hpp"
#include "cli/level_choice.hpp"
#include "cli/output.hpp"
#include "core/text.hpp"
#include "map_test/runner.hpp"

namespace gentity::cli {
namespace {

using map_test::Result;
using map_test::Verdict;

struct TestOptions {
  std::vector<std::string> files;
  std::vector<std::string> mod_files;
  map_test::RunOptions run{.recordings = "recordings"};
  std::optional<std::string> junit_file;
  bool json = false;
};

std::string in_words(const Result& result) {
  if (result.name.empty()) return explain(result);
  std::string text =
      fmt::format("{}  {}: {} ({})\n", result.verdict == Verdict::passed ? "pass" : "FAIL", printable(result.file),
                  printable(result.name), map_test::in_seconds(result.level_time));
  for (const std::string& line : result.printed) text += fmt::format("      {}\n", printable(line));
  if (result.failure) return text + explain(result);
  return result.recording.empty() ? text : text + fmt::format("  recording: {}\n", printable(result.recording));
}

/// Every test on a map meets that map's warnings; each is shown once.
class NewWarnings {
 public:
  void print(const Result& result) {
    for (const Diagnostic& warning : result.warnings) {
      if (seen_.insert(to_string(warning)).second) printer_.print({&warning, 1});
    }
  }

 private:
  std::set<std::string> seen_;
  WarningPrinter printer_;
};

Status run_tests(TestOptions options, const std::vector<Mod>& mods) {
  if (options.json && options.junit_file == "-")
    throw InputError("--json and --junit cannot both go to standard output");
  require_distinct(options.junit_file, options.files);
  require_distinct(options.junit_file, options.mod_files);
  require_distinct(options.junit_file, options.run.map);
  // Found unwritable before the tests are played, and not left half made by an interruption while they are.
  if (options.junit_file) Output{*options.junit_file};
  options.run.mods = mods;
  options.run.lua_mods = read_mods(options.mod_files);

  const bool tells = !options.json && options.junit_file != "-";
  map_test::Runner runner(options.run);
  std::vector<Result> results;
  NewWarnings warnings;
  for (const std::string& file : options.files) {
    runner.run_file(file, [&](Result result) {
      warnings.print(result);
      if (tells && !result.name.empty() && result.verdict != Verdict::unusable) {
        print_result(in_words(result));
      } else if (result.failure) {
        print_aside(in_words(result));
      }
      results.push_back(std::move(result));
    });
  }
  if (results.empty()) throw InputError("no test's name has " + in_quotes(options.run.filter) + " in it");

  if (options.junit_file) deliver(as_junit(results), options.junit_file);
  const auto passed = std::ranges::count(results, Verdict::passed, &Result::verdict);
  if (options.json) print_result(as_json(results));
  if (tells) print_result(fmt::format("{} passed, {} failed\n", passed, std::ssize(results) - passed));
  if (std::ranges::count(results, Verdict::unusable, &Result::verdict) > 0) return Status::unusable;
  return passed == std::ssize(results) ? Status::done : Status::fault_found;
}

}  // namespace

Action declare_test(Options& options) {
  const auto chosen = std::make_shared<TestOptions>();
  map_test::RunOptions& run = chosen->run;
  options.words("FILE", "", "Lua files of tests", chosen->files);
  options.require("FILE");
  options.file("--map", "A map to test instead of the one that the file names", run.map);
  add_data_folders(options, run.map_options);
  add_game(options, run.map_options.game, "Whose rules apply; by default the file or the map decides");
  add_script(options, run.map_options);
  add_mods(options, chosen->mod_files);
  add_settings(options, run.settings);
  options.word("--filter", "WORDS", "Play only the tests whose names have these words", run.filter);
  options.seconds("--max-seconds", "Stop a test after this much level time; by default 3600", run.most_level_time);
  options.seconds("--timeout", "Stop a test that has played for this long; by default 300", run.most_real_time);
  options.word("--recordings", "DIR", "Where the recordings of failed tests go; by default ./recordings",
               run.recordings);
  options.flag("--record-all", "Record the tests that pass too", run.record_all);
  options.file("--junit", "Write the results as JUnit XML", chosen->junit_file);
  options.json(chosen->json);
  return [chosen](const std::vector<Mod>& mods) { return run_tests(*chosen, mods); };
}

}  // namespace gentity::cli
