// Finds the gaps between a gate and a wall that the middles of the cells miss, as beside the leaf of an open door.
#include <algorithm>

#include "nav/geometry.hpp"
#include "nav/prover.hpp"

namespace gentity::nav {
namespace {

/// Nodes this near to one in a gap are its neighbours.
constexpr float gap_reach = 1.5F * cell_size;

bool is_in_gate(const Prover& prover, Vec3 origin, GateId gate) {
  return prover.survey.path_meets(std::array{origin, origin}, prover.box(true), prover.survey.gates[gate].volume);
}

/// The step from a node inside the gate to the middle of a gap beside it that is less than a cell away.
std::optional<Vec3> step_into_gap(const Prover& prover, Vec3 origin, GateId gate) {
  constexpr int probe_length = 4;
  for (std::size_t direction = 0; direction < compass.size(); direction += 2) {
    const Vec3 heading = compass.at(direction);
    if (is_in_gate(prover, origin + heading * cell_size, gate)) continue;
    const Stride way = prover.stride(origin, origin + heading * cell_size, true);
    if (way.end != Stride::End::wall) continue;
    const float to_wall = flat_distance(origin, way.origin);
    for (int probe = probe_length; static_cast<float>(probe) < to_wall; probe += probe_length) {
      const auto to_gap = static_cast<float>(probe);
      if (!is_in_gate(prover, origin + heading * to_gap, gate)) return heading * ((to_gap + to_wall) / 2);
    }
  }
  return std::nullopt;
}

/// The link of a walk in a straight line, upright or crouched, and the place where it ends.
std::optional<Link> link_by_walking(Prover& prover, NodeId from, Vec3 to) {
  prover.stand_at(from);
  for (const bool crouched : {false, true}) {
    const Stride way = prover.stride(prover.draft.nodes()[from].origin, to, crouched);
    const std::optional<Node> place =
        way.end == Stride::End::arrived ? prover.place_at(way.origin, way.floor) : std::nullopt;
    if (place && !place->swimming)
      return prover.straight_link(from, *place, crouched ? EdgeKind::crouch : EdgeKind::walk);
  }
  return std::nullopt;
}

}  // namespace

void find_gaps(Prover& prover, GateId gate, Findings& found) {
  const Gate& solid = prover.survey.gates[gate];
  if (solid.kind != GateKind::solid || solid.fixed || prover.survey.is_periodic(gate)) return;
  const std::vector<Node>& nodes = prover.draft.nodes();
  std::vector<NodeId> covered = prover.draft.nodes_in(origins_touching(solid.bounds, prover.box(true)));
  std::erase_if(covered, [&](NodeId id) {
    return nodes[id].swimming || nodes[id].floor != no_gate || !is_in_gate(prover, nodes[id].origin, gate);
  });
  std::vector<NodeId> shifted;
  for (const NodeId id : covered) {
    prover.stand_at(id);
    const std::optional<Vec3> step = step_into_gap(prover, nodes[id].origin, gate);
    if (!step) continue;
    // The neighbours get the same step, so that the way through the gap is straight.
    for (const NodeId near : covered) {
      if (length(nodes[near].origin - nodes[id].origin) > gap_reach || std::ranges::count(shifted, near) > 0) continue;
      std::optional<Link> link = link_by_walking(prover, near, nodes[near].origin + *step);
      if (!link || is_in_gate(prover, link->place.origin, gate)) continue;
      link->is_exact = true;
      found.links.push_back(std::move(*link));
      shifted.push_back(near);
    }
  }
}

void link_gap(Prover& prover, NodeId gap, NodeId first_gap, Findings& found) {
  const std::vector<Node>& nodes = prover.draft.nodes();
  const auto link_nodes = [&](NodeId from, NodeId to) {
    std::optional<Link> link = link_by_walking(prover, from, nodes[to].origin);
    if (!link || link->place.floor != nodes[to].floor || length(link->place.origin - nodes[to].origin) > 1) return;
    link->edge.to = to;
    found.links.push_back(std::move(*link));
  };
  for (const NodeId near : prover.draft.nodes_in(around(nodes[gap].origin, gap_reach))) {
    if (near == gap || nodes[near].swimming) continue;
    link_nodes(gap, near);
    if (near < first_gap) link_nodes(near, gap);
  }
}

}  // namespace gentity::nav
