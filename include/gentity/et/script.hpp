// A W:ET map's script, as a mod sees it: names, events, accumulators and `setstate`.
// A call that cannot be carried out, as in a level of another game, throws `CallError`.
#pragma once

#include "gentity/hooks.hpp"

namespace gentity::et {

/// The entity's `scriptname`; empty if it has none or the handle is dead.
std::string_view script_name(const Level& level, Entity entity);

/// The entities with this script name, in slot order. Ignores letter case.
std::vector<Entity> script_named(Level& level, std::string_view name);

/// The map's `script_multiplayer`; null if it has none.
Entity game_manager(const Level& level);

/// Each enumerator is spelled as its handler is in a script.
enum class ScriptEvent : std::uint8_t {
  spawn,
  trigger,
  activate,
  pain,
  death,
  rebirth,
  buildstart,
  built,
  decayed,
  failed,
  destroyed,
  dynamited,
  defused,
  mg42,
  playerstart,
  stopcam,
  message,
  exploded,
};

inline constexpr auto script_event_names = std::to_array<std::string_view>(
    {"spawn", "trigger", "activate", "pain", "death", "rebirth", "buildstart", "built", "decayed", "failed",
     "destroyed", "dynamited", "defused", "mg42", "playerstart", "stopcam", "message", "exploded"});

inline std::string_view to_string(ScriptEvent event) { return script_event_names.at(static_cast<std::size_t>(event)); }

struct EventDeclaration {
  ScriptEvent event = ScriptEvent::trigger;
  /// The words that it can come with, where "" is none. An empty list means that it always has none.
  std::vector<std::string> parameters;
  std::string help;  ///< Says when it is raised.
};

/// Declares that a mod raises an event on entities of a class, its own or the game's. `gentity check` then knows that
/// such a handler can run. The arena game has no scripts, so there the declaration has no use.
void declare_event(Registry& registry, std::string_view classname, EventDeclaration declaration);

/// Runs the entity's first matching handler, up to the first action that blocks. The handler may free any entity, this
/// one included. Does nothing for a dead handle or an entity with no script name. Any event but `trigger` must be
/// declared for the entity's class; otherwise the handler runs with a diagnostic.
void raise_event(Level& level, Entity entity, ScriptEvent event, std::string_view parameter = {});

/// Each entity with a script name has this many accumulators, numbered from 0, and so has the level.
inline constexpr int accumulator_count = 10;

/// What `accum` reads and changes. The entity must have a script name.
int accumulator(const Level& level, Entity entity, int index);
void set_accumulator(Level& level, Entity entity, int index, int value);

/// What `globalaccum` reads and changes.
int global_accumulator(const Level& level, int index);
void set_global_accumulator(Level& level, int index, int value);

/// The states of `setstate`. Outside `normal` the level keeps an entity from moving and thinking (constructibles
/// excepted), while its script runs on and a use still reaches it. Whatever touches, activates or damages must ask
/// `is_in_play` first.
enum class EntityState : std::uint8_t {
  normal,              ///< A script's `default`.
  invisible,           ///< Unlinked.
  under_construction,  ///< Linked and, unless it is a constructible, not solid.
};

/// The states' names in `setstate`.
inline constexpr auto entity_state_names =
    std::to_array<std::string_view>({"default", "invisible", "underconstruction"});

inline std::string_view to_string(EntityState state) { return entity_state_names.at(static_cast<std::size_t>(state)); }

/// Returns `normal` for a dead handle.
EntityState state_of(const Level& level, Entity entity);

inline bool is_in_play(const Level& level, Entity entity) { return state_of(level, entity) == EntityState::normal; }

/// Does nothing if the entity is dead or has that state already. Entering `normal` links it and crushes what is inside.
/// Players and the world have no state.
void set_state(Level& level, Entity entity, EntityState state);

}  // namespace gentity::et

namespace gentity::hook {

/// An event is raised on an entity that has a script name, whether or not its script has a handler for it. After a veto
/// the handler does not run.
struct ScriptEvent {
  static constexpr std::string_view hook_name = "script_event";
  Entity entity;
  et::ScriptEvent event = et::ScriptEvent::trigger;
  std::string_view parameter;  ///< As it was given, in any letter case. For `pain`, the new and the old health.
  bool vetoed = false;
};

}  // namespace gentity::hook
