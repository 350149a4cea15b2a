#include "nav/prover.hpp"

#include <algorithm>

namespace gentity::nav {
namespace {

// Surcharges, in milliseconds.
constexpr std::uint32_t cost_of_a_hit_point = 100;
constexpr std::uint32_t cost_of_a_door = 60;
constexpr std::uint32_t cost_of_a_moving_obstacle = 300;
constexpr std::uint32_t cost_of_starting_a_lift = 1000;
constexpr std::uint32_t cost_of_leaving_the_ground = 150;

std::uint16_t edge_ms(float ms) { return static_cast<std::uint16_t>(std::clamp(to_int(ms), 1, 0xFFFF)); }

/// Every other point is enough to draw a path and to test it against gates.
std::vector<Vec3> thinned(const std::vector<Vec3>& path) {
  std::vector<Vec3> kept;
  for (std::size_t i = 0; i < path.size(); ++i) {
    const bool is_end = i == 0 || i + 1 == path.size() || path[i] == path_break || path[i - 1] == path_break ||
                        path[i + 1] == path_break;
    if (is_end || length(path[i + 1] - kept.back()) > 40) kept.push_back(path[i]);
  }
  return kept;
}

/// Whether a mover that never stops runs into a player who stays at this origin.
bool is_swept_by_mover(const Survey& survey, Vec3 origin, GateId floor) {
  const Bounds body = grown(survey.movement.box(false), -1);
  bool is_swept = false;
  survey.gate_cells.visit(body + origin, [&](std::uint32_t index) {
    const auto rest = static_cast<GateId>(index);
    const MoverInfo* mover = survey.mover_of(rest);
    if (!survey.is_periodic(rest) || mover->rest != rest || mover == survey.mover_of(floor) ||
        !overlap(mover->swept, body + origin))
      return;
    is_swept = is_swept || survey.gates[rest].next == no_gate;
    for (GateId id = rest; !is_swept; id = survey.gates[id].next) {
      const Gate& here = survey.gates[id];
      const Vec3 travel = survey.gates[here.next].volume.origin - here.volume.origin;
      is_swept = survey.path_meets(std::array{origin, origin - travel}, body, here.volume);
      if (here.next == rest) break;
    }
  });
  return is_swept;
}

Bounds bounds_of_path(std::span<const Vec3> path) {
  Bounds bounds{path.front(), path.front()};
  for (const Vec3 point : path) {
    if (point != path_break) bounds = merged(bounds, {point, point});
  }
  return bounds;
}

}  // namespace

std::vector<GateId> Prover::gates_near(NodeId node, const Bounds& area) const {
  const Node& from = draft.nodes()[node];
  std::vector<GateId> gates;
  survey.gate_cells.visit(area, [&](std::uint32_t index) {
    const auto id = static_cast<GateId>(index);
    const Gate& gate = survey.gates[id];
    const bool can_help = gate.kind != GateKind::hazard && gate.kind != GateKind::mover_switch;
    if (gate.fixed || !can_help || id == from.floor || !overlap(area, gate.bounds) ||
        survey.exclude_each_other(id, from.floor))
      return;
    if (std::ranges::find(gates, id) == gates.end()) gates.push_back(id);
  });
  std::erase_if(gates, [&](GateId id) {
    return survey.path_meets(std::array{from.origin, from.origin}, box(true), survey.gates[id].volume);
  });
  return gates;
}

Stride Prover::stride(Vec3 from, Vec3 to, bool crouched) const {
  const Bounds& body = box(crouched);
  return nav::stride(from, to, [&](Vec3 start, Vec3 end) { return scene.trace(start, end, body); });
}

GateId Prover::sender_on(Vec3 from, Vec3 to) const {
  GateId found = no_gate;
  scene.for_each_trigger(merged(box(false) + from, box(false) + to), [&](GateId id, const Gate& gate) {
    if (gate.kind != GateKind::hazard && survey.path_meets(std::array{from, to}, box(false), gate.volume)) found = id;
  });
  return found;
}

float Prover::hurt_on(Vec3 from, Vec3 to) const {
  float rate = 0;
  scene.for_each_trigger(merged(box(false) + from, box(false) + to), [&](GateId /*id*/, const Gate& gate) {
    if (gate.damage_per_second > rate && survey.path_meets(std::array{from, to}, box(false), gate.volume))
      rate = gate.damage_per_second;
  });
  return rate;
}

std::optional<Node> Prover::place_at(Vec3 origin, Entity ground) const {
  const Contents liquid = scene.liquid_at(origin + up(box(false).mins.z + 1));
  const float waist = (survey.movement.eye_height() + box(false).mins.z) / 2;
  const bool swimming = liquid != 0 && scene.liquid_at(origin + up(waist)) != 0;
  const float hurt = hurt_on(origin, origin);
  if ((!ground && !swimming) || (liquid & contents::lava) != 0 || hurt > bearable_damage_rate ||
      sender_on(origin, origin) != no_gate) {
    return std::nullopt;
  }
  // The game's own test of the ground can disagree with a longer trace, in a crease or against a slope.
  const Trace footing = swimming ? Trace{} : scene.trace(origin, origin - up(0.25F), box(true));
  if (footing.all_solid || (footing.fraction < 1 && footing.plane.normal.z < least_walkable_normal))
    return std::nullopt;
  const GateId floor = swimming ? no_gate : scene.gate_of(ground);
  const bool in_slime = (liquid & contents::slime) != 0 && survey.movement.game == GameKind::arena;
  return Node{origin, floor, swimming, hurt > 0 || in_slime || is_swept_by_mover(survey, origin, floor)};
}

std::optional<Node> Prover::place_below(Vec3 origin, float depth) const {
  const bool is_wet = scene.liquid_at(origin) != 0;
  if (const auto afloat = is_wet && fits(origin, true) ? place_at(origin, {}) : std::nullopt) return afloat;
  Trace hit = scene.trace(origin, origin - up(depth), box(true), is_wet ? 0 : mask::liquid);
  if (hit.fraction == 1) return std::nullopt;
  if (hit.start_solid || (hit.contents & mask::liquid) != 0) {
    // The feet are at the surface, or in it. A swimmer floats with the eyes just above it.
    hit = scene.trace(hit.end, hit.end - up(survey.movement.floating_depth()), box(true));
    if (hit.start_solid) return std::nullopt;
  }
  return place_at(hit.end, hit.plane.normal.z >= least_walkable_normal ? hit.entity : Entity{});
}

Node Prover::settled(const Node& place) const {
  if (const NodeId known = draft.find(place); known != no_id) return draft.nodes()[known];
  std::optional<Node> centered;
  const Vec3 middle = cell_center(place.origin);
  if (place.swimming) {
    if (scene.trace(place.origin, middle, box(false)).fraction == 1) centered = place_at(middle, {});
  } else if (const Stride way = stride(place.origin, middle, false); way.end == Stride::End::arrived) {
    centered = place_at(way.origin, way.floor);
  }
  const bool is_alike = centered && centered->floor == place.floor && centered->swimming == place.swimming;
  return is_alike && draft.find(*centered) == no_id ? *centered : place;
}

Trial Prover::attempt(NodeId from, const Leg& leg, Vec3 offset) {
  const Node& node = draft.nodes()[from];
  const Vec3 origin =
      offset == Vec3{} || node.swimming ? node.origin : stride(node.origin, node.origin + offset, true).origin;
  return try_leg(scene, scene.body_at(origin, node.swimming), leg, build_step);
}

bool Prover::ends_at(const Trial& trial, const Node& place) const {
  return trial.outcome == LegOutcome::arrived &&
         (place.swimming || scene.gate_of(trial.body.state.ground) == place.floor ||
          std::fabs(trial.body.state.origin.z - place.origin.z) < 1);
}

std::optional<Node> Prover::end_of(const Trial& trial) const {
  if (trial.outcome == LegOutcome::failed) return std::nullopt;
  const std::optional<Node> place = place_at(trial.body.state.origin, trial.body.state.ground);
  return place ? std::optional(settled(*place)) : std::nullopt;
}

GateId Prover::switch_before(std::span<const Vec3> path, const Bounds& body, GateId door) const {
  const MoverInfo* mover = survey.mover_of(door);
  const Gate& closed = survey.gates[door];
  if (mover == nullptr || mover->rest != door || mover->opens_on_approach || closed.next == no_gate) return no_gate;
  if (survey.path_meets(path.last(2), body, closed.volume)) return no_gate;
  // The switch must come early enough for the door to have begun to open.
  std::size_t clear = 1;
  while (clear < path.size() && !survey.path_meets(path.subspan(clear - 1, 2), body, closed.volume)) ++clear;
  for (const std::uint32_t index : survey.gate_cells.find(grown(bounds_of_path(path), cell_size))) {
    const Gate& gate = survey.gates[index];
    if (gate.action != SwitchAction::touch || std::ranges::find(gate.opens, closed.mover) == gate.opens.end()) continue;
    const auto lead = static_cast<std::size_t>(Time(gate.delay_ms + closed.ride_ms / 2) / build_step) + 1;
    if (clear > lead && survey.path_meets(path.first(clear - lead), body, gate.volume))
      return static_cast<GateId>(index);
  }
  return no_gate;
}

bool Prover::add_needs(Link& link, std::span<const Vec3> path, const Bounds& body, std::span<const GateId> used) const {
  const auto [floor, other] = scene.shown();
  if (other != no_gate && link.place.floor != other && std::ranges::find(used, other) == used.end()) return false;
  link.scene = other;
  if (other != no_gate) link.needs.push_back({other, 1});
  for (const GateId id : used) {
    if (id != no_gate && survey.gates[id].kind != GateKind::solid) link.needs.push_back({id, 1});
  }
  if (const MoverInfo* mover = survey.mover_of(other); mover != nullptr && mover->periodic) {
    link.edge.ms = edge_ms(static_cast<float>(link.edge.ms) + static_cast<float>(mover->wait_ms) / 2);
    link.edge.cost += static_cast<std::uint32_t>(mover->wait_ms);
  }

  const Bounds line = bounds_of_path(path);
  const Bounds swept{line.mins + body.mins, line.maxs + body.maxs};
  for (const std::uint32_t index : survey.gate_cells.find(swept)) {
    const auto id = static_cast<GateId>(index);
    const Gate& gate = survey.gates[id];
    if (gate.fixed || id == floor || id == other || survey.exclude_each_other(id, floor) ||
        survey.exclude_each_other(id, other))
      continue;
    const MoverInfo* mover = survey.mover_of(id);
    if (mover != nullptr && mover->periodic) {
      if (mover->rest != id || !overlap(swept, mover->swept)) continue;
      // What is there at both ends of its way, or only spins, never lets a player by.
      const bool is_hit = survey.path_meets(path, body, gate.volume);
      if (is_hit && (gate.next == no_gate ? length(gate.volume.origin - link.place.origin) < 48
                                          : survey.gates[gate.next].next == id &&
                                                survey.path_meets(path, body, survey.gates[gate.next].volume))) {
        return false;
      }
      link.edge.cost += (is_hit ? 4 : 1) * cost_of_a_moving_obstacle;
      continue;
    }
    if (!overlap(swept, gate.bounds) || (gate.kind == GateKind::mover_switch && !starts_lift(survey, gate))) continue;
    if (!survey.path_meets(path, body, gate.volume)) continue;
    if (gate.kind == GateKind::mover_switch) {
      link.edge.cost += cost_of_starting_a_lift;
    } else if (gate.kind == GateKind::hazard && gate.damage_per_second <= bearable_damage_rate) {
      link.edge.cost += 3U * link.edge.ms;
    } else if (const GateId opener = link.detail ? switch_before(path, body, id) : no_gate; opener != no_gate) {
      link.needs.push_back({opener, 1});
      link.edge.cost += cost_of_a_moving_obstacle;
    } else {
      link.needs.push_back({id, 0});
      if (mover == nullptr || mover->rest != id) continue;
      link.edge.cost += cost_of_a_door;
      if (!mover->opens_on_approach || gate.next == no_gate) continue;
      // Such a door is no way through if it is still in the way when open, or if the player would step on to it.
      const Bounds above_a_step{body.mins + up(step_height), body.maxs};
      if (survey.path_meets(path, body, survey.gates[gate.next].volume) ||
          !survey.path_meets(path, above_a_step, gate.volume))
        return false;
    }
  }
  return true;
}

std::optional<Link> Prover::straight_link(NodeId from, const Node& to, EdgeKind kind) const {
  const Node& start = draft.nodes()[from];
  const Movement& movement = survey.movement;
  const auto full = static_cast<float>(movement.speed);
  const float speed = kind == EdgeKind::crouch ? full / 4
                      : kind == EdgeKind::swim ? full / 2
                                               : movement.running_speed();
  Link link{.edge = {.from = from,
                     .ms = edge_ms(1000 * length(to.origin - start.origin) / std::max(speed, 1.0F)),
                     .kind = kind},
            .place = to};
  const bool is_submerged = to.swimming && scene.liquid_at(to.origin + up(movement.eye_height())) != 0;
  link.edge.cost = link.edge.ms * (to.harmful ? 10U : 1U) + (is_submerged ? link.edge.ms / 2U : 0U);
  // A player can duck under a gate that leaves room for it.
  if (!add_needs(link, std::array{start.origin, to.origin}, box(true), {})) return std::nullopt;
  return link;
}

std::optional<Link> Prover::tried_link(NodeId from, const Node& to, const Leg& leg, const Trial& trial) const {
  Link link{.edge = {.from = from, .ms = edge_ms(static_cast<float>(trial.ms)), .kind = leg.kind}, .place = to};
  link.edge.cost = link.edge.ms + cost_of_a_hit_point * static_cast<std::uint32_t>(trial.body.damage) +
                   (leg.kind > EdgeKind::swim ? cost_of_leaving_the_ground : 0);
  link.detail = EdgeDetail{.via = leg.via.value_or(Vec3{}),
                           .aim = leg.aim,
                           .air = leg.air,
                           .takeoff = leg.takeoff,
                           .exit = leg.exit,
                           .crouched = leg.crouched,
                           .has_via = leg.via.has_value(),
                           .steered_launch = leg.steered_launch};
  std::vector<GateId> used = trial.senders;
  for (const Entity ground : trial.floors) used.push_back(scene.gate_of(ground));
  if (!add_needs(link, trial.path, box(leg.crouched || leg.kind == EdgeKind::walk), used)) return std::nullopt;
  link.path = leg.air == AirControl::through ? trial.path : thinned(trial.path);
  return link;
}

std::optional<Link> Prover::prove(NodeId from, const Node& to, Leg leg) {
  leg.to = to.origin;
  leg.to_water = to.swimming;
  leg.open_ended = false;
  const Trial trial = attempt(from, leg);
  return ends_at(trial, to) ? tried_link(from, to, leg, trial) : std::nullopt;
}

}  // namespace gentity::nav
