// A level's list of diagnostics, and the ways of reporting one that `Level::warn` does not cover.
#pragma once

#include <set>

#include "gentity/level.hpp"

namespace gentity {

/// Marks an entity that the map's script has made. The entity has no line in the map, so its diagnostics get this one.
struct CreatedByScript {
  static constexpr std::string_view part_name = "created_by_script";

  int line = 0;

  void declare(Fields& fields) { fields.state("line", line, "Where the script made it."); }
};

/// The diagnostics that a level has reported. They are not state: a restore leaves them alone.
struct DiagnosticLog {
  static constexpr std::size_t most_kept = 10'000;

  std::vector<Diagnostic> diagnostics;
  std::set<std::string> seen;  ///< A key for each fault that has been reported.
  std::map<std::string, int> unknown_classes;

  [[nodiscard]] bool has_room() const { return diagnostics.size() < most_kept; }
  /// Appends a blank diagnostic for the caller to fill in. Null if the log is full, or has seen this key before.
  [[nodiscard]] Diagnostic* add_once(std::string key) {
    return has_room() && seen.insert(std::move(key)).second ? &diagnostics.emplace_back() : nullptr;
  }
};

DiagnosticLog& diagnostic_log_of(Level& level);

/// As `Level::warn`, about the entry at this position in the map's entity list.
void warn_at(Level& level, int position, std::string_view rule, std::string message);

/// As `Level::warn`, for a fault at which the original game stops or crashes.
void warn_fatal(Level& level, Entity entity, std::string_view rule, std::string_view message);

}  // namespace gentity
