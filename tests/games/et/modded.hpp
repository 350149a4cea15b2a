// A workshop whose level has mods.
#pragma once

#include "platform/file.hpp"
#include "workshop.hpp"

namespace gentity::et {

inline LevelOptions lua(std::string source) { return {.lua_mods = {{"test.lua", std::move(source)}}}; }

inline std::string project_text(std::string_view file) {
  return read_file(test::source_file(file), std::size_t{1} << 20);
}

inline Map crossing() { return Map::load(test::source_file("assets/maps/crossing.map").string()); }

/// What the mods have printed, without their names, and then the level's diagnostics.
inline std::vector<std::string> output_of(const Scene& scene) {
  std::vector<std::string> lines;
  for (const Logged& event : scene.events("print")) lines.push_back(event.text.substr(event.text.find(": ") + 2));
  for (const Diagnostic& fault : scene.level.diagnostics()) lines.push_back(fault.message);
  return lines;
}

/// Buries a mine with client 0, who then leaves it.
inline Entity bury_mine(Workshop& shop, Vec3 where, int strokes = 21) {
  shop.go(0, where);
  const Entity mine = shop.lay(0, Weapon::landmine, "landmine");
  shop.strokes(0, strokes);
  shop.go(0, {-2000, -2000, 25});
  return mine;
}

}  // namespace gentity::et
