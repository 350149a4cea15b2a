#include "nav/locations.hpp"

namespace gentity::nav {

std::vector<Vec3> starts_at(const Navigator& navigator, const Level& level, const Location& location) {
  const auto* entity = std::get_if<Entity>(&location);
  if (entity == nullptr) return {std::get<Vec3>(location)};
  if (const PlayerState* player = level.player_state(*entity)) return {player->origin};
  const SharedState& shared = level.shared(*entity);
  if (shared.brush_model == 0 && navigator.node_at(shared.origin) != no_id) return {shared.origin};
  const Goal around = goal_of(level, *entity);
  std::vector<Vec3> starts;
  for (const Node& node : navigator.graph().nodes) {
    if (around.contains(node.origin)) starts.push_back(node.origin);
  }
  return starts;
}

Goal goal_for(const Level& level, const Location& location) {
  const auto* entity = std::get_if<Entity>(&location);
  return entity != nullptr ? goal_of(level, *entity) : goal_at(level, std::get<Vec3>(location));
}

}  // namespace gentity::nav
