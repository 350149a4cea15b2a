// Where the game hands flags, skulls and obelisks to the game type; see `TeamItemHooks`.
#pragma once

#include "gentity/game_type.hpp"
#include "gentity/level.hpp"

namespace gentity::arena {

/// Calls one of the game type's hooks for team items. Without that hook, the result is false, nothing or void.
template <class Result, class... Parameters>
Result call_team_item_hook(Level& level, std::function<Result(Level&, Parameters...)> TeamItemHooks::* which,
                           std::type_identity_t<Parameters>... arguments) {
  const auto& hook = game_type(level).team_items.*which;
  return hook ? hook(level, arguments...) : Result();
}

inline void release_team_item(Level& level, Entity player, Release how) {
  call_team_item_hook(level, &TeamItemHooks::release, player, how);
}

}  // namespace gentity::arena
