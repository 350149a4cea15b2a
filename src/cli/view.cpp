// `gentity view`: serves the inspector for a map, a recording or a demo, until it is interrupted.
#include <fmt/core.h>

#include <utility>

#include "app/json_writer.hpp"
#include "app/map_json.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/run_setup.hpp"
#include "engine/core/text.hpp"
#include "engine/level/map_data.hpp"
#include "platform/desktop.hpp"
#include "platform/interrupt_guard.hpp"
#include "tools/inspector/demo_viewer.hpp"
#include "tools/inspector/live_inspector.hpp"
#include "tools/inspector/page.hpp"
#include "tools/inspector/viewer.hpp"

namespace gentity::cli {
namespace {

namespace fs = std::filesystem;

struct ViewOptions {
  RunArguments play;  ///< Its map's name may be a recording's.
  std::optional<std::string> recorded_map;
  std::optional<std::string> record;
  std::optional<Time> at;
  int port = inspector::default_port;
  bool paused = false;
  bool opens_browser = false;
  bool shows_exploration = false;
  bool json = false;
};

/// The files that were read, and the place where the map's script would be if it has none yet.
std::vector<fs::path> files_to_watch(const RunArguments& arguments, const Map& map) {
  const std::vector<std::string> named = files_read(arguments);
  std::vector<fs::path> files(named.begin(), named.end());
  if (!arguments.map.name) return files;
  const fs::path entity_file = map.data().content().entity_file;
  files.insert(files.end(), {entity_file, fs::path(entity_file).replace_extension(".script")});
  if (const std::string& script = map.data().script->file().name; !script.empty()) files.emplace_back(script);
  return files;
}

inspector::LevelSource load_level_source(const RunArguments& arguments, const std::vector<Mod>& mods) {
  const RunSetup setup(arguments, {}, mods);
  return {.map = setup.map(),
          .origin = setup.origin(),
          .script = setup.script(),
          .options = setup.level_options({.mods = mods}),
          .files = files_to_watch(arguments, setup.map()),
          .bots = lineup_of(arguments.bots)};
}

std::unique_ptr<inspector::Viewer> open_viewer(const ViewOptions& options, const std::vector<Mod>& mods) {
  if (std::optional<replay::Recording> recording = named_recording(options.play)) {
    const replay::MapSearchPaths search{options.recorded_map, options.play.map.options.data_folders};
    return std::make_unique<inspector::Viewer>(std::move(*recording), replay::PlaybackOptions{search, mods},
                                               options.port);
  }
  if (options.recorded_map) throw InputError("--map is for a recording or a demo whose map has moved");
  if (options.play.inputs == "-") throw InputError("--inputs needs a file, which is read again at each reload");
  return std::make_unique<inspector::Viewer>([&] { return load_level_source(options.play, mods); }, options.port);
}

/// The demo's word for its map is looked up as a name, and never taken for a path.
Map map_of_demo(const net::DemoSummary& demo, const ViewOptions& options) {
  MapArguments map{options.recorded_map.value_or(demo.map), options.play.map.options};
  map.options.game = demo.game;
  if (options.recorded_map) return load_map(map);
  const fs::path file = fs::absolute(*options.play.map.name);
  if (demo.map.empty() || demo.map.find_first_of("/\\:") != std::string::npos) {
    refuse(*options.play.map.name, fmt::format("names its map {}; give one with --map", in_quotes(demo.map)));
  }
  // The games keep demos in HOME/MOD/demos, and maps in the folders beside MOD.
  const bool is_in_a_home = equal_ignoring_case(file.parent_path().filename().string(), "demos");
  map.options.data_folders.push_back(is_in_a_home ? file.parent_path().parent_path().parent_path()
                                                  : file.parent_path());
  try {
    return load_map(map);
  } catch (const InputError& error) {
    refuse(*options.play.map.name, fmt::format("needs its map; give --data or --map: {}", error.what()));
  }
}

void announce(const auto& viewer, const ViewOptions& options) {
  const std::string& map = viewer.level().map().name();
  const std::string url = viewer.url() + (options.shows_exploration ? "#explore" : "");
  if (options.opens_browser && !open_in_browser(url)) print_to_stderr("warning: no browser could be started\n");
  if (!options.json) {
    print_result(fmt::format("Open {} to inspect {}. Ctrl-C stops.\n", url, printable(map)));
    return;
  }
  std::string text;
  JsonWriter json(text);
  write_map_members(json.begin_object().member("url", url), viewer.level().map()).end_object();
  print_result(text + '\n');
}

void begin(auto& viewer, const ViewOptions& options) {
  WarningPrinter().print(viewer.level().map().warnings());
  announce(viewer, options);
  if (options.at) viewer.go_to(*options.at);
  if (!options.paused && !options.at) viewer.play_when_watched();
}

ExitStatus view_demo(const ViewOptions& options, GameKind game) {
  if (has_options_of_a_run(options.play) || options.record) {
    throw InputError("a demo has been played already; --record and the options of a run go with a map");
  }
  const std::string& file = *options.play.map.name;
  std::unique_ptr<net::Demo> demo = net::Demo::open(read_file(file), game, file);
  const Map map = map_of_demo(demo->summary(), options);
  if (const std::string& left_out = demo->summary().left_out; !left_out.empty()) {
    print_to_stderr(fmt::format("warning: {}: {}\n", printable(file), left_out));
  }
  inspector::DemoViewer viewer(std::move(demo), map, options.port);
  const InterruptGuard interruption;
  begin(viewer, options);
  while (!InterruptGuard::is_pending()) viewer.work();
  return ExitStatus::done;
}

void serve_until_interrupted(inspector::Viewer& viewer) {
  for (std::string told; !InterruptGuard::is_pending(); viewer.work()) {
    if (std::exchange(told, viewer.error()) != viewer.error() && !told.empty()) {
      print_to_stderr(fmt::format("error: {}\n", printable(told)));
    }
  }
}

ExitStatus view(const ViewOptions& options, const std::vector<Mod>& mods) {
  // The user probably meant to open this recording.
  if (!options.play.map.name && options.record && replay::Recording::recognises(*options.record)) {
    refuse(*options.record,
           "would be overwritten by a recording of the built-in level; to open it, leave out --record");
  }
  if (inspector::page_files().empty()) throw InputError(std::string(inspector::why_there_is_no_page));

  if (const auto game = net::Demo::game_of(options.play.map.name.value_or(""))) return view_demo(options, *game);

  const std::unique_ptr<inspector::Viewer> viewer = open_viewer(options, mods);
  const InterruptGuard interruption;
  // Opening a draft now reports an unwritable file before there is a timeline to lose.
  if (options.record) std::ignore = OutputFile(*options.record);
  begin(*viewer, options);
  serve_until_interrupted(*viewer);
  if (options.record) {
    viewer->leave_path();
    viewer->recording().write(*options.record);
    print_to_stderr(fmt::format("Recorded to {}\n", printable(*options.record)));
  }
  return ExitStatus::done;
}

}  // namespace

CommandFunction declare_view(Options& options) {
  const auto chosen = std::make_shared<ViewOptions>();
  add_run_arguments(options, chosen->play, fmt::format("{}; or a recording, or a demo", map_help));
  options.file("--map", "The map of the recording or demo, if it has moved", chosen->recorded_map);
  options.output("--record", OutputKind::recording, "On stopping, write the timeline with its pokes as a recording",
                 chosen->record);
  options.whole("--port", fmt::format("On 127.0.0.1; by default {}, and 0 picks a free one", inspector::default_port),
                0, UINT16_MAX, chosen->port);
  options.seconds("--at", "Open at this level time, paused", chosen->at);
  options.flag("--paused", "Stay at the first frame when the page opens", chosen->paused);
  options.flag("--browser", "Open the page in your browser", chosen->opens_browser);
  options.flag("--explore", "Begin on the page's Explore tab", chosen->shows_exploration);
  options.json(chosen->json);
  return [chosen](const std::vector<Mod>& mods) { return view(*chosen, mods); };
}

}  // namespace gentity::cli
