// The games and editions as options, files and messages spell them.
#pragma once

#include <array>
#include <string_view>

#include "gentity/game_kind.hpp"

namespace gentity {

inline constexpr std::array editions{Edition::legacy, Edition::v2_60};

constexpr std::string_view name_of(GameKind game) { return game == GameKind::et ? "et" : "arena"; }
constexpr std::string_view name_of(Edition edition) { return edition == Edition::legacy ? "legacy" : "2.60"; }
/// The edition's name as a sentence spells it.
constexpr std::string_view title_of(Edition edition) { return edition == Edition::legacy ? "ET: Legacy" : "W:ET 2.60"; }

}  // namespace gentity
