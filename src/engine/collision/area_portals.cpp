#include "engine/collision/area_portals.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>

namespace gentity {

void AreaPortals::adjust(int first_area, int second_area, int change) {
  if (first_area < 0 || second_area < 0) return;
  const auto portal = open_doors_.try_emplace(std::minmax(first_area, second_area), 0).first;
  portal->second = static_cast<int>(
      std::clamp<std::int64_t>(std::int64_t{portal->second} + change, 0, std::numeric_limits<int>::max()));
  if (portal->second > 0) {
    join(first_area, second_area);
    return;
  }
  open_doors_.erase(portal);
  joined_to_.clear();
  for (const auto& [areas, count] : open_doors_) join(areas.first, areas.second);
}

bool AreaPortals::connected(int first_area, int second_area) const {
  if (first_area < 0 || second_area < 0) return false;
  return first_area == second_area || group_of(first_area) == group_of(second_area);
}

std::vector<OpenPortal> AreaPortals::open() const {
  std::vector<OpenPortal> portals;
  portals.reserve(open_doors_.size());
  for (const auto& [areas, count] : open_doors_) portals.push_back({areas.first, areas.second, count});
  return portals;
}

int AreaPortals::group_of(int area) const {
  for (auto step = joined_to_.find(area); step != joined_to_.end(); step = joined_to_.find(area)) area = step->second;
  return area;
}

void AreaPortals::join(int first_area, int second_area) {
  const auto [lower, higher] = std::minmax({group_of(first_area), group_of(second_area)});
  if (lower != higher) joined_to_[higher] = lower;
}

}  // namespace gentity
