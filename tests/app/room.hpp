// A small OpenArena map for tests of scripts and commands.
#pragma once

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <sstream>
#include <string>
#include <vector>

#include "gentity/gentity.hpp"

namespace gentity::test {

inline std::string brush_between(Vec3 low, Vec3 high, std::string_view shader) {
  return fmt::format(R"({{
( {0} 0 0 ) ( {0} 1 0 ) ( {0} 0 1 ) {6} 0 0 0 1 1
( {3} 0 0 ) ( {3} 0 1 ) ( {3} 1 0 ) {6} 0 0 0 1 1
( 0 {1} 0 ) ( 0 {1} 1 ) ( 1 {1} 0 ) {6} 0 0 0 1 1
( 0 {4} 0 ) ( 1 {4} 0 ) ( 0 {4} 1 ) {6} 0 0 0 1 1
( 0 0 {2} ) ( 1 0 {2} ) ( 0 1 {2} ) {6} 0 0 0 1 1
( 0 0 {5} ) ( 0 1 {5} ) ( 1 0 {5} ) {6} 0 0 0 1 1
}}
)",
                     low.x, low.y, low.z, high.x, high.y, high.z, shader);
}

/// A floor at height 0; a spawn point (entity 1); and a trigger (2) around x 256 that opens a door (3) at x 512.
inline std::string room_source() {
  return fmt::format(R"({{
"classname" "worldspawn"
{}}}
{{
"classname" "info_player_deathmatch"
"origin" "-256 0 32"
}}
{{
"classname" "trigger_multiple"
"target" "gate"
{}}}
{{
"classname" "func_door"
"targetname" "gate"
"angle" "-1"
{}}}
)",
                     brush_between({-2048, -2048, -16}, {2048, 2048, 0}, "common/caulk"),
                     brush_between({224, -64, 0}, {288, 64, 128}, "common/trigger"),
                     brush_between({512, -64, 0}, {528, 64, 128}, "common/caulk"));
}

inline Map room() { return Map::from_source(room_source(), "room.map", GameKind::arena); }

inline std::vector<nlohmann::json> parse_lines(const std::string& text) {
  std::vector<nlohmann::json> values;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) values.push_back(nlohmann::json::parse(line));
  return values;
}

}  // namespace gentity::test
