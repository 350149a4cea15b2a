// Compiled maps: IBSP version 46 (Quake 3, OpenArena) and 47 (W:ET, Quake Live), which share one layout.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "engine/content/geometry.hpp"
#include "gentity/game_kind.hpp"

namespace gentity {

struct Bsp {
  GameKind game = GameKind::arena;
  std::string_view entity_text;  ///< Points into the bytes that were read.
  Geometry geometry;
};

/// The game that the header's version stands for. Throws `InputError`.
GameKind game_of_bsp(std::string_view bytes, std::string_view file);

/// The entity text of a file that `game_of_bsp` has accepted. Throws `InputError`.
std::string_view entity_text_of_bsp(std::string_view bytes, std::string_view file);

/// What a client loads to draw a compiled map.
struct BspAssets {
  std::set<std::string> shaders;     ///< Of the drawn surfaces and the fogs.
  std::set<int> external_lightmaps;  ///< The numbers that surfaces use, if the file holds no lightmap itself.
};

/// Throws `InputError`.
BspAssets assets_of_bsp(std::string_view bytes, std::string_view file);

/// Throws `InputError`.
Bsp read_bsp(std::string_view bytes, std::string_view file);

}  // namespace gentity
