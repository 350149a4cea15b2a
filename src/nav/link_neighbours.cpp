// Links a node with the cells around it, by walking, crouching, swimming and riding.
#include <algorithm>

#include "nav/prover.hpp"

namespace gentity::nav {
namespace {

/// Swimming nodes are this far apart in height.
constexpr float swim_layer = 40;
/// Where the middle of a cell is blocked, a narrow opening may lie this far to the side.
constexpr std::array<float, 5> side_steps{0, 8, -8, 16, -16};

class NeighbourLinker {
 public:
  NeighbourLinker(Prover& prover, NodeId id, Findings& found)
      : prover_(prover), id_(id), node_(prover.draft.nodes()[id]), found_(found) {}

  void run() {
    prover_.stand_at(id_);
    must_crouch_ = !prover_.fits(node_.origin, false);
    for (std::uint8_t direction = 0; direction < compass_points; ++direction) {
      if (!go(direction)) found_.rims.push_back({id_, direction});
    }
    if (node_.swimming) {
      for (const float rise : {swim_layer, -swim_layer}) swim_to(node_.origin + up(rise));
    }
    ride();

    const Bounds reach = grown(prover_.box(true) + node_.origin, cell_size + 8);
    for (const GateId gate : prover_.gates_near(id_, reach)) {
      if (prover_.survey.gates[gate].kind != GateKind::solid) continue;
      prover_.stand_at(id_, gate);
      linked_.clear();
      for (std::uint8_t direction = 0; direction < compass_points; ++direction) go(direction);
    }
  }

  /// Returns whether the place is linked, or is the node itself.
  bool link_to(const Node& place, bool is_straight, bool crouched) {
    const NodeId known = prover_.draft.find(place);
    if (known == id_) return true;
    const GateId other = prover_.scene.shown()[1];
    if (other != no_gate && place.floor != other) return false;
    const Node& to = known != no_id ? prover_.draft.nodes()[known] : place;
    if (std::ranges::find(linked_, to.origin) != linked_.end()) return true;
    const bool swims = node_.swimming || to.swimming;
    const EdgeKind kind = swims ? EdgeKind::swim : crouched ? EdgeKind::crouch : EdgeKind::walk;
    if (!is_straight || length(to.origin - place.origin) > 1) is_straight = has_straight_way(to, crouched);
    std::optional<Link> link = is_straight && is_harmless(to)
                                   ? prover_.straight_link(id_, to, kind)
                                   : prover_.prove(id_, to, {.kind = kind, .crouched = crouched});
    if (!link) return false;
    linked_.push_back(to.origin);
    is_unconditional_ = link->needs.empty();
    found_.links.push_back(std::move(*link));
    return true;
  }

 private:
  [[nodiscard]] bool is_harmless(const Node& to) const {
    return prover_.hurt_on(node_.origin, to.origin) <= bearable_damage_rate &&
           prover_.sender_on(node_.origin, to.origin) == no_gate;
  }

  [[nodiscard]] bool has_straight_way(const Node& to, bool crouched) const {
    if (node_.swimming != to.swimming) return false;
    if (node_.swimming) return prover_.scene.trace(node_.origin, to.origin, prover_.box(false)).fraction == 1;
    const Stride way = prover_.stride(node_.origin, to.origin, crouched);
    return way.end == Stride::End::arrived && std::fabs(way.origin.z - to.origin.z) < 2;
  }

  /// Returns whether there is a plain way to the middle of the next cell, in every state of the gates.
  bool go(std::uint8_t direction) {
    const Vec3 next = cell_center(node_.origin) + compass.at(direction) * cell_size;
    is_unconditional_ = true;
    return (node_.swimming ? swim(next, direction) : walk(next, direction)) && is_unconditional_;
  }

  bool link_stride(const Stride& way, bool is_straight, bool crouched) {
    const std::optional<Node> place = way.floor ? prover_.place_at(way.origin, way.floor) : std::nullopt;
    if (!place) return false;
    return link_to(way.end == Stride::End::arrived && is_straight ? *place : prover_.settled(*place), false, crouched);
  }

  bool walk(Vec3 next, std::uint8_t direction) {
    bool crouched = must_crouch_;
    Stride way = prover_.stride(node_.origin, next, crouched);
    if (way.end == Stride::End::wall && !crouched && passes_crouched(way)) {
      const Stride low = prover_.stride(node_.origin, next, true);
      crouched = flat_distance(low.origin, next) < flat_distance(way.origin, next) - 8;
      if (crouched) way = low;
    }
    if (way.end == Stride::End::arrived) {
      const NodeId known = prover_.draft.find({way.origin, prover_.scene.gate_of(way.floor)});
      const bool is_known = known != no_id && length(prover_.draft.nodes()[known].origin - way.origin) < 0.5F;
      const std::optional<Node> place =
          is_known ? prover_.draft.nodes()[known] : prover_.place_at(way.origin, way.floor);
      return place && link_to(*place, !place->swimming, crouched);
    }
    const bool is_diagonal = direction % 2 != 0;
    if (!is_diagonal || way.end == Stride::End::gap) link_stride(way, false, crouched);
    if (way.end == Stride::End::wall) slide(way, next, crouched);
    if (!is_diagonal) squeeze(compass.at(direction), crouched, way.end);
    return false;
  }

  /// Whether what stopped a standing player leaves room below it.
  [[nodiscard]] bool passes_crouched(const Stride& way) const {
    const Vec3 into = normalized(flat(way.wall.plane.normal)) * -4;
    return way.wall.plane.normal.z < -0.1F ||
           prover_.scene.trace(way.origin, way.origin + into, prover_.box(true)).fraction == 1;
  }

