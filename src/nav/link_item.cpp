// Links an item that no node is within reach of: in a niche, on a pillar, or hanging in the air.
#include <algorithm>

#include "nav/prover.hpp"

namespace gentity::nav {
namespace {

constexpr std::size_t most_starts = 24;
constexpr std::size_t most_launches = 12;
constexpr std::size_t links_wanted = 3;

class ItemLinker {
 public:
  ItemLinker(Prover& prover, Vec3 item, Findings& found)
      : prover_(prover),
        draft_(prover.draft),
        item_(item),
        reach_(grown(prover.survey.item_reach + item, -4)),
        found_(found) {}

  void run() {
    // A node that only the item itself has seeded does not count.
    for (const NodeId id : draft_.nodes_in(reach_)) {
      if (draft_.is_reached(id)) return;
    }
    prover_.scene.show({no_gate, no_gate});
    for (const float rise : {10.0F, 24.0F}) {
      if (!rest_) rest_ = prover_.place_below(item_ + up(rise), 48);
    }
    if (rest_) {
      const Node settled = prover_.settled(*rest_);
      if (is_within_reach(settled.origin)) rest_ = settled;
    }
    for (const NodeId from : starts()) try_from(from);
    for (const Edge* launch : launches()) try_launch(*launch);
  }

 private:
  [[nodiscard]] bool is_within_reach(Vec3 origin) const { return overlap(reach_, {origin, origin}); }
  [[nodiscard]] bool has_enough() const { return found_.links.size() >= links_wanted; }

  /// The nearest nodes that are not far below the item, some way apart.
  [[nodiscard]] std::vector<NodeId> starts() const {
    std::vector<NodeId> near = draft_.nodes_in(Bounds{{-512, -512, -100}, {512, 512, 768}} + item_);
    std::erase_if(near, [&](NodeId id) { return !draft_.is_reached(id); });
    const auto effort = [&](NodeId id) {
      const Vec3 way = item_ - draft_.nodes()[id].origin;
      return std::pair(length(flat(way)) + std::max(way.z, 0.0F) * 2, id);
    };
    std::ranges::sort(near, {}, effort);
    std::vector<NodeId> chosen;
    for (const NodeId id : near) {
      const auto is_close = [&](NodeId other) {
        return length(draft_.nodes()[other].origin - draft_.nodes()[id].origin) <
               (chosen.size() < most_starts / 3 ? 24 : 90);
      };
      if (std::ranges::none_of(chosen, is_close)) chosen.push_back(id);
      if (chosen.size() == most_starts) break;
    }
    return chosen;
  }

  /// The launches that pass nearest to the item.
  [[nodiscard]] std::vector<const Edge*> launches() const {
    std::vector<std::pair<float, const Edge*>> passing;
    for (const EdgeId id : draft_.launches()) {
      const Edge& edge = draft_.edges()[id];
      float nearest = 1024;
      for (const Vec3 point : draft_.path_of(edge)) {
        if (point != path_break && point.z > item_.z - 48) nearest = std::min(nearest, flat_distance(point, item_));
      }
      if (nearest < 1024 && draft_.is_reached(edge.from)) passing.emplace_back(nearest, &edge);
    }
    std::ranges::sort(passing);
    std::vector<const Edge*> chosen;
    for (const auto& [distance, edge] : passing) {
      const auto same_start = [from = edge->from](const Edge* other) { return other->from == from; };
      if (chosen.size() < most_launches && std::ranges::none_of(chosen, same_start)) chosen.push_back(edge);
    }
    return chosen;
  }

  void try_from(NodeId from) {
    if (has_enough()) return;
    prover_.stand_at(from);
    const EdgeKind plain = draft_.nodes()[from].swimming ? EdgeKind::swim : EdgeKind::drop;
    for (const Leg& leg : {Leg{.kind = plain}, Leg{.kind = plain, .crouched = true},
                           Leg{.kind = EdgeKind::jump, .takeoff = Takeoff::at_the_edge},
                           Leg{.kind = EdgeKind::jump, .crouched = true, .takeoff = Takeoff::once_in_range}}) {
      if (land_at_item(from, leg) || (!leg.crouched && pass_item(from, leg))) return;
    }
    pass_item(from, {.kind = EdgeKind::jump, .takeoff = Takeoff::once_in_range});
  }

  void try_launch(const Edge& launch) {
    if (has_enough()) return;
    GateId other = no_gate;
    for (const Need need : draft_.needs_of(launch)) {
      if (need.present != 0 && !prover_.survey.gates[need.gate].fixed) other = need.gate;
    }
    prover_.stand_at(launch.from, other);
    Leg leg = leg_of(launch.kind, draft_.detail_of(launch));
    for (const AirControl air : {AirControl::aimed, AirControl::aimed_from_apex}) {
      leg.air = air;
      if (land_at_item(launch.from, leg)) return;
    }
    pass_item(launch.from, leg, &draft_.nodes()[launch.to]);
  }

  bool land_at_item(NodeId from, const Leg& leg) {
    std::optional<Link> link =
        rest_ && is_within_reach(rest_->origin) ? prover_.prove(from, *rest_, leg) : std::nullopt;
    if (!link) return false;
    link->is_exact = true;
    found_.links.push_back(std::move(*link));
    return true;
  }

  /// Flies through the item, and lands wherever that leads, or else at `fallback` or back at the start.
  bool pass_item(NodeId from, Leg leg, const Node* fallback = nullptr) {
    leg.air = AirControl::through;
    leg.aim = item_;
    leg.to = item_;
    leg.open_ended = true;
    const auto passes = [&](std::span<const Vec3> path) {
      return std::ranges::any_of(path, [&](Vec3 point) { return is_within_reach(point); });
    };
    const Trial trial = prover_.attempt(from, leg);
    if (!passes(trial.path)) return false;
    const std::optional<Node> landing = prover_.end_of(trial);
    for (const Node* place : {landing ? &*landing : nullptr, fallback, &draft_.nodes()[from]}) {
      std::optional<Link> link = place != nullptr ? prover_.prove(from, *place, leg) : std::nullopt;
      if (!link || !passes(link->path)) continue;
      link->is_exact = true;
      found_.links.push_back(std::move(*link));
      return true;
    }
    return false;
  }

  Prover& prover_;
  const Draft& draft_;
  Vec3 item_;
  Bounds reach_;
  Findings& found_;
  std::optional<Node> rest_;  ///< Where a player can stand or swim at the item.
};

}  // namespace

void link_item(Prover& prover, Vec3 item, Findings& found) { ItemLinker(prover, item, found).run(); }

}  // namespace gentity::nav
