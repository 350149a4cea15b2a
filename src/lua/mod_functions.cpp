// The functions of `mod` for hooks, commands, settings and figures; and `print`.
#include <fmt/core.h>

#include "core/keys.hpp"
#include "core/text.hpp"
#include "lua/declaring.hpp"
#include "lua/library.hpp"
#include "lua/references.hpp"

namespace gentity::lua {
namespace {

/// By `Figure`.
constexpr auto figure_names = std::to_array<std::string_view>(
    {"damage", "splash_damage", "splash_radius", "speed", "fuse", "refire", "spread", "range", "amount", "respawn"});

int add_hook(lua_State* lua) {
  Declarations& all = loading_of(lua).all;
  const std::size_t hook = choice_at(lua, 1, "event", hook_names);
  all.hooks.at(hook).push_back(handler_at(lua, 2, "the hook"));
  return 0;
}

template <auto Declarations::* commands>
int add_command(lua_State* lua) {
  Declarations& all = loading_of(lua).all;
  const std::string verb = lowercase(word_at(lua, 1, "a command"));
  const auto [entry, is_new] = (all.*commands).try_emplace(verb, handler_at(lua, 2, "the command's function"));
  if (!is_new) throw Mistake(fmt::format("{} has the command {} already", entry->second.script->name, in_quotes(verb)));
  return 0;
}

int declare_setting(lua_State* lua) {
  const Loading& loading = loading_of(lua);
  const std::string name = word_at(lua, 1, "a setting");
  const Definitions& definitions = loading.registry.definitions();
  for (const std::uint16_t type : definitions.settings_parts()) {
    for (const KeyDescription& key : describe_keys(definitions.part_at(type))) {
      if (!equal_ignoring_case(key.name, name)) continue;
      throw Mistake(fmt::format("the setting {} exists already; change it with mod.set", in_quotes(name)));
    }
  }
  add_member(loading.settings, key_described_at(lua, 2, name));
  return 0;
}

int preset(lua_State* lua) {
  Declarations& all = loading_of(lua).all;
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
    constexpr double most_sent = 30'000;
    const bool is_sent = figure == Figure::refire || figure == Figure::amount;
    const int lowest = figure == Figure::respawn ? -1 : is_sent ? 1 : 0;
    tuning.set(gear.number, figure, integer_at(lua, at, name, lowest, is_sent ? most_sent : largest_number));
  });
}

int tune_weapon(lua_State* lua) {
  Declarations& all = loading_of(lua).all;
  tune(lua, all.tuning, gear_at(lua, 1, "weapon", all.catalog.weapons));
  return 0;
}

int tune_item(lua_State* lua) {
  Declarations& all = loading_of(lua).all;
  tune(lua, all.tuning, gear_at(lua, 1, "item with figures", all.catalog.items));
  return 0;
}

int print(lua_State* lua) {
  constexpr int cost = 1000;
  const std::string line = printed_line(lua);
  Script& script = Script::of(lua);
  script.charge(cost);
  script.has_level() ? script.print(script.level(), line) : script.printed_while_loading.push_back(line);
  return 0;
}

}  // namespace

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
                      {"tune_weapon", guarded<tune_weapon>},
                      {"tune_item", guarded<tune_item>}});
  lua_pushstring(lua, game == GameKind::et ? "et" : "arena");
  lua_setfield(lua, -2, "game");
  lua_setglobal(lua, "mod");
  push_table_id(lua, {script.mod_number});
  lua_setglobal(lua, "state");
  lua_register(lua, "print", guarded<print>);
}

}  // namespace gentity::lua
