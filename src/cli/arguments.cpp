// From the program's arguments to a command, and from its outcome to an exit status.
#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <charconv>
#include <csignal>

#include "app/game_names.hpp"
#include "app/input_script.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "content/report.hpp"
#include "core/text.hpp"
#include "gentity/cli.hpp"

namespace gentity::cli {
namespace {

constexpr int status_done = 0;
constexpr int status_unusable = 2;
constexpr int most_passes = 1000;

constexpr std::string_view map_help = "A .bsp, .map or .pk3 file, or a name that 'maps' lists";

using Store = std::function<void(const std::string&)>;

CLI::Option* add(CLI::App& command, const std::string& name, const std::string& value, std::string_view help,
                 const Store& store) {
  return command.add_option_function<std::string>(name, store, std::string(help))->type_name(value);
}

CLI::Option* add_repeated(CLI::App& command, const std::string& name, const std::string& value, std::string_view help,
                          const Store& store) {
  const auto store_each = [store](const std::vector<std::string>& texts) { std::ranges::for_each(texts, store); };
  return command.add_option_function<std::vector<std::string>>(name, store_each, std::string(help))
      ->type_name(value)
      ->allow_extra_args(false);
}

CLI::Option* add_file(CLI::App& command, const std::string& name, std::string_view help, auto& path) {
  return add(command, name, "FILE", help, [name, &path](const std::string& text) {
    if (text.empty()) throw InputError(name + " needs a file's name");
    path = text;
  });
}

/// Always decimal, where CLI11 would take 010 for eight.
template <class Number>
Number read_number(std::string_view option, std::string_view text, Number low, Number high) {
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || !(number >= low && number <= high)) {
    throw InputError(fmt::format("{} needs a {}number from {} to {}, not {}", option,
                                 std::is_integral_v<Number> ? "whole " : "", low, high, in_quotes(text)));
  }
  return number;
}

void add_whole(CLI::App& command, const std::string& name, std::string_view help, int low, int high, auto& number) {
  add(command, name, "N", help, [=, &number](const std::string& text) { number = read_number(name, text, low, high); });
}

void add_step(CLI::App& command, const std::string& name, std::string_view help, std::optional<Time>& step) {
  add(command, name, "MS", help, [name, &step](const std::string& text) {
    step = Time(read_number<Time::rep>(name, text, 1, script_limits::longest_step.count()));
  });
}

void add_seconds(CLI::App& command, const std::string& name, std::string_view help, auto& time) {
  add(command, name, "S", help, [name, &time](const std::string& text) {
    time = Time(std::llrint(read_number<double>(name, text, 0, script_limits::latest / 1s) * 1000));
  });
}

GameKind read_game(std::string_view text) {
  for (const GameKind game : {GameKind::arena, GameKind::et}) {
    if (equal_ignoring_case(text, name_of(game))) return game;
  }
  throw InputError("--game needs arena or et, not " + in_quotes(text));
}

KeyValue read_setting(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos) throw InputError("--set needs NAME=VALUE, not " + in_quotes(text));
  return {text.substr(0, equals), text.substr(equals + 1)};
}

void add_data_folders(CLI::App& command, MapOptions& options) {
  add_repeated(command, "--data", "DIR", "A folder with maps or .pk3 files, searched before OpenArena's",
               [&](const std::string& text) { options.data_folders.emplace_back(text); });
}

CLI::Option* add_map(CLI::App& command, MapChoice& map, std::string_view help) {
  add_data_folders(command, map.options);
  add(command, "--game", "arena|et", "Whose rules apply; by default the map decides",
      [&](const std::string& text) { map.options.game = read_game(text); });
  return add(command, "MAP", "", help, [&](const std::string& text) { map.name = text; });
}

void add_json(CLI::App& command, bool& json) { command.add_flag("--json", json, "Print one JSON object"); }

CLI::App* add_run(CLI::App& program, RunOptions& options) {
  CLI::App& command = *program.add_subcommand("run", "Play a map as fast as possible, and tell what happens");
  add_map(command, options.map, fmt::format("{}; by default the built-in level", map_help));
  add(command, "--script", "FILE", "A W:ET map script to run instead of the map's own", [&](const std::string& text) {
    if (text.empty()) throw InputError("--script needs the name of a file");
    options.map.options.script = text;
  });
  add_file(command, "--inputs", "A script of what the players do", options.inputs);
  add_seconds(command, "--seconds", "How long to play; by default 60, or until 1 s after the last input",
              options.length);
  add_step(command, "--frame-ms", "The length of a frame; by default 50", options.frame_length);
  add_step(command, "--cmd-ms", "The time between a client's commands; by default a frame", options.command_length);
  add_whole(command, "--seed", "For the level's random numbers; by default 1", 0, script_limits::largest_seed,
            options.seed);
  add_repeated(command, "--set", "NAME=VALUE", "Change a setting, such as g_gravity=400",
               [&](const std::string& text) { options.settings.push_back(read_setting(text)); });
  add_whole(command, "--max-entities", "Let spawns fail past this many entities; by default no cap", 0, INT32_MAX,
            options.max_entities);
  command.add_flag("--no-sleep", options.no_sleep, "Visit every entity in every frame: slower, with the same result");
  add_seconds(command, "--warmup", "Leave the first seconds out of the timings", options.warmup);
  add_file(command, "--frames", "Write every frame's changes, as JSON Lines", options.frames_file);
  add_file(command, "--events", "Write every event with its cause, as JSON Lines", options.events_file);
  command.add_flag("-q,--quiet", options.quiet, "Print no timeline or progress bar");
  add_json(command, options.json);
  return &command;
}

