// A small map of our own, and ways to write scripts for it.
#pragma once

#include <fmt/core.h>

#include "stage.hpp"
#include "support/map_text.hpp"

namespace gentity::et {

inline test::MapText yard() {
  test::MapText text;
  text.add("script_multiplayer");
  for (const std::string name : {"cart", "wagon"}) {
    text.add("script_mover",
             {{"scriptname", name},
              {"targetname", name},
              {"spawnflags", "10"},
              {"health", "100"},
              {"model2", "models/cart.md3"}},
             Bounds{{-32, -32, 0}, {32, 32, 64}});
  }
  text.add("path_corner_2", {{"targetname", "far"}, {"origin", "1000 0 0"}});
  text.add("info_notnull", {{"targetname", "post"}, {"scriptname", "post"}, {"origin", "0 500 0"}, {"angle", "90"}});
  text.add("info_train_spline_main", {{"targetname", "a"}, {"target", "b"}, {"origin", "0 0 0"}});
  text.add("info_train_spline_main", {{"targetname", "b"}, {"target", "c"}, {"origin", "800 0 0"}});
  text.add("info_train_spline_main", {{"targetname", "c"}, {"origin", "1600 0 0"}});
  return text;
}

inline Map with(std::string_view script, const test::MapText& text = yard()) {
  return Map::from_source(text.text(), "yard.map", GameKind::et).with_script(script, "yard.script");
}

/// The actions begin on line 2.
inline std::string on_spawn(std::string_view block, std::string_view actions) {
  return fmt::format("{} {{ spawn {{\n{}\n}} }}\n", block, actions);
}

inline std::string repeated(std::string_view text, int times) {
  std::string result;
  for (int i = 0; i < times; ++i) result += text;
  return result;
}

inline bool mentions(const Stage& stage, std::string_view text) {
  return std::ranges::any_of(stage.level.diagnostics(),
                             [&](const Diagnostic& fault) { return to_string(fault).find(text) != std::string::npos; });
}

}  // namespace gentity::et
