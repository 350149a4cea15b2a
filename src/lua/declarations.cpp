#include "lua/declarations.hpp"

#include <fmt/format.h>

#include <cctype>

#include "core/keys.hpp"
#include "core/text.hpp"
#include "game/callbacks.hpp"
#include "gentity/mover.hpp"
#include "lua/arguments.hpp"
#include "lua/constants.hpp"
#include "lua/level_functions.hpp"
#include "lua/library.hpp"
#include "lua/tables.hpp"
#include "lua/vectors.hpp"

namespace gentity::lua {
namespace {

constexpr std::size_t longest_name = 64;
constexpr std::size_t longest_help = 4000;
constexpr std::size_t most_members = 256;
/// In instructions. This also limits how much one mod can declare.
constexpr int cost_of_declaration = 1000;

constexpr auto stage_names =
    std::to_array({"free", "think", "reached", "blocked", "touch", "use", "pain", "die", "spawn"});
constexpr auto figure_names = std::to_array<std::string_view>(
    {"damage", "splash_damage", "splash_radius", "speed", "fuse", "refire", "spread", "range", "amount", "respawn"});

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

Declarations& declarations(lua_State* lua) {
  Script& script = Script::of(lua);
  if (script.loading == nullptr) throw Mistake("`mod` declares things while the file loads, not in a callback");
  script.charge(cost_of_declaration);
  return *script.loading;
}

void require_word(std::string_view name, std::string_view what) {
  const auto is_letter = [](unsigned char c) { return c < 128 && (std::isalnum(c) != 0 || c == '_'); };
  if (name.empty() || name.size() > longest_name || !std::ranges::all_of(name, is_letter)) {
    throw Mistake(
        fmt::format("{} has up to {} letters, digits and underscores, unlike \"{}\"", what, longest_name, name));
  }
}

std::string word_at(lua_State* lua, int index, std::string_view what) {
  const std::string_view name = text_at(lua, index, what);
  require_word(name, what);
  return std::string(name);
}

Handler handler_at(lua_State* lua, int index, std::string_view what) {
  if (!lua_isfunction(lua, index)) refuse(lua, index, what, "a function");
  Script& script = Script::of(lua);
  lua_Debug function;
  lua_pushvalue(lua, index);
  lua_getinfo(lua, ">S", &function);
  lua_pushvalue(lua, index);
  script.functions.push_back(luaL_ref(lua, LUA_REGISTRYINDEX));
  return {&script, script.functions.back(), function.linedefined > 0 ? function.linedefined : script.line()};
}

/// Visits the entries of the table at `index`, if that is not 0, in order of name and with the value pushed.
void for_each_named(lua_State* lua, int index, std::string_view what, const auto& visit) {
  if (index == 0) return;
  if (!is_table(lua, index)) refuse(lua, index, what, "a table");
  const int top = lua_gettop(lua);
  for (const Value& key : sorted_keys(lua, index)) {
    const auto* name = std::get_if<std::string>(&key);
    if (name == nullptr) throw Mistake(fmt::format("each of the {} needs a name, as in {{name = ...}}", what));
    require_word(*name, "a name");
    lua_getfield(lua, index, name->c_str());
    visit(*name, top + 1);
    lua_settop(lua, top);
  }
}

std::string help_in(lua_State* lua, const Options& options) {
  const int at = options.find("help");
  return at != 0 ? std::string(text_at(lua, at, "help", longest_help)) : std::string();
}

/// From `{default = ..., help = ...}`, or the default alone.
Member key_described_at(lua_State* lua, int index, const std::string& name) {
  Member key{.name = name, .is_key = true};
  if (is_table(lua, index)) {
    const Options options(lua, index, {"default", "help"});
    key.help = help_in(lua, options);
    index = options.require("default");
  }
  const std::string what = fmt::format("the default of `{}`", name);
  switch (lua_type(lua, index)) {
    case LUA_TBOOLEAN: key.initial = flag_at(lua, index, what); break;
    case LUA_TSTRING: key.initial = std::string(text_at(lua, index, what)); break;
    case LUA_TNUMBER:
      key.initial = double{static_cast<float>(number_at(lua, index, what, -longest_ms, longest_ms))};
      break;
    default:
      if (to_vector(lua, index) == nullptr) refuse(lua, index, what, "a number, boolean, string or vec");
      key.initial = vector_at(lua, index, what);
  }
  return key;
}

void add_member(Schema& schema, Member member) {
  constexpr auto common = std::to_array<std::string_view>(
      {"classname", "origin", "angle", "angles", "spawnflags", "health", "targetname", "target", "team", "alive"});
  const auto is_same = [&](std::string_view name) { return equal_ignoring_case(name, member.name); };
  if (std::ranges::any_of(common, is_same)) throw Mistake(fmt::format("every entity has `{}` already", member.name));
  if (std::ranges::any_of(schema.members, is_same, &Member::name))
    throw Mistake(fmt::format("`{}` is declared twice", member.name));
  if (schema.members.size() == most_members) throw Mistake(fmt::format("more than {} keys and fields", most_members));
  schema.members.push_back(std::move(member));
}

void read_members(lua_State* lua, const Options& options, Schema& schema) {
  for_each_named(lua, options.find("keys"), "keys",
                 [&](const std::string& name, int at) { add_member(schema, key_described_at(lua, at, name)); });
  for_each_named(lua, options.find("fields"), "fields", [&](const std::string& name, int at) {
    if (is_table(lua, at)) throw Mistake(fmt::format("declare `{}` as false, and give it its table in `spawn`", name));
    add_member(schema, {.name = name, .initial = value_at(lua, at)});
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
      throw Mistake(fmt::format("the spawnflag `{}` clashes with `{}` ({})", name, other.name, other.bit));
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

ClassHandlers& register_class(Declarations& all, Class declared) {
  const std::string name = declared.name;
  const Think games_spawn = std::exchange(declared.spawn, all.spawn);
  all.registry->add(std::move(declared));
  const std::size_t index = all.registry->definitions().find_class(name);
  all.classes.resize(std::max(all.classes.size(), index + 1));
  if (games_spawn != all.spawn) all.classes[index].games_spawn = games_spawn;
  return all.classes[index];
}

int declare_class(lua_State* lua) {
  constexpr auto forms = std::to_array<std::string_view>({"point", "brush", "runtime", "trigger"});
  Declarations& all = declarations(lua);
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
  if (all.registry->definitions().find_class(declared.name) != 0) {
    throw Mistake(fmt::format("the class \"{}\" exists already; change it with mod.extend", declared.name));
  }

  handlers.schema = &all.schemas.emplace_back(std::move(schema));
  declared.parts = {handlers.schema->part_type()};
  register_class(all, std::move(declared)) = std::move(handlers);
  return 0;
}

int extend_class(lua_State* lua) {
  Declarations& all = declarations(lua);
  const Definitions& definitions = all.registry->definitions();
  const std::string_view name = text_at(lua, 1, "a classname");
  if (definitions.find_class(name) == 0) refuse_name("class", name, definitions.map_classnames());
  Class declared = static_cast<const Class&>(definitions.class_at(definitions.find_class(name)));
  const Options options = class_options(lua, {});
  if (const std::string help = help_in(lua, options); !help.empty()) declared.help += ' ' + help;

  Schema schema{.part_name = fmt::format("lua.{}.{}", name, Script::of(lua).name)};
  read_members(lua, options, schema);
  read_spawnflags(lua, options, declared);
  const std::array<Handler, stage_count> wrappers = read_callbacks(lua, options, declared);
  for (const PartType& type : declared.parts) {
    if (type.declare != part<Members>.declare || schema.members.empty()) continue;
    const auto& other = *static_cast<const Schema*>(type.schema);
    if (other.part_name == schema.part_name) throw Mistake("give a class all of a mod's keys and fields at once");
    for (const Member& member : schema.members) {
      if (std::ranges::count(other.members, member.name, &Member::name) == 0) continue;
      throw Mistake(fmt::format("the class \"{}\" has `{}` already", name, member.name));
    }
  }

  if (!schema.members.empty()) declared.parts.push_back(all.schemas.emplace_back(std::move(schema)).part_type());
  ClassHandlers& handlers = register_class(all, std::move(declared));
  for (std::size_t stage = 0; stage < stage_count; ++stage) {
    if (wrappers.at(stage)) handlers.wrappers.at(stage).push_back(wrappers.at(stage));
  }
  return 0;
}

int add_hook(lua_State* lua) {
  Declarations& all = declarations(lua);
  const std::size_t hook = choice_at(lua, 1, "event", hook_names);
  all.hooks.at(hook).push_back(handler_at(lua, 2, "the hook"));
  return 0;
}

template <auto Declarations::* commands>
int add_command(lua_State* lua) {
  Declarations& all = declarations(lua);
  const std::string verb = lowercase(word_at(lua, 1, "a command"));
  const auto [entry, is_new] = (all.*commands).try_emplace(verb, handler_at(lua, 2, "the command's function"));
  if (!is_new) throw Mistake(fmt::format("{} has the command \"{}\" already", entry->second.script->name, verb));
  return 0;
}

int declare_setting(lua_State* lua) {
  Declarations& all = declarations(lua);
  const std::string name = word_at(lua, 1, "a setting");
  const Definitions& definitions = all.registry->definitions();
  for (const std::uint16_t type : definitions.settings_parts()) {
    for (const KeyDescription& key : describe_keys(definitions.part_at(type))) {
      if (!equal_ignoring_case(key.name, name)) continue;
      throw Mistake(fmt::format("the setting {} exists already; change it with mod.set", name));
    }
  }
  add_member(*all.settings, key_described_at(lua, 2, name));
  return 0;
}

int preset(lua_State* lua) {
  Declarations& all = declarations(lua);
  const std::string name(text_at(lua, 1, "the name of a setting"));
  all.presets.push_back({&Script::of(lua), Script::of(lua).line(), {name, key_text_at(lua, 2, name)}});
  return 0;
}

void tune(lua_State* lua, Tuning& tuning, const Catalog::Gear& gear) {
  if (lua_isnoneornil(lua, 2)) refuse(lua, 2, "the figures", "a table");
  std::vector<std::string> names;
  names.reserve(gear.figures.size());
  for (const Figure figure : gear.figures) names.emplace_back(figure_names.at(static_cast<std::size_t>(figure)));
  for_each_named(lua, 2, "figures", [&](const std::string& name, int at) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) refuse_name(fmt::format("{} figure", gear.name), name, names);
    const Figure figure = gear.figures[found - names.begin()];
    // Player states send times and amounts in 16 bits.
    const bool is_sent = figure == Figure::refire || figure == Figure::amount;
    const int lowest = figure == Figure::respawn ? -1 : is_sent ? 1 : 0;
    tuning.set(gear.number, figure, integer_at(lua, at, name, lowest, is_sent ? 30'000 : largest_number));
  });
}

int tune_weapon(lua_State* lua) {
  Declarations& all = declarations(lua);
  tune(lua, all.tuning, gear_at(lua, 1, "weapon", all.catalog.weapons));
  return 0;
}

int tune_item(lua_State* lua) {
  Declarations& all = declarations(lua);
  tune(lua, all.tuning, gear_at(lua, 1, "item with figures", all.catalog.items));
  return 0;
}

int print(lua_State* lua) {
  constexpr std::size_t longest_line = 1000;
  std::string line;
  const int count = lua_gettop(lua);
  for (int index = 1; index <= count && line.size() < longest_line; ++index, lua_pop(lua, 1)) {
    line += fmt::format("{}{}", index > 1 ? " " : "", push_as_text(lua, index));
  }
  line.resize(std::min(line.size(), longest_line));
  Script& script = Script::of(lua);
  script.charge(cost_of_declaration);
  script.has_level() ? script.print(script.level(), line) : script.printed_while_loading.push_back(line);
  return 0;
}

/// `state = {}` is a natural first line, and would hide the real one.
std::optional<Failure> check_state_global(Script& script) {
  lua_State* lua = script.lua();
  lua_pushglobaltable(lua);
  lua_pushliteral(lua, "state");
  lua_rawget(lua, -2);
  const bool is_intact = to_table_id(lua, -1).has_value();
  lua_pop(lua, 2);
  if (is_intact) return std::nullopt;
  return Failure{0, "the global `state` is the table that is saved with the level; fill it in mod.on(\"start\", ...)"};
}

}  // namespace

void Script::print(Level& to, std::string_view text) const {
  const Nested aside(to.state());
  const std::string shown = printable(fmt::format("{}: {}", name, text));
  to.log("print", {}, shown);
  outbox_of(to).print(shown);
}

void open_mod_functions(Script& script, GameKind game) {
  lua_State* lua = script.lua();
  lua_newtable(lua);
  set_functions(lua, {{"class", guarded<declare_class>},
                      {"extend", guarded<extend_class>},
                      {"on", guarded<add_hook>},
                      {"command", guarded<add_command<&Declarations::client_commands>>},
                      {"console", guarded<add_command<&Declarations::console_commands>>},
                      {"setting", guarded<declare_setting>},
                      {"set", guarded<preset>},
                      {"weapon", guarded<tune_weapon>},
                      {"item", guarded<tune_item>}});
  lua_pushstring(lua, game == GameKind::et ? "et" : "arena");
  lua_setfield(lua, -2, "game");
  lua_setglobal(lua, "mod");
  push_table_id(lua, {script.mod_number});
  lua_setglobal(lua, "state");
  lua_register(lua, "print", guarded<print>);
}

void Declarations::load(const LuaMod& mod, Registry& into, Think spawn_function) {
  if (scripts.size() == most_mods) throw InputError(fmt::format("a level has at most {} mods", most_mods));
  if (std::ranges::count(scripts, mod.name, &Script::name) != 0) {
    throw InputError(printable(fmt::format("two mods are named {}", mod.name)));
  }
  Script& script = scripts.emplace_back();
  script.name = mod.name;
  script.mod_number = static_cast<int>(scripts.size());
  script.loading = this;
  registry = &into;
  spawn = spawn_function;
  settings = &schemas.emplace_back(Schema{.part_name = "lua_settings." + mod.name});
  open_mod_functions(script, catalog.game);

  std::optional<Failure> failure;
  {
    Call call(script);
    failure = script.compile(mod.source);
    if (!failure && !call.run(0)) failure = call.failure();
  }
  if (!failure) failure = check_state_global(script);
  if (!failure) failure = make_constant(script, script.functions);
  if (failure) throw InputError(placed(mod.name, *failure));
  if (!settings->members.empty()) into.add_settings(settings->part_type());
  script.loading = nullptr;
  registry = nullptr;
}

void declare_stand_ins(Registry& registry) {
  registry.add("lua.think", stand_in_think);
  registry.add("lua.touch", stand_in_touch);
  registry.add("lua.use", stand_in_use);
  registry.add("lua.hurt", stand_in_hurt);
}

std::string placed(std::string_view file, const Failure& failure) {
  const std::string line = failure.line > 0 ? fmt::format(":{}", failure.line) : "";
  return printable(fmt::format("{}{}: {}", file, line, failure.message));
}

}  // namespace gentity::lua
