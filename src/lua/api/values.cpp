#include "lua/api/values.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"

namespace gentity::lua {

Argument::Argument(const char* given_name, std::string_view given_help) : name(given_name), help(given_help) {
  is_optional = name.ends_with('?');
  if (is_optional) name.pop_back();
  label = '\'' + name + '\'';
}

Argument::Argument(const char* given_name, double lowest, double highest, std::string_view given_help)
    : Argument(given_name, given_help) {
  has_range = true;
  low = lowest;
  high = highest;
}

Argument Argument::typed(std::string_view lua_type) const {
  Argument copy = *this;
  copy.type = lua_type;
  return copy;
}

std::string TypeBlocks::add_class(std::string_view name, std::span<const Argument> entries) {
  if (std::ranges::count(blocks, name, &std::pair<std::string, std::string>::first) != 0) return std::string(name);
  std::string text = fmt::format("---@class {}\n", name);
  for (const Argument& entry : entries) {
    text += fmt::format("---@field {}{} {}{}{}\n", entry.name, entry.is_optional ? "?" : "", entry.type,
                        entry.help.empty() ? "" : " ", entry.help);
  }
  return blocks.emplace_back(name, std::move(text)).first;
}

std::string TypeBlocks::add_alias(std::string_view name, std::span<const std::string_view> words) {
  if (std::ranges::count(blocks, name, &std::pair<std::string, std::string>::first) != 0) return std::string(name);
  return blocks.emplace_back(name, fmt::format("---@alias {} \"{}\"\n", name, joined(words, "\"|\""))).first;
}

std::size_t named_choice_at(lua_State* lua, int index, const Argument& as, std::span<const std::string_view> names) {
  if (lua_type(lua, index) == LUA_TSTRING) {
    const auto found = std::ranges::find(names, text_at(lua, index, as.label));
    if (found != names.end()) return found - names.begin();
  }
  refuse(lua, index, as.label, "one of " + joined(names, ", "));
}

lua_Integer list_length_at(lua_State* lua, int index, const Argument& as) {
  if (!is_table(lua, index)) refuse(lua, index, as.label, "a list");
  const lua_Integer length = std::clamp<lua_Integer>(luaL_len(lua, index), 0, Sandbox::of(lua).budget().instructions);
  Sandbox::of(lua).charge(length);
  return length;
}

void require_table_of(lua_State* lua, int index, const Argument& as, std::span<const Argument> entries) {
  std::vector<std::string_view> names;
  names.reserve(entries.size());
  for (const Argument& entry : entries) names.emplace_back(entry.name);
  if (!is_table(lua, index)) refuse(lua, index, as.label, "a table with " + joined(names, ", "));
  static_cast<void>(OptionTable(lua, index, names));
}

std::string Value<Team>::type(TypeBlocks& blocks, Flow /*flow*/) {
  return blocks.add_alias("Team",
                          std::to_array<std::string_view>({"free", "red", "blue", "axis", "allies", "spectator"}));
}

Team Value<Team>::read(lua_State* lua, int index, const Argument& as) {
  return static_cast<Team>(named_choice_at(lua, index, as, Sandbox::of(lua).catalog().teams));
}

void Value<Team>::push(lua_State* lua, Team value) {
  push_text(lua, Sandbox::of(lua).catalog().teams.at(static_cast<std::size_t>(value)));
}

namespace {

/// A hit as a script reads it.
struct ShownHit {
  Hit hit;
  bool splash = false;
};

}  // namespace

template <>
struct TableOf<ShownHit> {
  static constexpr std::string_view type = "Hit";
  static void entries(auto& entry, ShownHit& shown) {
    entry({"amount", "In `pain`, `die` and `death`, the health that was lost."}, shown.hit.amount);
    entry({"attacker", "The world entity if nobody is to blame."}, shown.hit.attacker);
    entry({"inflictor", "The missile that did the damage, or else the attacker."}, shown.hit.inflictor);
    entry({"means", R"(Such as "rocket_splash" or "lava".)"}, shown.hit.means);
    entry("point", shown.hit.point);
    entry("direction?", shown.hit.direction);
    entry("splash", shown.splash);
  }
};

std::string Value<Hit>::type(TypeBlocks& blocks, Flow /*flow*/) { return Value<ShownHit>::type(blocks, Flow::to_lua); }

void Value<Hit>::push(lua_State* lua, const Hit& hit) {
  ShownHit shown{hit, (hit.flags & damage_flag::radius) != 0};
  for (Entity* entity : {&shown.hit.attacker, &shown.hit.inflictor}) {
    if (!Sandbox::of(lua).level().alive(*entity)) *entity = world_entity;
  }
  Value<ShownHit>::push(lua, shown);
}

}  // namespace gentity::lua
