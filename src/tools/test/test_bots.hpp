// The bots of a map test, and the Lua functions that add them and ask about them.
#pragma once

#include <lua.hpp>

#include "bots/bots.hpp"
#include "plan/playthrough.hpp"

namespace gentity::map_test {

struct TestBots {
  /// Returns the options with an observer that has the bots choose their next commands after each frame.
  plan::PlaythroughOptions with_bots(plan::PlaythroughOptions options);
  /// Plays the bots that have joined the playthrough's level, until `forget_bots`.
  void adopt_bots(plan::Playthrough& playthrough);
  /// Call it before the level is replaced.
  void forget_bots() { bots.reset(); }
  /// Makes the bots' knowledge of the level, unless they have it.
  bots::Bots& require_bots(plan::Playthrough& playthrough);

  std::optional<bots::Bots> bots;

 private:
  void choose_commands(bots::Bots& players);

  plan::Playthrough* playthrough_ = nullptr;
};

/// `add_bots`.
std::span<const luaL_Reg> bot_functions();
/// `player:doing()`.
int player_doing(lua_State* lua);

}  // namespace gentity::map_test
