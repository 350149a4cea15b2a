// Links a switch with what its movers open up. Each link is a whole errand: work the switch, and be through the door or
// off the lift in time. So a route search needs no notion of time.
#include <algorithm>
#include <queue>
#include <set>

#include "nav/prover.hpp"

namespace gentity::nav {
namespace {

constexpr std::size_t most_sources = 16;
constexpr int most_sources_in_an_area = 3;
constexpr int most_exits_in_an_area = 2;
constexpr int longest_errand_ms = 40'000;
constexpr std::uint32_t working_ms = 200;
constexpr float activate_range = 80;
constexpr float shooting_range = 1024;

struct SwitchSource {
  NodeId node = no_id;
  Vec3 via;  ///< The point to walk toward, or to look at.
};

class SwitchLinker {
 public:
  SwitchLinker(Prover& prover, const Graph& graph, GateId id, Findings& found)
      : prover_(prover), survey_(prover.survey), graph_(graph), id_(id), switch_(survey_.gates[id]), found_(found) {
    for (const MoverId opened : switch_.opens) {
      const MoverInfo& mover = survey_.movers[opened];
      const int travel = survey_.gates[mover.rest].ride_ms;
      travel_ms_ = std::max(travel_ms_, travel);
      if (mover.returns)
        open_until_ms_ = std::min(open_until_ms_, switch_.delay_ms + travel + mover.wait_ms + travel / 3);
    }
  }

  void run() {
    for (const SwitchSource& source : sources()) search_from(source);
  }

 private:
  [[nodiscard]] bool is_opened(GateId gate) const {
    return gate != no_gate && std::ranges::find(switch_.opens, survey_.gates[gate].mover) != switch_.opens.end();
  }
  [[nodiscard]] bool is_rest(GateId gate) const { return survey_.mover_of(gate)->rest == gate; }

  /// How far a walk gets while the switch's own doors are still shut. A lift that is no higher than a step is no bar.
  [[nodiscard]] Vec3 end_before_doors(Vec3 from, Vec3 end) const {
    const Bounds above_a_step{prover_.box(false).mins + up(step_height), prover_.box(false).maxs};
    for (const MoverId opened : switch_.opens) {
      const Gate& rest = survey_.gates[survey_.movers[opened].rest];
      const Trace hit = survey_.space->trace_against(survey_.sweep(from, end, above_a_step), rest.volume.shared());
      if (!hit.start_solid && hit.fraction < 1) end = hit.end;
    }
    return end;
  }

  /// Where a player at this node walks or looks to work the switch; nothing if they cannot from there.
  [[nodiscard]] std::optional<Vec3> approach(NodeId id) {
    const Node& node = graph_.nodes[id];
    prover_.stand_at(id);
    if (switch_.action == SwitchAction::activate || switch_.action == SwitchAction::shoot) {
      const Vec3 eye = node.origin + up(survey_.movement.eye_height());
      const Vec3 middle = center(switch_.bounds);
      const float range = switch_.action == SwitchAction::shoot ? shooting_range : activate_range;
      const Vec3 inside = nearest_in(switch_.bounds, eye);
      const Vec3 aim = length(middle - eye) < range ? middle : inside + normalized(middle - inside) * 8;
      const Sweep ray{.start = eye, .end = aim + normalized(aim - eye) * 4, .mask = mask::all};
      const Trace hit = survey_.space->trace_against(ray, switch_.volume.shared());
      const bool is_seen = survey_.space->trace({.start = eye, .end = hit.end}).fraction > 0.99F;
      return (hit.fraction < 1 || hit.start_solid) && length(hit.end - eye) < range && is_seen ? std::optional(aim)
                                                                                               : std::nullopt;
    }
    const Bounds body = grown(prover_.box(false), switch_.action == SwitchAction::bump ? 1 : -1);
    if (survey_.path_meets(std::array{node.origin, node.origin}, body, switch_.volume)) {
      return switch_.action == SwitchAction::touch ? node.origin : center(switch_.bounds);
    }
    Vec3 via = nearest_in(switch_.bounds, node.origin);
    via.z = node.origin.z;
    Vec3 end = node.swimming ? prover_.scene.trace(node.origin, via, body).end
                             : prover_.stride(node.origin, via, false).origin;
    if (switch_.action == SwitchAction::touch) end = end_before_doors(node.origin, end);
    return survey_.path_meets(std::array{node.origin, end}, body, switch_.volume) ? std::optional(via) : std::nullopt;
  }

