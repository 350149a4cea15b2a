// What a test does to the level as a whole, and to entities from outside. Every change is an input.
#include "core/text.hpp"
#include "lua/arguments.hpp"
#include "lua/handles.hpp"
#include "lua/library.hpp"
#include "lua/vectors.hpp"
#include "map_test/names.hpp"
#include "map_test/script.hpp"

namespace gentity::map_test {
namespace {

constexpr std::size_t most_lines_printed = 1000;

Level& level_of(lua_State* lua) { return Script::of(lua).stage().level(); }

int join(lua_State* lua) {
  Stage& stage = Script::of(lua).stage();
  const lua::Options options(lua, 1, {"name", "team", "class", "weapon"});
  input::Join request;
  if (const int at = options.find("name")) request.name = lua::text_at(lua, at, "name");
  if (const int at = options.find("class")) request.player_class = lua::text_at(lua, at, "class");
  if (const int at = options.find("weapon")) request.main_weapon = lua::text_at(lua, at, "weapon");
  if (const int at = options.find("team")) {
    request.team = static_cast<Team>(lua::choice_at(lua, at, "team", stage.catalog().teams));
  }
  lua::push_entity(lua, stage.join(std::move(request)));
  return 1;
}

int wait(lua_State* lua) {
  Script::of(lua).stage().play(lua::span_at(lua, 1, "the time to wait"));
  return 0;
}

int entity(lua_State* lua) {
  const Level& level = level_of(lua);
  Script::of(lua).charge(static_cast<std::int64_t>(level.entity_count()));
  const auto near = lua_isnoneornil(lua, 2) ? std::nullopt : std::optional(lua::vector_at(lua, 2, "the place"));
  lua::push_entity(lua, one_called(level, lua::text_at(lua, 1, "the name"), near));
  return 1;
}

int spawn(lua_State* lua) {
  Stage& stage = Script::of(lua).stage();
  const std::string classname(lua::text_at(lua, 1, "the classname"));
  input::Spawn request{lua_isnoneornil(lua, 2) ? std::vector<KeyValue>() : lua::key_values_at(lua, 2, "the keys")};
  request.keys.insert(request.keys.begin(), {"classname", classname});
  const std::size_t earlier = stage.latest_events().size();
  stage.level().apply(request);
  for (const replay::RecordedEvent& event : stage.latest_events().subspan(earlier)) {
    if (event.kind != "spawn") continue;
    lua::push_entity(lua, event.entity);
    return 1;
  }
  throw Unmet("to spawn " + in_quotes(classname), "there is no such class in this game and its mods");
}

int console(lua_State* lua) {
  level_of(lua).apply(input::ConsoleCommand{std::string(lua::text_at(lua, 1, "the command"))});
  return 0;
}

int set(lua_State* lua) {
  const std::string name(lua::text_at(lua, 1, "the setting"));
  Level& level = level_of(lua);
  level.apply(input::Set{name, lua::key_text_at(lua, 2, "the value")});
  if (!level.state().settings.contains(lowercase(name))) throw lua::Mistake("there is no setting " + in_quotes(name));
  return 0;
}

int print(lua_State* lua) {
  std::string line = lua::printed_line(lua);
  std::vector<std::string>& printed = Script::of(lua).printed;
  if (printed.size() < most_lines_printed) printed.push_back(std::move(line));
  return 0;
}

int use(lua_State* lua) {
  level_of(lua).apply(input::Use{lua::entity_at(lua, 1, "use"), lua::optional_entity_at(lua, 2, "the activator")});
  return 0;
}

int hurt(lua_State* lua) {
  input::Damage damage{lua::entity_at(lua, 1, "hurt"), lua::integer_at(lua, 2, "the damage", 1, lua::largest_number)};
  const lua::Options options(lua, 3, {"attacker", "means"});
  damage.attacker = lua::optional_entity_at(lua, options.find("attacker"), "attacker");
  if (const int at = options.find("means")) damage.means = lua::means_at(lua, at);
  level_of(lua).apply(damage);
  return 0;
}

int remove(lua_State* lua) {
  level_of(lua).apply(input::Remove{lua::entity_at(lua, 1, "free")});
  return 0;
}

constexpr auto functions = std::to_array<luaL_Reg>({{"join", api<join>},
                                                    {"wait", api<wait>},
                                                    {"entity", api<entity>},
                                                    {"spawn", api<spawn>},
                                                    {"console", api<console>},
                                                    {"set", api<set>},
                                                    {"print", api<print>}});
constexpr auto methods = std::to_array<luaL_Reg>({{"use", api<use>}, {"hurt", api<hurt>}, {"free", api<remove>}});

}  // namespace

std::span<const luaL_Reg> level_functions() { return functions; }
std::span<const luaL_Reg> entity_methods() { return methods; }

}  // namespace gentity::map_test
