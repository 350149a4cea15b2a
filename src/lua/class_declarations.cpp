// `mod.class` and `mod.extend`.
#include <fmt/core.h>

#include "core/text.hpp"
#include "gentity/mover.hpp"
#include "lua/declaring.hpp"
#include "lua/tables.hpp"

namespace gentity::lua {
namespace {

constexpr auto stage_names =
    std::to_array({"free", "think", "reached", "blocked", "touch", "use", "pain", "die", "spawn"});

void stand_in_think(Level& /*level*/, Entity /*self*/) {}
void stand_in_touch(Level& /*level*/, Entity /*self*/, Entity /*other*/) {}
void stand_in_use(Level& /*level*/, Entity /*self*/, Entity /*other*/, Entity /*activator*/) {}
void stand_in_hurt(Level& /*level*/, Entity /*self*/, const Hit& /*hit*/) {}

void give_stand_in(Class& declared, Callback which) {
  const auto fill = []<class Function>(Function& callback, Function stand_in) {
    if (callback == nullptr) callback = stand_in;
  };
  switch (which) {
    case Callback::free: return fill(declared.free, stand_in_think);
    case Callback::think: return fill(declared.think, stand_in_think);
    case Callback::reached: return fill(declared.reached, stand_in_think);
    case Callback::blocked: return fill(declared.blocked, stand_in_touch);
    case Callback::touch: return fill(declared.touch, stand_in_touch);
    case Callback::use: return fill(declared.use, stand_in_use);
    case Callback::pain: return fill(declared.pain, stand_in_hurt);
    case Callback::die: return fill(declared.die, stand_in_hurt);
  }
}

void add_entity_member(Schema& schema, Member member) {
  constexpr auto common = std::to_array<std::string_view>(
      {"classname", "origin", "angle", "angles", "spawnflags", "health", "targetname", "target", "team", "alive"});
  if (std::ranges::any_of(common, [&](std::string_view name) { return equal_ignoring_case(name, member.name); })) {
    throw Mistake(fmt::format("every entity has {} already", in_quotes(member.name)));
  }
  add_member(schema, std::move(member));
}

void read_members(lua_State* lua, const Options& options, Schema& schema) {
  for_each_named(lua, options.find("keys"), "keys",
                 [&](const std::string& name, int at) { add_entity_member(schema, key_described_at(lua, at, name)); });
  for_each_named(lua, options.find("fields"), "fields", [&](const std::string& name, int at) {
    if (is_table(lua, at))
      throw Mistake(fmt::format("declare {} as false, and give it its table in 'spawn'", in_quotes(name)));
    add_entity_member(schema, {.name = name, .initial = value_at(lua, at)});
  });
}

void read_spawnflags(lua_State* lua, const Options& options, Class& declared) {
  constexpr double highest_bit = 1 << 30;
  for_each_named(lua, options.find("spawnflags"), "spawnflags", [&](const std::string& name, int at) {
    Spawnflag flag{.name = name};
    if (is_table(lua, at)) {
      const Options described(lua, at, {"bit", "help"});
      flag.help = help_in(lua, described);
      at = described.require("bit");
    }
    flag.bit = integer_at(lua, at, "a spawnflag", 1, highest_bit);
    if (!std::has_single_bit(flag.bit)) refuse(lua, at, "a spawnflag", "1, 2, 4, 8 or another power of two");
    for (const Spawnflag& other : declared.spawnflags) {
      if (other.bit != flag.bit && other.name != name) continue;
      throw Mistake(
          fmt::format("the spawnflag {} clashes with {} ({})", in_quotes(name), in_quotes(other.name), other.bit));
    }
    declared.spawnflags.push_back(std::move(flag));
  });
  std::ranges::sort(declared.spawnflags, {}, [](const Spawnflag& flag) { return std::tie(flag.bit, flag.name); });
}

std::array<Handler, stage_count> read_callbacks(lua_State* lua, const Options& options, Class& declared) {
  std::array<Handler, stage_count> handlers;
  for (std::size_t stage = 0; stage < stage_count; ++stage) {
    const int at = options.find(stage_names.at(stage));
    if (at == 0) continue;
    handlers.at(stage) = handler_at(lua, at, stage_names.at(stage));
    if (stage != spawn_stage) give_stand_in(declared, static_cast<Callback>(stage));
  }
  return handlers;
}

Options class_options(lua_State* lua, std::vector<std::string_view> names) {
  names.insert(names.end(), {"help", "keys", "fields", "spawnflags"});
  names.insert(names.end(), stage_names.begin(), stage_names.end());
  if (lua_isnoneornil(lua, 2)) refuse(lua, 2, "the declaration", "a table");
  return {lua, 2, names};
}

ClassHandlers& register_class(const Loading& loading, Class declared) {
  const std::string name = declared.name;
  const Think games_spawn = std::exchange(declared.spawn, loading.spawn);
  loading.registry.add(std::move(declared));
  const std::size_t index = loading.registry.definitions().find_class(name);
  std::vector<ClassHandlers>& classes = loading.all.classes;
  classes.resize(std::max(classes.size(), index + 1));
  if (games_spawn != loading.spawn) classes[index].games_spawn = games_spawn;
  return classes[index];
}

/// An extension's keys and fields must be new to the class.
void require_new_members(const Class& extended, const Schema& added) {
  for (const PartType& type : extended.parts) {
    const Schema* other = schema_of(type);
    if (other == nullptr) continue;
    if (other->part_name == added.part_name) throw Mistake("give a class all of a mod's keys and fields at once");
    for (const Member& member : added.members) {
      if (std::ranges::count(other->members, member.name, &Member::name) == 0) continue;
      throw Mistake(fmt::format("the class {} has {} already", in_quotes(extended.name), in_quotes(member.name)));
    }
  }
}

}  // namespace

int declare_class(lua_State* lua) {
  constexpr auto forms = std::to_array<std::string_view>({"point", "brush", "runtime", "trigger"});
  const Loading& loading = loading_of(lua);
  Class declared{.name = word_at(lua, 1, "a classname"), .think = stand_in_think, .reached = stop_mover};
  const Options options = class_options(lua, {"shape", "thinks"});
  declared.help = help_in(lua, options);
  ClassHandlers handlers;
  if (const int at = options.find("shape")) handlers.form = static_cast<Form>(choice_at(lua, at, "shape", forms));
  declared.shape = handlers.form == Form::trigger ? Shape::brush : static_cast<Shape>(handlers.form);

  Schema schema{.part_name = "lua." + declared.name, .is_whole_class = true};
  read_members(lua, options, schema);
  read_spawnflags(lua, options, declared);
  handlers.own = read_callbacks(lua, options, declared);
  for_each_named(lua, options.find("thinks"), "thinks", [&](const std::string& name, int at) {
    handlers.thinks.push_back(handler_at(lua, at, name));
    schema.thinks.push_back(name);
  });
  if (loading.registry.definitions().find_class(declared.name) != 0) {
    throw Mistake(fmt::format("the class {} exists already; change it with mod.extend", in_quotes(declared.name)));
  }

  handlers.schema = &loading.all.schemas.emplace_back(std::move(schema));
  declared.parts = {handlers.schema->part_type()};
  register_class(loading, std::move(declared)) = std::move(handlers);
  return 0;
}

int extend_class(lua_State* lua) {
  const Loading& loading = loading_of(lua);
  const Definitions& definitions = loading.registry.definitions();
  const std::string_view name = text_at(lua, 1, "a classname");
  if (definitions.find_class(name) == 0) refuse_name("class", name, definitions.map_classnames());
  Class declared = static_cast<const Class&>(definitions.class_at(definitions.find_class(name)));
  const Options options = class_options(lua, {});
  if (const std::string help = help_in(lua, options); !help.empty()) declared.help += ' ' + help;

  Schema schema{.part_name = fmt::format("lua.{}.{}", name, Script::of(lua).name)};
  read_members(lua, options, schema);
  read_spawnflags(lua, options, declared);
  const std::array<Handler, stage_count> wrappers = read_callbacks(lua, options, declared);
  if (!schema.members.empty()) {
    require_new_members(declared, schema);
    declared.parts.push_back(loading.all.schemas.emplace_back(std::move(schema)).part_type());
  }
  ClassHandlers& handlers = register_class(loading, std::move(declared));
  for (std::size_t stage = 0; stage < stage_count; ++stage) {
    if (wrappers.at(stage)) handlers.wrappers.at(stage).push_back(wrappers.at(stage));
  }
  return 0;
}

void declare_stand_ins(Registry& registry) {
  registry.add("lua.think", stand_in_think);
  registry.add("lua.touch", stand_in_touch);
  registry.add("lua.use", stand_in_use);
  registry.add("lua.hurt", stand_in_hurt);
}

}  // namespace gentity::lua
