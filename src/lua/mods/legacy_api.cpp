#include "lua/mods/legacy_api.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"

namespace gentity::lua {
namespace {

constexpr std::string_view porting_advice =
    "this mod is written for ET: Legacy's Lua API, which gentity does not have; "
    "the table for porting it is in docs/et-mods.md, under \"Porting from ET: Legacy\"";

/// The name of every ET: Legacy callback starts with `et_` and a capital letter.
bool starts_with_callback(std::string_view text) {
  constexpr std::string_view prefix = "et_";
  return text.size() > prefix.size() && text.starts_with(prefix) && text[prefix.size()] >= 'A' &&
         text[prefix.size()] <= 'Z';
}

bool defines_callback(std::string_view source) {
  constexpr std::string_view keyword = "function ";
  for (std::size_t at = source.find(keyword); at != std::string_view::npos; at = source.find(keyword, at + 1)) {
    if (starts_with_callback(source.substr(at + keyword.size()))) return true;
  }
  return false;
}

}  // namespace

std::optional<Diagnostic> find_legacy_callback(lua_State* lua) {
  std::optional<std::pair<int, std::string>> first;
  lua_pushglobaltable(lua);
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
    if (lua_type(lua, -2) != LUA_TSTRING || !lua_isfunction(lua, -1)) continue;
    std::string name = lua_tostring(lua, -2);
    if (!starts_with_callback(name)) continue;
    lua_Debug function;
    lua_pushvalue(lua, -1);
    lua_getinfo(lua, ">S", &function);
    std::pair found(std::max(function.linedefined, 0), std::move(name));
    if (!first || found < *first) first = std::move(found);
  }
  lua_pop(lua, 1);
  if (!first) return std::nullopt;
  return Diagnostic{.message = fmt::format("{} is never called: {}", in_quotes(first->second), porting_advice),
                    .line = first->first};
}

void explain_legacy_failure(Diagnostic& failure, std::string_view source) {
  if (failure.message.ends_with("a nil value (global 'et')") || defines_callback(source)) {
    failure.message += fmt::format(": {}", porting_advice);
  }
}

}  // namespace gentity::lua
