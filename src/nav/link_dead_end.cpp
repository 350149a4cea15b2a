// Looks for a way out of a small place that seems to have none, so that it is not taken for a pit.
#include <algorithm>

#include "nav/prover.hpp"

namespace gentity::nav {

void link_dead_end(Prover& prover, NodeId node, const NodeSet& leads_home, Findings& found) {
  constexpr std::size_t most_targets = 12;
  const std::vector<Node>& nodes = prover.draft.nodes();
  const Vec3 origin = nodes[node].origin;
  std::vector<NodeId> near = prover.draft.nodes_in(Bounds{{-112, -112, -256}, {112, 112, 64}} + origin);
  std::erase_if(near, [&](NodeId id) { return !leads_home[id]; });
  std::ranges::sort(near, {}, [&](NodeId id) { return std::pair(length(nodes[id].origin - origin), id); });
  near.resize(std::min(near.size(), most_targets));
  for (const NodeId id : near) {
    prover.stand_at(node, nodes[id].floor != nodes[node].floor ? nodes[id].floor : no_gate);
    for (const Leg& leg : {Leg{.kind = EdgeKind::drop}, Leg{.kind = EdgeKind::drop, .crouched = true},
                           Leg{.kind = EdgeKind::jump, .takeoff = Takeoff::at_the_edge},
                           Leg{.kind = EdgeKind::jump, .crouched = true, .takeoff = Takeoff::once_in_range}}) {
      std::optional<Link> link = prover.prove(node, nodes[id], leg);
      if (!link) continue;
      link->edge.to = id;
      found.links.push_back(std::move(*link));
      return;
    }
  }
}

}  // namespace gentity::nav
