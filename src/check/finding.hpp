// What the checker says about one place in a map or script.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace gentity::check {

enum class Severity : std::uint8_t {
  note,     ///< Harmless, or a matter of tidiness.
  warning,  ///< The game carries on, but something does not do what it seems meant to.
  error,    ///< The game stops, crashes or misreads the script; or a way through the map or the round is broken.
};

constexpr std::string_view to_string(Severity severity) {
  if (severity == Severity::error) return "error";
  return severity == Severity::warning ? "warning" : "note";
}

struct Finding {
  Severity severity = Severity::warning;
  std::string rule;
  std::string message;  ///< Users' text stands in it unescaped.
  std::string file;
  int line = 0;               ///< From 1; 0 if there is none. In a compiled map it counts lines of the entity text.
  std::optional<int> entity;  ///< `MapEntity::index` of the entity at fault, or of one that runs the faulty script.
  std::string excerpt;        ///< The text of that line.

  bool operator==(const Finding&) const = default;
};

}  // namespace gentity::check
