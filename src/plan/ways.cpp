#include "plan/ways.hpp"

#include <algorithm>

#include "plan/standing_spots.hpp"

namespace gentity::plan {

Ways::Ways(const Level& level, Team team, std::vector<Vec3> starts, std::span<const TrickJump> jumps)
    : level_(level), navigator_(level, team) {
  legs_.push_back(leg_from(std::move(starts), {}));
  std::vector<bool> is_taken(jumps.size());
  for (std::size_t leg = 0; leg < legs_.size(); ++leg) {
    for (std::size_t index = 0; index < jumps.size(); ++index) {
      const TrickJump& jump = jumps[index];
      if (is_taken[index] || !reaches(legs_[leg], nav::goal_at(level, jump.from))) continue;
      is_taken[index] = true;
      Leg next = leg_from({jump.to}, legs_[leg].jumps);
      next.jumps.push_back(jump);
      legs_.push_back(std::move(next));
    }
  }
}

Ways::Leg Ways::leg_from(std::vector<Vec3> starts, std::vector<TrickJump> jumps) const {
  for (const Vec3 start : std::vector(starts)) std::ranges::copy(ways_into_graph(start), std::back_inserter(starts));
  nav::NodeSet reached = navigator_.reach(starts);
  return {std::move(starts), std::move(reached), std::move(jumps)};
}

std::optional<Vec3> Ways::walk_straight(Vec3 from, Vec3 toward, const std::function<bool(Vec3)>& is_there) const {
  return straight_walk(from, toward, [&](Vec3 start, Vec3 end) { return navigator_.trace(start, end); }, is_there);
}

std::vector<Vec3> Ways::ways_into_graph(Vec3 start) const {
  constexpr int directions = 8;
  constexpr float farthest = 384;
  const auto is_in_graph = [&](Vec3 origin) { return navigator_.node_at(origin) != nav::no_id; };
  std::vector<Vec3> ends;
  if (is_in_graph(start)) return ends;
  for (int direction = 0; direction < directions; ++direction) {
    const Vec3 ahead = axes_of({0, 360.0F * static_cast<float>(direction) / directions, 0}).forward;
    if (const std::optional<Vec3> end = walk_straight(start, start + ahead * farthest, is_in_graph))
      ends.push_back(*end);
  }
  return ends;
}

std::optional<Vec3> Ways::direct_end(const Leg& leg, const nav::Goal& goal) const {
  for (const Vec3 start : leg.starts) {
    if (goal.contains(start)) return start;
    // The graph has only what can be reached from a spawn, and a player may have been put anywhere.
    if (navigator_.node_at(start) != nav::no_id) continue;
    const auto is_there = [&](Vec3 origin) { return goal.contains(origin); };
    if (const std::optional<Vec3> end = walk_straight(start, center(goal.area), is_there)) return end;
  }
  return std::nullopt;
}

bool Ways::reaches(const Leg& leg, const nav::Goal& goal) const {
  return navigator_.reaches(leg.reached, goal) || direct_end(leg, goal);
}

std::optional<std::size_t> Ways::leg_to(const nav::Goal& goal) const {
  const auto leg = std::ranges::find_if(legs_, [&](const Leg& each) { return reaches(each, goal); });
  return leg != legs_.end() ? std::optional<std::size_t>(leg - legs_.begin()) : std::nullopt;
}

std::optional<std::vector<TrickJump>> Ways::jumps_to(const nav::Goal& goal) const {
  const std::optional<std::size_t> leg = leg_to(goal);
  return leg ? std::optional(legs_[*leg].jumps) : std::nullopt;
}

std::optional<Vec3> Ways::end_of_way(const nav::Goal& goal) const {
  const std::optional<std::size_t> leg = leg_to(goal);
  if (!leg) return std::nullopt;
  if (const std::optional<Vec3> end = direct_end(legs_[*leg], goal)) return end;
  const std::optional<nav::Route> route = navigator_.route(legs_[*leg].starts, goal);
  return route ? std::optional(route->end) : std::nullopt;
}

std::vector<nav::Obstacle> Ways::obstacles_to(const nav::Goal& goal) const {
  std::vector<Vec3> starts;
  for (const Leg& leg : legs_) starts.insert(starts.end(), leg.starts.begin(), leg.starts.end());
  return navigator_.obstacles(level_, starts, goal);
}

std::optional<Vec3> Ways::nearest_to(Vec3 point) const {
  const std::vector<nav::Node>& nodes = navigator_.graph().nodes;
  std::optional<Vec3> nearest;
  for (const Leg& leg : legs_) {
    for (std::size_t node = 0; node < nodes.size(); ++node) {
      const Vec3 origin = nodes[node].origin;
      if (leg.reached[node] && (!nearest || length(origin - point) < length(*nearest - point))) nearest = origin;
    }
  }
  return nearest;
}

bool Ways::starts_outside_graph() const {
  return std::ranges::all_of(legs_.front().starts, [&](Vec3 start) { return navigator_.node_at(start) == nav::no_id; });
}

}  // namespace gentity::plan
