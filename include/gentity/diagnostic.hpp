// How gentity reports bad content and unusable input.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace gentity {

enum class Severity : std::uint8_t {
  note,     ///< Harmless, or a matter of tidiness.
  warning,  ///< The game carries on, but something does not do what it seems meant to.
  error,    ///< The game stops, crashes or misreads the script; or a way through the map or the round is broken.
};

constexpr std::string_view to_string(Severity severity) {
  if (severity == Severity::error) return "error";
  return severity == Severity::warning ? "warning" : "note";
}

/// A fault in a map or mod. The level goes on.
struct Diagnostic {
  std::string rule;  ///< A stable name for the kind of fault, such as "missing-shader".
  std::string message;
  std::string file;
  int line = 0;                           ///< From 1; 0 if there is none.
  std::optional<int> entity;              ///< Position in the map's entity list, where the world is 0.
  bool fatal = false;                     ///< The original game stops or crashes at this fault.
  Severity severity = Severity::warning;  ///< Only `gentity check` gives another.
  std::string excerpt;                    ///< The text of the line, where it is at hand.

  bool operator==(const Diagnostic&) const = default;
};

/// "file:line: warning: message [rule]", with control characters escaped.
std::string to_string(const Diagnostic& diagnostic);

/// A file or argument that cannot be used. The message names it, the place and the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace gentity