  /// The nodes nearest to the movers from which the switch can be worked.
  std::vector<SwitchSource> sources() {
    const float range = switch_.action == SwitchAction::shoot      ? shooting_range
                        : switch_.action == SwitchAction::activate ? 128
                                                                   : 64;
    const Vec3 mover = center(survey_.gates[survey_.movers[switch_.opens.front()].rest].bounds);
    std::vector<NodeId> near = prover_.draft.nodes_in(grown(switch_.bounds, range));
    std::ranges::sort(near, {}, [&](NodeId id) { return std::pair(length(graph_.nodes[id].origin - mover), id); });
    std::vector<SwitchSource> chosen;
    std::map<std::pair<NodeId, bool>, int> in_area;
    for (const NodeId id : near) {
      const Node& node = graph_.nodes[id];
      if ((is_opened(node.floor) && !is_rest(node.floor)) || is_inside_mover(node)) continue;
      // The two sides of a door can be one area.
      const Vec3 side = node.origin - mover;
      const Vec3 size =
          survey_.movers[switch_.opens.front()].swept.maxs - survey_.movers[switch_.opens.front()].swept.mins;
      int& count = in_area[{prover_.draft.area_of(id), (size.x < size.y ? side.x : side.y) > 0}];
      const std::optional<Vec3> via = count < most_sources_in_an_area ? approach(id) : std::nullopt;
      if (!via) continue;
      ++count;
      chosen.push_back({id, *via});
      if (chosen.size() == most_sources) break;
    }
    return chosen;
  }

  [[nodiscard]] bool is_inside_mover(const Node& node) const {
    return std::ranges::any_of(switch_.opens, [&](MoverId opened) {
      const Gate& rest = survey_.gates[survey_.movers[opened].rest];
      return survey_.path_meets(std::array{node.origin, node.origin}, prover_.box(true), rest.volume);
    });
  }

  enum class Use : std::uint8_t { barred, ordinary, opened };

  /// What the switch means for an edge that a player starts on `ms` after working it.
  [[nodiscard]] Use use_of(const Edge& edge, int ms) const {
    const GateId floor = graph_.nodes[edge.from].floor;
    // A lift can still be boarded while it has risen no more than a step.
    const bool is_still_at_rest = ms <= switch_.delay_ms + 100;
    if (edge.kind == EdgeKind::ride && is_opened(floor)) {
      return is_rest(floor) && ms <= switch_.delay_ms + 100 + travel_ms_ / 2 ? Use::opened : Use::barred;
    }
    if (edge.only_after_switch) return Use::barred;
    // A rider can walk about on the lift, but no longer off it.
    if (is_opened(floor) && is_rest(floor) && graph_.nodes[edge.to].floor != floor && !is_still_at_rest)
      return Use::barred;
    Use use = Use::ordinary;
    for (const Need need : graph_.needs_of(edge)) {
      if (!is_opened(need.gate)) continue;
      const bool wants_it_open = is_rest(need.gate) == (need.present == 0);
      if (wants_it_open && (need.present != 0 || !survey_.mover_of(need.gate)->opens_on_approach)) use = Use::opened;
      if (!wants_it_open && !is_still_at_rest) return Use::barred;
    }
    return use;
  }

  struct Visit {
    std::uint32_t cost = 0;
    int ms = 0;
    EdgeId by = no_id;
    bool by_opened = false;
  };

