// The global `level`: the clock, searches, spawning and settings.
#include <fmt/core.h>

#include "engine/core/definitions.hpp"
#include "engine/core/keys.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "gentity/entities.hpp"
#include "gentity/settings.hpp"
#include "lua/api/part_views.hpp"
#include "lua/api/subjects.hpp"

namespace gentity::lua {

enum class Obstacles : std::uint8_t { solid, shot, player, liquid };

template <>
struct EnumNames<Obstacles> {
  static constexpr std::string_view type = "Obstacles";
  static constexpr auto names = std::to_array<std::string_view>({"solid", "shot", "player", "liquid"});
};

struct TraceOptions {
  Obstacles hits = Obstacles::solid;
  Entity pass;
  Bounds box;
};

template <>
struct TableOf<TraceOptions> {
  static constexpr std::string_view type = "TraceOptions";
  static void entries(auto& entry, TraceOptions& options) {
    entry({"hits?", R"(What stops the trace; by default "solid".)"}, options.hits);
    entry("pass?", options.pass);
    entry("mins?", options.box.mins);
    entry("maxs?", options.box.maxs);
  }
};

template <>
struct TableOf<Blast> {
  static constexpr std::string_view type = "BlastOptions";
  static void entries(auto& entry, Blast& blast) {
    entry("attacker?", blast.attacker);
    entry("inflictor?", blast.inflictor);
    entry("means?", blast.means);
    entry({"spared?", "Takes no damage."}, blast.spared);
  }
};

namespace {

// What each operation counts as, in instructions.
constexpr int cost_of_search = 50;
constexpr int cost_of_keys = 400;
constexpr int cost_of_blast = 500;
constexpr int cost_of_setting = 2000;
constexpr int cost_of_suggestion = 2000;

std::uint16_t class_called(lua_State* lua, std::string_view name) {
  const Definitions& definitions = definitions_of(Sandbox::of(lua).level());
  if (definitions.find_class(name) == 0) Sandbox::of(lua).charge(cost_of_suggestion);
  return require_class(definitions, name);
}

bool is_mod_class(const Class& declared) {
  return std::ranges::any_of(declared.parts, [](const PartType& type) {
    return schema_of(type) != nullptr && schema_of(type)->is_whole_class;
  });
}

/// Rejects misspelt keys. This works only for a mod's class, because the game's classes read some undeclared keys.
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
    throw LuaError("the classname is the first argument, and not one of the keys");
  }
  if (is_mod_class(declared)) require_known_keys(definitions_of(level), declared, keys);
  keys.push_back({"classname", declared.name});
  return level.spawn_from_keys(keys);
}

Entity level_spawn(lua_State* lua, Level& level, std::string_view classname, StackIndex where) {
  const ClassDefinition& declared = definitions_of(require_room(level)).class_at(class_called(lua, classname));
  if (declared.name == "worldspawn" || (declared.shape == Shape::runtime && !is_mod_class(declared))) {
    throw LuaError(fmt::format("only the game can set up a {}; for a missile, see 'shoot' and 'launch'",
                               in_quotes(declared.name)));
  }
  const bool has_keys = where.index != 0 && is_table(lua, where.index);
  const Vec3 origin = where.index != 0 && !has_keys ? vector_at(lua, where.index, "'where' of level.spawn") : Vec3{};
  const Entity entity = has_keys ? spawn_with_keys(lua, level, declared) : level.spawn(declared.name, origin);
  return level.alive(entity) ? entity : Entity{};
}

std::vector<Entity> only_in_play(const Level& level, std::vector<Entity> found) {
  std::erase_if(found, [&](Entity each) { return !in_play(level, each); });
  return found;
}

std::vector<Entity> level_find(lua_State* lua, const Level& level, std::optional<std::string_view> classname) {
  constexpr int slots_per_instruction = 4;
  if (classname) class_called(lua, *classname);
  Sandbox::of(lua).charge(slots_used(level) / slots_per_instruction);
  return classname ? entities_of_class(level, *classname) : only_in_play(level, level.entities());
}

std::vector<Entity> level_in_box(const Level& level, Vec3 mins, Vec3 maxs) {
  if (min(mins, maxs) != mins) throw LuaError("'mins' is greater than 'maxs'");
  std::vector<Entity> found = level.entities_in({mins, maxs}, mask::all, role::hurtable | role::pushable);
  std::ranges::sort(found, {}, &Entity::slot);
  return only_in_play(level, std::move(found));
}

Pushed level_trace(lua_State* lua, const Level& level, Vec3 from, Vec3 to, const TraceOptions& options) {
  constexpr auto masks = std::to_array<Contents>({mask::solid, mask::shot, mask::player_solid, mask::liquid});
  if (min(options.box.mins, options.box.maxs) != options.box.mins) throw LuaError("'mins' is greater than 'maxs'");
  const Trace hit =
      level.trace({from, to, options.box, masks.at(static_cast<std::size_t>(options.hits))}, options.pass);
  if (hit.fraction == 1 && !hit.start_solid) {
    lua_pushnil(lua);
  } else {
    TaggedUserdata{TaggedUserdata::Tag::obstacle, Sandbox::of(lua).temporaries.add(hit)}.push(lua);
  }
  return {};
}

std::string_view level_contents(const Level& level, Vec3 point) {
  const Contents found = level.point_contents(point);
  for (const auto& [bit, word] : {std::pair(contents::solid, "solid"),
                                  {contents::lava, "lava"},
                                  {contents::slime, "slime"},
                                  {contents::water, "water"}}) {
    if ((found & bit) != 0) return word;
  }
  return "air";
}

