// `mod.class` and `mod.extend`.
#include <fmt/core.h>

#include <utility>

#include "engine/core/text.hpp"
#include "engine/level/extensions.hpp"
#include "engine/level/level_access.hpp"
#include "gentity/mover.hpp"
#include "lua/mods/class_events.hpp"
#include "lua/mods/mod_api.hpp"
#include "lua/sandbox/tables.hpp"

namespace gentity::lua {
namespace {

constexpr auto class_callback_names =
    std::to_array({"free", "think", "reached", "blocked", "touch", "use", "pain", "die", "spawn"});

using LuaPlaceholders = Placeholders<ModSandbox>;

void add_entity_member(FieldSchema& schema, FieldDefinition member) {
  constexpr auto common = std::to_array<std::string_view>(
      {"classname", "origin", "angle", "angles", "spawnflags", "health", "targetname", "target", "team", "alive"});
  if (std::ranges::any_of(common, [&](std::string_view name) { return equal_ignoring_case(name, member.name); })) {
    throw LuaError(fmt::format("every entity has {} already", in_quotes(member.name)));
  }
  add_member(schema, std::move(member));
}

void read_members(lua_State* lua, const OptionTable& options, FieldSchema& schema) {
  for_each_declared(lua, options.find("keys"), "keys", [&](const std::string& name, int at) {
    add_entity_member(schema, key_described_at(lua, at, name));
  });
  for_each_declared(lua, options.find("fields"), "fields", [&](const std::string& name, int at) {
    if (is_table(lua, at))
      throw LuaError(fmt::format("declare {} as false, and give it its table in 'spawn'", in_quotes(name)));
    add_entity_member(schema, {.name = name, .initial = value_at(lua, at)});
  });
}

void read_spawnflags(lua_State* lua, const OptionTable& options, Class& declared) {
  constexpr double highest_bit = 1 << 30;
  for_each_declared(lua, options.find("spawnflags"), "spawnflags", [&](const std::string& name, int at) {
    Spawnflag flag{.name = name};
    if (is_table(lua, at)) {
      const OptionTable described(lua, at, {"bit", "help"});
      flag.help = help_in(lua, described);
      at = described.require("bit");
    }
    flag.bit = integer_at(lua, at, "a spawnflag", 1, highest_bit);
    if (!std::has_single_bit(flag.bit)) refuse(lua, at, "a spawnflag", "1, 2, 4, 8 or another power of two");
    add_spawnflag(declared, std::move(flag));
  });
}

std::array<ModFunction, class_callback_count> read_callbacks(lua_State* lua, const OptionTable& options,
                                                             Class& declared) {
  std::array<ModFunction, class_callback_count> handlers;
  for (std::size_t callback_index = 0; callback_index < class_callback_count; ++callback_index) {
    const int at = options.find(class_callback_names.at(callback_index));
    if (at == 0) continue;
    handlers.at(callback_index) = mod_function_at(lua, at, class_callback_names.at(callback_index));
    if (callback_index != spawn_callback) LuaPlaceholders::add(declared, static_cast<Callback>(callback_index));
  }
  return handlers;
}

OptionTable class_options(lua_State* lua, std::vector<std::string_view> names) {
  names.insert(names.end(), {"help", "keys", "fields", "spawnflags", "events"});
  names.insert(names.end(), class_callback_names.begin(), class_callback_names.end());
  if (lua_isnoneornil(lua, 2)) refuse(lua, 2, "the declaration", "a table");
  return {lua, 2, names};
}

ClassCallbacks& register_class(const LoadContext& load_context, Class declared) {
  const std::string name = declared.name;
  const Think game_spawn = std::exchange(declared.spawn, load_context.spawn);
  load_context.registry.add(std::move(declared));
  const std::size_t index = load_context.registry.definitions().find_class(name);
  std::vector<ClassCallbacks>& classes = load_context.declarations.classes;
  classes.resize(std::max(classes.size(), index + 1));
  if (game_spawn != load_context.spawn) classes[index].game_spawn = game_spawn;
  return classes[index];
}

/// Throws if an extension declares a key or field that the class already has.
void require_new_members(const Class& extended, const FieldSchema& added) {
  for (const PartType& type : extended.parts) {
    const FieldSchema* other = schema_of(type);
    if (other == nullptr) continue;
    if (other->part_name == added.part_name) throw LuaError("give a class all of a mod's keys and fields at once");
    for (const FieldDefinition& member : added.members) {
      if (std::ranges::count(other->members, member.name, &FieldDefinition::name) == 0) continue;
      throw LuaError(fmt::format("the class {} has {} already", in_quotes(extended.name), in_quotes(member.name)));
    }
  }
}

void declare_class(lua_State* lua, std::string_view /*name*/, StackIndex /*declaration*/) {
  constexpr auto shape_names = std::to_array<std::string_view>({"point", "brush", "runtime", "trigger"});
  const LoadContext& load_context = load_context_of(lua);
  Class declared{.name = identifier_at(lua, 1, "a classname"), .think = LuaPlaceholders::think, .reached = stop_mover};
  const OptionTable options = class_options(lua, {"shape", "thinks"});
  declared.help = help_in(lua, options);
  ClassCallbacks handlers;
  if (const int at = options.find("shape"))
    handlers.shape = static_cast<ClassShape>(choice_at(lua, at, "shape", shape_names));
  declared.shape = handlers.shape == ClassShape::trigger ? Shape::brush : static_cast<Shape>(handlers.shape);

  FieldSchema schema{.part_name = "lua." + declared.name, .is_whole_class = true};
  read_members(lua, options, schema);
  read_spawnflags(lua, options, declared);
  handlers.own = read_callbacks(lua, options, declared);
  for_each_declared(lua, options.find("thinks"), "thinks", [&](const std::string& name, int at) {
    handlers.thinks.push_back(mod_function_at(lua, at, name));
    schema.thinks.push_back(name);
  });
  if (load_context.registry.definitions().find_class(declared.name) != 0) {
    throw LuaError(fmt::format("the class {} exists already; change it with mod.extend", in_quotes(declared.name)));
  }

  handlers.schema = &load_context.declarations.schemas.emplace_back(std::move(schema));
  declared.parts = {handlers.schema->part_type()};
  const std::string registered = declared.name;
  register_class(load_context, std::move(declared)) = std::move(handlers);
  declare_class_events(lua, options.find("events"), load_context.registry, registered);
}

void extend_class(lua_State* lua, std::string_view name, StackIndex /*declaration*/) {
  const LoadContext& load_context = load_context_of(lua);
  const Definitions& definitions = load_context.registry.definitions();
  if (definitions.find_class(name) == 0) refuse_name("class", name, definitions.map_classnames());
  Class declared = static_cast<const Class&>(definitions.class_at(definitions.find_class(name)));
  const OptionTable options = class_options(lua, {});
  if (const std::string help = help_in(lua, options); !help.empty()) declared.help += ' ' + help;

  declare_class_events(lua, options.find("events"), load_context.registry, name);
  FieldSchema schema{.part_name = fmt::format("lua.{}.{}", name, ModSandbox::of(lua).name)};
  read_members(lua, options, schema);
  read_spawnflags(lua, options, declared);
  const std::array<ModFunction, class_callback_count> wrappers = read_callbacks(lua, options, declared);
  if (!schema.members.empty()) {
    require_new_members(declared, schema);
    declared.parts.push_back(load_context.declarations.schemas.emplace_back(std::move(schema)).part_type());
  }
  ClassCallbacks& handlers = register_class(load_context, std::move(declared));
  for (std::size_t callback_index = 0; callback_index < class_callback_count; ++callback_index) {
    if (wrappers.at(callback_index)) handlers.wrappers.at(callback_index).push_back(wrappers.at(callback_index));
  }
}

constexpr std::string_view class_types = R"lua(---@alias Key KeyValue|{ default: KeyValue, help?: string }
---@alias ClassKey Key|{ default: KeyValue, help?: string, one_of?: (string|number)[], any_of?: string[], otherwise?: string }

---@class Members
---@field help? string
---@field keys? table<string, ClassKey> The keys that a map can set. Each keeps the type of its default.
---@field fields? table<string, KeyValue> Each entity's saved variables, with their initial values.
---@field spawnflags? table<string, integer|{ bit: integer, help?: string }>
---@field events? table<ScriptEvent, string|{ parameters?: string[], help?: string }> The script events that it raises.

---@class Class: Members
---@field shape? "point"|"brush"|"trigger"|"runtime"
---@field thinks? table<string, fun(self: Entity)>
---@field spawn? fun(self: Entity)
---@field free? fun(self: Entity)
---@field think? fun(self: Entity)
---@field reached? fun(self: Entity)
---@field blocked? fun(self: Entity, other: Entity)
---@field touch? fun(self: Entity, other: Entity)
---@field use? fun(self: Entity, other?: Entity, activator?: Entity)
---@field pain? fun(self: Entity, hit: Hit)
---@field die? fun(self: Entity, hit: Hit)

---@class Extension: Members
---@field spawn? fun(self: Entity, original: fun())
---@field free? fun(self: Entity, original: fun())
---@field think? fun(self: Entity, original: fun())
---@field reached? fun(self: Entity, original: fun())
---@field blocked? fun(self: Entity, other: Entity, original: fun())
---@field touch? fun(self: Entity, other: Entity, original: fun())
---@field use? fun(self: Entity, other?: Entity, activator?: Entity, original: fun())
---@field pain? fun(self: Entity, hit: Hit, original: fun())
---@field die? fun(self: Entity, hit: Hit, original: fun())
)lua";

}  // namespace

void declare_class_calls(Api& api) {
  api.type("Class", class_types);
  api.function({.name = "mod.class",
                .arguments = {"classname", Argument("class").typed("Class")},
                .binds = "Registry::add declare_event",
                .help = "Declares a class of entity."},
               declare_class);
  api.function({.name = "mod.extend",
                .arguments = {"classname", Argument("extension").typed("Extension")},
                .binds = "extend",
                .help = "Adds keys, fields and spawnflags to a class, and wraps its callbacks."},
               extend_class);
}

void declare_placeholders(Registry& registry) { LuaPlaceholders::declare(registry, "lua"); }

}  // namespace gentity::lua
