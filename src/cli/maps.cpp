// Finding maps.
#include "app/demo.hpp"
#include "app/json_writer.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "content/file.hpp"
#include "content/map_content.hpp"
#include "core/text.hpp"

namespace gentity::cli {

Map load_map(const MapChoice& choice) {
  if (choice.name) return Map::load(*choice.name, choice.options);
  Map demo = demo_map(choice.options.game.value_or(GameKind::et));
  const std::filesystem::path& script = choice.options.script;
  if (script.empty()) return demo;
  if (demo.game() != GameKind::et) throw InputError("--script needs --game et: only W:ET runs scripts");
  return demo.with_script(read_file(script, limits::script_bytes), script.native());
}

void maps(const MapsOptions& options) {
  const std::vector<std::string> names = list_maps(options.where.data_folders);
  std::string text;
  if (options.json) {
    JsonWriter(text).begin_object().member("maps", names).end_object();
    text += '\n';
  } else {
    for (const std::string& name : names) text += printable(name) + '\n';
    if (names.empty()) print_aside("No maps found. Install OpenArena, or name a game's folder with --data.\n");
  }
  print_result(text);
}

}  // namespace gentity::cli
