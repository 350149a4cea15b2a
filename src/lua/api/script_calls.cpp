// The table `script`: a W:ET map's script names, events, accumulators and states.
#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "lua/api/et_values.hpp"
#include "lua/api/subjects.hpp"

namespace gentity::lua {

template <>
struct EnumNames<et::EntityState> {
  static constexpr std::string_view type = "EntityState";
  static constexpr const auto& names = et::entity_state_names;
};

namespace {

void trigger_by_script_name(Level& level, std::string_view script_name, std::string_view trigger) {
  const std::vector<Entity> receivers = et::script_named(level, script_name);
  if (receivers.empty()) throw CallError(fmt::format("no entity has the script name {}", in_quotes(script_name)));
  for (const Entity receiver : receivers) et::raise_event(level, receiver, et::ScriptEvent::trigger, trigger);
}

void declare_script_events(Api& api) {
  api.function({.name = "script.name",
                .arguments = {"entity"},
                .binds = "script_name",
                .help = "The entity's `scriptname`; nil if it has none."},
               [](const Level& level, Entity entity) {
                 const std::string_view name = et::script_name(level, entity);
                 return name.empty() ? std::nullopt : std::optional(name);
               });
  api.function(
      {.name = "script.named",
       .arguments = {"script_name"},
       .binds = "script_named",
       .help = "The entities with this script name, in order of entity number."},
      // The lookup may rebuild an index, which is no change to the level.
      [](const Level& level, std::string_view name) { return et::script_named(const_cast<Level&>(level), name); });
  api.function({.name = "script.game_manager",
                .binds = "game_manager",
                .help = "The map's `script_multiplayer`; nil if it has none.",
                .returns = "Entity?"},
               et::game_manager);
  api.function({.name = "script.raise",
                .arguments = {"entity", "event", "parameter?"},
                .binds = "raise_event",
                .help = "Runs the entity's handler for an event, if it has a script name and such a handler."},
               et::raise_event);
  api.function({.name = "script.trigger",
                .arguments = {"script_name", "name"},
                .binds = "raise_event",
                .help = "As a script's `trigger` action: raises that trigger on every entity with the script name."},
               trigger_by_script_name);
  api.hook<hook::ScriptEvent>(
      {.arguments = {"entity", "event", "parameter"},
       .help = "An event is raised on an entity that has a script name. After a veto its handler does not run."},
      &hook::ScriptEvent::entity, &hook::ScriptEvent::event, &hook::ScriptEvent::parameter);
}

}  // namespace

void declare_script_calls(Api& api) {
  declare_script_events(api);
  const Argument index("index", 0, et::accumulator_count - 1);
  const Argument value("value", INT32_MIN, INT32_MAX);
  api.function({.name = "script.accum",
                .arguments = {"entity", index},
                .binds = "accumulator",
                .help = "One of the accumulators of an entity that has a script name."},
               et::accumulator);
  api.function({.name = "script.set_accum",
                .arguments = {"entity", index, value},
                .binds = "set_accumulator",
                .help = "As `accum INDEX set VALUE` in the entity's script."},
               et::set_accumulator);
  api.function({.name = "script.global_accum",
                .arguments = {index},
                .binds = "global_accumulator",
                .help = "One of the level's accumulators."},
               et::global_accumulator);
  api.function({.name = "script.set_global_accum",
                .arguments = {index, value},
                .binds = "set_global_accumulator",
                .help = "As `globalaccum INDEX set VALUE`."},
               et::set_global_accumulator);
  api.function({.name = "script.state",
                .arguments = {"entity"},
                .binds = "state_of is_in_play",
                .help = "The state that `setstate` has given the entity."},
               et::state_of);
  api.function({.name = "script.set_state",
                .arguments = {"entity", "state"},
                .binds = "set_state",
                .help = "As `setstate`, for one entity."},
               et::set_state);
}

}  // namespace gentity::lua