  /// Gates that are not as they are at the start make an errand useless then, so it goes round them if it can.
  [[nodiscard]] std::uint32_t surcharge(const Edge& edge) const {
    const auto is_unmet = [&](Need need) {
      const MoverInfo* mover = survey_.mover_of(need.gate);
      return !is_opened(need.gate) && survey_.gates[need.gate].at_start != (need.present != 0) &&
             (mover == nullptr || !mover->opens_on_approach);
    };
    return std::ranges::any_of(graph_.needs_of(edge), is_unmet) ? 2000 : 0;
  }

  void search_from(const SwitchSource& source) {
    std::unordered_map<NodeId, Visit> visits{{source.node, {}}};
    std::priority_queue<std::pair<std::uint32_t, NodeId>, std::vector<std::pair<std::uint32_t, NodeId>>, std::greater<>>
        open;
    std::map<NodeId, int> exits_in_area;
    open.emplace(0, source.node);
    while (!open.empty()) {
      const auto [cost, id] = open.top();
      open.pop();
      const Visit visit = visits.at(id);
      if (cost != visit.cost) continue;
      if (visit.by_opened && is_exit(id)) {
        if (exits_in_area[prover_.draft.area_of(id)]++ < most_exits_in_an_area) add_errand(source, id, visits);
        continue;
      }
      for (const Edge& edge : graph_.edges_from(id)) {
        const Use use = use_of(edge, visit.ms);
        const bool is_ride = edge.kind == EdgeKind::ride;
        // A door takes about half its travel to let a player by, and a floor all of it to arrive.
        const int ready = switch_.delay_ms + (is_ride                                  ? 0
                                              : is_opened(graph_.nodes[edge.to].floor) ? travel_ms_
                                                                                       : travel_ms_ / 2);
        const int waited = use == Use::opened ? std::max(ready - visit.ms, 0) : 0;
        const Visit next{cost + edge.cost + static_cast<std::uint32_t>(waited) + surcharge(edge),
                         visit.ms + waited + edge.ms, graph_.id_of(edge), use == Use::opened};
        if (use == Use::barred || (next.ms > open_until_ms_ && !is_ride && !visit.by_opened)) continue;
        const auto [known, is_new] = visits.try_emplace(edge.to, next);
        if (!is_new && known->second.cost <= next.cost) continue;
        known->second = next;
        open.emplace(next.cost, edge.to);
      }
    }
  }

  /// Whether a route can go on from the node without the switch.
  [[nodiscard]] bool is_exit(NodeId id) const {
    return is_opened(graph_.nodes[id].floor) || std::ranges::any_of(graph_.edges_from(id), [&](const Edge& edge) {
             return use_of(edge, 0) == Use::ordinary;
           });
  }

  void add_errand(const SwitchSource& source, NodeId exit, const std::unordered_map<NodeId, Visit>& visits) {
    const Visit& end = visits.at(exit);
    Link link{.edge = {.from = source.node,
                       .to = exit,
                       .cost = end.cost + 2 * working_ms,
                       .ms = static_cast<std::uint16_t>(std::min<std::uint32_t>(end.ms + working_ms, 0xFFFF)),
                       .kind = EdgeKind::operate},
              .place = graph_.nodes[exit],
              .needs = {{id_, 1}},
              .detail = EdgeDetail{.via = source.via, .gate = id_, .has_via = true}};
    for (NodeId at = exit; at != source.node; at = graph_.edges[visits.at(at).by].from) {
      link.steps.push_back(visits.at(at).by);
      for (const Need need : graph_.needs_of(graph_.edges[link.steps.back()])) {
        if (!is_opened(need.gate)) link.needs.push_back(need);
      }
    }
    std::ranges::reverse(link.steps);
    found_.links.push_back(std::move(link));
  }

  Prover& prover_;
  const Survey& survey_;
  const Graph& graph_;
  GateId id_;
  const Gate& switch_;
  Findings& found_;
  int travel_ms_ = 0;
  int open_until_ms_ = longest_errand_ms;
};

}  // namespace

void link_switch(Prover& prover, const Graph& graph, GateId id, Findings& found) {
  SwitchLinker(prover, graph, id, found).run();
}

}  // namespace gentity::nav
