// `mod.tune_weapon`, `mod.tune_item` and `mod.figures`.
#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "gentity/figures.hpp"
#include "lua/mods/mod_api.hpp"

namespace gentity::lua {
namespace {

/// The figures of a Lua mod's own weapon.
struct ModFigures {
  struct Entry {
    std::string name;
    std::string help;
    FigureRange range;
    double value = 0;
  };

  std::string figures_name;
  std::string weapon;
  std::vector<Entry> entries;

  void declare(FigureList& list) {
    list.weapon(weapon);
    for (Entry& entry : entries) list.add(entry.name, entry.value, entry.help, entry.range);
  }
};

/// The figure's own range is checked where it is tuned or declared.
double figure_at(lua_State* lua, int index, std::string_view what) {
  if (lua_type(lua, index) != LUA_TNUMBER) refuse(lua, index, what, "a number");
  return lua_tonumber(lua, index);
}

template <auto tune>
void tune_from_table(lua_State* lua, Registry& registry, std::string_view subject, StackIndex table) {
  std::vector<FigureValue> values;
  for_each_declared(lua, table.index, "the figures",
                    [&](const std::string& name, int at) { values.push_back({name, figure_at(lua, at, name)}); });
  tune(registry, subject, values);
}

void declare_mod_figures(lua_State* lua, Registry& registry, StackIndex weapon, StackIndex table) {
  ModFigures own{.weapon = identifier_at(lua, weapon.index, "a weapon")};
  own.figures_name = fmt::format("{} in {}", own.weapon, ModSandbox::of(lua).name);
  for_each_declared(lua, table.index, "the figures", [&](const std::string& name, int at) {
    ModFigures::Entry& entry = own.entries.emplace_back(ModFigures::Entry{.name = name});
    if (is_table(lua, at)) {
      const OptionTable options(lua, at, {"default", "help", "least", "most"});
      entry.help = help_in(lua, options);
      if (const int least = options.find("least")) entry.range.least = figure_at(lua, least, "least");
      if (const int most = options.find("most")) entry.range.most = figure_at(lua, most, "most");
      at = options.require("default");
    }
    entry.value = figure_at(lua, at, "the default of " + in_quotes(name));
  });
  declare_figures(registry, std::move(own));
}

}  // namespace

void declare_tuning_calls(Api& api) {
  const Argument values = Argument("figures", "Values by name.").typed("table<string, number>");
  api.function({.name = "mod.tune_weapon",
                .arguments = {"name", values},
                .binds = "tune_weapon",
                .help = "Changes figures of a weapon. `gentity classes --figures` lists them."},
               tune_from_table<tune_weapon>);
  api.function({.name = "mod.tune_item",
                .arguments = {"classname", values},
                .binds = "tune_item",
                .help = "Changes figures of an item, such as its `amount` and its `respawn` in seconds."},
               tune_from_table<tune_item>);
  api.function(
      {.name = "mod.figures",
       .arguments = {Argument("weapon").typed("string"),
                     Argument("figures").typed(
                         "table<string, number|{default: number, help: string?, least: number?, most: number?}>")},
       .binds = "declare_figures",
       .help = "Declares figures for a weapon of the mod's own, which later mods can tune."},
      declare_mod_figures);
}

}  // namespace gentity::lua
