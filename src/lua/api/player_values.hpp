// The enums of gentity/player.hpp that both calls and hooks pass.
#pragma once

#include "gentity/player.hpp"
#include "lua/api/values.hpp"

namespace gentity::lua {

template <>
struct EnumNames<PlayerKey> {
  static constexpr std::string_view type = "PlayerKey";
  static constexpr auto names =
      std::to_array<std::string_view>({"attack", "use", "jump", "crouch", "forward", "back", "left", "right"});
};

}  // namespace gentity::lua
