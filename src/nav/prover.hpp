// What the builder's jobs share: finding where a player can stand, and turning a proven move into a link.
#pragma once

#include "nav/draft.hpp"
#include "nav/leg.hpp"
#include "nav/stride.hpp"

namespace gentity::nav {

/// Belongs to one thread.
class Prover {
 public:
  explicit Prover(const Draft& in_draft) : draft(in_draft), survey(in_draft.survey()), scene(survey) {}

  /// Shows the node's floor, and `other` too.
  void stand_at(NodeId node, GateId other = no_gate) { scene.show({draft.nodes()[node].floor, other}); }
  /// The gates that can be shown beside a node's floor, and whose bounds meet the area.
  [[nodiscard]] std::vector<GateId> gates_near(NodeId node, const Bounds& area) const;

  [[nodiscard]] const Bounds& box(bool crouched) const { return survey.movement.box(crouched); }
  [[nodiscard]] bool fits(Vec3 origin, bool crouched) const {
    return !scene.trace(origin, origin, box(crouched)).all_solid;
  }
  [[nodiscard]] Stride stride(Vec3 from, Vec3 to, bool crouched) const;

  /// The node for a player at rest at this origin, on `ground` or in water. Nothing if they cannot stay there.
  [[nodiscard]] std::optional<Node> place_at(Vec3 origin, Entity ground) const;
  /// Where a player comes down from this origin, within `depth`.
  [[nodiscard]] std::optional<Node> place_below(Vec3 origin, float depth) const;
  /// The node that the draft has for this place, or else the place moved to its cell's middle if that is easy.
  [[nodiscard]] Node settled(const Node& place) const;

  [[nodiscard]] Trial attempt(NodeId from, const Leg& leg, Vec3 offset = {});
  /// Whether a trial has come to rest at this place.
  [[nodiscard]] bool ends_at(const Trial& trial, const Node& place) const;
  /// Where a trial has come to rest, settled.
  [[nodiscard]] std::optional<Node> end_of(const Trial& trial) const;

  /// Nothing if the move has no use for the other gate that is shown, or cannot be made in any state.
  [[nodiscard]] std::optional<Link> straight_link(NodeId from, const Node& to, EdgeKind kind) const;
  [[nodiscard]] std::optional<Link> tried_link(NodeId from, const Node& to, const Leg& leg, const Trial& trial) const;
  /// Sets the leg's target, and tries it.
  [[nodiscard]] std::optional<Link> prove(NodeId from, const Node& to, Leg leg);

  /// The launcher or teleporter that a body meets on a straight line; `no_gate` if there is none.
  [[nodiscard]] GateId sender_on(Vec3 from, Vec3 to) const;
  /// The greatest damage in a second from the triggers on a straight line.
  [[nodiscard]] float hurt_on(Vec3 from, Vec3 to) const;

  const Draft& draft;
  const Survey& survey;
  BuildScene scene;

 private:
  /// The trigger on a trial's path that opens a door further along it; `no_gate` if there is none.
  [[nodiscard]] GateId switch_before(std::span<const Vec3> path, const Bounds& body, GateId door) const;
  [[nodiscard]] bool add_needs(Link& link, std::span<const Vec3> path, const Bounds& body,
                               std::span<const GateId> used) const;
};

// The builder's jobs. Each adds what it finds to `found`.

/// Walks, crouches and swims to a node's neighbours, and rides the mover that it is on.
void link_neighbours(Prover& prover, NodeId node, Findings& found);
/// Proves a link again, to the node that another job has put near its end.
void relink(Prover& prover, const Link& link, Findings& found);
/// Jumps, drops, climbs, and takes pads and teleporters, from rims that lie close together.
void link_rims(Prover& prover, std::span<const Rim> rims, Findings& found);
/// Takes a pad or a teleporter by `leg`, and links the places that it leads to. Returns whether there is one. With
/// `thoroughly`, it also tries steering every way in the air.
bool link_sender(Prover& prover, NodeId from, Leg leg, bool thoroughly, Findings& found);
/// Links a node with each ledge beside the ladder that `hit` has met. Returns whether there is one.
bool link_ladder(Prover& prover, NodeId from, const Trace& hit, Findings& found);
/// Makes nodes in the gaps between a gate and the walls, where the gate covers the nodes that there are.
void find_gaps(Prover& prover, GateId gate, Findings& found);
/// Links a node of `find_gaps` with those around it. All nodes from `first_gap` on are of that kind.
void link_gap(Prover& prover, NodeId gap, NodeId first_gap, Findings& found);
/// Links the top of a climb with its foot.
void link_descent(Prover& prover, const Edge& climb, Findings& found);
/// Proves a flight with the surest steering that gets there, and last with the leg's own.
std::optional<Link> prove_flight(Prover& prover, NodeId from, const Node& to, Leg leg);
/// Tries harder to come within reach of an item.
void link_item(Prover& prover, Vec3 item, Findings& found);
/// Tries harder to get from a node to one of those nearby from which a spawn point can be reached.
void link_dead_end(Prover& prover, NodeId node, const NodeSet& leads_home, Findings& found);
/// Links the places from which a switch is worked with what its movers open up. `graph` is the sorted draft.
void link_switch(Prover& prover, const Graph& graph, GateId id, Findings& found);

}  // namespace gentity::nav
