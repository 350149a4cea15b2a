// The functions of `mod` for commands and settings; and a mod's `print`.
#include <fmt/core.h>

#include "engine/core/game_names.hpp"
#include "engine/core/text.hpp"
#include "engine/level/settings.hpp"
#include "gentity/commands.hpp"
#include "lua/mods/declaration_arguments.hpp"
#include "lua/mods/mod_api.hpp"
#include "lua/sandbox/library.hpp"
#include "lua/sandbox/tagged_userdata.hpp"

namespace gentity::lua {
namespace {

/// Returns the verb, which is the first argument.
std::string claim_verb(lua_State* lua, std::map<std::string, ModFunction, std::less<>>& commands, ModFunction run) {
  const auto [entry, is_new] = commands.try_emplace(lowercase(identifier_at(lua, 1, "a command")), run);
  if (is_new) return entry->first;
  throw LuaError(fmt::format("{} has the command {} already", entry->second.mod->name, in_quotes(entry->first)));
}

void mod_command(lua_State* lua, Registry& registry, std::string_view /*verb*/, ModFunction run) {
  add_command(registry, claim_verb(lua, load_context_of(lua).declarations.client_commands, run),
              [run](Level& level, Entity player, Words words) { call_mod(level, run, player, words); });
}

void mod_console(lua_State* lua, Registry& registry, std::string_view /*verb*/, ModFunction run) {
  add_console_command(registry, claim_verb(lua, load_context_of(lua).declarations.console_commands, run),
                      [run](Level& level, Words words) { call_mod(level, run, words); });
}

void mod_setting(lua_State* lua, std::string_view /*name*/, StackIndex described) {
  const LoadContext& load_context = load_context_of(lua);
  const std::string name = identifier_at(lua, 1, "a setting");
  if (is_mods_setting(load_context.registry.definitions(), name)) {
    throw LuaError(fmt::format("another mod has the setting {} already; change it with mod.set", in_quotes(name)));
  }
  FieldDefinition setting = key_described_at(lua, described.index, name);
  if (!setting.words.empty()) throw LuaError("only a class's keys have one_of and any_of");
  add_member(load_context.settings, std::move(setting));
}

void mod_set(lua_State* lua, const std::string& name, StackIndex value) {
  ModSandbox& mod = ModSandbox::of(lua);
  load_context_of(lua).declarations.presets.push_back({&mod, mod.line(), {name, key_text_at(lua, value.index, name)}});
}

int mod_print(lua_State* lua) {
  constexpr int cost = 1000;
  const std::string line = printed_line(lua);
  ModSandbox& mod = ModSandbox::of(lua);
  mod.charge(cost);
  mod.has_level() ? mod.print(mod.level(), line) : mod.printed_while_loading.push_back(line);
  return 0;
}

}  // namespace

void declare_mod_calls(Api& api) {
  api.constant(Argument("mod.game").typed(R"("arena"|"et")"));
  api.constant(
      Argument("mod.edition", "Which W:ET is played; false in the arena game.").typed(R"("legacy"|"2.60"|false)"));
  api.function({.name = "mod.command",
                .arguments = {"verb", Argument("run").typed("fun(player: Entity, words: string[])")},
                .binds = "add_command",
                .help = "Declares a command for players."},
               mod_command);
  api.function({.name = "mod.console",
                .arguments = {"verb", Argument("run").typed("fun(words: string[])")},
                .binds = "add_console_command",
                .help = "Declares a command for the server's console."},
               mod_console);
  api.function({.name = "mod.setting",
                .arguments = {"name", Argument("setting").typed("Key")},
                .binds = "Registry::add_settings",
                .help = "Declares a setting of the mod's own."},
               mod_setting);
  api.function({.name = "mod.set",
                .arguments = {"name", Argument("value").typed("KeyValue")},
                .binds = "preset_setting",
                .help = "Changes a setting as the level starts, unless the operator gives it."},
               mod_set);
}

void open_mod_functions(ModSandbox& mod, GameKind game, Edition edition) {
  lua_State* lua = mod.lua();
  open_api(lua, mod_api());
  lua_pushglobaltable(lua);
  luaL_getsubtable(lua, -1, "mod");
  lua_remove(lua, -2);
  push_text(lua, name_of(game));
  lua_setfield(lua, -2, "game");
  game == GameKind::et ? push_text(lua, name_of(edition)) : lua_pushboolean(lua, 0);
  lua_setfield(lua, -2, "edition");
  lua_setglobal(lua, "mod");
  push_table_id(lua, {mod.mod_number});
  lua_setglobal(lua, "state");
  lua_register(lua, "print", guarded<mod_print>);
}

}  // namespace gentity::lua
