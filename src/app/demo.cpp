#include "app/demo.hpp"

#include "engine/content/limits.hpp"
#include "gentity/gentity.hpp"
#include "platform/file.hpp"

namespace gentity {
namespace {

constexpr std::string_view map_text =
#include "embedded/demo.map.inc"
    ;

constexpr std::string_view map_script_text =
#include "embedded/demo.script.inc"
    ;

constexpr std::string_view script_text =
#include "embedded/demo.jsonl.inc"
    ;

}  // namespace

Map demo_map() { return demo_map(GameKind::et); }

Map demo_map(GameKind game) {
  return Map::from_source(map_text, "demo.map", game)
      .with_script(map_script_text, "demo.script")
      .with_edition(Edition::v2_60);
}

Map load_map_or_demo(const std::optional<std::string>& name, const MapOptions& options) {
  if (name) return Map::load(*name, options);
  Map demo = demo_map(options.game.value_or(GameKind::et));
  if (options.edition) demo = demo.with_edition(*options.edition);
  const std::filesystem::path& script = options.script;
  if (script.empty()) return demo;
  if (demo.game() != GameKind::et) throw InputError("--script needs --game et: only W:ET runs scripts");
  return demo.with_script(read_file(script, limits::script_bytes), script.string());
}

std::string_view demo_source() { return map_text; }

InputScript demo_script() { return read_input_script(script_text, "demo.jsonl"); }

}  // namespace gentity
