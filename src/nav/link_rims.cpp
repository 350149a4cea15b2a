// Links the rims of the ground with what lies beyond: by drops, jumps, ladders, shores, pads and teleporters.
#include <algorithm>
#include <map>

#include "nav/prover.hpp"

namespace gentity::nav {
namespace {

constexpr float deepest_drop = 4096;
constexpr int most_columns = 12;
/// Landings in one area that are in the same block, of this size, count as the same.
constexpr float block_size = 128;

/// The count of tries that marks a destination as linked.
constexpr int linked = 1000;

/// What a job tries to reach: a part of an area, a new place, or a launcher or teleporter.
using Destination = std::array<int, 6>;

class RimLinker {
 public:
  RimLinker(Prover& prover, Findings& found)
      : prover_(prover),
        draft_(prover.draft),
        scene_(prover.scene),
        movement_(prover.survey.movement),
        found_(found),
        gravity_(std::max(static_cast<float>(movement_.gravity), 1.0F)),
        highest_jump_(std::min(jump_speed * jump_speed / (2 * gravity_), 512.0F) + step_height - 1) {}

  void run(Rim rim) {
    id_ = rim.node;
    node_ = draft_.nodes()[id_];
    direction_ = rim.direction;
    heading_ = normalized(compass.at(rim.direction));
    prover_.stand_at(id_);
    if (movement_.game == GameKind::et && direction_ % 2 == 0) try_ladder();
    if (node_.swimming) return leave_water();

    // A window has a lintel, so the highest line is not always the longest.
    float longest = 0;
    const float headroom =
        scene_.trace(node_.origin, node_.origin + up(highest_jump_), prover_.box(true)).end.z - node_.origin.z;
    for (const float share : {1.0F, 0.7F, 0.4F, 0.02F}) {
      prover_.stand_at(id_);
      const Vec3 start = node_.origin + up(headroom * share);
      const float range = std::min(reach_of_jump(-128), cell_size * most_columns);
      const float clear = scene_.trace(start, start + heading_ * range, prover_.box(true)).fraction * range;
      if (clear > longest + 8) scan(start, longest, clear);
      longest = std::max(longest, clear);
      if (longest > range / 2) break;
    }
    if (std::exchange(saw_drop_, false) && tries_[{-1, direction_}]++ == 0) leap_blindly();
  }

 private:
  /// How far a running jump goes before it comes down to this height.
  [[nodiscard]] float reach_of_jump(float rise) const {
    const float flight = flight_seconds(jump_speed, rise - step_height, gravity_).value_or(0);
    return movement_.running_speed() * flight + 2 * cell_size;
  }

  /// Looks down from points along a clear line.
  void scan(Vec3 start, float from, float to) {
    const Bounds line = grown(bounds_of(start, start + heading_ * to), cell_size);
    const std::vector<GateId> gates = prover_.gates_near(id_, {line.mins - up(deepest_drop), line.maxs + up(48)});
    const float pace = length(compass.at(direction_)) * cell_size;
    Vec3 previous = start;
    float previous_floor = node_.origin.z;
    bool is_covered = false;
    for (int paces = to_int(from / pace) + 1; static_cast<float>(paces - 1) * pace < to - 8; ++paces) {
      const Vec3 top = start + heading_ * std::min(static_cast<float>(paces) * pace, to);
      prover_.stand_at(id_);
      const Vec3 bottom = scene_.trace(top, top - up(deepest_drop), prover_.box(true)).end;
      saw_drop_ = saw_drop_ || bottom.z < node_.origin.z - 64;
      // The nearest landing on a stretch of ground is enough, since the rest is walked to.
      const bool goes_on = std::fabs(bottom.z - std::exchange(previous_floor, bottom.z)) <= 24;
      is_covered = look_down(previous, top, bottom, is_covered && goes_on);
      for (const GateId gate : gates) {
        const Bounds column = merged(prover_.box(false) + top, prover_.box(false) + bottom);
        if (!overlap(grown(column, 1), prover_.survey.gates[gate].bounds)) continue;
        prover_.stand_at(id_, gate);
        look_down(previous, top, bottom, false);
      }
      previous = top;
    }
  }

  /// Returns whether the ground below needs no further link. With `is_covered` it only looks for triggers.
  bool look_down(Vec3 previous, Vec3 top, Vec3 bottom, bool is_covered) {
    const GateId other = scene_.shown()[1];
    GateId sender = prover_.sender_on(top, bottom);
    if (sender == no_gate) sender = prover_.sender_on(previous, top);
    if (sender != no_gate && (other == no_gate || other == sender)) try_sender(sender, top, bottom);
    if (is_covered) return true;
    const std::optional<Node> place = prover_.place_below(top, top.z - bottom.z + 1);
    return place && (other == no_gate || place->floor == other) && is_survivable(top, *place) && try_landing(*place);
  }

