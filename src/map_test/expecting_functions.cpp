// The expectations, as a test calls them.
#include "lua/arguments.hpp"
#include "lua/handles.hpp"
#include "lua/library.hpp"
#include "lua/vectors.hpp"
#include "map_test/expectations.hpp"
#include "map_test/names.hpp"
#include "map_test/script.hpp"

namespace gentity::map_test {
namespace {

/// Long enough for dynamite's fuse, twice over.
constexpr Time usual_wait = 60s;

Stage& stage_of(lua_State* lua) { return Script::of(lua).stage(); }

Time within_at(lua_State* lua, int index) { return span_or(lua, index, "the time allowed", usual_wait); }

std::string shown(lua_State* lua, int index) {
  const std::string text = lua::plain_text(lua, index);
  return lua_type(lua, index) == LUA_TSTRING ? '"' + text + '"' : text;
}

/// Looking back through the level's events is work too.
void charge_for_history(lua_State* lua) {
  Script::of(lua).charge(static_cast<std::int64_t>(stage_of(lua).recording().last().events));
}

WantedEvent wanted_at(lua_State* lua, int index) {
  const Level& level = stage_of(lua).level();
  WantedEvent wanted;
  if (lua_type(lua, index) == LUA_TSTRING) return {{.kind = std::string(lua::text_at(lua, index, "the kind"))}};
  const lua::Options options(lua, index, {"kind", "entity", "text", "since"});
  wanted.since = span_or(lua, options.find("since"), "since", 0ms);
  if (const int at = options.find("kind")) wanted.query.kind = lua::text_at(lua, at, "kind");
  if (const int at = options.find("text")) wanted.query.text = lua::text_at(lua, at, "text");
  if (const int at = options.find("entity"); at != 0 && lua::to_entity(lua, at)) {
    wanted.entities = {lua::to_entity(lua, at)};
    wanted.query.entity = title_of(level, wanted.entities.front());
  } else if (at != 0) {
    const std::string_view name = wanted.query.entity.emplace(lua::text_at(lua, at, "entity"));
    wanted.entities = all_known_as(level, name);
  }
  if (wanted.query.empty()) throw lua::Mistake("an event needs a 'kind', an 'entity' or a 'text'");
  return wanted;
}

WantedEvent announcement_at(lua_State* lua, int index) {
  return {{.kind = "announce", .text = std::string(lua::text_at(lua, index, "the announcement"))}};
}

int push_event(lua_State* lua, const replay::RecordedEvent& event) {
  lua_newtable(lua);
  const auto set_text = [&](const char* name, std::string_view text) {
    lua::push_text(lua, text);
    lua_setfield(lua, -2, name);
  };
  set_text("kind", event.kind);
  set_text("text", event.text);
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

template <WantedEvent (*read)(lua_State*, int)>
int expect_one(lua_State* lua) {
  const Time within = within_at(lua, 2);
  charge_for_history(lua);
  return push_event(lua, expect_event(stage_of(lua), read(lua, 1), within));
}

template <WantedEvent (*read)(lua_State*, int)>
int expect_none(lua_State* lua) {
  const Time span = span_or(lua, 2, "the time to watch", 0ms);
  charge_for_history(lua);
  expect_no_event(stage_of(lua), read(lua, 1), span);
  return 0;
}

int winner(lua_State* lua) {
  const Level& level = stage_of(lua).level();
  const Entity player = lua::to_entity(lua, 1);
  expect_winner(stage_of(lua), player ? replay::name_of(level, player) : lua::text_at(lua, 1, "the winner"),
                within_at(lua, 2));
  return 0;
}

template <bool at_far_end>
int mover(lua_State* lua) {
  expect_mover(stage_of(lua), subject_at(lua, 1, "the door"), at_far_end, within_at(lua, 2));
  return 0;
}

int gone(lua_State* lua) {
  const Level& level = stage_of(lua).level();
  std::vector<Entity> entities{lua::to_entity(lua, 1)};
  if (!entities.front()) entities = all_known_as(level, lua::text_at(lua, 1, "what is to go"));
  expect_gone(stage_of(lua), entities, within_at(lua, 2));
  return 0;
}

int no_warnings(lua_State* lua) {
  expect_no_warnings(stage_of(lua));
  return 0;
}

int expect(lua_State* lua) {
  Stage& stage = stage_of(lua);
  const std::string what(lua_isnoneornil(lua, 2) ? "the condition to hold" : lua::text_at(lua, 2, "what is expected"));
  if (!lua_isfunction(lua, 1)) {
    if (lua_toboolean(lua, 1) == 0) throw Unmet(what, "it is not so");
    return 0;
  }
  const Time within = within_at(lua, 3);
  const auto holds = [&] {
    lua_settop(lua, 1);
    lua_pushvalue(lua, 1);
    lua_call(lua, 0, 1);
    return lua_toboolean(lua, -1) != 0;
  };
  if (!stage.play_until(within, holds)) throw Unmet(what + " within " + in_seconds(within), "it never was so");
  return 1;
}

[[noreturn]] void differs(lua_State* lua, int what_index, const std::string& wanted) {
  const std::string_view what =
      lua_isnoneornil(lua, what_index) ? "the value" : lua::text_at(lua, what_index, "its name");
  throw Unmet(fmt::format("{} to be {}", what, wanted), "it is " + shown(lua, 1));
}

int equal(lua_State* lua) {
  stage_of(lua);
  if (lua_gettop(lua) < 2) throw lua::Mistake("'expect_equal' needs a value, and what it should be");
  if (lua_compare(lua, 1, 2, LUA_OPEQ) == 0) differs(lua, 3, shown(lua, 2));
  return 0;
}

int near(lua_State* lua) {
  stage_of(lua);
  const double tolerance = lua::number_at(lua, 3, "the tolerance", 0, lua::longest_ms);
  const auto number = [&](int index) {
    return lua::number_at(lua, index, "a value", -lua::longest_ms, lua::longest_ms);
  };
  const double distance = lua_type(lua, 1) == LUA_TNUMBER
                              ? std::fabs(number(1) - number(2))
                              : length(lua::vector_at(lua, 1, "a value") - lua::vector_at(lua, 2, "a value"));
  if (distance > tolerance) differs(lua, 4, fmt::format("within {} of {}", tolerance, shown(lua, 2)));
  return 0;
}

constexpr auto functions = std::to_array<luaL_Reg>({
    {"expect", api<expect>},
    {"expect_equal", api<equal>},
    {"expect_near", api<near>},
    {"expect_announcement", api<expect_one<announcement_at>>},
    {"expect_no_announcement", api<expect_none<announcement_at>>},
    {"expect_event", api<expect_one<wanted_at>>},
    {"expect_no_event", api<expect_none<wanted_at>>},
    {"expect_winner", api<winner>},
    {"expect_open", api<mover<true>>},
    {"expect_closed", api<mover<false>>},
    {"expect_gone", api<gone>},
    {"expect_no_warnings", api<no_warnings>},
});

}  // namespace

std::span<const luaL_Reg> expecting_functions() { return functions; }

}  // namespace gentity::map_test
