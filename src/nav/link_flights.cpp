// Links by pads, teleporters and ladders, whose far end is found by trying them.
#include <algorithm>

#include "nav/prover.hpp"

namespace gentity::nav {
namespace {

constexpr float longest_ladder = 4096;
/// The player tries steering after each of this many pads in a row.
constexpr std::size_t longest_chain = 4;

/// Whether one of the links from `first` on ends in the same area as the place, and near it.
bool has_landing_near(const Draft& draft, const Findings& found, std::size_t first, const Node& place) {
  const NodeId known = draft.find(place);
  return std::any_of(
      found.links.begin() + static_cast<std::ptrdiff_t>(first), found.links.end(), [&](const Link& link) {
        const NodeId other = draft.find(link.place);
        const bool same_area = known != no_id && other != no_id && draft.area_of(known) == draft.area_of(other);
        return link.place.floor == place.floor && std::fabs(link.place.origin.z - place.origin.z) < 32 &&
               flat_distance(link.place.origin, place.origin) < (same_area ? 256 : 64);
      });
}

}  // namespace

std::optional<Link> prove_flight(Prover& prover, NodeId from, const Node& to, Leg leg) {
  const AirControl found_by = leg.air;
  for (const AirControl air : {AirControl::aimed, AirControl::aimed_from_apex}) {
    leg.air = air;
    if (auto link = prover.prove(from, to, leg)) return link;
  }
  leg.air = found_by;
  return prover.prove(from, to, leg);
}

bool link_sender(Prover& prover, NodeId from, Leg leg, bool thoroughly, Findings& found) {
  const std::size_t first = found.links.size();
  const GateId other = prover.scene.shown()[1];
  const auto land = [&](const Trial& trial) {
    const std::optional<Node> place = prover.end_of(trial);
    if (!place || has_landing_near(prover.draft, found, first, *place)) return;
    if (auto link = prove_flight(prover, from, *place, leg)) found.links.push_back(std::move(*link));
  };
  leg.open_ended = true;
  for (std::uint8_t exits = 1; leg.exit < exits; ++leg.exit) {
    leg.air = AirControl::none;
    leg.steered_launch = 0;
    prover.stand_at(from, other);
    const Trial coasting = prover.attempt(from, leg);
    if (coasting.senders.empty()) return false;
    exits = std::max(exits, static_cast<std::uint8_t>(prover.survey.gates[coasting.senders.front()].exits.size()));
    land(coasting);

    // The flight may end on a gate, such as a platform that bobs.
    Bounds flight{coasting.path.front(), coasting.path.front()};
    for (const Vec3 point : coasting.path) flight = point == path_break ? flight : merged(flight, around(point, 64));
    for (const GateId gate : other == no_gate ? prover.gates_near(from, flight) : std::vector<GateId>()) {
      if (!prover.survey.path_meets(coasting.path, prover.box(false), prover.survey.gates[gate].volume)) continue;
      prover.stand_at(from, gate);
      land(prover.attempt(from, leg));
    }

    const bool is_brief =
        coasting.outcome != LegOutcome::failed && leg.kind == EdgeKind::teleport && coasting.ms < 1200;
    if (is_brief || (!thoroughly && coasting.outcome != LegOutcome::failed)) continue;
    prover.stand_at(from, other);
    for (; leg.steered_launch < std::min(coasting.senders.size(), longest_chain); ++leg.steered_launch) {
      for (std::uint8_t direction = 0; direction < compass_points; direction += thoroughly ? 1 : 2) {
        leg.air = held(direction);
        land(prover.attempt(from, leg));
      }
    }
  }
  prover.stand_at(from, other);
  return found.links.size() > first;
}

bool link_ladder(Prover& prover, NodeId from, const Trace& hit, Findings& found) {
  const Vec3 facing = normalized(flat(hit.plane.normal)) * -1;
  const Bounds& box = prover.box(false);
  const std::size_t first = found.links.size();
  const Leg climb{.kind = EdgeKind::climb, .via = hit.end, .aim = facing};
  Vec3 rung = hit.end - facing;
  for (bool goes_on = true; goes_on && rung.z < hit.end.z + longest_ladder;) {
    // A ladder may lean, so the next rung is looked for from a little way out.
    const Trace rise = prover.scene.trace(rung - facing * 2, rung - facing * 2 + up(cell_size), box);
    const Trace ladder = prover.scene.trace(rise.end, rise.end + facing * 24, box);
    const bool holds = (ladder.surface_flags & surface::ladder) != 0 && !rise.start_solid;
    rung = holds ? ladder.end - facing : rise.end;
    goes_on = holds && rise.end.z > rung.z - 1 && rise.fraction > 0.25F;

    for (const Vec3 way : {facing, right_of(facing), -right_of(facing), -facing}) {
      const Vec3 out = prover.scene.trace(rung, rung + way * 44, prover.box(true)).end;
      const std::optional<Node> ledge = length(out - rung) > 8 ? prover.place_below(out, 56) : std::nullopt;
      if (!ledge || ledge->origin.z < hit.end.z + cell_size || has_landing_near(prover.draft, found, first, *ledge))
        continue;
      Leg leg = climb;
      leg.crouched = !prover.fits(ledge->origin, false);
      if (auto link = prover.prove(from, prover.settled(*ledge), leg)) found.links.push_back(std::move(*link));
    }
  }
  return found.links.size() > first;
}

void link_descent(Prover& prover, const Edge& climb, Findings& found) {
  const Node& foot = prover.draft.nodes()[climb.from];
  const GateId top_floor = prover.draft.nodes()[climb.to].floor;
  prover.stand_at(climb.to, foot.floor != top_floor ? foot.floor : no_gate);
  Leg leg = leg_of(EdgeKind::descend, prover.draft.detail_of(climb));
  // The ladder may lean, so the player backs off where the climb left it.
  const float top = prover.draft.nodes()[climb.to].origin.z;
  for (const Vec3 point : prover.draft.path_of(climb)) {
    if (point.z < top - step_height) leg.via = point;
  }
  if (auto link = prover.prove(climb.to, foot, leg)) found.links.push_back(std::move(*link));
}

}  // namespace gentity::nav
