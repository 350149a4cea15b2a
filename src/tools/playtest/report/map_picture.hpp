// Pictures of the map from above, in SVG. North is up, and one unit of a picture is one of the map.
#pragma once

#include <span>

#include "tools/playtest/report/page.hpp"

namespace gentity::playtest {

/// Each version's floor plan, which the pictures refer to. The page must have it once.
Html floor_plan_definitions(const Page& page);

/// The floor plan, then `overlay`, then the spawn points and the objectives' names, and then `markers`.
Html map_picture(const Page& page, const Version& version, std::string_view description, const Html& overlay,
                 const Html& markers = {});

Html filled_outlines(std::span<const Outline> outlines, std::string_view style);
/// A disc with the number of a table's row.
Html numbered_marker(const Page& page, const Point& origin, std::size_t number, std::string_view tooltip);

}  // namespace gentity::playtest
