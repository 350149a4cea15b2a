// The table `storage`. A mod's keys are kept under the name of its file.
#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "gentity/storage.hpp"
#include "lua/mods/mod_api.hpp"
#include "lua/mods/storage_text.hpp"

namespace gentity::lua {
namespace {

// In instructions.
constexpr int cost_of_storage_call = 300;
constexpr int cost_of_listed_key = 20;
constexpr int stored_bytes_per_instruction = 2;

Pushed get_from_storage(lua_State* lua, const Level& level, std::string_view key) {
  const std::optional<std::string> text = storage_get(level, ModSandbox::of(lua).name, key);
  if (!text) {
    lua_pushnil(lua);
    return {};
  }
  Sandbox::of(lua).charge(std::ssize(*text) / stored_bytes_per_instruction);
  if (!push_storage_text(lua, *text)) {
    throw LuaError(
        fmt::format("the storage holds {} at {}, which is not a Lua value", in_quotes(*text), in_quotes(key)));
  }
  return {};
}

void set_in_storage(lua_State* lua, Level& level, std::string_view key, StackIndex value) {
  const std::string& mod = ModSandbox::of(lua).name;
  if (lua_isnone(lua, value.index)) refuse(lua, value.index, "the value", "given, and nil to erase the key");
  if (lua_isnil(lua, value.index)) return storage_erase(level, mod, key);
  const std::string text = storage_text_at(lua, value.index);
  Sandbox::of(lua).charge(std::ssize(text) / stored_bytes_per_instruction);
  storage_set(level, mod, key, text);
}

std::vector<std::string> list_storage(lua_State* lua, const Level& level, std::string_view prefix,
                                      std::string_view after) {
  std::vector<std::string> keys = storage_keys(level, ModSandbox::of(lua).name, prefix, after);
  Sandbox::of(lua).charge(std::ssize(keys) * cost_of_listed_key);
  return keys;
}

}  // namespace

void declare_storage(Api& api) {
  api.function({.name = "storage.get",
                .arguments = {"key"},
                .binds = "storage_get",
                .help = "A copy of what this mod has stored at the key, or nil.",
                .cost = cost_of_storage_call},
               get_from_storage);
  api.function(
      {.name = "storage.set",
       .arguments = {"key", {"value", "A boolean, number, string, vector or table of those. Nil erases the key."}},
       .binds = "storage_set storage_erase",
       .help = "Keeps a value for later maps and later runs of the server.",
       .cost = cost_of_storage_call},
      set_in_storage);
  api.function({.name = "storage.keys",
                .arguments = {"prefix?", {"after?", "The last key of the call before, to get the next 1,000."}},
                .binds = "storage_keys",
                .help = "This mod's first 1,000 keys that begin with the prefix, in order of their bytes.",
                .cost = cost_of_storage_call},
               list_storage);
}

}  // namespace gentity::lua