  [[nodiscard]] bool is_survivable(Vec3 top, const Node& place) const {
    if (prover_.hurt_on(top, place.origin) > 10 * most_damage || prover_.sender_on(top, place.origin) != no_gate)
      return false;
    const bool is_fatal =
        movement_.is_fatal_fall(node_.origin.z - place.origin.z) && scene_.liquid_at(place.origin - up(23)) == 0;
    return !is_fatal || (scene_.trace(place.origin, place.origin - up(1), prover_.box(true)).surface_flags &
                         surface::no_damage) != 0;
  }

  [[nodiscard]] bool is_in_own_area(NodeId node) const {
    return node != no_id && draft_.area_of(node) == draft_.area_of(id_);
  }

  /// Whether a try at this place is still worth its time. It counts the try.
  bool wants(const Node& place, Destination& destination) {
    const NodeId known = draft_.find(place);
    const bool is_home = is_in_own_area(known);
    const Vec3 way = place.origin - node_.origin;
    if (known == id_ || (is_home && way.z > -40 && way.z < 20 && length(way) < 80)) return false;
    const float size = known == no_id ? block_size / 2 : 2 * block_size;
    const auto block = [](float coordinate, float width) { return to_int(std::floor(coordinate / width)); };
    destination = {known == no_id ? -2 : static_cast<int>(draft_.area_of(known)),
                   place.floor,
                   block(place.origin.x, size),
                   block(place.origin.y, size),
                   block(place.origin.z, known == no_id ? 32 : 96),
                   scene_.shown()[1]};
    return tries_[destination]++ < (is_home ? 1 : 6);
  }

  /// Keeps a link. One that a gate can close leaves room for another to the same destination.
  bool keep(Link link, const Destination& destination) {
    const auto can_close = [](const Need& need) { return need.present == 0; };
    tries_[destination] += std::ranges::any_of(link.needs, can_close) ? 2 : linked;
    found_.links.push_back(std::move(link));
    return true;
  }

  /// The node behind this one, from which a jump has a run-up.
  [[nodiscard]] NodeId run_up() const {
    Node behind = node_;
    behind.origin = cell_center(node_.origin) - compass.at(direction_) * cell_size;
    const NodeId id = draft_.find(behind);
    return is_in_own_area(id) ? id : id_;
  }

  /// Returns whether the place's ground is linked from around here, or needs no link.
  bool try_landing(const Node& found_place) {
    const Vec3 way = found_place.origin - node_.origin;
    const float distance = length(flat(way));
    Destination destination{};
    const bool is_home = is_in_own_area(draft_.find(found_place));
    if (distance > reach_of_jump(way.z)) return false;
    if (!wants(found_place, destination)) return is_home || tries_[destination] >= linked;
    const Node place = prover_.settled(found_place);
    const bool is_low = !prover_.fits(place.origin, false);

    const float fall = flight_seconds(0, way.z, gravity_).value_or(0);
    if (way.z < -8 && distance < movement_.running_speed() * fall + cell_size) {
      const Leg drop{.kind = EdgeKind::drop, .crouched = is_low || !prover_.fits(node_.origin, false)};
      if (auto link = prover_.prove(id_, place, drop)) return keep(std::move(*link), destination);
      if (auto link = is_home ? std::nullopt
                              : prover_.prove(id_, place, {.kind = EdgeKind::drop, .crouched = !drop.crouched})) {
        return keep(std::move(*link), destination);
      }
    }
    const NodeId from = distance > 2 * cell_size ? run_up() : id_;
    for (const auto& [takeoff, crouched] : {std::pair(Takeoff::at_the_edge, is_low), {Takeoff::once_in_range, true}}) {
      if (auto link = prover_.prove(from, place, {.kind = EdgeKind::jump, .crouched = crouched, .takeoff = takeoff})) {
        return keep(std::move(*link), destination);
      }
      if (is_home) break;
    }
    return is_home;
  }

