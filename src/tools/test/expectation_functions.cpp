// The Lua functions `expect` and `expect_*`.
#include <fmt/core.h>

#include "app/event_lines.hpp"
#include "lua/api/api.hpp"
#include "plan/entity_names.hpp"
#include "tools/test/expectations.hpp"
#include "tools/test/test_sandbox.hpp"

namespace gentity::map_test {
namespace {

TestLevel& test_level_of(lua_State* lua) { return TestSandbox::of(lua).test_level(); }

std::string value_text(lua_State* lua, int index) {
  const std::string text = lua::plain_text(lua, index);
  return lua_type(lua, index) == LUA_TSTRING ? '"' + text + '"' : text;
}

/// Charges one instruction for each event so far, since an expectation searches them all.
void charge_for_history(lua_State* lua) {
  TestSandbox::of(lua).charge(static_cast<std::int64_t>(test_level_of(lua).recording().last().events));
}

ExpectedEvent expected_event_at(lua_State* lua, int index) {
  const Level& level = test_level_of(lua).level();
  ExpectedEvent wanted;
  if (lua_type(lua, index) == LUA_TSTRING) return {{.kind = std::string(lua::text_at(lua, index, "the kind"))}};
  const lua::OptionTable options(lua, index, {"kind", "entity", "text", "since"});
  wanted.since = duration_or(lua, options.find("since"), "since", 0ms);
  if (const int at = options.find("kind")) wanted.query.kind = lua::text_at(lua, at, "kind");
  if (const int at = options.find("text")) wanted.query.text = lua::text_at(lua, at, "text");
  if (const int at = options.find("entity"); at != 0 && lua::to_entity(lua, at)) {
    wanted.entities = {lua::to_entity(lua, at)};
    wanted.query.entity = plan::title_of(level, wanted.entities.front());
  } else if (at != 0) {
    const std::string_view name = wanted.query.entity.emplace(lua::text_at(lua, at, "entity"));
    wanted.entities = plan::find_by_known_name(level, name);
  }
  if (wanted.query.empty()) throw lua::LuaError("an event needs a 'kind', an 'entity' or a 'text'");
  return wanted;
}

ExpectedEvent announcement_at(lua_State* lua, int index) {
  return {{.kind = "announce", .text = std::string(lua::text_at(lua, index, "the announcement"))}};
}

int push_event(lua_State* lua, const replay::RecordedEvent& event) {
  lua_newtable(lua);
  const auto set_text = [&](const char* name, std::string_view text) {
    lua::push_text(lua, text);
    lua_setfield(lua, -2, name);
  };
  set_text("kind", event.kind);
  set_text("text", display_text(event.view()));
  lua_pushinteger(lua, event.time.count());
  lua_setfield(lua, -2, "time");
  lua::push_entity(lua, event.entity);
  lua_setfield(lua, -2, "entity");
  if (event.origin) {
    lua::push_vector(lua, *event.origin);
    lua_setfield(lua, -2, "origin");
  }
  return 1;
}

template <ExpectedEvent (*read)(lua_State*, int)>
int global_expect_event(lua_State* lua) {
  const Time within = timeout_at(lua, 2);
  charge_for_history(lua);
  return push_event(lua, expect_event(test_level_of(lua), read(lua, 1), within));
}

template <ExpectedEvent (*read)(lua_State*, int)>
int global_expect_no_event(lua_State* lua) {
  const Time span = duration_or(lua, 2, "the time to watch", 0ms);
  charge_for_history(lua);
  expect_no_event(test_level_of(lua), read(lua, 1), span);
  return 0;
}

template <void (*expect)(TestLevel&, std::string_view, Time)>
int global_expect_winner(lua_State* lua) {
  const Level& level = test_level_of(lua).level();
  const Entity player = lua::to_entity(lua, 1);
  expect(test_level_of(lua), player ? replay::name_of(level, player) : lua::text_at(lua, 1, "the winner"),
         timeout_at(lua, 2));
  return 0;
}

int global_next_round(lua_State* lua) {
  play_to_next_round(test_level_of(lua));
  return 0;
}

template <bool at_far_end>
int global_expect_mover(lua_State* lua) {
  expect_mover(test_level_of(lua), subject_at(lua, 1, "the door"), at_far_end, timeout_at(lua, 2));
  return 0;
}

int global_expect_gone(lua_State* lua) {
  const Level& level = test_level_of(lua).level();
  std::vector<Entity> entities{lua::to_entity(lua, 1)};
  if (!entities.front()) entities = plan::find_by_known_name(level, lua::text_at(lua, 1, "what is to go"));
  expect_gone(test_level_of(lua), entities, timeout_at(lua, 2));
  return 0;
}

int global_expect_no_warnings(lua_State* lua) {
  expect_no_warnings(test_level_of(lua));
  return 0;
}

int global_expect(lua_State* lua) {
  TestLevel& test_level = test_level_of(lua);
  const std::string what(lua_isnoneornil(lua, 2) ? "the condition to hold" : lua::text_at(lua, 2, "what is expected"));
  if (!lua_isfunction(lua, 1)) {
    if (lua_toboolean(lua, 1) == 0) throw UnmetExpectation(what, "it is not so");
    return 0;
  }
  const Time within = timeout_at(lua, 3);
  const auto holds = [&] {
    lua_settop(lua, 1);
    lua_pushvalue(lua, 1);
    lua_call(lua, 0, 1);
    return lua_toboolean(lua, -1) != 0;
  };
  if (!test_level.play_until(within, holds))
    throw UnmetExpectation(what + " within " + in_seconds(within), "it never was so");
  return 1;
}

[[noreturn]] void fail_comparison(lua_State* lua, int what_index, const std::string& wanted) {
  const std::string_view what =
      lua_isnoneornil(lua, what_index) ? "the value" : lua::text_at(lua, what_index, "its name");
  throw UnmetExpectation(fmt::format("{} to be {}", what, wanted), "it is " + value_text(lua, 1));
}

int global_expect_equal(lua_State* lua) {
  test_level_of(lua);
  if (lua_gettop(lua) < 2) throw lua::LuaError("'expect_equal' needs a value, and what it should be");
  if (lua_compare(lua, 1, 2, LUA_OPEQ) == 0) fail_comparison(lua, 3, value_text(lua, 2));
  return 0;
}

int global_expect_near(lua_State* lua) {
  test_level_of(lua);
  const double tolerance = lua::number_at(lua, 3, "the tolerance", 0, lua::longest_ms);
  const auto number = [&](int index) {
    return lua::number_at(lua, index, "a value", -lua::longest_ms, lua::longest_ms);
  };
  const double distance = lua_type(lua, 1) == LUA_TNUMBER
                              ? std::fabs(number(1) - number(2))
                              : length(lua::vector_at(lua, 1, "a value") - lua::vector_at(lua, 2, "a value"));
  if (distance > tolerance) fail_comparison(lua, 4, fmt::format("within {} of {}", tolerance, value_text(lua, 2)));
  return 0;
}

constexpr auto expectation_table = std::to_array<luaL_Reg>({
    {"expect", api<global_expect>},
    {"expect_equal", api<global_expect_equal>},
    {"expect_near", api<global_expect_near>},
    {"expect_announcement", api<global_expect_event<announcement_at>>},
    {"expect_no_announcement", api<global_expect_no_event<announcement_at>>},
    {"expect_event", api<global_expect_event<expected_event_at>>},
    {"expect_no_event", api<global_expect_no_event<expected_event_at>>},
    {"expect_winner", api<global_expect_winner<expect_winner>>},
    {"expect_match_winner", api<global_expect_winner<expect_match_winner>>},
    {"next_round", api<global_next_round>},
    {"expect_open", api<global_expect_mover<true>>},
    {"expect_closed", api<global_expect_mover<false>>},
    {"expect_gone", api<global_expect_gone>},
    {"expect_no_warnings", api<global_expect_no_warnings>},
});

}  // namespace

std::span<const luaL_Reg> expectation_functions() { return expectation_table; }

}  // namespace gentity::map_test