void level_blast(Level& level, Vec3 center, float damage, float radius, Blast blast) {
  blast.center = center;
  blast.damage = damage;
  blast.radius = radius;
  if (damage > 0) level.damage(blast);
}

Pushed level_setting(lua_State* lua, const Level& level, std::string_view name) {
  const auto push_own = [&](const ModFields& members) {
    for (std::size_t i = 0; i < members.values.size(); ++i) {
      const FieldDefinition& member = members.schema->members[i];
      if (!member.is_key || !equal_ignoring_case(member.name, name)) continue;
      push_member(lua, member, members.values[i]);
      return true;
    }
    return false;
  };
  if (find_mod_fields(level, world_entity, push_own) != nullptr || push_game_key(lua, world_entity, name)) return {};
  Sandbox::of(lua).charge(cost_of_setting);
  const std::optional<FieldValue> given = setting_of(level, name);
  given ? push_field_value(lua, *given) : lua_pushnil(lua);
  return {};
}

void declare_clock(Api& api) {
  api.function({.name = "level.now", .binds = "Level::now", .help = "The level's time."},
               [](const Level& level) { return level.now(); });
  api.function({.name = "level.next_frame", .binds = "Level::next_frame_time", .help = "The time of the next frame."},
               [](const Level& level) { return level.next_frame_time(); });
  api.function({.name = "level.paused", .binds = "Level::paused", .help = "Whether the level's time stands still."},
               [](const Level& level) { return level.paused(); });
  api.function({.name = "level.map", .binds = "Level::map", .help = "The map's name."},
               [](const Level& level) -> std::string_view { return level.map().name(); });
}

void declare_searches(Api& api) {
  api.function({.name = "level.world", .help = "The worldspawn."}, [](const Level& /*level*/) { return world_entity; });
  api.function({.name = "level.named",
                .arguments = {"targetname?"},
                .binds = "Level::named",
                .help = "The entities that have this targetname."},
               [](const Level& level, std::optional<std::string_view> name) {
                 return name ? only_in_play(level, level.named(*name)) : std::vector<Entity>();
               });
  api.function({.name = "level.find",
                .arguments = {"classname?"},
                .binds = "entities_of_class Level::entities Level::entity_count",
                .help = "The entities of a class that are in play, or without a class all of them."},
               level_find);
  api.function({.name = "level.near",
                .arguments = {"center", {"radius", 0, largest_number}},
                .binds = "entities_near",
                .help = "The linked entities within the radius that are solid, triggers, items or can be hurt.",
                .cost = cost_of_search},
               entities_near);
  api.function({.name = "level.in_box",
                .arguments = {"mins", "maxs"},
                .binds = "Level::entities_in",
                .help = "As `level.near`, for those that reach into a box.",
                .cost = cost_of_search},
               level_in_box);
  api.type("Obstacle", R"(---@class Obstacle
---@field point Vector
---@field normal Vector
---@field fraction number
---@field entity? Entity
---@field sky boolean
---@field start_solid boolean
)");
  api.function({.name = "level.trace",
                .arguments = {"from", "to", "options?"},
                .binds = "Level::trace",
                .help = "What a line or a moving box runs into.",
                .returns = "Obstacle? # Nil if the way is clear.",
                .cost = cost_of_search},
               level_trace);
  api.function({.name = "level.contents",
                .arguments = {"point"},
                .binds = "Level::point_contents",
                .help = "What a point is in.",
                .returns = R"("air"|"water"|"slime"|"lava"|"solid")",
                .cost = cost_of_search},
               level_contents);
}

}  // namespace

void declare_level_calls(Api& api) {
  declare_clock(api);
  declare_searches(api);
  api.type("KeyValue", "---@alias KeyValue number|boolean|string|Vector\n");
  api.function({.name = "level.spawn",
                .arguments = {"classname", Argument("where?", "Its origin, or its keys as in a map.")
                                               .typed("Vector|table<string, KeyValue>")},
                .binds = "Level::spawn Level::spawn_from_keys",
                .help = "Makes an entity.",
                .returns = "Entity? # Nil if the level is full, or the class freed it at once."},
               level_spawn);
  api.function(
      {.name = "level.blast",
       .arguments = {"center", {"damage", 0, largest_number}, {"radius", 0, largest_number}, "options?"},
       .binds = "Level::damage",
       .help = "Does splash damage, which falls off with distance and is blocked by walls. Clients see no effect.",
       .cost = cost_of_blast},
      level_blast);
  api.function({.name = "level.setting", .arguments = {"name"}, .binds = "setting_of", .help = "A setting's value."},
               level_setting);
  api.function({.name = "level.set",
                .arguments = {"name", Argument("value").typed("KeyValue")},
                .binds = "set_setting",
                .help = "Changes a setting during play.",
                .cost = cost_of_setting},
               [](lua_State* lua, Level& level, std::string_view name, StackIndex value) {
                 set_setting(level, name, key_text_at(lua, value.index, name));
               });
}

Level& require_room(Level& level) {
  constexpr std::size_t most_entities = 1'000'000;
  if (level.entity_count() < most_entities) return level;
  throw LuaError(fmt::format("the level has {} entities already", most_entities));
}

int read_obstacle(lua_State* lua) {
  enum Name : std::uint8_t { point, normal, fraction, entity, sky, start_solid };
  constexpr auto names =
      std::to_array<std::string_view>({"point", "normal", "fraction", "entity", "sky", "start_solid"});
  const Trace hit = Sandbox::of(lua).temporaries.trace(static_cast<std::uint32_t>(TaggedUserdata::at(lua, 1).number));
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

}  // namespace gentity::lua
