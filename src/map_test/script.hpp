// One run of a test file's Lua. Each test has its own, so that nothing carries over from one to the next.
#pragma once

#include "lua/sandbox.hpp"
#include "map_test/stage.hpp"

namespace gentity::map_test {

/// The level that a test asks for. Paths are as the file gives them.
struct LevelChoices {
  std::optional<std::string> map;
  std::optional<GameKind> game;
  std::optional<std::string> script;
  std::vector<std::string> mods;
  std::vector<KeyValue> settings;
  std::vector<EntityEdit> entities;
  std::uint32_t seed = 1;
  Time frame_length = 50ms;
};

struct DeclaredTest {
  std::string name;
  int line = 0;
  LevelChoices choices;
  int function = LUA_NOREF;
};

class Script : public lua::Sandbox {
 public:
  Script();
  static Script& of(lua_State* lua) { return static_cast<Script&>(Sandbox::of(lua)); }

  /// Runs the file, which declares its tests. These two return nothing if all went well.
  std::optional<Failure> load(std::string_view source);
  /// The stage must outlast the script.
  std::optional<Failure> play(const DeclaredTest& test, Stage& on);

  /// Throws `Mistake` while the file loads.
  [[nodiscard]] Stage& stage() const;
  /// Ends the test, whatever catches errors on the way.
  [[noreturn]] void fail(const Unmet& unmet);

  LevelChoices choices;  ///< For the tests that are declared from here on.
  std::vector<DeclaredTest> tests;
  std::vector<std::string> printed;
  Random chance;  ///< For `math.random`, which must not draw from the level's.

 private:
  std::optional<Failure> outcome_of(lua::Call& call);

  Stage* stage_ = nullptr;
  std::optional<Failure> unmet_;
};

/// For every function of the test API.
template <int (*function)(lua_State*)>
int checked(lua_State* lua) {
  // About the work of a search or an input, so that an endless loop of them is soon stopped.
  constexpr std::int64_t cost = 200;
  Script::of(lua).charge(cost);
  try {
    return function(lua);
  } catch (const Unmet& unmet) {
    Script::of(lua).fail(unmet);
  }
}

template <int (*function)(lua_State*)>
inline constexpr lua_CFunction api = lua::guarded<checked<function>>;

/// An entity, or a name for `one_called`.
Entity subject_at(lua_State* lua, int index, std::string_view what);
/// A span of time that may be left out.
Time span_or(lua_State* lua, int index, std::string_view what, Time usual);

// The API, by its parts. docs/testing.md is the manual.
std::span<const luaL_Reg> declaring_functions();
std::span<const luaL_Reg> level_functions();
std::span<const luaL_Reg> expecting_functions();
std::span<const luaL_Reg> player_methods();
std::span<const luaL_Reg> entity_methods();

}  // namespace gentity::map_test
