// Describes the API for editors, and lists its names for tests.
#include <fmt/core.h>

#include <set>
#include <sstream>

#include "engine/core/text.hpp"
#include "lua/mods/mod_api.hpp"
#include "lua/mods/mods.hpp"

namespace gentity::lua {
namespace {

/// Vectors belong to the sandbox, which has no declarations.
constexpr std::string_view preamble = R"lua(---@meta
-- What a gentity mod can use, for editors that run the Lua Language Server. docs/mods.md is the manual.
-- `gentity classes --format lua` writes this file.
-- Times are in milliseconds, and angles in degrees: pitch, yaw, roll.

---An immutable vector of three floats. It supports `+`, `-`, `*`, `/` and `==`.
---@class Vector
---@field x number
---@field y number
---@field z number
---@operator add(Vector): Vector
---@operator sub(Vector): Vector
---@operator mul(number): Vector
---@operator div(number): Vector
---@operator unm: Vector
local Vector = {}

---@return number
function Vector:length() end

---@param other Point
---@return number
function Vector:distance(other) end

---Returns the vector scaled to length 1. A zero vector stays zero.
---@return Vector
function Vector:normalized() end

---@param other Point
---@return number
function Vector:dot(other) end

---@param other Point
---@return Vector
function Vector:cross(other) end

---Returns the angles that point along this direction.
---@return Vector
function Vector:angles() end

---Takes the vector as angles, and returns their three directions.
---@return Vector forward
---@return Vector right
---@return Vector up
function Vector:axes() end

---@param x number
---@param y number
---@param z number
---@return Vector
---@overload fun(): Vector
function vec(x, y, z) end

---@alias Point Vector|number[]
)lua";

constexpr std::string_view state_definition = R"lua(
---The mod's one table that is saved with the level.
---@type table
state = {}
)lua";

std::string with_space(std::string_view text) { return text.empty() ? "" : fmt::format(" {}", text); }

/// The text as comment lines of at most 120 characters.
std::string comment_lines(std::string_view text) {
  constexpr std::size_t widest = 117;
  std::string lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.size() > widest ? text.rfind(' ', widest) : text.size());
    lines += fmt::format("---{}\n", line);
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return lines;
}

std::string property_line(const ApiProperty& property) {
  std::string type = property.value.type;
  const bool can_be_nil = property.value.is_optional || type.ends_with('?');
  if (type.ends_with('?')) type.pop_back();
  return fmt::format("---@field {}{} {}{}{}\n", property.value.name, can_be_nil ? "?" : "", type,
                     property.set == nullptr ? " Read-only." : "", with_space(property.help));
}

std::string hook_overload(const ApiHook& hook) {
  std::vector<std::string> arguments;
  arguments.reserve(hook.arguments.size());
  for (const Argument& each : hook.arguments) {
    arguments.push_back(fmt::format("{}{}: {}", each.name, each.is_optional ? "?" : "", each.type));
  }
  return fmt::format("---@overload fun(event: \"{}\", hook: fun({}){}{}){}\n", hook.name, joined(arguments, ", "),
                     hook.returns.empty() ? "" : ": ", hook.returns, with_space(hook.help));
}

std::string function_block(const Api& api, const ApiFunction& function) {
  std::string text = '\n' + comment_lines(function.help);
  std::vector<std::string_view> names;
  names.reserve(function.arguments.size());
  for (const Argument& each : function.arguments) {
    text +=
        fmt::format("---@param {}{} {}{}\n", each.name, each.is_optional ? "?" : "", each.type, with_space(each.help));
    names.emplace_back(each.name);
  }
  if (!function.returns.empty()) text += fmt::format("---@return {}\n", function.returns);
  if (function.name == "mod.on") {
    for (const ApiHook& hook : api.hooks) text += hook_overload(hook);
  }
  return text + fmt::format("function {}({}) end\n", function.name, joined(names, ", "));
}

std::string_view table_of(std::string_view name) { return name.substr(0, name.find_first_of(".:")); }

std::string table_head(const Api& api, std::string_view table) {
  if (table == "Entity") {
    std::string text =
        "\n---A handle to an entity. It also has the keys and fields of its class. A player's fields are nil on "
        "others.\n"
        "---@class Entity\n";
    for (const ApiProperty& property : api.properties) text += property_line(property);
    return text + "---@field [string] any\nlocal Entity = {}\n";
  }
  std::string text = fmt::format("\n---@class {}\n", table);
  for (const Argument& constant : api.constants) {
    if (table_of(constant.name) != table) continue;
    text += fmt::format("---@field {} {}{}\n", constant.name.substr(table.size() + 1), constant.type,
                        with_space(constant.help));
  }
  return text + fmt::format("{} = {{}}\n", table);
}

}  // namespace

std::string type_definitions() {
  const Api& api = mod_api();
  std::string text(preamble);
  for (const auto& block : api.types.blocks) text += '\n' + block.second;
  std::set<std::string_view> tables;
  for (const ApiFunction& function : api.functions) tables.insert(table_of(function.name));
  for (const std::string_view table : tables) {
    text += table_head(api, table);
    for (const ApiFunction& function : api.functions) {
      if (table_of(function.name) == table) text += function_block(api, function);
    }
  }
  return text.append(state_definition);
}

std::vector<std::string> api_names() {
  const Api& api = mod_api();
  std::vector<std::string> names;
  names.reserve(api.functions.size() + api.properties.size() + api.hooks.size());
  for (const ApiFunction& each : api.functions)
    names.push_back(fmt::format("{}.{}", table_of(each.name), each.short_name));
  for (const ApiProperty& each : api.properties) names.push_back("Entity." + each.value.name);
  for (const Argument& each : api.constants) names.push_back(each.name);
  for (const std::string& name : vector_names()) names.push_back("Vector." + name);
  for (const ApiHook& each : api.hooks) names.push_back(fmt::format("hook.{}", each.name));
  std::ranges::sort(names);
  return names;
}

}  // namespace gentity::lua
