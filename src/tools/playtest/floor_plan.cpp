#include "tools/playtest/floor_plan.hpp"

#include <algorithm>

#include "games/arena/items.hpp"
#include "gentity/et/objectives.hpp"
#include "nav/graph_cache.hpp"
#include "tools/playtest/contours.hpp"
#include "tools/playtest/milestones.hpp"

namespace gentity::playtest {
namespace {

constexpr float no_floor = -1e9F;
constexpr int steps_across = 900;
constexpr int floor_layers = 12;
// In units.
constexpr float least_step = 4;
constexpr float reach_of_node = 44;  ///< A little more than from a node to the wall beside it.
constexpr float reach_without_floor = 24;
constexpr float origin_height = 24;  ///< Of a player, above the floor.
constexpr float deepest_slope = 48;
constexpr float least_layer_gap = 24;

Grid empty_grid_over(const std::vector<nav::Node>& nodes) {
  Bounds all{nodes.front().origin, nodes.front().origin};
  for (const nav::Node& node : nodes) all = merged(all, {node.origin, node.origin});
  const Vec3 size = all.maxs - all.mins;
  const float step = std::max(least_step, std::ceil(std::max(size.x, size.y) / steps_across));
  all = grown(all, reach_of_node + 2 * step);
  // The values lie off the grid that mappers build on, so that none is on a wall's very face.
  const auto snapped = [&](float coordinate) { return (std::floor(coordinate / step) + 0.5F) * step; };
  return {snapped(all.mins.x),
          snapped(all.mins.y),
          step,
          to_int((all.maxs.x - all.mins.x) / step) + 2,
          to_int((all.maxs.y - all.mins.y) / step) + 2,
          no_floor};
}

/// The graph says only roughly where the floor is, so its edges are found with traces.
void add_floor_around(Grid& heights, const Map& map, const nav::Node& node) {
  const bool has_fixed_floor = !node.swimming && node.floor == nav::no_gate;
  const float reach = std::max(has_fixed_floor ? reach_of_node : reach_without_floor, heights.step * 0.75F);
  const auto steps = [&](float offset, int count) { return std::clamp(to_int(offset / heights.step), 0, count - 1); };
  const Vec3 at = node.origin - Vec3{heights.left, heights.bottom, 0};
  for (int row = steps(at.y - reach, heights.height); row <= steps(at.y + reach, heights.height); ++row) {
    for (int column = steps(at.x - reach, heights.width); column <= steps(at.x + reach, heights.width); ++column) {
      float& height = heights.at(column, row);
      const Vec3 start{heights.left + static_cast<float>(column) * heights.step,
                       heights.bottom + static_cast<float>(row) * heights.step, node.origin.z};
      if (height != no_floor || length(start - node.origin) > reach) continue;
      const Trace down = map.trace({start, start - Vec3{0, 0, origin_height + deepest_slope}, {}, mask::dead_solid});
      if (down.start_solid || (has_fixed_floor && down.fraction == 1)) continue;
      if (map.trace({node.origin, start, {}, mask::dead_solid}).fraction < 1) continue;
      height = has_fixed_floor ? down.end.z : node.origin.z - origin_height;
    }
  }
}

/// Each layer has about as much ground as the others, unless their heights would be too close.
std::vector<float> layer_heights(const Grid& heights) {
  std::vector<float> sorted;
  std::ranges::copy_if(heights.values, std::back_inserter(sorted), [](float height) { return height != no_floor; });
  std::ranges::sort(sorted);
  std::vector<float> levels;
  for (std::size_t i = 0; i < floor_layers && !sorted.empty(); ++i) {
    // A flat floor is then well inside its layer.
    const float level = std::floor(sorted[sorted.size() * i / floor_layers]) - 2;
    if (levels.empty() || level >= levels.back() + least_layer_gap) levels.push_back(level);
  }
  return levels;
}

}  // namespace

FloorPlan draw_floor_plan(const Level& level) {
  std::vector<nav::Node> nodes = nav::graph_for(level)->nodes;
  if (nodes.empty()) return {};
  std::ranges::sort(nodes, std::greater(), [](const nav::Node& node) {
    return std::tie(node.origin.z, node.origin.y, node.origin.x, node.floor);
  });
  Grid heights = empty_grid_over(nodes);
  for (const nav::Node& node : nodes) add_floor_around(heights, level.map(), node);

  FloorPlan plan;
  for (const float height : layer_heights(heights)) {
    plan.push_back(
        {to_int(height), outlines_at(heights, height, {.interpolates = false, .tolerance = 0.7F, .least_area = 4})});
  }
  return plan;
}

std::vector<Landmark> landmarks_of(const Level& level) {
  const bool is_et = level.map().game() == GameKind::et;
  std::vector<Landmark> landmarks;
  const auto add = [&](std::string_view name, Entity entity) {
    const SharedState& shared = level.shared(entity);
    const Landmark landmark{plain_text(name), point_of(center(shared.box + shared.origin)),
                            is_et || name.ends_with("flag")};
    // Both teams' versions of a construction have one name and place.
    const auto is_same = [&](const Landmark& other) {
      return other.name == landmark.name && other.origin == landmark.origin;
    };
    if (!name.empty() && std::ranges::none_of(landmarks, is_same)) landmarks.push_back(landmark);
  };
  if (is_et) {
    for (const et::Objective& objective : et::objectives(level)) {
      add(objective.name, level.alive(objective.trigger) ? objective.trigger : objective.entity);
    }
    return landmarks;
  }
  for (const Entity entity : level.entities()) {
    if (arena::is_team_item(level, entity) && level.shared(entity).contents != 0)
      add(team_item_name(level, entity), entity);
    if (level.classname(entity) == "obelisk_body") add("obelisk", entity);
  }
  return landmarks;
}

}  // namespace gentity::playtest
