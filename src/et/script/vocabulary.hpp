// The events and actions that the game knows, by name.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gentity::et {

/// Each has the name of its handler in a script.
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

std::string_view to_string(ScriptEvent event);
/// In any letter case, as is the next.
std::optional<ScriptEvent> find_event(std::string_view name);
/// Whether a handler's parameter is compared with the event's. Otherwise it is ignored.
bool takes_text(ScriptEvent event);
std::vector<std::string> event_names();

struct ActionForm {
  std::string_view name;
  std::string_view arguments;  ///< For messages. Those in brackets are optional.

  /// Whether it takes a braced list of keys and values, and not the rest of its line.
  [[nodiscard]] bool takes_pairs() const { return arguments.starts_with('{'); }
};

/// Sorted by name. An action's *verb* is its position here.
std::span<const ActionForm> action_forms();
std::optional<std::size_t> find_verb(std::string_view name);
std::vector<std::string> action_names();

}  // namespace gentity::et
