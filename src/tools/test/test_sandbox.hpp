// The Lua interpreter that runs a test file. Each test gets a new one, so that no state carries over.
#pragma once

#include "lua/api/api.hpp"
#include "plan/actor.hpp"
#include "tools/test/test_level.hpp"

namespace gentity::map_test {

/// The level that a test asks for with `map` and `test`. Paths are as written in the file.
struct TestLevelOptions {
  std::optional<std::string> map;
  std::optional<GameKind> game;
  std::optional<Edition> edition;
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
  TestLevelOptions choices;
  int function = LUA_NOREF;
};

class TestSandbox : public lua::Sandbox {
 public:
  TestSandbox();
  static TestSandbox& of(lua_State* lua) { return static_cast<TestSandbox&>(Sandbox::of(lua)); }

  /// Runs the file, which declares its tests. Returns nothing on success.
  std::optional<TestFailure> load(std::string_view source);
  /// Runs one test. Returns nothing if it passes. The level must outlive this sandbox.
  std::optional<TestFailure> play(const DeclaredTest& test, TestLevel& on);

  /// Throws `LuaError` while the file loads.
  [[nodiscard]] TestLevel& test_level() const;
  /// Fails the test, even if the script catches the error.
  [[noreturn]] void fail(const UnmetExpectation& unmet);

  TestLevelOptions choices;  ///< From the latest `map`; for the tests declared after it.
  std::vector<DeclaredTest> tests;
  PrintedLines printed;  ///< What the file prints while it loads. A test's own output goes to its `TestLevel`.
  Random generator;      ///< For `math.random`, which must not draw from the level's generator.

 private:
  std::optional<TestFailure> outcome_of(lua::ProtectedCall& call);

  TestLevel* test_level_ = nullptr;
  std::optional<TestFailure> unmet_;
};

/// Wraps every function of the test API: charges for the call, does what mods have asked meanwhile, and fails the test
/// on an `UnmetExpectation`.
template <int (*function)(lua_State*)>
int catch_unmet(lua_State* lua) {
  // About the work of a search or an input, so that an endless loop of them is soon stopped.
  constexpr std::int64_t cost = 200;
  TestSandbox::of(lua).charge(cost);
  try {
    const int results = function(lua);
    carry_out_requests(lua);
    return results;
  } catch (const UnmetExpectation& unmet) {
    TestSandbox::of(lua).fail(unmet);
  }
}

template <int (*function)(lua_State*)>
inline constexpr lua_CFunction api = lua::guarded<catch_unmet<function>>;

/// Reads an entity, given as a handle or as a name for `require_by_name`.
Entity subject_at(lua_State* lua, int index, std::string_view what);
/// Reads an entity, a name or a point.
plan::PointOrEntity target_at(lua_State* lua, int index);
/// Reads the time within which an expectation must be met.
Time timeout_at(lua_State* lua, int index);
/// Reads a duration in milliseconds, or returns `fallback` if it is omitted.
Time duration_or(lua_State* lua, int index, std::string_view what, Time fallback);

// The tables of the test API's functions. docs/testing.md is the manual.
std::span<const luaL_Reg> declaration_functions();
std::span<const luaL_Reg> level_functions();
std::span<const luaL_Reg> expectation_functions();
std::span<const luaL_Reg> map_state_functions();
std::span<const luaL_Reg> player_methods();
std::span<const luaL_Reg> entity_methods();

}  // namespace gentity::map_test
