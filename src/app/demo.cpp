#include "app/demo.hpp"

#include "gentity/gentity.hpp"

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
  return Map::from_source(map_text, "demo.map", game).with_script(map_script_text, "demo.script");
}

std::string_view demo_source() { return map_text; }

InputScript demo_script() { return read_input_script(script_text, "demo.jsonl"); }

}  // namespace gentity
