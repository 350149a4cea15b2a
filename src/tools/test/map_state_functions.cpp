// The Lua functions about the state of a map: ways, spawns, objectives, accumulators and the script's lines.
#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "gentity/et/objectives.hpp"
#include "gentity/et/script.hpp"
#include "lua/api/api.hpp"
#include "plan/entity_names.hpp"
#include "plan/spawning.hpp"
#include "tools/test/expectations.hpp"
#include "tools/test/test_sandbox.hpp"

namespace gentity::map_test {
namespace {

TestLevel& et_level_of(lua_State* lua, std::string_view what) {
  TestLevel& test_level = TestSandbox::of(lua).test_level();
  if (!test_level.is_et()) throw lua::LuaError(fmt::format("only W:ET has {}", what));
  return test_level;
}

Team side_at(lua_State* lua, int index) {
  constexpr auto sides = std::to_array<std::string_view>({"axis", "allies"});
  return lua::choice_at(lua, index, "team", sides) == 0 ? et::axis : et::allies;
}

int number_at(lua_State* lua, int index) {
  return lua::integer_at(lua, index, "the value", std::numeric_limits<int>::min(), std::numeric_limits<int>::max());
}

/// Plays until `read` gives the wanted text, in any letter case.
void expect_value(TestLevel& test_level, const std::string& what, const std::string& wanted, Time within,
                  const std::function<std::string()>& read) {
  if (test_level.play_until(within, [&] { return equal_ignoring_case(read(), wanted); })) return;
  throw UnmetExpectation(with_limit(fmt::format("{} to be {}", what, wanted), within), "it is " + read());
}

/// Reads a player, or the name of a team.
std::variant<Entity, Team> traveller_at(lua_State* lua, int index) {
  const TestLevel& test_level = TestSandbox::of(lua).test_level();
  if (lua_type(lua, index) == LUA_TSTRING) {
    return static_cast<Team>(lua::choice_at(lua, index, "team", test_level.catalog().teams));
  }
  const Entity player = lua::to_entity(lua, index);
  if (test_level.level().player_state(player) == nullptr) lua::refuse(lua, index, "who goes", "a player or a team");
  return player;
}

template <bool has_way>
int global_expect_way(lua_State* lua) {
  expect_way(TestSandbox::of(lua).test_level(), traveller_at(lua, 1), target_at(lua, 2), has_way, timeout_at(lua, 3));
  return 0;
}

int global_grant_jump(lua_State* lua) {
  // Each jump costs every later deed a search.
  constexpr std::size_t most_jumps = 64;
  std::vector<plan::TrickJump>& jumps = TestSandbox::of(lua).test_level().trick_jumps;
  if (jumps.size() == most_jumps) throw lua::LuaError(fmt::format("a test grants at most {} jumps", most_jumps));
  jumps.push_back({lua::vector_at(lua, 1, "where the jump starts"), lua::vector_at(lua, 2, "where it ends")});
  return 0;
}

int global_expect_spawn(lua_State* lua) {
  TestLevel& test_level = et_level_of(lua, "spawn areas");
  const Team team = side_at(lua, 1);
  const std::string_view area = lua::text_at(lua, 2, "the spawn area");
  const std::string what = fmt::format("the spawn area of the {}", team == et::axis ? "Axis" : "Allies");
  const std::vector<std::string> known = plan::spawn_area_names(test_level.level());
  if (std::ranges::none_of(known, [&](const std::string& name) { return equal_ignoring_case(name, area); })) {
    throw UnmetExpectation(what + " to be " + in_quotes(area), "there is no such area" + did_you_mean(area, known));
  }
  expect_value(test_level, what, in_quotes(area), timeout_at(lua, 3),
               [&] { return in_quotes(plan::default_spawn_area(test_level.level(), team)); });
  return 0;
}

int global_expect_objective(lua_State* lua) {
  TestLevel& test_level = et_level_of(lua, "objectives with a status");
  const int number = lua::integer_at(lua, 1, "the objective's number", 1, et::most_objectives);
  const Team team = side_at(lua, 2);
  const auto& names = et::objective_status_names;
  const std::string wanted(names.at(lua::choice_at(lua, 3, "status", names)));
  expect_value(test_level, fmt::format("objective {} of the {}", number, team == et::axis ? "Axis" : "Allies"), wanted,
               timeout_at(lua, 4), [&] {
                 const et::ObjectiveStatus status = et::objective_status(test_level.level(), number, team);
                 return std::string(names.at(static_cast<std::size_t>(status)));
               });
  return 0;
}

int global_expect_accum(lua_State* lua) {
  TestLevel& test_level = et_level_of(lua, "accumulators");
  const Level& level = test_level.level();
  // Accumulators belong to a script's block, so a script name goes before a targetname here.
  const std::vector<Entity> scripted = lua_type(lua, 1) == LUA_TSTRING
                                           ? et::script_named(test_level.level(), lua::text_at(lua, 1, "the entity"))
                                           : std::vector<Entity>();
  const Entity entity = scripted.empty() ? subject_at(lua, 1, "the entity") : scripted.front();
  const int index = lua::integer_at(lua, 2, "the accumulator", 0, et::accumulator_count - 1);
  const std::string title = plan::title_of(level, entity);
  if (et::script_name(level, entity).empty()) throw lua::LuaError(title + " has no script name, so no accumulators");
  expect_value(test_level, fmt::format("accum {} of {}", index, title), std::to_string(number_at(lua, 3)),
               timeout_at(lua, 4),
               [&] { return level.alive(entity) ? std::to_string(et::accumulator(level, entity, index)) : "gone"; });
  return 0;
}

int global_expect_globalaccum(lua_State* lua) {
  TestLevel& test_level = et_level_of(lua, "accumulators");
  const int index = lua::integer_at(lua, 1, "the accumulator", 0, et::accumulator_count - 1);
  expect_value(test_level, fmt::format("globalaccum {}", index), std::to_string(number_at(lua, 2)), timeout_at(lua, 3),
               [&] { return std::to_string(et::global_accumulator(test_level.level(), index)); });
  return 0;
}

int global_expect_script_line(lua_State* lua) {
  TestLevel& test_level = et_level_of(lua, "map scripts");
  const int line = lua::integer_at(lua, 1, "the line", 1, std::numeric_limits<int>::max());
  const Time within = timeout_at(lua, 2);
  const ScriptRuns& runs = test_level.script_runs;
  if (test_level.play_until(within, [&] { return runs.handlers.contains(line) || runs.actions.contains(line); }))
    return 0;
  throw UnmetExpectation(with_limit(fmt::format("line {} of the script to run", line), within), "it never ran");
}

constexpr auto map_state_table = std::to_array<luaL_Reg>({
    {"expect_reachable", api<global_expect_way<true>>},
    {"expect_unreachable", api<global_expect_way<false>>},
    {"grant_jump", api<global_grant_jump>},
    {"expect_spawn", api<global_expect_spawn>},
    {"expect_objective", api<global_expect_objective>},
    {"expect_accum", api<global_expect_accum>},
    {"expect_globalaccum", api<global_expect_globalaccum>},
    {"expect_script_line", api<global_expect_script_line>},
});

}  // namespace

std::span<const luaL_Reg> map_state_functions() { return map_state_table; }

}  // namespace gentity::map_test
