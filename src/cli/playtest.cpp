// `gentity playtest`: plays many matches with bots, or merges the results of such runs, and reports on them.
#include "tools/playtest/playtest.hpp"

#include "cli/bot_arguments.hpp"
#include "cli/commands.hpp"
#include "cli/map_arguments.hpp"
#include "cli/output.hpp"
#include "cli/progress_bar.hpp"
#include "engine/core/game_names.hpp"
#include "engine/level/map_data.hpp"
#include "engine/level/match/match_rules.hpp"
#include "tools/playtest/report/report.hpp"
#include "tools/playtest/results_file.hpp"
#include "tools/playtest/summary.hpp"

namespace gentity::cli {
namespace {

constexpr int usual_matches = 20;

struct PlaytestArguments {
  MapArguments map;
  std::vector<std::string> more_files;  ///< With `merges`, these follow MAP.
  std::vector<std::string> mod_files;
  std::vector<KeyValue> settings;
  BotArguments bots;
  std::optional<int> matches;
  std::optional<std::uint32_t> seed;
  std::optional<Time> seconds;
  unsigned threads = 0;
  bool merges = false;
  std::optional<std::string> against;
  std::optional<std::string> results_file;
  std::optional<std::string> report_file;
  bool quiet = false;
  bool json = false;
};

std::vector<std::string> view_arguments_for(const PlaytestArguments& arguments, const MapArguments& map) {
  std::vector<std::string> words;
  const auto add = [&](std::string option, std::string_view value) {
    words.insert(words.end(), {std::move(option), as_utf8(value)});
  };
  if (map.name) words.push_back(as_utf8(map.name->starts_with('-') ? "./" + *map.name : *map.name));
  for (const std::filesystem::path& folder : map.options.data_folders) add("--data", folder.generic_string());
  if (map.options.game) add("--game", name_of(*map.options.game));
  if (map.options.edition) add("--edition", name_of(*map.options.edition));
  if (!map.options.script.empty()) add("--script", map.options.script.generic_string());
  for (const std::string& file : arguments.mod_files) add("--mod", file);
  for (const auto& [name, value] : arguments.settings) add("--set", fmt::format("{}={}", name, value));
  words.insert(words.end(), arguments.bots.words.begin(), arguments.bots.words.end());
  return words;
}

playtest::Results play_version(const PlaytestArguments& arguments, const MapArguments& choice, const Map& map,
                               const std::vector<Mod>& mods) {
  playtest::PlaytestOptions options{.lineup = lineup_of(arguments.bots),
                                    .first_seed = arguments.seed.value_or(1),
                                    .matches = arguments.matches.value_or(usual_matches),
                                    .seconds = arguments.seconds,
                                    .settings = arguments.settings,
                                    .mods = mods,
                                    .lua_mods = read_mods(arguments.mod_files),
                                    .threads = arguments.threads,
                                    .draws_floor_plan = arguments.report_file || arguments.results_file,
                                    .program_version = std::string(program_version())};
  WarningPrinter().print(map.warnings());
  ProgressBar bar(Time::max(), !arguments.quiet);
  bar.announce(printable(map.name()) + ": the bots study the map");
  options.progress = [&](double share, int done) {
    bar.update(share, fmt::format("{}: {} of {} matches", printable(map.name()), done, options.matches));
  };
  playtest::Results results = playtest::play_matches(map, options);
  results.view_arguments = view_arguments_for(arguments, choice);
  return results;
}

bool names_results(const std::string& name) {
  const std::string lower = lowercase(name);
  return lower.ends_with(".json") || lower.ends_with(".json.gz") ||
         (std::filesystem::is_regular_file(name) && !read_start(name, 1).empty() &&
          is_of_kind(name, OutputKind::playtest_results));
}

/// The older version has the options of the newer, but for the script, which belongs to one version of a map.
MapArguments older_version(const PlaytestArguments& arguments) {
  MapArguments older = arguments.map;
  if (lowercase(*arguments.against).ends_with(".script")) {
    older.options.script = *arguments.against;
  } else {
    older.name = arguments.against;
    older.options.script.clear();
  }
  return older;
}

playtest::Results merge_files(const PlaytestArguments& arguments) {
  const MapOptions& map = arguments.map.options;
  if (!arguments.bots.words.empty() || arguments.matches || arguments.seed || arguments.seconds ||
      !arguments.settings.empty() || !arguments.mod_files.empty() || map.game || map.edition || !map.script.empty()) {
    throw InputError("--merge reads matches that have been played already, so it takes no options of play");
  }
  if (!arguments.map.name) throw InputError("--merge needs files that --results has written");
  playtest::Results all = playtest::load_results(*arguments.map.name);
  for (const std::string& file : arguments.more_files) playtest::merge(all, playtest::load_results(file), file);
  return all;
}

void check_options_of_play(const PlaytestArguments& arguments) {
  if (!arguments.more_files.empty() || (arguments.map.name && names_results(*arguments.map.name))) {
    throw InputError("playtest takes one map; files of results need --merge, and an older map --against");
  }
  if (lineup_of(arguments.bots).empty()) throw InputError("playtest needs bots, as with --bots 8");
  if (arguments.seconds == 0ms) throw InputError("--seconds must be above 0");
}

/// An arena map does not say which game type it is made for.
void mention_flags(const Map& map, const std::vector<KeyValue>& settings) {
  const auto is_flag = [](const MapEntity& entity) {
    return equal_ignoring_case(value_of(entity, "classname"), "team_CTF_redflag");
  };
  const auto is_game_type = [](const KeyValue& setting) { return equal_ignoring_case(setting.key, game_type_setting); };
  if (map.game() == GameKind::arena && std::ranges::any_of(map.data().entities(), is_flag) &&
      std::ranges::none_of(settings, is_game_type)) {
    print_to_stderr("note: this is played as free for all; for capture the flag, give --set g_gametype=4\n");
  }
}

struct PlaytestOutcome {
  playtest::Results results;
  std::optional<playtest::Results> older;
};

/// Every input is read before the first match is played.
PlaytestOutcome gather_results(const PlaytestArguments& arguments, const std::vector<Mod>& mods) {
  PlaytestOutcome outcome;
  if (arguments.against && (arguments.merges || names_results(*arguments.against))) {
    outcome.older = playtest::load_results(*arguments.against);
  }
  const auto require_same_game = [&](std::string_view old, std::string_view own) {
    if (old != own) refuse(*arguments.against, "is of the other game, so it cannot be compared");
  };
  if (arguments.merges) {
    outcome.results = merge_files(arguments);
    if (outcome.older) require_same_game(outcome.older->setup.game, outcome.results.setup.game);
    return outcome;
  }
  check_options_of_play(arguments);
  const Map map = load_map(arguments.map);
  if (!arguments.quiet) mention_flags(map, arguments.settings);
  if (outcome.older) {
    require_same_game(outcome.older->setup.game, name_of(map.game()));
  } else if (arguments.against) {
    const MapArguments choice = older_version(arguments);
    const Map old = load_map(choice);
    require_same_game(name_of(old.game()), name_of(map.game()));
    outcome.older = play_version(arguments, choice, old, mods);
  }
  outcome.results = play_version(arguments, arguments.map, map, mods);
  return outcome;
}

std::string json_of(const PlaytestOutcome& outcome) {
  std::string text;
  JsonWriter json(text);
  playtest::write_summary_members(json.begin_object(), outcome.results);
  if (outcome.older) {
    playtest::write_summary_members(json.key("against").begin_object(), *outcome.older);
    json.end_object();
  }
  json.end_object();
  return text + '\n';
}

std::string text_of(const PlaytestOutcome& outcome) {
  std::string own = playtest::summary_text(outcome.results);
  if (!outcome.older) return own;
  return fmt::format("Before: {}\nNow: {}\n{}", playtest::summary_text(*outcome.older), own,
                     playtest::comparison_text(*outcome.older, outcome.results));
}

ExitStatus run_playtest(const PlaytestArguments& arguments, const std::vector<Mod>& mods) {
  const std::array outputs{arguments.results_file, arguments.report_file};
  const auto to_stdout = std::ranges::count(outputs, "-") + (arguments.json ? 1 : 0);
  if (to_stdout > 1) throw InputError("only one of --json, --results and --report can go to standard output");
  // Opening a draft now reports an unwritable file before there are matches to lose.
  for (const std::optional<std::string>& file : outputs) {
    if (file && file != "-" && !std::filesystem::is_other(*file)) std::ignore = OutputFile(*file);
  }

  const PlaytestOutcome outcome = gather_results(arguments, mods);
  const playtest::Results* older = outcome.older ? &*outcome.older : nullptr;
  if (arguments.results_file) write_result(playtest::results_file(outcome.results), arguments.results_file);
  if (arguments.report_file) write_result(playtest::report_page(outcome.results, older), arguments.report_file);
  if (arguments.json) {
    print_result(json_of(outcome));
  } else if (to_stdout == 0 && !arguments.quiet) {
    print_result(text_of(outcome));
  }
  return ExitStatus::done;
}

}  // namespace

CommandFunction declare_playtest(Options& options) {
  constexpr int most_threads = 256;
  const auto chosen = std::make_shared<PlaytestArguments>();
  PlaytestArguments& own = *chosen;
  add_map(options, own.map, fmt::format("{}; by default the built-in level", map_help));
  options.words("MORE", "", "With --merge: further files of results", own.more_files);
  add_script(options, own.map.options);
  add_mods(options, own.mod_files);
  add_settings(options, own.settings);
  add_bots(options, own.bots);
  options.whole("--matches", fmt::format("How many matches to play; by default {}", usual_matches), 1,
                playtest::most_matches, own.matches);
  options.whole("--seed", "The first match's seed, from which the others count on; by default 1", 0,
                input_limits::largest_seed, own.seed);
  options.seconds("--seconds", "Stop a match after this long; by default at its time limit, or after 10 minutes",
                  own.seconds);
  options.whole("--threads", "By default one for each core. The result is the same", 1, most_threads, own.threads);
  options.output("--report", OutputKind::playtest_report, "Write a page with heat maps, for a browser",
                 own.report_file);
  options.output("--results", OutputKind::playtest_results, "Write all the results, for --merge and --against",
                 own.results_file);
  options.file("--against", "Compare with an older map or script, or with its file of results", own.against);
  options.flag("--merge", "Play nothing, but read files of results in place of MAP", own.merges);
  options.flag("-q,--quiet", "Print no summary or progress bar", own.quiet);
  options.json(own.json);
  options.footer("'gentity view' with the same map and bots, and a match's --seed, shows that match.");
  return [chosen](const std::vector<Mod>& mods) { return run_playtest(*chosen, mods); };
}

}  // namespace gentity::cli
