// `gentity open`, which a file that is dropped on the program runs: whatever suits the file, with no options to learn.
#include "cli/open.hpp"

#include "cli/check_input.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/input_list.hpp"
#include "cli/run_setup.hpp"
#include "engine/content/installed_games.hpp"
#include "engine/content/map_finder.hpp"
#include "engine/core/game_names.hpp"
#include "engine/core/text.hpp"

namespace gentity::cli {
namespace {

using Words = std::vector<std::string>;

struct OpenArguments {
  Words files;
  MapOptions map;
  bool opens_no_browser = false;
  bool opens_no_inspector = false;
};

bool has_ending(const std::string& name, std::string_view ending) { return lowercase(name).ends_with(ending); }

std::vector<std::filesystem::path> all_installed_games() {
  std::vector<std::filesystem::path> directories = installed_game_directories(GameKind::et);
  std::ranges::copy(installed_game_directories(GameKind::arena), std::back_inserter(directories));
  return directories;
}

bool is_map(const std::string& name, const std::vector<std::filesystem::path>& data_folders) try {
  find_map(name, data_folders, GameKind::arena);
  return true;
} catch (const InputError&) {
  return false;
}

class Opener {
 public:
  Opener(OpenArguments arguments, const std::vector<Mod>& mods) : own_(std::move(arguments)), mods_(mods) {}

  ExitStatus run() {
    Words& files = own_.files;
    if (files.empty()) {
      print_result("Drop a .map, .bsp or .pk3 file on this program to check and explore it. This is its own level.\n");
      return inspect({});
    }
    if (std::ranges::all_of(files, [](const std::string& file) { return has_ending(file, ".lua"); })) {
      use_installed_game(GameKind::et);
      // Whoever drops a file does not know the current folder.
      files.push_back("--recordings=" + (std::filesystem::path(files[0]).parent_path() / "recordings").string());
      return call("test", files);
    }
    const bool is_demo = has_ending(files[0], ".dm_84") || has_ending(files[0], ".dm_71");
    if (files.size() == 1 && (is_demo || names_a_recording(files[0]))) {
      use_installed_game(GameKind::et);
      return inspect(files);
    }
    if (files.size() == 1 && is_script_file(files[0]) && !add_map_of_script()) return call("check", files);
    return check_and_explore();
  }

 private:
  ExitStatus call(std::string command, const Words& arguments) const {
    Words words{"gentity", std::move(command)};
    for (const std::filesystem::path& folder : own_.map.data_folders) words.push_back("--data=" + folder.string());
    if (own_.map.game) words.push_back(fmt::format("--game={}", name_of(*own_.map.game)));
    if (own_.map.edition) words.push_back(fmt::format("--edition={}", name_of(*own_.map.edition)));
    words.insert(words.end(), arguments.begin(), arguments.end());
    return parse_arguments(subcommands(), words)(mods_);
  }

  ExitStatus inspect(Words arguments) const {
    if (own_.opens_no_inspector) return ExitStatus::done;
    // Any free port, so that a second map can be dropped while the first is open.
    arguments.emplace_back("--port=0");
    if (!own_.opens_no_browser) arguments.emplace_back("--browser");
    return call("view", arguments);
  }

  /// A `--data` takes the place of the installed game.
  void use_installed_game(GameKind game) {
    if (!own_.map.data_folders.empty()) return;
    const std::string_view title = game == GameKind::et ? "Enemy Territory" : "OpenArena";
    const std::vector<std::filesystem::path> found = installed_game_directories(game);
    if (found.empty()) {
      print_result(
          fmt::format("{} is not in its usual folders, so its own textures and models are not known.\n", title));
      return;
    }
    own_.map.data_folders.push_back(found.front());
    print_result(fmt::format("Using {} in {}\n", title, printable(found.front().string())));
  }

  /// Looks beside the script, and then in the game.
  bool add_map_of_script() {
    const std::filesystem::path script = own_.files[0];
    for (const std::string& map :
         {std::filesystem::path(script).replace_extension(".bsp").string(),
          std::filesystem::path(script).replace_extension(".map").string(), script.stem().string()}) {
      if (!is_map(map, own_.map.data_folders.empty() ? all_installed_games() : own_.map.data_folders)) continue;
      own_.files.insert(own_.files.begin(), map);
      return true;
    }
    return false;
  }

  ExitStatus check_and_explore() {
    const Words& files = own_.files;
    MapArguments first{files[0], own_.map};
    std::error_code error;
    if (first.options.data_folders.empty() && !std::filesystem::exists(files[0], error)) {
      first.options.data_folders = all_installed_games();
    }
    const InputList inputs(first, std::span(files).subspan(1));
    const MapArguments* const single = inputs.single();
    use_installed_game(single != nullptr ? load_map(*single).game() : own_.map.game.value_or(GameKind::et));

    print_result("\n== Checking\n");
    ExitStatus status = call("check", files);
    print_result("\n== Exploring\n");
    status = std::max(status, call("explore", files));
    if (single == nullptr) return status;

    if (!own_.opens_no_inspector) print_result("\n== Inspecting\n");
    Words arguments{*single->name, "--paused", "--explore"};
    if (!single->options.script.empty()) arguments.push_back("--script=" + single->options.script.string());
    return std::max(status, inspect(arguments));
  }

  OpenArguments own_;
  const std::vector<Mod>& mods_;
};

}  // namespace

bool can_be_opened(const std::string& word) {
  if (word.starts_with('-') || std::ranges::count(subcommands(), word, &Subcommand::name) > 0) return false;
  std::error_code error;
  return word.find_first_of("./\\") != std::string::npos || std::filesystem::exists(word, error) ||
         is_map(word, all_installed_games());
}

CommandFunction declare_open(Options& options) {
  const auto chosen = std::make_shared<OpenArguments>();
  options.words("FILE", "", "A map, with or without a script; a folder of maps; map tests; or a recording",
                chosen->files);
  options.words("--data", "DIR", "The game's folder; by default an installed game is looked for",
                chosen->map.data_folders);
  add_game(options, chosen->map, "Whose rules apply; by default the map decides");
  options.flag("--no-browser", "Print the inspector's address, and open no browser", chosen->opens_no_browser);
  options.flag("--no-view", "Stop before the inspector", chosen->opens_no_inspector);
  options.footer("'gentity FILE' does the same. The exit status is 1 if there is an error.");
  return [chosen](const std::vector<Mod>& mods) { return Opener(*chosen, mods).run(); };
}

}  // namespace gentity::cli