  /// Goes on along a wall that lies askew.
  void slide(const Stride& blocked, Vec3 next, bool crouched) {
    const Vec3 normal = normalized(flat(blocked.wall.plane.normal));
    if (std::fabs(normal.x) > 0.99F || std::fabs(normal.y) > 0.99F) return;
    const Vec3 rest = flat(next - blocked.origin);
    const Vec3 along = rest - normal * (dot(rest, normal) - 0.5F);
    if (length(along) > 8)
      link_stride(prover_.stride(blocked.origin, blocked.origin + along, crouched), false, crouched);
  }

  /// Looks for an opening or a ledge that the middles of the cells miss.
  void squeeze(Vec3 direction, bool crouched, Stride::End end) {
    for (const float side : side_steps) {
      const Vec3 start = node_.origin + right_of(direction) * side;
      const Vec3 ahead = start + direction * cell_size;
      const bool is_promising =
          end == Stride::End::wall
              ? prover_.scene.trace(start + up(2), ahead + up(2), prover_.box(true)).fraction == 1
              : prover_.scene.trace(ahead + up(step_height), ahead - up(step_height), prover_.box(true)).fraction < 1;
      if (!is_promising) continue;
      const Stride aside = prover_.stride(node_.origin, start, crouched);
      if (aside.end != Stride::End::arrived) continue;
      for (const bool low : {false, true}) {
        const Stride way = prover_.stride(aside.origin, ahead, crouched || low);
        if (way.end != Stride::End::arrived) continue;
        link_stride(way, false, crouched || low);
        return;
      }
    }
  }

  bool swim_to(Vec3 point) {
    const Trace way = prover_.scene.trace(node_.origin, point, prover_.box(false));
    std::optional<Node> place = prover_.place_at(way.end, {});
    if (!place && point.z > node_.origin.z) place = prover_.place_below(way.end, swim_layer);
    return place && link_to(*place, place->origin == way.end, false) && way.fraction == 1;
  }

  bool swim(Vec3 next, std::uint8_t direction) {
    if (swim_to(next)) return true;
    if (direction % 2 != 0) return false;
    // An opening may lie between the layers, or between the cells.
    const Vec3 heading = compass.at(direction);
    for (const Vec3 offset : {up(-12), up(12), up(-24), up(24), right_of(heading) * 12, right_of(heading) * -12}) {
      const Vec3 start = prover_.scene.trace(node_.origin, node_.origin + offset, prover_.box(false)).end;
      const Trace way = prover_.scene.trace(start, start + heading * cell_size, prover_.box(false));
      const std::optional<Node> place = way.fraction == 1 ? prover_.place_at(way.end, {}) : std::nullopt;
      if (place && link_to(*place, false, false)) break;
    }
    return false;
  }

  void ride() {
    const Survey& survey = prover_.survey;
    if (node_.floor == no_gate || survey.gates[node_.floor].next == no_gate) return;
    const Gate& here = survey.gates[node_.floor];
    const MoverInfo& mover = *survey.mover_of(node_.floor);
    const bool is_outward = node_.floor == mover.rest;
    if (!mover.periodic && !is_outward && (!mover.returns || mover.stays_for_rider)) return;
    const Vec3 end = node_.origin + (survey.gates[here.next].volume.origin - here.volume.origin);
    prover_.scene.show({no_gate, no_gate});
    // The margin keeps a rider who stands a little off the node from being crushed.
    const Bounds rider{prover_.box(false).mins + Vec3{-2, -2, 1}, prover_.box(false).maxs + Vec3{2, 2, 0}};
    const Trace way = prover_.scene.trace(node_.origin, end, rider);
    if (way.fraction < 1 || way.start_solid || prover_.hurt_on(node_.origin, end) > bearable_damage_rate ||
        prover_.sender_on(node_.origin, end) != no_gate) {
      return;
    }
    const std::optional<Node> dry = prover_.place_at(end, world_entity);
    if (!dry || dry->swimming) return;
    prover_.scene.show({node_.floor, no_gate});
    std::optional<Link> link = prover_.straight_link(id_, {end, here.next, false, dry->harmful}, EdgeKind::ride);
    if (!link) return;
    link->edge.ms = static_cast<std::uint16_t>(std::clamp(here.ride_ms, 1, 0xFFFF));
    link->edge.cost = static_cast<std::uint32_t>(std::max(here.ride_ms, 1));
    link->edge.only_after_switch = !mover.periodic && is_outward;
    found_.links.push_back(std::move(*link));
  }

  Prover& prover_;
  NodeId id_;
  Node node_;
  Findings& found_;
  bool must_crouch_ = false;
  bool is_unconditional_ = true;  ///< Of the latest link.
  std::vector<Vec3> linked_;      ///< The ends of the links that this scene has given.
};

}  // namespace

void link_neighbours(Prover& prover, NodeId node, Findings& found) { NeighbourLinker(prover, node, found).run(); }

void relink(Prover& prover, const Link& link, Findings& found) {
  prover.stand_at(link.edge.from, link.scene);
  const Node& to = prover.draft.nodes()[link.edge.to];
  if (link.edge.kind <= EdgeKind::swim) {
    NeighbourLinker(prover, link.edge.from, found).link_to(to, false, link.edge.kind == EdgeKind::crouch);
  } else if (std::optional<Link> proven = prover.prove(link.edge.from, to, leg_of(link.edge.kind, *link.detail))) {
    found.links.push_back(std::move(*proven));
  }
}

}  // namespace gentity::nav
