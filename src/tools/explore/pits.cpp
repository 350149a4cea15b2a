#include "tools/explore/pits.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/map_data.hpp"
#include "nav/navigator.hpp"

namespace gentity::explore {

std::vector<Diagnostic> find_pits(const Level& level, Team team) {
  std::vector<Diagnostic> findings;
  for (const nav::Pit& pit : nav::Navigator(level, team).ground(nav::spawn_points(level, team)).pits) {
    const Vec3 place{std::round(pit.origin.x), std::round(pit.origin.y), std::round(pit.origin.z)};
    findings.push_back({.rule = "pit",
                        .message = fmt::format("a player can get to {}, and no way out was found", to_string(place)),
                        .file = level.map().data().content().entity_file});
  }
  return findings;
}

}  // namespace gentity::explore
