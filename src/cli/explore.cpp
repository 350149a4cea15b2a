// `gentity explore`: searches how a map is won, and where it gets stuck.
#include "tools/explore/explore.hpp"

#include "app/json_writer.hpp"
#include "cli/check_input.hpp"
#include "cli/commands.hpp"
#include "cli/explore_tests.hpp"
#include "cli/input_list.hpp"
#include "cli/output.hpp"
#include "cli/progress_bar.hpp"
#include "engine/content/limits.hpp"
#include "engine/core/text.hpp"
#include "tools/check/check.hpp"
#include "tools/explore/comparison.hpp"

namespace gentity::cli {
namespace {

struct ExploreArguments {
  MapArguments map;
  std::vector<std::string> more;
  std::vector<std::string> mod_files;
  std::optional<std::string> against;
  std::optional<std::string> baseline;
  explore::ExploreOptions search;
  explore::ExplorationTextOptions text;
  std::optional<std::string> test_folder;
  bool ignores_walls = false;
  bool skips_replays = false;
  bool strict = false;
  bool json = false;
};

struct ExploredMap {
  explore::Exploration exploration;
  std::optional<explore::Comparison> comparison;
};

ExploredMap explore_one(const ExploreArguments& arguments, const MapArguments& input, const std::vector<Mod>& mods) {
  if (input.name && is_script_file(*input.name)) {
    refuse(*input.name, "has no map to be explored with; name the map too, or give its folder with --data");
  }
  explore::ExploreOptions options = arguments.search;
  options.level.mods = mods;
  options.level.lua_mods = read_mods(arguments.mod_files);
  options.routes = !arguments.ignores_walls;
  options.replays = !arguments.skips_replays;
  options.origin = {input.name, input.options.data_folders};
  options.test_heading =
      test_heading(input, arguments.mod_files, options.level.settings, arguments.test_folder.value_or("."));
  const Map map = load_map(input);
  std::optional<Map> old;
  if (arguments.against) {
    if (map.game() != GameKind::et) refuse(map.name(), "is an arena map, which runs no script to compare");
    old = map.with_script(read_file(*arguments.against, limits::script_bytes), *arguments.against);
    warn_if_empty(*arguments.against);
  }
  ProgressBar bar(options.budget, true);
  options.progress = [&](std::string_view pass, double done) { bar.update(done, pass); };
  ExploredMap result{explore::explore_map(map, options)};
  if (old) result.comparison = explore::compare_scripts(*old, map, result.exploration, options);
  return result;
}

std::string json_of(const ExploredMap& explored) {
  std::string text = as_json(explored.exploration);
  if (explored.comparison) text.insert(text.size() - 1, ",\"against\":" + as_json(*explored.comparison));
  return text;
}

/// All the findings are listed together too, so that this can be a baseline just as one map's object can.
std::string json_of_several(const std::vector<std::string>& maps, const std::vector<Diagnostic>& findings) {
  std::string text;
  JsonWriter json(text);
  json.begin_object().key("maps").begin_array();
  for (const std::string& map : maps) json.raw(map);
  json.end_array().key("findings").begin_array();
  for (const Diagnostic& finding : findings) {
    check::write_members(json.begin_object(), finding);
    json.end_object();
  }
  json.end_array().end_object();
  return text;
}

ExitStatus run_explore(const ExploreArguments& arguments, const std::vector<Mod>& mods) {
  if (arguments.test_folder) {
    if (arguments.ignores_walls || arguments.skips_replays) {
      throw InputError("--write-tests writes the replays, so it cannot go with --no-routes or --no-replays");
    }
    std::error_code error;
    if (arguments.test_folder->empty()) throw InputError("--write-tests needs the name of a folder");
    if (std::filesystem::exists(*arguments.test_folder, error) &&
        !std::filesystem::is_directory(*arguments.test_folder, error)) {
      refuse(*arguments.test_folder, "is no folder, which --write-tests needs");
    }
  }
  const InputList inputs(arguments.map, arguments.more);
  if (arguments.against && inputs.single() == nullptr) throw InputError("--against goes with one map");
  check::Baseline baseline = arguments.baseline ? check::Baseline::read(*arguments.baseline) : check::Baseline();
  std::vector<std::string> objects;
  std::vector<Diagnostic> findings;
  std::set<std::string> maps_with_tests;
  const bool all_usable = inputs.for_each([&](const MapArguments& input) {
    ExploredMap explored = explore_one(arguments, input, mods);
    explore::Exploration& exploration = explored.exploration;
    leave_out_known(exploration, baseline);
    std::ranges::copy(diagnostics_of(exploration), std::back_inserter(findings));
    objects.push_back(json_of(explored));
    if (!arguments.json) {
      if (inputs.single() == nullptr) {
        const std::string script = input.options.script.empty() ? "" : " with " + input.options.script.string();
        print_result(fmt::format("{}== {}\n", objects.size() > 1 ? "\n" : "", printable(*input.name + script)));
      }
      print_result(as_text(exploration, arguments.text) + (explored.comparison ? as_text(*explored.comparison) : ""));
    }
    if (!arguments.test_folder) return;
    if (!maps_with_tests.insert(exploration.map).second) {
      refuse(exploration.map, "has had its tests written already; explore its other script by itself");
    }
    const std::string written = write_tests(exploration, *arguments.test_folder);
    if (!arguments.json) print_result(written);
  });
  if (arguments.json)
    print_result((inputs.single() != nullptr ? objects.front() : json_of_several(objects, findings)) + '\n');
  if (!all_usable) return ExitStatus::unusable;
  const Severity failing = arguments.strict ? Severity::warning : Severity::error;
  const bool failed = std::ranges::any_of(findings, [&](const Diagnostic& each) { return each.severity >= failing; });
  return failed ? ExitStatus::fault_found : ExitStatus::done;
}

}  // namespace

CommandFunction declare_explore(Options& options) {
  constexpr int most_threads = 16;
  const auto chosen = std::make_shared<ExploreArguments>();
  ExploreArguments& own = *chosen;
  add_map(options, own.map, fmt::format("{}; or a folder of maps and scripts", map_help));
  options.words("MORE", "", "Further maps or folders; one map and one script are explored together", own.more);
  add_script(options, own.map.options);
  add_mods(options, own.mod_files);
  add_settings(options, own.search.level.settings);
  options.whole("--seed", "The seed of the level's random numbers; by default 1", 0, INT32_MAX, own.search.level.seed);
  options.seconds("--budget", "Stop searching after this much real time; by default 120", own.search.budget);
  options.whole("--threads", "By default one for each core. The result is the same", 1, most_threads,
                own.search.threads);
  options.flag("--no-routes", "Ignore walls, and replay nothing", own.ignores_walls);
  options.flag("--no-replays", "Do not have real players replay the wins and findings", own.skips_replays);
  options.word("--write-tests", "DIR", "Write each replay there, as a map test and a recording", own.test_folder);
  options.file("--against", "Tell what plays differently than with this older script", own.against);
  options.file("--baseline", "Leave out the findings that this result of an earlier --json has", own.baseline);
  options.flag("--strict", "Fail on warnings too", own.strict);
  options.flag("--notes", "Show the notes, which are otherwise only counted", own.text.notes);
  options.json(own.json);
  options.footer("The exit status is 1 if there is an error. 'gentity check --explain RULE' explains a rule.");
  return [chosen](const std::vector<Mod>& mods) { return run_explore(*chosen, mods); };
}

}  // namespace gentity::cli
