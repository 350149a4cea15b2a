// What the report's sections share: the one or two versions of a map, and the part of the map that pictures show.
#pragma once

#include <functional>

#include "tools/playtest/report/html.hpp"
#include "tools/playtest/wording.hpp"

namespace gentity::playtest {

struct Version {
  const Results& results;
  std::string_view label;  ///< "Before" or "Now"; empty if nothing is compared.
  int number = 0;          ///< Its position on the page.
  Figures sum;

  [[nodiscard]] Count matches() const { return std::ssize(results.matches); }
};

struct Page {
  Page(const Results& results, const Results* older);

  [[nodiscard]] bool compares() const { return versions.size() > 1; }
  [[nodiscard]] const Version& newest() const { return versions.back(); }
  /// The longer side of the area, in units.
  [[nodiscard]] float extent() const { return std::max(area.maxs.x - area.mins.x, area.maxs.y - area.mins.y); }
  /// Whether a picture of the map takes the page's whole width, and not half of it.
  [[nodiscard]] bool has_wide_maps() const { return !compares() && extent() > 2 * (area.maxs.y - area.mins.y); }
  /// Each version's part, side by side.
  [[nodiscard]] Html columns(const std::function<Html(const Version&)>& part) const;
  /// The style that colours a side: "red", "blue", "none" for no winner, or "any".
  [[nodiscard]] std::string_view colour_of(std::string_view side) const;

  std::vector<Version> versions;  ///< The older comes first.
  Bounds area;
};

Html section(std::string_view id, std::string_view title, std::string_view explanation, const Html& body);
/// Stands in for a table that would be empty.
Html nothing_found(std::string_view sentence);
/// A command that one click selects.
Html command(std::string_view line);

// The sections, each in the file of its subject. One that has nothing to show is empty.

Html wins_section(const Page& page);
Html objectives_section(const Page& page);
Html heat_section(const Page& page);
Html spawn_section(const Page& page);
Html items_section(const Page& page);
Html stuck_section(const Page& page);
Html weapons_section(const Page& page);
Html faults_section(const Page& page);
Html matches_section(const Page& page);

}  // namespace gentity::playtest
