#include "plan/search/reach.hpp"

#include <bit>

#include "engine/level/digest.hpp"
#include "gentity/et/team.hpp"
#include "nav/graph_cache.hpp"
#include "plan/search/sorting.hpp"

namespace gentity::plan {
namespace {

constexpr std::size_t most_floods_kept = 512;
constexpr std::size_t most_carrier_starts = 8;

/// The nodes nearest to the stand from which a player takes its objective.
std::vector<Vec3> starts_at_stand(const nav::Graph& graph, const Level& level, Entity stand) {
  const nav::Goal goal = nav::goal_of(level, stand);
  const Vec3 origin = level.shared(stand).origin;
  std::vector<Vec3> starts;
  for (const nav::Node& node : graph.nodes) {
    if (goal.contains(node.origin)) starts.push_back(node.origin);
  }
  sort_stably(starts, [&](Vec3 start) { return length(start - origin); });
  starts.resize(std::min(starts.size(), most_carrier_starts));
  starts.push_back(origin);
  return starts;
}

}  // namespace

Reach::Reach(const Level& start) : graph_(nav::graph_for(start)) {}

std::uint64_t Reach::gates_key(const Level& level, Team team) const {
  return nav::gate_state(*graph_, level, team).hash();
}

std::optional<Vec3> Reach::waiting_place(const nav::Route& route) const {
  constexpr float clearance = 72;
  for (std::size_t i = route.edges.size(); i-- > 0;) {
    const nav::Node& node = graph_->nodes[graph_->edges[route.edges[i]].from];
    if (length(node.origin - route.end) > clearance && !node.swimming && !node.harmful) return node.origin;
  }
  return std::nullopt;
}

std::vector<Entity> Reach::gate_entities(const Level& level) const {
  std::vector<Entity> entities;
  for (const nav::Gate& gate : graph_->survey.gates) {
    if (const Entity entity = gate.fixed ? Entity{} : nav::entity_of(level, gate)) entities.push_back(entity);
  }
  return entities;
}

std::shared_ptr<const Reach::Flood> Reach::flood_for(const Level& level, const Deed& deed) const {
  const bool from_stand = deed.is_by_carrier() && level.alive(deed.via);
  nav::GateState gates = nav::gate_state(*graph_, level, deed.team);
  std::vector<Vec3> starts =
      from_stand ? std::vector{level.shared(deed.via).origin} : nav::spawn_points(level, deed.team);
  std::uint64_t key = gates.hash();
  for (const Vec3 start : starts) {
    for (int axis = 0; axis < 3; ++axis) key = mixed(key, std::bit_cast<std::uint32_t>(start[axis]));
  }
  {
    const std::scoped_lock lock(mutex_);
    if (const auto known = floods_.find(key); known != floods_.end()) return known->second;
  }
  if (from_stand) starts = starts_at_stand(*graph_, level, deed.via);
  auto flood = std::make_shared<Flood>(Flood{nav::Navigator(graph_, std::move(gates)), std::move(starts)});
  flood->reached = flood->navigator.reach(flood->starts);
  const std::scoped_lock lock(mutex_);
  if (floods_.size() == most_floods_kept) floods_.clear();
  return floods_[key] = std::move(flood);
}

bool Reach::has_way(const Level& level, const Deed& deed) const {
  if (!level.alive(deed.place())) return true;
  if (deed.kind == DeedKind::defuse &&
      !has_way(level, {DeedKind::dynamite, et::enemy_of(deed.team), deed.subject, deed.via})) {
    return false;
  }
  const std::shared_ptr<const Flood> flood = flood_for(level, deed);
  return flood->navigator.reaches(flood->reached, nav::goal_of(level, deed.place()));
}

std::vector<nav::Obstacle> Reach::obstacles(const Level& level, const Deed& deed,
                                            const std::function<bool(Entity)>& may_change) const {
  if (!level.alive(deed.place())) return {};
  const std::shared_ptr<const Flood> flood = flood_for(level, deed);
  return flood->navigator.obstacles(level, flood->starts, nav::goal_of(level, deed.place()), may_change);
}

std::optional<nav::Route> Reach::route(const Level& level, const Deed& deed, std::optional<Vec3> from) const {
  if (!level.alive(deed.place())) return std::nullopt;
  const std::shared_ptr<const Flood> flood = flood_for(level, deed);
  const nav::Goal goal = nav::goal_of(level, deed.place());
  return from ? flood->navigator.route(*from, goal) : flood->navigator.route(flood->starts, goal);
}

}  // namespace gentity::plan
