#pragma once

#include <string_view>

#include "gentity/game_kind.hpp"

namespace gentity {

/// As options and files spell it.
constexpr std::string_view name_of(GameKind game) { return game == GameKind::et ? "et" : "arena"; }

}  // namespace gentity
