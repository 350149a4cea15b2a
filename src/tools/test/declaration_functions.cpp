// The functions that a test file calls while it loads: `map` and `test`.
#include <fmt/core.h>

#include "app/input_script.hpp"
#include "engine/core/game_names.hpp"
#include "engine/core/text.hpp"
#include "lua/api/api.hpp"
#include "tools/test/test_sandbox.hpp"

namespace gentity::map_test {
namespace {

constexpr std::size_t most_tests = 1000;
constexpr std::size_t longest_path = 4096;
/// What a list's element counts as, in instructions. This limits how many mods and entities a file can ask for.
constexpr int cost_of_element = 1000;

void require_loading(lua_State* lua, std::string_view function) {
  if (TestSandbox::of(lua).has_level()) throw lua::LuaError(in_quotes(function) + " cannot be called inside a test");
}

/// Calls `take` with the stack index of each element of the list. Index 0 stands for an omitted list.
void for_each_element(lua_State* lua, int list, std::string_view what, const auto& take) {
  if (list == 0) return;
  if (!lua_istable(lua, list)) lua::refuse(lua, list, what, "a list");
  for (lua_Integer number = 1; lua_geti(lua, list, number) != LUA_TNIL; ++number) {
    TestSandbox::of(lua).charge(cost_of_element);
    take(lua_gettop(lua));
    lua_pop(lua, 1);
  }
}

void read_options(lua_State* lua, int index, TestLevelOptions& choices) {
  constexpr auto games = std::to_array<std::string_view>({"arena", "et"});
  const lua::OptionTable options(lua, index,
                                 {"game", "edition", "script", "mods", "settings", "entities", "seed", "frame_ms"});
  if (const int at = options.find("game")) {
    choices.game = lua::choice_at(lua, at, "game", games) == 0 ? GameKind::arena : GameKind::et;
  }
  if (const int at = options.find("edition")) {
    constexpr std::array names{name_of(editions[0]), name_of(editions[1])};
    choices.edition = editions.at(lua::choice_at(lua, at, "edition", names));
  }
  if (const int at = options.find("script")) choices.script = lua::text_at(lua, at, "script", longest_path);
  if (const int at = options.find("seed"))
    choices.seed = lua::integer_at(lua, at, "seed", 0, input_limits::largest_seed);
  if (const int at = options.find("frame_ms")) {
    choices.frame_length = Time(lua::integer_at(lua, at, "frame_ms", 1, input_limits::longest_step.count()));
  }
  if (const int at = options.find("settings")) {
    std::ranges::move(lua::key_values_at(lua, at, "settings"), std::back_inserter(choices.settings));
  }
  for_each_element(lua, options.find("mods"), "mods",
                   [&](int at) { choices.mods.emplace_back(lua::text_at(lua, at, "a mod", longest_path)); });
  for_each_element(lua, options.find("entities"), "entities", [&](int at) {
    EntityEdit& added = choices.entities.emplace_back();
    for (const auto& [key, value] : lua::key_values_at(lua, at, "an entity")) added.keys.emplace_back(key, value);
  });
}

int global_map(lua_State* lua) {
  require_loading(lua, "map");
  TestLevelOptions choices;
  const bool is_named = lua_type(lua, 1) == LUA_TSTRING;
  if (is_named) choices.map = lua::text_at(lua, 1, "the map", longest_path);
  read_options(lua, is_named ? 2 : 1, choices);
  TestSandbox::of(lua).choices = std::move(choices);
  return 0;
}

int global_test(lua_State* lua) {
  require_loading(lua, "test");
  TestSandbox& sandbox = TestSandbox::of(lua);
  DeclaredTest test{std::string(lua::text_at(lua, 1, "the test's name")), sandbox.line(), sandbox.choices};
  sandbox.charge(cost_of_element * std::ssize(test.choices.entities));
  const int body = lua_istable(lua, 2) ? 3 : 2;
  if (!lua_isfunction(lua, body)) lua::refuse(lua, body, "the test", "a function");
  if (body == 3) read_options(lua, 2, test.choices);
  if (test.name.empty()) throw lua::LuaError("a test needs a name");
  if (sandbox.tests.size() == most_tests) throw lua::LuaError(fmt::format("a file has at most {} tests", most_tests));
  if (const auto twin = std::ranges::find(sandbox.tests, test.name, &DeclaredTest::name); twin != sandbox.tests.end()) {
    throw lua::LuaError(fmt::format("the test in line {} is called {} too", twin->line, in_quotes(test.name)));
  }
  lua_pushvalue(lua, body);
  test.function = luaL_ref(lua, LUA_REGISTRYINDEX);
  sandbox.tests.push_back(std::move(test));
  return 0;
}

constexpr auto declaration_table = std::to_array<luaL_Reg>({{"map", api<global_map>}, {"test", api<global_test>}});

}  // namespace

std::span<const luaL_Reg> declaration_functions() { return declaration_table; }

}  // namespace gentity::map_test
