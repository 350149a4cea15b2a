// `gentity maps`: lists the maps that can be named.
#include "app/json_writer.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/map_arguments.hpp"
#include "engine/content/map_content.hpp"
#include "engine/core/text.hpp"

namespace gentity::cli {
namespace {

struct MapsOptions {
  MapOptions where;
  bool json = false;
};

ExitStatus maps(const MapsOptions& options) {
  const std::vector<std::string> names = list_maps(options.where.data_folders);
  std::string text;
  if (options.json) {
    JsonWriter(text).begin_object().member("maps", names).end_object();
    text += '\n';
  } else {
    for (const std::string& name : names) text += printable(name) + '\n';
    if (names.empty()) print_to_stderr("No maps found. Install OpenArena, or name a game's folder with --data.\n");
  }
  print_result(text);
  return ExitStatus::done;
}

}  // namespace

CommandFunction declare_maps(Options& options) {
  const auto chosen = std::make_shared<MapsOptions>();
  add_data_folders(options, chosen->where);
  options.json(chosen->json);
  return [chosen](const std::vector<Mod>& /*mods*/) { return maps(*chosen); };
}

}  // namespace gentity::cli
