// `gentity view`: serves the inspector for a map or a recording, until it is interrupted.
#include <fmt/core.h>

#include <utility>

#include "app/demo.hpp"
#include "app/json_writer.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/level_choice.hpp"
#include "content/file.hpp"
#include "core/text.hpp"
#include "game/map_data.hpp"
#include "inspector/live_inspector.hpp"
#include "inspector/page.hpp"
#include "inspector/viewer.hpp"

namespace gentity::cli {
namespace {

namespace fs = std::filesystem;

struct ViewOptions {
  MapChoice map;  ///< Its name may be a recording's.
  std::optional<std::string> recorded_map;
  std::vector<std::string> mod_files;
  std::optional<std::string> inputs;
  std::optional<std::uint32_t> seed;
  std::vector<KeyValue> settings;
  std::optional<std::string> record;
  int port = inspector::default_port;
  bool paused = false;
  bool json = false;
};

/// Those that were read, and a script that is not there yet.
std::vector<fs::path> files_of(const ViewOptions& options, const Map& map) {
  std::vector<fs::path> files(options.mod_files.begin(), options.mod_files.end());
  if (options.inputs) files.emplace_back(*options.inputs);
  if (!options.map.options.script.empty()) files.push_back(options.map.options.script);
  if (!options.map.name) return files;
  const fs::path entity_file = map.data().content().entity_file;
  files.insert(files.end(), {*options.map.name, entity_file, fs::path(entity_file).replace_extension(".script")});
  if (const std::string& script = map.data().script->file().name; !script.empty()) files.emplace_back(script);
  return files;
}

inspector::Staging stage(const ViewOptions& options, const std::vector<Mod>& mods) {
  const Map map = load_map(options.map);
  InputScript script;
  if (options.inputs) {
    script = load_input_script(*options.inputs);
  } else if (!options.map.name && map.game() == GameKind::et) {
    script = demo_script();
  }
  script.seed = options.seed.value_or(script.seed);
  for (const KeyValue& setting : options.settings) script.settings.push_back({setting});
  return {.map = map,
          .origin = {options.map.name, options.map.options.data_folders},
          .script = std::move(script),
          .options = {.mods = mods, .lua_mods = read_mods(options.mod_files)},
          .files = files_of(options, map)};
}

std::unique_ptr<inspector::Viewer> open_viewer(const ViewOptions& options, const std::vector<Mod>& mods) {
  if (!options.map.name || !replay::Recording::recognises(*options.map.name)) {
    if (options.recorded_map) throw InputError("--map is for a recording whose map has moved");
    if (options.inputs == "-") throw InputError("--inputs needs a file, which is read again at each reload");
    return std::make_unique<inspector::Viewer>([&] { return stage(options, mods); }, options.port);
  }
  const MapOptions& map = options.map.options;
  if (options.inputs || options.seed || !options.settings.empty() || !options.mod_files.empty() || map.game ||
      !map.script.empty()) {
    throw InputError("a recording brings its own game, script, mods, inputs, seed and settings");
  }
  return std::make_unique<inspector::Viewer>(
      replay::Recording::open(*options.map.name),
      replay::PlaybackOptions{.search = {options.recorded_map, map.data_folders}, .mods = mods}, options.port);
}

void announce(const inspector::Viewer& viewer, bool as_json) {
  const std::string& map = viewer.level().map().name();
  if (!as_json) {
    print_result(fmt::format("Open {} to inspect {}. Ctrl-C stops.\n", viewer.url(), printable(map)));
    return;
  }
  std::string text;
  JsonWriter(text).begin_object().member("url", viewer.url()).member("map", map).end_object();
  print_result(text + '\n');
}

void serve_until_interrupted(inspector::Viewer& viewer) {
  for (std::string told; !Interruption::has_come(); viewer.work()) {
    if (std::exchange(told, viewer.error()) != viewer.error() && !told.empty()) {
      print_aside(fmt::format("error: {}\n", printable(told)));
    }
  }
}

Status view(const ViewOptions& options, const std::vector<Mod>& mods) {
  if (inspector::page_files().empty()) throw InputError(std::string(inspector::why_there_is_no_page));
  if (options.record == "-") throw InputError("--record needs a file's name");
  for (const auto& input : {options.map.name, options.recorded_map, options.inputs})
    require_distinct(options.record, input);
  require_distinct(options.record, options.map.options.script);
  for (const std::string& mod : options.mod_files) require_distinct(options.record, mod);

  const std::unique_ptr<inspector::Viewer> viewer = open_viewer(options, mods);
  const Interruption interruption;
  // A trial, so that a file that cannot be written is refused before there is anything to lose.
  if (options.record) std::ignore = OutputFile(*options.record);
  WarningPrinter().print(viewer->level().map().warnings());
  announce(*viewer, options.json);
  if (!options.paused) viewer->play_when_watched();
  serve_until_interrupted(*viewer);
  if (options.record) {
    viewer->recording().write(*options.record);
    print_aside(fmt::format("Recorded to {}\n", printable(*options.record)));
  }
  return Status::done;
}

}  // namespace

Action declare_view(Options& options) {
  const auto chosen = std::make_shared<ViewOptions>();
  add_map(options, chosen->map, fmt::format("{}, or a recording; by default the built-in level", map_help));
  add_script(options, chosen->map.options);
  add_mods(options, chosen->mod_files);
  options.file("--inputs", "A script of what the players do", chosen->inputs);
  options.whole("--seed", "For the level's random numbers; by default 1", 0, script_limits::largest_seed, chosen->seed);
  add_settings(options, chosen->settings);
  options.text("--map", "MAP", "Where a recording's map is now",
               [chosen](const std::string& text) { chosen->recorded_map = text; });
  options.file("--record", "On stopping, write the timeline with its pokes as a recording", chosen->record);
  options.whole("--port", fmt::format("On 127.0.0.1; by default {}, and 0 picks a free one", inspector::default_port),
                0, UINT16_MAX, chosen->port);
  options.flag("--paused", "Stay at the first frame when the page opens", chosen->paused);
  options.json(chosen->json);
  return [chosen](const std::vector<Mod>& mods) { return view(*chosen, mods); };
}

}  // namespace gentity::cli
