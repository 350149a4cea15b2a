#include "lua/declarations.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "game/callbacks.hpp"
#include "lua/constants.hpp"
#include "lua/declaring.hpp"
#include "lua/references.hpp"

namespace gentity::lua {
namespace {

/// `state = {}` is a natural first line, and would hide the real one.
std::optional<Failure> check_state_global(Script& script) {
  lua_State* lua = script.lua();
  lua_pushglobaltable(lua);
  lua_pushliteral(lua, "state");
  lua_rawget(lua, -2);
  const bool is_intact = to_table_id(lua, -1).has_value();
  lua_pop(lua, 2);
  if (is_intact) return std::nullopt;
  return Failure{0, "the global 'state' is the table that is saved with the level; fill it in mod.on(\"start\", ...)"};
}

}  // namespace

void Script::print(Level& to, std::string_view text) const {
  const Nested aside(to.state());
  const std::string shown = printable(fmt::format("{}: {}", name, text));
  to.log("print", {}, shown);
  outbox_of(to).print(shown);
}

void Declarations::load(const LuaMod& mod, Registry& registry, Think spawn) {
  if (scripts.size() == most_mods) throw InputError(fmt::format("a level has at most {} mods", most_mods));
  if (std::ranges::count(scripts, mod.name, &Script::name) != 0) {
    throw InputError("two mods are named " + in_quotes(mod.name));
  }
  Script& script = scripts.emplace_back();
  script.name = mod.name;
  script.mod_number = static_cast<int>(scripts.size());
  script.all = this;
  const Loading loading{*this, registry, spawn, schemas.emplace_back(Schema{.part_name = "lua_settings." + mod.name})};
  script.loading = &loading;
  open_mod_functions(script, catalog.game);

  std::optional<Failure> failure;
  {
    Call call(script);
    failure = script.compile(mod.source);
    if (!failure && !call.run(0)) failure = call.failure();
  }
  script.loading = nullptr;
  if (!failure) failure = check_state_global(script);
  if (!failure) failure = make_constant(script, script.functions);
  if (failure) throw InputError(placed(mod.name, *failure));
  if (!loading.settings.members.empty()) registry.add_settings(loading.settings.part_type());
}

std::string placed(std::string_view file, const Failure& failure) {
  const std::string line = failure.line > 0 ? fmt::format(":{}", failure.line) : "";
  return printable(fmt::format("{}{}: {}", file, line, failure.message));
}

}  // namespace gentity::lua
