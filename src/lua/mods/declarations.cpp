#include "lua/mods/declarations.hpp"

#include <fmt/core.h>

#include "engine/core/outbox.hpp"
#include "engine/core/text.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/level_access.hpp"
#include "lua/mods/declaration_arguments.hpp"
#include "lua/mods/legacy_api.hpp"
#include "lua/sandbox/freeze.hpp"
#include "lua/sandbox/tagged_userdata.hpp"

namespace gentity::lua {
namespace {

/// Rejects a mod that assigns to `state`. `state = {}` is a natural first line, and would hide the table that is saved.
std::optional<Diagnostic> check_state_global(ModSandbox& mod) {
  lua_State* lua = mod.lua();
  lua_pushglobaltable(lua);
  lua_pushliteral(lua, "state");
  lua_rawget(lua, -2);
  const bool is_intact = to_table_id(lua, -1).has_value();
  lua_pop(lua, 2);
  if (is_intact) return std::nullopt;
  return Diagnostic{
      .message = "the global 'state' is the table that is saved with the level; fill it in mod.on(\"start\", ...)"};
}

}  // namespace

void ModSandbox::print(Level& to, std::string_view text) const {
  const CallScope aside(to);
  const std::string shown = printable(fmt::format("{}: {}", name, text));
  to.log("print", {}, shown);
  outbox_of(to).print(shown);
}

void ModDeclarations::load(const LuaMod& file, const Map& map, Registry& registry, Think spawn) {
  if (mods.size() == most_mods) throw InputError(fmt::format("a level has at most {} mods", most_mods));
  if (std::ranges::count(mods, file.name, &ModSandbox::name) != 0) {
    throw InputError("two mods are named " + in_quotes(file.name));
  }
  ModSandbox& mod = mods.emplace_back();
  mod.name = file.name;
  mod.mod_number = static_cast<int>(mods.size());
  mod.declarations = this;
  const LoadContext load_context{*this, registry, spawn,
                                 schemas.emplace_back(FieldSchema{.part_name = "lua_settings." + file.name})};
  mod.load_context = &load_context;
  open_mod_functions(mod, map.game(), map.edition());

  std::optional<Diagnostic> failure;
  {
    ProtectedCall call(mod);
    failure = mod.compile(file.source);
    if (!failure && !call.run(0)) failure = call.failure();
  }
  mod.load_context = nullptr;
  mod.warning = find_legacy_callback(mod.lua());
  if (!failure) failure = check_state_global(mod);
  if (!failure) failure = freeze(mod, mod.functions);
  if (failure) {
    explain_legacy_failure(*failure, file.source);
    throw InputError(with_location(file.name, failure->line, failure->message));
  }
  if (!load_context.settings.members.empty()) registry.add_settings(load_context.settings.part_type());
}

std::string with_location(std::string_view file, int line, std::string_view message) {
  return printable(line > 0 ? fmt::format("{}:{}: {}", file, line, message) : fmt::format("{}: {}", file, message));
}

}  // namespace gentity::lua
