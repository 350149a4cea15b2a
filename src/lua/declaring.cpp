#include "lua/declaring.hpp"

#include <fmt/core.h>

#include <cctype>

#include "core/text.hpp"
#include "lua/tables.hpp"
#include "lua/vectors.hpp"

namespace gentity::lua {
namespace {

constexpr std::size_t longest_name = 64;
constexpr std::size_t longest_help = 4000;
constexpr std::size_t most_members = 256;
/// In instructions. This also limits how much one mod can declare.
constexpr int cost_of_declaration = 1000;

void require_word(std::string_view name, std::string_view what) {
  const auto is_letter = [](unsigned char c) { return c < 128 && (std::isalnum(c) != 0 || c == '_'); };
  if (name.empty() || name.size() > longest_name || !std::ranges::all_of(name, is_letter)) {
    throw Mistake(
        fmt::format("{} has up to {} letters, digits and underscores, unlike {}", what, longest_name, in_quotes(name)));
  }
}

}  // namespace

const Loading& loading_of(lua_State* lua) {
  Script& script = Script::of(lua);
  if (script.loading == nullptr) throw Mistake("'mod' declares things while the file loads, not in a callback");
  script.charge(cost_of_declaration);
  return *script.loading;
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

void for_each_named(lua_State* lua, int index, std::string_view what,
                    const std::function<void(const std::string& name, int at)>& visit) {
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

Member key_described_at(lua_State* lua, int index, const std::string& name) {
  Member key{.name = name, .is_key = true};
  if (is_table(lua, index)) {
    const Options options(lua, index, {"default", "help"});
    key.help = help_in(lua, options);
    index = options.require("default");
  }
  const std::string what = "the default of " + in_quotes(name);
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
  if (std::ranges::any_of(schema.members,
                          [&](const Member& other) { return equal_ignoring_case(other.name, member.name); })) {
    throw Mistake(in_quotes(member.name) + " is declared twice");
  }
  if (schema.members.size() == most_members) throw Mistake(fmt::format("more than {} keys and fields", most_members));
  schema.members.push_back(std::move(member));
}

}  // namespace gentity::lua
