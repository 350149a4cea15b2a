#include "lua/mods/declaration_arguments.hpp"

#include <fmt/core.h>

#include <cctype>

#include "engine/core/text.hpp"
#include "lua/api/values.hpp"
#include "lua/sandbox/tables.hpp"
#include "lua/sandbox/vectors.hpp"

namespace gentity::lua {
namespace {

constexpr std::size_t longest_name = 64;
constexpr std::size_t longest_help = 4000;
constexpr std::size_t most_members = 256;
/// What a declaration counts as, in instructions. This also limits how much one mod can declare.
constexpr int cost_of_declaration = 1000;

void require_identifier(std::string_view name, std::string_view what) {
  const auto is_letter = [](unsigned char c) { return c < 128 && (std::isalnum(c) != 0 || c == '_'); };
  if (name.empty() || name.size() > longest_name || !std::ranges::all_of(name, is_letter)) {
    throw LuaError(
        fmt::format("{} has up to {} letters, digits and underscores, unlike {}", what, longest_name, in_quotes(name)));
  }
}

/// Reads the list of the few values that a key may have. The key has its default already.
void read_choices(lua_State* lua, int index, const char* what, FieldDefinition& key) {
  const bool is_whole = key.match == Choices::Match::whole;
  const auto* text = std::get_if<std::string>(&key.initial);
  const auto* number = std::get_if<double>(&key.initial);
  std::vector<std::string> words;
  std::string initial;
  if (text != nullptr) {
    words = Value<std::vector<std::string>>::read(lua, index, what);
    initial = *text;
  } else if (number != nullptr && is_whole) {
    for (const float choice : Value<std::vector<float>>::read(lua, index, what))
      words.push_back(fmt::format("{}", choice));
    initial = fmt::format("{}", static_cast<float>(*number));
  } else {
    throw LuaError(fmt::format("{} is for a key whose default is a string{}", what, is_whole ? " or a number" : ""));
  }
  if (words.empty()) throw LuaError(fmt::format("{} of {} needs a list of values", what, in_quotes(key.name)));
  for (const std::string& word : words) {
    if (!word.empty() && std::ranges::none_of(word, [](unsigned char c) { return c <= ' '; })) continue;
    throw LuaError(fmt::format("each value in {} is one word, unlike {}", what, in_quotes(word)));
  }
  const auto is_default = [&](const std::string& word) { return equal_ignoring_case(word, initial); };
  if (is_whole && !initial.empty() && std::ranges::none_of(words, is_default)) {
    throw LuaError(fmt::format("the default of {} is none of {}", in_quotes(key.name), joined(words, ", ")));
  }
  key.words = is_whole ? joined(words) : lowercase(joined(words));
}

}  // namespace

const LoadContext& load_context_of(lua_State* lua) {
  ModSandbox& mod = ModSandbox::of(lua);
  if (mod.load_context == nullptr) throw LuaError("'mod' declares things while the file loads, not in a callback");
  mod.charge(cost_of_declaration);
  return *mod.load_context;
}

std::string identifier_at(lua_State* lua, int index, std::string_view what) {
  const std::string_view name = text_at(lua, index, what);
  require_identifier(name, what);
  return std::string(name);
}

ModFunction mod_function_at(lua_State* lua, int index, std::string_view what) {
  if (!lua_isfunction(lua, index)) refuse(lua, index, what, "a function");
  ModSandbox& mod = ModSandbox::of(lua);
  lua_Debug function;
  lua_pushvalue(lua, index);
  lua_getinfo(lua, ">S", &function);
  lua_pushvalue(lua, index);
  mod.functions.push_back(luaL_ref(lua, LUA_REGISTRYINDEX));
  return {&mod, mod.functions.back(), function.linedefined > 0 ? function.linedefined : mod.line()};
}

void for_each_declared(lua_State* lua, int index, std::string_view what, const EntryVisitor& visit) {
  if (index == 0) return;
  if (!is_table(lua, index)) refuse(lua, index, what, "a table");
  for_each_named(lua, index, fmt::format("of the {}", what), [&](const std::string& name, int at) {
    require_identifier(name, "a name");
    visit(name, at);
  });
}

std::string help_in(lua_State* lua, const OptionTable& options) {
  const int at = options.find("help");
  return at != 0 ? std::string(text_at(lua, at, "help", longest_help)) : std::string();
}

FieldDefinition key_described_at(lua_State* lua, int index, const std::string& name) {
  FieldDefinition key{.name = name, .is_key = true};
  int one_of = 0;
  int any_of = 0;
  if (is_table(lua, index)) {
    const OptionTable options(lua, index, {"default", "help", "one_of", "any_of", "otherwise"});
    key.help = help_in(lua, options);
    one_of = options.find("one_of");
    any_of = options.find("any_of");
    const int otherwise = options.find("otherwise");
    if (one_of != 0 && any_of != 0) throw LuaError("a key has one_of or any_of, not both");
    if (otherwise != 0 && one_of == 0 && any_of == 0) throw LuaError("otherwise needs one_of or any_of");
    key.otherwise = otherwise != 0 ? text_at(lua, otherwise, "otherwise") : "the mod may not understand it";
    index = options.require("default");
  }
  const std::string what = "the default of " + in_quotes(name);
  switch (lua_type(lua, index)) {
    case LUA_TBOOLEAN: key.initial = boolean_at(lua, index, what); break;
    case LUA_TSTRING: key.initial = std::string(text_at(lua, index, what)); break;
    case LUA_TNUMBER:
      key.initial = double{static_cast<float>(number_at(lua, index, what, -longest_ms, longest_ms))};
      break;
    default:
      if (to_vector(lua, index) == nullptr) refuse(lua, index, what, "a number, boolean, string or vec");
      key.initial = vector_at(lua, index, what);
  }
  if (any_of != 0) key.match = Choices::Match::contained;
  if (one_of != 0 || any_of != 0) read_choices(lua, one_of + any_of, any_of != 0 ? "any_of" : "one_of", key);
  return key;
}

void add_member(FieldSchema& schema, FieldDefinition member) {
  if (std::ranges::any_of(schema.members,
                          [&](const FieldDefinition& other) { return equal_ignoring_case(other.name, member.name); })) {
    throw LuaError(in_quotes(member.name) + " is declared twice");
  }
  if (schema.members.size() == most_members) throw LuaError(fmt::format("more than {} keys and fields", most_members));
  schema.members.push_back(std::move(member));
}

}  // namespace gentity::lua