CLI::App* add_trace(CLI::App& program, TraceOptions& options) {
  CLI::App& command = *program.add_subcommand("trace", "Answer collision queries against a map, and time them");
  add_map(command, options.map, map_help)->required();
  add_file(command, "--queries", "Lines of: label, start, end, mins, maxs, mask", options.queries)->required();
  add_file(command, "--out", "Where the answers go; by default standard output", options.out);
  add_whole(command, "--passes", "Time the queries this often, and report the fastest; by default 5", 1, most_passes,
            options.passes);
  add_json(command, options.json);
  return &command;
}

CLI::App* add_maps(CLI::App& program, MapsOptions& options) {
  CLI::App& command = *program.add_subcommand("maps", "List the maps that can be named");
  add_data_folders(command, options.where);
  add_json(command, options.json);
  return &command;
}

/// CLI11 would only list the words that it did not expect.
[[noreturn]] void refuse_stray_word(const CLI::App& program) {
  const std::string word = program.remaining(true).at(0);
  const CLI::App& scope = program.get_subcommands().empty() ? program : *program.get_subcommands().front();
  std::vector<std::string> known;
  std::string_view what = "unexpected argument";
  if (word.starts_with('-')) {
    what = "unknown option";
    for (const CLI::Option* option : scope.get_options()) {
      if (option->nonpositional()) known.push_back(option->get_name());
    }
  } else if (&scope == &program) {
    what = "unknown command";
    for (const CLI::App* command : program.get_subcommands({})) known.push_back(command->get_name());
  }
  std::string advice = did_you_mean(word.substr(0, word.find('=')), known);
  if (advice.empty()) advice = "; --help lists the choices";
  throw InputError(fmt::format("{} {}{}", what, in_quotes(word), advice));
}

int dispatch(int argc, const char* const* argv, const std::vector<Mod>& mods) {
  CLI::App program("The entity system of Quake 3, OpenArena and Wolfenstein: Enemy Territory.");
  program.name(argc > 0 ? std::filesystem::path(argv[0]).filename().string() : "gentity");
  program.set_version_flag("--version", "gentity " GENTITY_VERSION, "Print the version and exit");
  program.require_subcommand(0, 1)->allow_extras();

  RunOptions run_options;
  TraceOptions trace_options;
  MapsOptions maps_options;
  const CLI::App* run_command = add_run(program, run_options);
  const CLI::App* trace_command = add_trace(program, trace_options);
  const CLI::App* maps_command = add_maps(program, maps_options);
  program.footer(
      fmt::format("Start with '{0} run', which plays the built-in level.\n'{0} run --help' lists a command's options.",
                  program.get_name()));

  try {
    program.parse(argc, argv);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    program.exit(request, text);
    print_result(text.str());
    return status_done;
  } catch (const CLI::ParseError&) {
    // A misspelt option is the better explanation of a missing one.
    if (program.remaining_size(true) == 0) throw;
  }
  if (program.remaining_size(true) > 0) refuse_stray_word(program);

  if (run_command->parsed()) {
    run(run_options, mods);
  } else if (trace_command->parsed()) {
    trace(trace_options);
  } else if (maps_command->parsed()) {
    maps(maps_options);
  } else {
    print_aside(program.help());
    return status_unusable;
  }
  return status_done;
}

}  // namespace
}  // namespace gentity::cli

namespace gentity {

int run_command_line(int argc, const char* const* argv, const std::vector<Mod>& mods) {
  // A write to a closed pipe then fails like any other, and files in the making are finished or removed.
  std::ignore = std::signal(SIGPIPE, SIG_IGN);
  try {
    return cli::dispatch(argc, argv, mods);
  } catch (const std::bad_alloc&) {
    cli::print_aside("error: out of memory\n");
  } catch (const std::exception& error) {
    cli::print_aside(fmt::format("error: {}\n", printable(error.what())));
  }
  return cli::status_unusable;
}

}  // namespace gentity
