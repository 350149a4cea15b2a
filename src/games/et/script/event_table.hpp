// The events that a script's handlers can name.
#pragma once

#include <span>

#include "games/et/edition.hpp"
#include "gentity/et/script.hpp"

namespace gentity::et {

/// What the game does with the words after an event's name in a handler.
enum class EventParameter : std::uint8_t { ignored, text, health };

struct EventDefinition {
  ScriptEvent event = ScriptEvent::spawn;
  std::string_view name;
  EventParameter parameter = EventParameter::ignored;
  Editions editions = both_editions;  ///< Any other edition stops at a handler of this name.
};

/// In the order of `ScriptEvent`.
std::span<const EventDefinition> event_definitions();
const EventDefinition& definition_of(ScriptEvent event);

/// Whether a handler's parameter is compared with the event's as text.
inline bool takes_text(ScriptEvent event) { return definition_of(event).parameter == EventParameter::text; }
/// Finds an event of any edition. Ignores letter case.
std::optional<ScriptEvent> find_event(std::string_view name);
std::vector<std::string> event_names();

}  // namespace gentity::et
