#include "lua/calls.hpp"

#include <fmt/core.h>

#include <cctype>

#include "game/diagnostics.hpp"
#include "lua/tables.hpp"

namespace gentity::lua {
namespace {

std::string report_key(const Script& script) { return fmt::format("mod-error {}\n", script.name); }

}  // namespace

void report(Level& level, const Handler& handler, Failure failure) {
  LevelState& state = level.state();
  if (failure.line == 0) failure.line = handler.line;
  // One fault strikes many entities, whose numbers differ.
  std::string gist = failure.message;
  std::erase_if(gist, [](unsigned char c) { return std::isdigit(c) != 0; });
  if (has_room_for_diagnostics(state) &&
      state.reports.seen.insert(fmt::format("{}{} {}", report_key(*handler.script), failure.line, gist)).second) {
    state.reports.diagnostics.push_back(
        {.rule = "mod-error", .message = failure.message, .file = handler.script->name, .line = failure.line});
  }
  if (level.logging()) level.log("warning", {}, placed(handler.script->name, failure));
}

void report_skipped(Level& level, const Handler& handler) {
  report(level, handler, {0, fmt::format("skipped: a mod may run {} instructions in a frame", instructions_per_step)});
}

void forget_reports(Level& level, const Script& script) {
  const std::string own = report_key(script);
  std::erase_if(level.state().reports.seen, [&](const std::string& key) { return key.starts_with(own); });
}

void set_field(lua_State* lua, const char* name, const Value& value) {
  push_value(lua, value);
  lua_setfield(lua, -2, name);
}

void push_hit(lua_State* lua, const Level& level, const Hit& hit) {
  const auto or_world = [&](Entity entity) { return level.alive(entity) ? entity : world_entity; };
  lua_createtable(lua, 0, 7);
  set_field(lua, "amount", std::int64_t{hit.amount});
  set_field(lua, "attacker", or_world(hit.attacker));
  set_field(lua, "inflictor", or_world(hit.inflictor));
  set_field(lua, "means", std::string(to_string(hit.means)));
  set_field(lua, "point", hit.point);
  set_field(lua, "splash", (hit.flags & damage_flag::radius) != 0);
  if (hit.direction) set_field(lua, "direction", *hit.direction);
}

}  // namespace gentity::lua
