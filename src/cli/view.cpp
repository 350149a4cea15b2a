// `gentity view`: serves the inspector for a map or a recording, until it is interrupted.
#include <fmt/core.h>

#include <utility>

#include "app/json_writer.hpp"
#include "cli/commands.hpp"
#include "cli/interruption.hpp"
#include "cli/output.hpp"
#include "cli/run_plan.hpp"
#include "core/text.hpp"
#include "game/map_data.hpp"
#include "inspector/live_inspector.hpp"
#include "inspector/page.hpp"
#include "inspector/viewer.hpp"

namespace gentity::cli {
namespace {

namespace fs = std::filesystem;

struct ViewOptions {
  RunChoice play;  ///< Its map's name may be a recording's.
  std::optional<std::string> recorded_map;
  std::optional<std::string> record;
  int port = inspector::default_port;
  bool paused = false;
  bool json = false;
};

/// Those that were read, and a script that is not there yet.
std::vector<fs::path> files_to_watch(const RunChoice& choice, const Map& map) {
  const std::vector<std::string> named = files_read(choice);
  std::vector<fs::path> files(named.begin(), named.end());
  if (!choice.map.name) return files;
  const fs::path entity_file = map.data().content().entity_file;
  files.insert(files.end(), {entity_file, fs::path(entity_file).replace_extension(".script")});
  if (const std::string& script = map.data().script->file().name; !script.empty()) files.emplace_back(script);
  return files;
}

inspector::Staging stage(const RunChoice& choice, const std::vector<Mod>& mods) {
  const RunPlan plan(choice, {}, mods);
  return {.map = plan.map(),
          .origin = plan.origin(),
          .script = plan.script(),
          .options = plan.level_options({.mods = mods}),
          .files = files_to_watch(choice, plan.map())};
}

std::unique_ptr<inspector::Viewer> open_viewer(const ViewOptions& options, const std::vector<Mod>& mods) {
  if (std::optional<replay::Recording> recording = named_recording(options.play)) {
    const replay::MapSearch search{options.recorded_map, options.play.map.options.data_folders};
    return std::make_unique<inspector::Viewer>(std::move(*recording), replay::PlaybackOptions{search, mods},
                                               options.port);
  }
  if (options.recorded_map) throw InputError("--map is for a recording whose map has moved");
  if (options.play.inputs == "-") throw InputError("--inputs needs a file, which is read again at each reload");
  return std::make_unique<inspector::Viewer>([&] { return stage(options.play, mods); }, options.port);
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
  require_file("--record", options.record);
  require_distinct(options.record, files_read(options.play));
  require_distinct(options.record, options.recorded_map);
  if (inspector::page_files().empty()) throw InputError(std::string(inspector::why_there_is_no_page));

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
  add_run_choice(options, chosen->play, fmt::format("{}, or a recording", map_help));
  options.file("--map", "The recording's map, if it has moved", chosen->recorded_map);
  options.file("--record", "On stopping, write the timeline with its pokes as a recording", chosen->record);
  options.whole("--port", fmt::format("On 127.0.0.1; by default {}, and 0 picks a free one", inspector::default_port),
                0, UINT16_MAX, chosen->port);
  options.flag("--paused", "Stay at the first frame when the page opens", chosen->paused);
  options.json(chosen->json);
  return [chosen](const std::vector<Mod>& mods) { return view(*chosen, mods); };
}

}  // namespace gentity::cli
