// Compiled maps: IBSP version 46 (Quake 3, OpenArena) and 47 (W:ET), which share one layout.
#pragma once

#include <string_view>

#include "content/geometry.hpp"
#include "gentity/game_kind.hpp"

namespace gentity {

struct Bsp {
  GameKind game = GameKind::arena;
  std::string_view entity_text;  ///< Points into the bytes that were read.
  Geometry geometry;
};

/// Looks at the header only. Throws `InputError`.
GameKind game_of_bsp(std::string_view bytes, std::string_view file);

/// Throws `InputError`.
Bsp read_bsp(std::string_view bytes, std::string_view file);

}  // namespace gentity