  /// Runs and jumps off at full speed, which finds what lies under an overhang or at the foot of a steep slope.
  void leap_blindly() {
    prover_.stand_at(id_);
    for (const Takeoff takeoff : {Takeoff::never, Takeoff::at_the_edge}) {
      Leg leg{.kind = takeoff == Takeoff::never ? EdgeKind::drop : EdgeKind::jump,
              .to = node_.origin + heading_ * 2048,
              .open_ended = true,
              .takeoff = takeoff,
              .air = held(direction_)};
      const NodeId from = run_up();
      const std::optional<Node> place = prover_.end_of(prover_.attempt(from, leg));
      Destination destination;
      if (!place || place->origin.z > node_.origin.z - step_height || !wants(*place, destination)) continue;
      if (auto link = prove_flight(prover_, from, *place, leg)) keep(std::move(*link), destination);
    }
  }

  void leave_water() {
    const Vec3 ahead = node_.origin + heading_ * (cell_size + 16);
    for (const GateId gate : with_no_gate(prover_.gates_near(id_, around(ahead, 64)))) {
      prover_.stand_at(id_, gate);
      if (const GateId sender = prover_.sender_on(node_.origin, ahead); sender != no_gate)
        try_sender(sender, ahead, ahead);
      // A shore is at most a water jump above the surface.
      if (scene_.liquid_at(node_.origin + up(72)) != 0) continue;
      const Vec3 top = scene_.trace(node_.origin, node_.origin + up(112), prover_.box(true)).end;
      for (const float share : {1.0F, 0.5F}) {
        const Vec3 start = node_.origin + (top - node_.origin) * share;
        const std::optional<Node> shore =
            prover_.place_below(scene_.trace(start, start + flat(ahead - start), prover_.box(true)).end, 1024);
        Destination destination;
        if (!shore || (gate != no_gate && shore->floor != gate) || !wants(*shore, destination)) continue;
        if (auto link = prover_.prove(id_, prover_.settled(*shore), {.kind = EdgeKind::swim}))
          keep(std::move(*link), destination);
        break;
      }
    }
  }

  static std::vector<GateId> with_no_gate(std::vector<GateId> gates) {
    gates.insert(gates.begin(), no_gate);
    return gates;
  }

  void try_sender(GateId sender, Vec3 top, Vec3 bottom) {
    const Gate& gate = prover_.survey.gates[sender];
    const Bounds origins = origins_touching(gate.bounds, prover_.box(false));
    const bool is_near = distance_to(origins, node_.origin) < 2 * cell_size;
    int& tries = tries_[{-3, sender, is_near ? 1 : 0}];
    if (tries++ >= 6) return;
    // A small trigger is entered toward its middle, and a large one where the scan met it.
    Vec3 via = flat_distance(center(gate.bounds), top) < 96 ? center(gate.bounds) : nearest_in(gate.bounds, top);
    const bool is_below = origins.maxs.z < node_.origin.z;
    via.z = is_below ? std::max(origins.maxs.z - 8, bottom.z) : std::max(origins.mins.z + 8, node_.origin.z);
    Leg leg{.kind = gate.kind == GateKind::launcher ? EdgeKind::launch : EdgeKind::teleport, .via = via};
    for (const Takeoff takeoff : {Takeoff::never, Takeoff::at_the_edge, Takeoff::once_in_range}) {
      leg.takeoff = takeoff;
      const NodeId from = takeoff == Takeoff::never || is_near ? id_ : run_up();
      if (!link_sender(prover_, from, leg, is_near, found_)) continue;
      tries = linked;
      return;
    }
  }

  void try_ladder() {
    for (const float rise : {0.0F, 40.0F}) {
      const Vec3 start = scene_.trace(node_.origin, node_.origin + up(rise), prover_.box(false)).end;
      const Trace hit = scene_.trace(start, start + heading_ * (cell_size + 16), prover_.box(false));
      if (hit.fraction == 1 || (hit.surface_flags & surface::ladder) == 0) continue;
      const Vec3 block = cell_center(hit.end * 0.5F);
      int& tries = tries_[{-4, to_int(block.x), to_int(block.y), direction_}];
      if (tries++ < 4 && link_ladder(prover_, id_, hit, found_)) tries = linked;
      return;
    }
  }

  Prover& prover_;
  const Draft& draft_;
  BuildScene& scene_;
  const Movement& movement_;
  Findings& found_;
  float gravity_;
  float highest_jump_;
  std::map<Destination, int> tries_;

  // The rim in hand.
  NodeId id_ = no_id;
  Node node_;
  std::uint8_t direction_ = 0;
  Vec3 heading_;
  bool saw_drop_ = false;
};

}  // namespace

void link_rims(Prover& prover, std::span<const Rim> rims, Findings& found) {
  RimLinker linker(prover, found);
  for (const Rim rim : rims) linker.run(rim);
}

}  // namespace gentity::nav
