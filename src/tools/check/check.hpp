// Finds the faults of a map and its script without playing them.
#pragma once

#include <span>
#include <vector>

#include "gentity/diagnostic.hpp"
#include "gentity/level.hpp"

namespace gentity {
class JsonWriter;
}

namespace gentity::check {

/// How much of one of the stock game's fixed limits a map uses.
struct LimitUsage {
  std::string what;
  std::size_t used = 0;
  std::size_t limit = 0;
};

struct Report {
  std::string name;                  ///< The map's name, or the file name of a lone script.
  std::vector<Diagnostic> findings;  ///< Sorted by file and line.
  std::size_t suppressed = 0;        ///< How many findings an ignore comment or key left out.
  std::size_t in_baseline = 0;       ///< How many findings a `Baseline` left out.
  std::vector<LimitUsage> usage;
  std::optional<Edition> edition;  ///< Empty for an arena map.

  [[nodiscard]] std::size_t count(Severity severity) const;
};

/// Checks the map in its edition, and adds one note if the other edition has further errors. Only the mods and settings
/// of `options` are used. Throws `InputError` if no level opens with them.
Report check_map(const Map& map, const LevelOptions& options = {});

/// The first faults at which the real game stops, though a gentity level starts with no diagnostic.
struct StartFaults {
  std::optional<Diagnostic> on_load;
  std::optional<Diagnostic> on_spawn;  ///< It stops the game when the first player spawns.
};

/// Checks only the entities and the stock limits, in the map's edition. A suppressed finding does not count.
StartFaults start_faults(const Map& map, const LevelOptions& options = {});

/// Loads and checks a map, and for a `.pk3` also its other files. Unreadable entity text is a finding; any other
/// failure to load throws `InputError`.
Report check_map_file(std::string_view map, const MapOptions& map_options = {}, const LevelOptions& options = {});

/// Checks a W:ET script without its map: every block counts as used, and every entity that it names as present.
Report check_script(std::string_view text, std::string_view file_name, Edition edition = Edition::legacy,
                    const LevelOptions& options = {});

/// Gives another tool's findings the places and excerpts that `check` would, in order. One with no file is at its
/// script line, or else at its entity, or else at the map. Those that an ignore comment or key suppresses come back
/// empty.
std::vector<std::optional<Diagnostic>> place_findings(const Map& map, const LevelOptions& options,
                                                      std::span<const Diagnostic> findings);

/// One finding in a compiler's style, with its excerpt and a line end.
std::string as_text(const Diagnostic& finding);
/// The last line of a report's text, which counts its findings.
std::string summary_of(const Report& report, bool shows_notes);
/// Writes the members of a finding's JSON object.
void write_members(JsonWriter& json, const Diagnostic& finding);

struct ReportTextOptions {
  bool notes = false;   ///< Print the notes, instead of only counting them.
  bool limits = false;  ///< Print a table of `Report::usage`.
};

/// Prints the findings in a compiler's style, then a summary line. Control characters are escaped.
std::string as_text(const Report& report, ReportTextOptions options = {});

std::string as_json(std::span<const Report> reports);

/// SARIF 2.1.0, with one run.
std::string as_sarif(std::span<const Report> reports);

}  // namespace gentity::check
