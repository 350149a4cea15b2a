#include "map_test/script.hpp"

#include "lua/arguments.hpp"
#include "lua/handles.hpp"
#include "lua/library.hpp"
#include "map_test/names.hpp"

namespace gentity::map_test {
namespace {

/// A whole test is one call, in which no garbage is collected.
constexpr lua::Budget test_budget{.instructions = 100'000'000, .bytes = std::size_t{512} << 20};

/// The `__index` of handles: a test's own methods, and then what mods have, which is the upvalue.
int read_handle(lua_State* lua) {
  const Entity entity = lua::to_entity(lua, 1);
  if (entity && lua_type(lua, 2) == LUA_TSTRING) {
    const std::string_view name = lua_tostring(lua, 2);
    for (const auto methods : {entity.slot < max_clients ? player_methods() : entity_methods(), entity_methods()}) {
      const auto method =
          std::ranges::find(methods, name, [](const luaL_Reg& one) { return std::string_view(one.name); });
      if (method == methods.end()) continue;
      lua_pushcfunction(lua, method->func);
      return 1;
    }
  }
  return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

int random(lua_State* lua) { return lua::draw_random(lua, Script::of(lua).chance); }

}  // namespace

Script::Script() : Sandbox(test_budget) {
  why_read_only = "a test changes the level only by deeds, such as 'go_to', 'hurt' and 'spawn'";
  lua_State* lua = this->lua();
  for (const auto functions : {declaring_functions(), level_functions(), expecting_functions()}) {
    for (const auto& [name, function] : functions) lua_register(lua, name, function);
  }
  lua_getglobal(lua, LUA_MATHLIBNAME);
  lua::set_functions(lua, {{"random", lua::guarded<random>}});

  lua_pushlightuserdata(lua, nullptr);
  lua_getmetatable(lua, -1);
  lua_getfield(lua, -1, "__index");
  lua_pushcclosure(lua, read_handle, 1);
  lua_setfield(lua, -2, "__index");
  lua_settop(lua, 0);
}

std::optional<Failure> Script::load(std::string_view source) {
  lua::Call call(*this);
  if (const std::optional<lua::Failure> failure = compile(source)) return Failure{failure->line, {}, failure->message};
  return outcome_of(call);
}

std::optional<Failure> Script::play(const DeclaredTest& test, Stage& on) {
  stage_ = &on;
  use(on.level(), on.catalog());
  lua::Call call(*this);
  lua_rawgeti(lua(), LUA_REGISTRYINDEX, test.function);
  return outcome_of(call);
}

std::optional<Failure> Script::outcome_of(lua::Call& call) {
  if (call.run(0)) return std::nullopt;
  if (unmet_) return unmet_;
  return Failure{call.failure().line, {}, call.failure().message};
}

Stage& Script::stage() const {
  if (stage_ == nullptr)
    throw lua::Mistake("there is no level here; do this inside test(\"name\", function() ... end)");
  return *stage_;
}

void Script::fail(const Unmet& unmet) {
  if (!unmet_) unmet_ = {line(), unmet.what(), *unmet.instead};
  halt(unmet.what());
}

Entity subject_at(lua_State* lua, int index, std::string_view what) {
  const Level& level = Script::of(lua).stage().level();
  if (lua_type(lua, index) != LUA_TSTRING) {
    if (!lua::to_entity(lua, index)) lua::refuse(lua, index, what, "an entity or a name");
    return lua::entity_at(lua, index, what);
  }
  Script::of(lua).charge(static_cast<std::int64_t>(level.entity_count()));
  return one_called(level, lua::text_at(lua, index, what));
}

Time span_or(lua_State* lua, int index, std::string_view what, Time usual) {
  return index == 0 || lua_isnoneornil(lua, index) ? usual : lua::span_at(lua, index, what);
}

}  // namespace gentity::map_test
