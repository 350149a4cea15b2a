// Stands in for a server in a map test: replaces the level, and carries out what mods ask.
#pragma once

#include <lua.hpp>

#include <deque>

#include "gentity/server_request.hpp"
#include "plan/playthrough.hpp"

namespace gentity::map_test {

/// What outlasts the levels of one test.
struct TestServer {
  /// Returns the options with an observer that fills `requests`.
  plan::PlaythroughOptions hosted(plan::PlaythroughOptions options);

  /// Set by the runner. It replaces the level with a new one of that map, or with no name of the same map, and has the
  /// `changed_settings` follow the test's own. Throws `InputError` and changes nothing if that fails.
  std::function<void(const std::optional<std::string>& map)> open_level;
  std::vector<KeyValue> changed_settings;      ///< By the test's `set`, which plays the operator.
  std::array<input::Join, max_clients> joins;  ///< How each client joined last.
  std::deque<ServerRequest> requests;          ///< Kicks, restarts and changes of map that wait.
};

/// Call it when a function of the test has ended, and so holds no reference into the level.
void carry_out_requests(lua_State* lua);

/// `restart` and `change_map`.
std::span<const luaL_Reg> server_functions();

}  // namespace gentity::map_test
