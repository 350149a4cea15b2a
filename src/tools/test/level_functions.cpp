// The Lua functions with which a test changes the level or an entity. Every change is an input, so it is recorded.
#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "lua/api/api.hpp"
#include "plan/entity_names.hpp"
#include "tools/test/test_sandbox.hpp"

namespace gentity::map_test {
namespace {

Level& level_of(lua_State* lua) { return TestSandbox::of(lua).test_level().level(); }

int global_join(lua_State* lua) {
  TestLevel& test_level = TestSandbox::of(lua).test_level();
  const lua::OptionTable options(lua, 1, {"name", "team", "class", "weapon", "user_info"});
  input::Join request;
  if (const int at = options.find("name")) request.name = lua::text_at(lua, at, "name");
  if (const int at = options.find("class")) request.player_class = lua::text_at(lua, at, "class");
  if (const int at = options.find("weapon")) request.main_weapon = lua::text_at(lua, at, "weapon");
  if (const int at = options.find("team")) {
    request.team = static_cast<Team>(lua::choice_at(lua, at, "team", test_level.catalog().teams));
  }
  if (const int at = options.find("user_info")) request.user_info = lua::key_values_at(lua, at, "user_info");
  const Entity player = test_level.join(request);
  test_level.joins.at(player.slot) = std::move(request);
  lua::push_entity(lua, player);
  if (test_level.fault_at_spawn) throw test_level.failure_at(*test_level.fault_at_spawn);
  return 1;
}

int global_wait(lua_State* lua) {
  TestSandbox::of(lua).test_level().play(lua::duration_at(lua, 1, "the time to wait"));
  return 0;
}

int global_entity(lua_State* lua) {
  const Level& level = level_of(lua);
  TestSandbox::of(lua).charge(static_cast<std::int64_t>(level.entity_count()));
  const auto near = lua_isnoneornil(lua, 2) ? std::nullopt : std::optional(lua::vector_at(lua, 2, "the place"));
  lua::push_entity(lua, plan::require_by_name(level, lua::text_at(lua, 1, "the name"), near));
  return 1;
}

int global_spawn(lua_State* lua) {
  TestLevel& test_level = TestSandbox::of(lua).test_level();
  const std::string classname(lua::text_at(lua, 1, "the classname"));
  input::Spawn request{lua_isnoneornil(lua, 2) ? std::vector<KeyValue>() : lua::key_values_at(lua, 2, "the keys")};
  request.keys.insert(request.keys.begin(), {"classname", classname});
  const std::size_t earlier = test_level.latest_events().size();
  test_level.level().apply(request);
  for (const replay::RecordedEvent& event : test_level.latest_events().subspan(earlier)) {
    if (event.kind != "spawn") continue;
    lua::push_entity(lua, event.entity);
    return 1;
  }
  throw UnmetExpectation("to spawn " + in_quotes(classname), "there is no such class in this game and its mods");
}

int global_console(lua_State* lua) {
  Level& level = level_of(lua);
  outbox_of(level).take_replies();
  level.apply(input::ConsoleCommand{std::string(lua::text_at(lua, 1, "the command"))});
  lua::push_text(lua, joined(outbox_of(level).take_replies(), "\n"));
  return 1;
}

int global_set(lua_State* lua) {
  const std::string name(lua::text_at(lua, 1, "the setting"));
  Level& level = level_of(lua);
  const std::string value = lua::key_text_at(lua, 2, "the value");
  level.apply(input::Set{name, value});
  if (!given_settings(level).contains(lowercase(name))) throw lua::LuaError("there is no setting " + in_quotes(name));
  TestSandbox::of(lua).test_level().changed_settings.push_back({name, value});
  return 0;
}

int global_print(lua_State* lua) {
  TestSandbox& sandbox = TestSandbox::of(lua);
  (sandbox.has_level() ? sandbox.test_level().printed : sandbox.printed).add(lua::printed_line(lua));
  return 0;
}

int entity_use(lua_State* lua) {
  level_of(lua).apply(input::Use{lua::entity_at(lua, 1, "use"), lua::optional_entity_at(lua, 2, "the activator")});
  return 0;
}

int entity_hurt(lua_State* lua) {
  input::Damage damage{lua::entity_at(lua, 1, "hurt"), lua::integer_at(lua, 2, "the damage", 1, lua::largest_number)};
  const lua::OptionTable options(lua, 3, {"attacker", "means"});
  damage.attacker = lua::optional_entity_at(lua, options.find("attacker"), "attacker");
  if (const int at = options.find("means")) damage.means = lua::means_at(lua, at);
  level_of(lua).apply(damage);
  return 0;
}

int entity_free(lua_State* lua) {
  level_of(lua).apply(input::Remove{lua::entity_at(lua, 1, "free")});
  return 0;
}

constexpr auto level_function_table = std::to_array<luaL_Reg>({{"join", api<global_join>},
                                                               {"wait", api<global_wait>},
                                                               {"entity", api<global_entity>},
                                                               {"spawn", api<global_spawn>},
                                                               {"console", api<global_console>},
                                                               {"set", api<global_set>},
                                                               {"print", api<global_print>}});
constexpr auto entity_method_table =
    std::to_array<luaL_Reg>({{"use", api<entity_use>}, {"hurt", api<entity_hurt>}, {"free", api<entity_free>}});

}  // namespace

std::span<const luaL_Reg> level_functions() { return level_function_table; }
std::span<const luaL_Reg> entity_methods() { return entity_method_table; }

}  // namespace gentity::map_test
