// The script events that each class raises. The linter and the reference read these declarations, and the runner
// reports an event that is raised without one.
#pragma once

#include <deque>

#include "engine/level/map_keys.hpp"
#include "games/et/script/event_table.hpp"

namespace gentity::et {

inline constexpr std::string_view undeclared_event_rule = "undeclared-event";

struct ClassEvent {
  /// What must happen in the map, beyond the entity's own keys, for the event to be raised.
  enum class Cause : std::uint8_t {
    other,
    damage,            ///< The entity can be hurt.
    use,               ///< Something targets or alerts it.
    explosive_target,  ///< Its target is a `func_explosive`.
  };

  std::vector<std::string_view> classes;  ///< If empty, every class that does not declare this event itself.
  ScriptEvent event = ScriptEvent::spawn;
  std::string_view help;                         ///< Says when the event is raised.
  std::vector<std::string_view> parameters{""};  ///< The parameters that the event can have; "" means none.
  Editions editions = both_editions;
  Cause cause = Cause::other;
  /// Whether an entity with these keys can raise it. Null if every one can.
  bool (*is_possible)(const MapKeys& keys, std::string_view parameter) = nullptr;
  std::string_view parameter_key;  ///< A key whose value is the parameter, in place of `parameters`.
};

/// The events that a level's mods have declared.
struct ModEvents {
  std::deque<std::string> texts;  ///< What the rows' views point to.
  std::vector<ClassEvent> rows;
};

/// Null if the mods have declared none.
const ModEvents* mod_events_of(const Level& level);

/// The event declarations of the game's own classes, in both editions.
std::span<const ClassEvent> class_events();
/// Those, and then the mods'.
std::vector<const ClassEvent*> all_class_events(const ModEvents* of_mods);

/// The events that the game can raise on an entity of this class. A script's `trigger` action can also raise any
/// `trigger` event.
std::vector<const ClassEvent*> events_of_class(std::string_view classname, Edition edition,
                                               const ModEvents* of_mods = nullptr);

/// Whether the class declares the event. The parameter is checked only if handlers compare it as text.
bool is_declared(std::string_view classname, Edition edition, ScriptEvent event, std::string_view parameter,
                 const ModEvents* of_mods = nullptr);

/// A `ClassEvent::is_possible` for an event that needs a spawnflag.
template <std::uint32_t flag>
bool with_spawnflag(const MapKeys& keys, std::string_view /*parameter*/) {
  return (static_cast<std::uint32_t>(keys.integer("spawnflags")) & flag) != 0;
}

// Each of these is defined in the file of the classes whose events it lists.
std::vector<ClassEvent> carried_objective_events();
std::vector<ClassEvent> checkpoint_events();
std::vector<ClassEvent> constructible_events();
std::vector<ClassEvent> explosive_events();
std::vector<ClassEvent> invisible_user_events();
std::vector<ClassEvent> objective_trigger_events();
std::vector<ClassEvent> script_class_events();
std::vector<ClassEvent> script_mover_events();
std::vector<ClassEvent> trigger_events();

}  // namespace gentity::et
