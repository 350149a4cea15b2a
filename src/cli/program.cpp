// From the program's arguments to a command, and from its outcome to an exit status.
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/open.hpp"
#include "engine/core/text.hpp"
#include "gentity/cli.hpp"
#include "platform/desktop.hpp"
#include "platform/standard_streams.hpp"

namespace gentity {
namespace {

constexpr auto commands = std::to_array<cli::Subcommand>({
    {"open", "Check and explore a map, and show it in the browser", cli::declare_open},
    {"run", "Play a map as fast as possible, and tell what happens", cli::declare_run},
    {"check", "Find the faults of a map or script without playing it", cli::declare_check},
    {"test", "Play map tests written in Lua", cli::declare_test},
    {"route", "Find the way between two places, and its walking time", cli::declare_route},
    {"explore", "Search how a map is won, and where it gets stuck", cli::declare_explore},
    {"playtest", "Play many matches with bots, and report on the map", cli::declare_playtest},
    {"replay", "Play a recording, and verify it", cli::declare_replay},
    {"why", "Print the chain of causes of an event", cli::declare_why},
    {"view", "Watch, scrub and question a level in the browser", cli::declare_view},
    {"serve", "Host a game for OpenArena or ET: Legacy clients", cli::declare_serve},
    {"load", "Play on a server with many headless clients", cli::declare_load},
    {"graph", "Print what fires what, as Graphviz DOT", cli::declare_graph},
    {"classes", "Print the class reference, or Radiant entity definitions", cli::declare_classes},
    {"editor", "Write highlighting, completion and check tasks for an editor", cli::declare_editor},
    {"trace", "Answer collision queries against a map, and time them", cli::declare_trace},
    {"maps", "List the maps that can be named", cli::declare_maps},
    {"manual", "Print the man page, or completions for a shell", cli::declare_manual},
});

cli::ExitStatus run_command(std::vector<std::string> words, const std::vector<Mod>& mods) {
  try {
    if (words.size() > 1 ? cli::can_be_opened(words[1]) : has_own_console()) words.insert(words.begin() + 1, "open");
    return cli::parse_arguments(commands, words)(mods);
  } catch (const std::bad_alloc&) {
    cli::print_to_stderr("error: out of memory\n");
  } catch (const std::exception& error) {
    cli::print_to_stderr(fmt::format("error: {}\n", printable(error.what())));
  }
  return cli::ExitStatus::unusable;
}

}  // namespace

std::span<const cli::Subcommand> cli::subcommands() { return commands; }

int run_command_line(int argc, const char* const* argv, const std::vector<Mod>& mods) {
  guard_standard_streams();
  std::vector<std::string> words(argv, argv + argc);
  if (words.empty()) words.emplace_back("gentity");
  const cli::ExitStatus status = run_command(std::move(words), mods);
  if (has_own_console()) {
    cli::print_to_stderr("\nPress a key to close this window.\n");
    wait_for_key();
  }
  return static_cast<int>(status);
}

}  // namespace gentity
