#include "lua/level_functions.hpp"

#include <fmt/core.h>

#include "core/direction.hpp"
#include "core/keys.hpp"
#include "core/text.hpp"
#include "game/client.hpp"
#include "game/damage.hpp"
#include "game/settings.hpp"
#include "lua/arguments.hpp"
#include "lua/handles.hpp"
#include "lua/messages.hpp"
#include "lua/part_views.hpp"
#include "lua/tables.hpp"
#include "lua/vectors.hpp"

namespace gentity::lua {
namespace {

// In instructions.
constexpr int cost_of_search = 50;
constexpr int cost_of_spawn = 100;
constexpr int cost_of_keys = 400;
constexpr int cost_of_blast = 500;
constexpr int cost_of_setting = 2000;
constexpr int cost_of_suggestion = 2000;

/// So that a class which multiplies cannot take all the machine's memory.
constexpr std::size_t most_entities = 1'000'000;

Level& level_with_room(lua_State* lua) {
  Sandbox::of(lua).charge(cost_of_spawn);
  Level& level = Sandbox::of(lua).level_to_change();
  if (level.entity_count() >= most_entities)
    throw Mistake(fmt::format("the level has {} entities already", most_entities));
  return level;
}

int now(lua_State* lua) {
  lua_pushinteger(lua, Sandbox::of(lua).level().now().count());
  return 1;
}

int map(lua_State* lua) {
  push_text(lua, Sandbox::of(lua).level().map().name());
  return 1;
}

int world(lua_State* lua) {
  static_cast<void>(Sandbox::of(lua).level());
  push_entity(lua, world_entity);
  return 1;
}

std::uint16_t class_at(lua_State* lua, int index) {
  const Definitions& definitions = Sandbox::of(lua).level().state().definitions;
  const std::string_view name = text_at(lua, index, "the classname");
  if (const std::uint16_t found = definitions.find_class(name)) return found;
  Sandbox::of(lua).charge(cost_of_suggestion);
  std::vector<std::string> names;
  for (const ClassDefinition& each : definitions.classes()) names.push_back(each.name);
  refuse_name("class", name, names);
}

bool is_own(const Class& declared) {
  return std::ranges::any_of(declared.parts, [](const PartType& type) {
    return schema_of(type) != nullptr && schema_of(type)->is_whole_class;
  });
}

/// The game's classes read some keys that they do not declare, so only a mod's class can tell a misspelt one.
void require_known_keys(const Definitions& definitions, const Class& declared, std::span<const KeyValue> keys) {
  std::vector<std::string> names{"origin", "angle", "angles", "spawnflags", "health", "targetname", "target", "model"};
  const auto add_keys = [&](const PartType& type) {
    for (KeyDescription& key : describe_keys(type)) names.push_back(std::move(key.name));
  };
  std::ranges::for_each(declared.parts, add_keys);
  for (const std::uint16_t type : definitions.common_parts()) add_keys(definitions.part_at(type));
  for (const KeyValue& pair : keys) {
    if (std::ranges::any_of(names, [&](const std::string& name) { return equal_ignoring_case(name, pair.key); }))
      continue;
    refuse_name(fmt::format("{} key", declared.name), pair.key, names);
  }
}

Entity spawn_with_keys(lua_State* lua, Level& level, const Class& declared) {
  Sandbox::of(lua).charge(cost_of_keys);
  std::vector<KeyValue> keys = key_values_at(lua, 2, "the keys");
  if (std::ranges::any_of(keys, [](const KeyValue& pair) { return equal_ignoring_case(pair.key, "classname"); })) {
    throw Mistake("the classname is the first argument, and not one of the keys");
  }
  if (is_own(declared)) require_known_keys(level.state().definitions, declared, keys);
  keys.push_back({"classname", declared.name});
  return level.spawn_from_keys(keys);
}

int spawn(lua_State* lua) {
  Level& level = level_with_room(lua);
  const ClassDefinition& declared = level.state().definitions.class_at(class_at(lua, 1));
  if (declared.name == "worldspawn" || (declared.shape == Shape::runtime && !is_own(declared))) {
    throw Mistake(fmt::format("only the game can set up a {}; for a missile, see 'shoot' and 'launch'",
                              in_quotes(declared.name)));
  }
  const Entity entity =
      is_table(lua, 2) ? spawn_with_keys(lua, level, declared)
                       : level.spawn(declared.name, lua_isnoneornil(lua, 2) ? Vec3{} : vector_at(lua, 2, "the origin"));
  push_entity(lua, level.alive(entity) ? entity : Entity{});
  return 1;
}

int player(lua_State* lua) {
  push_entity(lua, Sandbox::of(lua).level().player(integer_at(lua, 1, "the client number", 0, max_clients - 1)));
  return 1;
}

int players(lua_State* lua) {
  std::vector<Entity> found;
  for_each_player(Sandbox::of(lua).level(), [&](Entity each, const Client& /*client*/) { found.push_back(each); });
  push_entities(lua, found);
  return 1;
}

int named(lua_State* lua) {
  const Level& level = Sandbox::of(lua).level();
  push_entities(lua, lua_isnoneornil(lua, 1) ? std::vector<Entity>() : level.named(text_at(lua, 1, "the targetname")));
  return 1;
}

int find(lua_State* lua) {
  constexpr int slots_per_instruction = 4;
  const Level& level = Sandbox::of(lua).level();
  const std::uint16_t wanted = lua_isnoneornil(lua, 1) ? 0 : class_at(lua, 1);
  Sandbox::of(lua).charge(level.state().pool.mark() / slots_per_instruction);
  std::vector<Entity> found = level.entities();
  std::erase_if(found, [&](Entity each) { return wanted != 0 && record_of(level, each).class_index != wanted; });
  push_entities(lua, found);
  return 1;
}

int near(lua_State* lua) {
  const Level& level = Sandbox::of(lua).level();
  const Vec3 point = vector_at(lua, 1, "the center");
  const auto radius = static_cast<float>(number_at(lua, 2, "the radius", 0, largest_number));
  std::vector<Entity> found =
      level.entities_in(grown({point, point}, radius), mask::all, role::hurtable | role::pushable);
  Sandbox::of(lua).charge(cost_of_search + std::ssize(found));
  std::erase_if(found, [&](Entity each) { return distance_to(level.shared(each).link.bounds, point) > radius; });
  std::ranges::sort(found, {}, &Entity::slot);
  push_entities(lua, found);
  return 1;
}

/// From the arguments `from, to, options`.
Trace trace_at(lua_State* lua) {
  constexpr auto kinds = std::to_array<std::string_view>({"solid", "shot", "player", "liquid"});
  constexpr auto masks = std::to_array<Contents>({mask::solid, mask::shot, mask::player_solid, mask::liquid});
  Sandbox::of(lua).charge(cost_of_search);
  Sweep sweep{.start = vector_at(lua, 1, "the start"), .end = vector_at(lua, 2, "the end")};
  if (lua_gettop(lua) == 2) return Sandbox::of(lua).level().trace(sweep);
  const Options options(lua, 3, {"hits", "pass", "mins", "maxs"});
  if (const int at = options.find("hits")) sweep.mask = masks.at(choice_at(lua, at, "kind of obstacle", kinds));
  if (const int at = options.find("mins")) sweep.box.mins = vector_at(lua, at, "mins");
  if (const int at = options.find("maxs")) sweep.box.maxs = vector_at(lua, at, "maxs");
  if (min(sweep.box.mins, sweep.box.maxs) != sweep.box.mins) throw Mistake("'mins' is greater than 'maxs'");
  return Sandbox::of(lua).level().trace(sweep, optional_entity_at(lua, options.find("pass"), "pass"));
}

int trace(lua_State* lua) {
  const Trace hit = trace_at(lua);
  if (hit.fraction == 1 && !hit.start_solid) {
    lua_pushnil(lua);
    return 1;
  }
  Reference{Reference::Kind::obstacle, Sandbox::of(lua).scratch.add(hit)}.push(lua);
  return 1;
}

int contents_of(lua_State* lua) {
  Sandbox::of(lua).charge(cost_of_search);
  const Contents found = Sandbox::of(lua).level().point_contents(vector_at(lua, 1, "the point"));
  const char* name = "air";
  for (const auto& [bit, word] : {std::pair(contents::water, "water"),
                                  {contents::slime, "slime"},
                                  {contents::lava, "lava"},
                                  {contents::solid, "solid"}}) {
    if ((found & bit) != 0) name = word;
  }
  lua_pushstring(lua, name);
  return 1;
}

int blast(lua_State* lua) {
  Level& level = Sandbox::of(lua).level_to_change();
  Blast wave{.center = vector_at(lua, 1, "the center"),
             .damage = static_cast<float>(number_at(lua, 2, "the damage", 0, largest_number)),
             .radius = static_cast<float>(number_at(lua, 3, "the radius", 0, largest_number))};
  const Options options(lua, 4, {"attacker", "inflictor", "means", "spared"});
  wave.attacker = optional_entity_at(lua, options.find("attacker"), "attacker");
  wave.inflictor = optional_entity_at(lua, options.find("inflictor"), "inflictor");
  wave.spared = optional_entity_at(lua, options.find("spared"), "spared");
  if (const int at = options.find("means")) wave.means = means_at(lua, at);
  Sandbox::of(lua).charge(cost_of_blast);
  if (wave.damage > 0) level.damage(wave);
  return 0;
}

/// Only events that any client knows, and that name no player or item.
int effect(lua_State* lua) {
  constexpr auto names = std::to_array<std::string_view>(
      {"explosion", "rail", "lightning", "teleport_in", "teleport_out", "gibs", "bounce"});
  constexpr std::array events{Event::missile_miss, Event::rail_trail, Event::lightning_bolt, Event::teleport_in,
                              Event::teleport_out, Event::gib,        Event::grenade_bounce};
  constexpr int trail_without_mark = 255;
  Level& level = level_with_room(lua);
  const Event event = events.at(choice_at(lua, 1, "effect", names));
  const Vec3 origin = vector_at(lua, 2, "the origin");
  const Options options(lua, 3, {"weapon", "normal", "from"});
  const bool is_beam = event == Event::rail_trail || event == Event::lightning_bolt;
  const Vec3 from = is_beam ? vector_at(lua, options.require("from"), "from") : Vec3{};
  int weapon = 0;
  int parameter = event == Event::rail_trail ? trail_without_mark : 0;
  if (event == Event::missile_miss) {
    weapon = missile_weapon_at(lua, options.find("weapon"));
    const int at = options.find("normal");
    parameter = direction_byte(at != 0 ? normalized(vector_at(lua, at, "normal")) : straight_up);
  }
  if (const Entity carrier = level.temp_entity(origin, event, parameter)) {
    level.net(carrier).weapon = weapon;
    level.net(carrier).origin2 = from;
  }
  return 0;
}

int sound(lua_State* lua) {
  Level& level = level_with_room(lua);
  const bool everywhere = lua_isnoneornil(lua, 2);
  const Vec3 origin = everywhere ? Vec3{} : vector_at(lua, 2, "the origin");
  const int index = sound_at(lua, 1);
  if (index == 0) refuse(lua, 1, "the sound", "a path");
  const Entity carrier = level.temp_entity(origin, everywhere ? Event::global_sound : Event::general_sound, index);
  if (carrier && everywhere) level.shared(carrier).server_flags |= server_flag::broadcast;
  return 0;
}

int announce(lua_State* lua) {
  send_text(lua, ServerCommand::everyone, 1);
  return 0;
}

void require_setting(const Level& level, std::string_view name, std::string_view value) {
  const Definitions& definitions = level.state().definitions;
  std::vector<std::string> names;
  for (const std::uint16_t type : definitions.settings_parts()) {
    for (KeyDescription& key : describe_keys(definitions.part_at(type))) {
      if (equal_ignoring_case(key.name, name)) return;
      names.push_back(std::move(key.name));
    }
  }
  if (!rules_of(level).check_setting(name, value)) refuse_name("setting", name, names);
}

int setting(lua_State* lua) {
  const Level& level = Sandbox::of(lua).level();
  const std::string_view name = text_at(lua, 1, "the name of a setting");
  const auto push_own = [&](const Members& members) {
    for (std::size_t i = 0; i < members.values.size(); ++i) {
      const Member& member = members.schema->members[i];
      if (!member.is_key || !equal_ignoring_case(member.name, name)) continue;
      push_member(lua, member, members.values[i]);
      return true;
    }
    return false;
  };
  if (find_members(level, world_entity, push_own) != nullptr || push_game_key(lua, world_entity, name)) return 1;
  Sandbox::of(lua).charge(cost_of_setting);
  require_setting(level, name, "");
  const std::optional<std::string_view> given = given_setting(level, name);
  given ? push_text(lua, *given) : lua_pushnil(lua);
  return 1;
}

int set(lua_State* lua) {
  Sandbox::of(lua).charge(cost_of_setting);
  const std::string_view name = text_at(lua, 1, "the name of a setting");
  const std::string value = key_text_at(lua, 2, name);
  change_known_setting(Sandbox::of(lua).level_to_change(), name, value);
  return 0;
}

}  // namespace

void open_level_functions(lua_State* lua) {
  lua_newtable(lua);
  set_functions(lua, {{"now", guarded<now>},
                      {"map", guarded<map>},
                      {"world", guarded<world>},
                      {"spawn", guarded<spawn>},
                      {"player", guarded<player>},
                      {"players", guarded<players>},
                      {"named", guarded<named>},
                      {"find", guarded<find>},
                      {"near", guarded<near>},
                      {"trace", guarded<trace>},
                      {"contents", guarded<contents_of>},
                      {"blast", guarded<blast>},
                      {"effect", guarded<effect>},
                      {"sound", guarded<sound>},
                      {"announce", guarded<announce>},
                      {"setting", guarded<setting>},
                      {"set", guarded<set>}});
  lua_setglobal(lua, "level");
}

int read_obstacle(lua_State* lua) {
  enum Name : std::uint8_t { point, normal, fraction, entity, sky, start_solid };
  constexpr auto names =
      std::to_array<std::string_view>({"point", "normal", "fraction", "entity", "sky", "start_solid"});
  const Trace hit = Sandbox::of(lua).scratch.trace(static_cast<std::uint32_t>(Reference::at(lua, 1).number));
  switch (static_cast<Name>(choice_at(lua, 2, "field of an obstacle", names))) {
    case point: push_vector(lua, hit.end); break;
    case normal: push_vector(lua, hit.plane.normal); break;
    case fraction: lua_pushnumber(lua, hit.fraction); break;
    case entity: push_entity(lua, hit.entity); break;
    case sky: lua_pushboolean(lua, (hit.surface_flags & (surface::sky | surface::no_impact)) != 0); break;
    case start_solid: lua_pushboolean(lua, hit.start_solid); break;
  }
  return 1;
}

void change_known_setting(Level& level, std::string_view name, std::string_view value) {
  require_setting(level, name, value);
  change_setting(level, name, value);
}

}  // namespace gentity::lua
