// `gentity test`: runs map tests, and reports which failed and why.
#include "app/input_script.hpp"
#include "cli/commands.hpp"
#include "cli/map_arguments.hpp"
#include "cli/output.hpp"
#include "engine/core/text.hpp"
#include "gentity/storage_file.hpp"
#include "platform/cache_folder.hpp"
#include "tools/test/runner.hpp"

namespace gentity::cli {
namespace {

using map_test::TestResult;
using map_test::TestStatus;

struct TestOptions {
  std::vector<std::string> files;
  std::vector<std::string> mod_files;
  map_test::TestRunOptions run{.recordings = "recordings"};
  std::optional<std::string> junit_file;
  std::optional<std::string> storage_file;
  std::optional<std::string> lcov_file;
  bool coverage = false;
  bool json = false;
};

std::string in_words(const TestResult& result) {
  if (result.name.empty()) return explain(result);
  std::string text =
      fmt::format("{}  {}: {} ({})\n", result.status == TestStatus::passed ? "pass" : "FAIL", printable(result.file),
                  printable(result.name), map_test::in_seconds(result.level_time));
  for (const std::string& line : result.printed) text += fmt::format("      {}\n", printable(line));
  if (result.failure) return text + explain(result);
  return result.recording.empty() ? text : text + fmt::format("  recording: {}\n", printable(result.recording));
}

/// Prints each warning once, although every test on a map gets that map's warnings.
class UniqueWarningPrinter {
 public:
  void print(const TestResult& result) {
    for (const Diagnostic& warning : result.warnings) {
      if (seen_.insert(to_string(warning)).second) printer_.print({&warning, 1});
    }
  }

 private:
  std::set<std::string> seen_;
  WarningPrinter printer_;
};

ExitStatus run_tests(TestOptions options, const std::vector<Mod>& mods) {
  const int on_standard_output = int{options.json} + int{options.junit_file == "-"} + int{options.lcov_file == "-"};
  if (on_standard_output > 1) throw InputError("only one of --json, --junit and --lcov can go to standard output");
  // Check now that the file can be written, but do not keep it open: an interrupted run must leave no partial file.
  if (options.junit_file) OutputSink{*options.junit_file};
  if (options.lcov_file) OutputSink{*options.lcov_file};
  options.run.mods = mods;
  options.run.graph_cache = user_cache_folder();
  options.run.lua_mods = read_mods(options.mod_files);
  if (options.storage_file) options.run.storage = open_storage(*options.storage_file);

  const bool prints_text = on_standard_output == 0;
  map_test::TestRunner runner(options.run);
  std::vector<TestResult> results;
  UniqueWarningPrinter warnings;
  for (const std::string& file : options.files) {
    runner.run_file(file, [&](TestResult result) {
      warnings.print(result);
      if (prints_text && !result.name.empty() && result.status != TestStatus::unusable) {
        print_result(in_words(result));
      } else if (result.failure) {
        print_to_stderr(in_words(result));
      }
      results.push_back(std::move(result));
    });
  }
  if (options.run.storage) options.run.storage->flush();
  if (results.empty()) throw InputError("no test's name has " + in_quotes(options.run.filter) + " in it");

  if (options.junit_file) write_result(as_junit(results), options.junit_file);
  const auto passed = std::ranges::count(results, TestStatus::passed, &TestResult::status);
  if (options.lcov_file) write_result(runner.coverage().as_lcov(), options.lcov_file);
  if (options.json) print_result(as_json(results, runner.coverage()));
  if (options.coverage && prints_text) print_result(runner.coverage().as_text());
  if (options.coverage && !prints_text && !options.json) print_to_stderr(runner.coverage().as_text());
  if (prints_text) print_result(fmt::format("{} passed, {} failed\n", passed, std::ssize(results) - passed));
  if (std::ranges::count(results, TestStatus::unusable, &TestResult::status) > 0) return ExitStatus::unusable;
  return passed == std::ssize(results) ? ExitStatus::done : ExitStatus::fault_found;
}

}  // namespace

CommandFunction declare_test(Options& options) {
  const auto chosen = std::make_shared<TestOptions>();
  map_test::TestRunOptions& run = chosen->run;
  options.words("FILE", "", "Lua files of tests", chosen->files);
  options.require("FILE");
  options.file("--map", "A map to test instead of the one that the file names", run.map);
  add_data_folders(options, run.map_options);
  add_game(options, run.map_options, "Whose rules apply; by default the file or the map decides");
  add_script(options, run.map_options);
  add_mods(options, chosen->mod_files);
  add_settings(options, run.settings);
  options.word("--filter", "WORDS", "Play only the tests whose names have these words", run.filter);
  options.flag("--walk", "Players really walk to each deed", run.walk);
  options.milliseconds("--frame-ms", "The length of a frame; by default the file decides, or 50", 1ms,
                       input_limits::longest_step, run.frame_length);
  options.seconds("--max-seconds", "Stop a test after this much level time; by default 3600", run.most_level_time);
  options.seconds("--timeout", "Stop a test that has played for this long; by default 300", run.most_real_time);
  options.word("--recordings", "DIR", "Where the recordings of failed tests go; by default ./recordings",
               run.recordings);
  options.flag("--record-all", "Record the tests that pass too", run.record_all);
  options.output("--storage", OutputKind::storage, "Keep the mods' storage here; by default each test's starts empty",
                 chosen->storage_file);
  options.output("--junit", OutputKind::junit_results, "Write the results as JUnit XML", chosen->junit_file);
  options.flag("--coverage", "List the handlers and lines of the map's script that no test ran", chosen->coverage);
  options.output("--lcov", OutputKind::coverage, "Write how often each script line ran, in lcov's format",
                 chosen->lcov_file);
  options.json(chosen->json);
  return [chosen](const std::vector<Mod>& mods) { return run_tests(*chosen, mods); };
}

}  // namespace gentity::cli
