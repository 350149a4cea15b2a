// When a leg is over, and trials of a whole leg.
#include "nav/leg.hpp"

#include <algorithm>

#include "nav/geometry.hpp"

namespace gentity::nav {
namespace {

constexpr int longest_leg_ms = 20'000;
constexpr int longest_flight_ms = 12'000;

bool is_sent_leg(const Leg& leg) { return leg.kind == EdgeKind::launch || leg.kind == EdgeKind::teleport; }
bool is_ladder_leg(const Leg& leg) { return leg.kind == EdgeKind::climb || leg.kind == EdgeKind::descend; }

void take_new_target(LegProgress& progress) {
  progress.nearest = LegProgress{}.nearest;
  progress.stalled_ms = 0;
}

bool has_passed_via(const Body& body, const Leg& leg, const LegProgress& progress) {
  const Vec3 origin = body.state.origin;
  switch (leg.kind) {
    case EdgeKind::launch:
    case EdgeKind::teleport: return progress.sent;
    case EdgeKind::climb:
      return origin.z >= leg.to.z || (progress.flew && !body.stance.on_ladder && origin.z > leg.to.z - step_height);
    case EdgeKind::descend:
      return origin.z < leg.to.z + 8 || (progress.flew && body.is_supported() && origin.z < leg.to.z + 40);
    default: return flat_distance(origin, *leg.via) < 12 && (!body.floats() || std::fabs(origin.z - leg.via->z) < 12);
  }
}

void note_flight(const Body& body, const Leg& leg, LegProgress& progress, bool was_sent) {
  if (was_sent && !progress.just_sent) ++progress.launches;
  progress.just_sent = was_sent;
  if (was_sent) {
    progress.sent = progress.flew = true;
    progress.landed = false;
    take_new_target(progress);
  } else if (!body.is_supported()) {
    progress.flew = true;
  } else if (progress.flew && !progress.landed && (progress.sent || !is_sent_leg(leg))) {
    progress.landed = true;
    progress.landing = body.state.origin;
    take_new_target(progress);
  }
  if (leg.air == AirControl::through && length(body.state.origin - leg.aim) < 28) progress.passed_aim = true;
}

}  // namespace

Leg leg_of(EdgeKind kind, const EdgeDetail& detail) {
  return {.kind = kind,
          .crouched = detail.crouched,
          .takeoff = detail.takeoff,
          .via = detail.has_via ? std::optional(detail.via) : std::nullopt,
          .aim = detail.aim,
          .air = detail.air,
          .exit = detail.exit,
          .steered_launch = detail.steered_launch};
}

Vec3 present_target(const Scene& scene, const Leg& leg, const LegProgress& progress) {
  if (leg.via && !progress.passed_via) return *leg.via;
  if (leg.open_ended && progress.landed) return progress.landing;
  if (leg.air == AirControl::through && !progress.passed_aim && !progress.landed) return leg.aim;
  return leg.to + scene.displacement(leg.floor);
}

LegOutcome advance(const Scene& scene, const Body& body, const Leg& leg, LegProgress& progress, Time span,
                   bool was_sent) {
  const int ms = static_cast<int>(span.count());
  progress.ms += ms;
  note_flight(body, leg, progress, was_sent);
  if (body.damage > most_damage || (was_sent && !is_sent_leg(leg))) return LegOutcome::failed;
  if (progress.ms > (body.is_supported() || is_ladder_leg(leg) ? longest_leg_ms : longest_flight_ms))
    return LegOutcome::failed;
  if (leg.via && !progress.passed_via && has_passed_via(body, leg, progress)) {
    progress.passed_via = true;
    take_new_target(progress);
  }
  const bool is_on_ladder = body.stance.on_ladder;
  if (was_sent || (!body.is_supported() && !is_on_ladder)) {
    // Out of the map, or wedged between steep slopes.
    if (body.state.origin.z < scene.survey().floor_of_map) return LegOutcome::failed;
    progress.stalled_ms = length(body.state.velocity) < 30 ? progress.stalled_ms + ms : 0;
    return progress.stalled_ms > 600 ? LegOutcome::failed : LegOutcome::under_way;
  }

  const Vec3 way = present_target(scene, leg, progress) - body.state.origin;
  const bool is_last_target = !leg.via || progress.passed_via;
  const bool has_jump_left = leg.takeoff != Takeoff::never && !progress.jumped && !body.floats();
  if (is_last_target && !is_on_ladder) {
    const bool floats = body.floats();
    const bool is_there =
        length(flat(way)) < (floats ? 10 : 3) && length(flat(body.state.velocity)) < (floats ? 120 : 75);
    const bool is_level = std::fabs(way.z) < (floats ? 16 : 12) && (leg.to_water || body.flies || !floats);
    const bool takes_any_height = leg.open_ended && (progress.landed || !floats);
    if (is_there && (is_level || takes_any_height) && !(has_jump_left && leg.open_ended)) return LegOutcome::arrived;
  }

  float distance = body.floats() ? length(way) : length(flat(way));
  if (is_on_ladder && is_ladder_leg(leg)) distance = std::fabs(leg.to.z - body.state.origin.z) - longest_leg_ms;
  const bool skids = (body.state.move_flags & move_flag::knockback) != 0 || length(flat(body.state.velocity)) > 100;
  if (distance < progress.nearest - 10 * to_seconds(span)) {
    progress.nearest = distance;
    progress.stalled_ms = 0;
  } else {
    progress.stalled_ms += skids ? std::max(ms / 8, 1) : ms;
  }
  const int patience = body.floats() || is_ladder_leg(leg) ? 500 : has_jump_left ? 300 : 150;
  if (progress.stalled_ms < patience) return LegOutcome::under_way;
  return is_last_target && !is_on_ladder ? LegOutcome::stopped_elsewhere : LegOutcome::failed;
}

Trial try_leg(Scene& scene, const Body& start, const Leg& leg, Time span) {
  Trial trial{.outcome = LegOutcome::under_way, .body = start};
  Body& body = trial.body;
  body.damage = 0;
  trial.path.reserve(32);
  trial.path.push_back(body.state.origin);
  LegProgress progress;

  scene.begin();
  while (trial.outcome == LegOutcome::under_way) {
    const Touches touched = scene.step(body, steer(scene, body, leg, progress, span), leg.exit);
    trial.starts_lift = trial.starts_lift || touched.starts_lift;
    if (touched.sender != no_gate) {
      if (std::ranges::find(trial.senders, touched.sender) == trial.senders.end())
        trial.senders.push_back(touched.sender);
      if (touched.origin != body.state.origin) trial.path.insert(trial.path.end(), {touched.origin, path_break});
    }
    trial.path.push_back(body.state.origin);
    const Entity ground = body.state.ground;
    if (ground && ground != world_entity && std::ranges::find(trial.floors, ground) == trial.floors.end())
      trial.floors.push_back(ground);
    // A pad that throws a player back on to itself would go on to the time limit.
    if (progress.launches > std::ssize(trial.senders) + 2) break;
    trial.outcome = advance(scene, body, leg, progress, span, touched.sender != no_gate);
  }
  if (trial.outcome == LegOutcome::under_way) trial.outcome = LegOutcome::failed;
  trial.ms = progress.ms;
  return trial;
}

void Leg::declare(Fields& fields) {
  fields.state("kind", kind);
  fields.state("to", to);
  fields.state("floor", floor);
  fields.state("open_ended", open_ended);
  fields.state("to_water", to_water);
  fields.state("crouched", crouched);
  fields.state("takeoff", takeoff);
  fields.state("via", via);
  fields.state("aim", aim);
  fields.state("air", air);
  fields.state("exit", exit);
  fields.state("steered_launch", steered_launch);
}

void LegProgress::declare(Fields& fields) {
  fields.state("ms", ms);
  fields.state("launches", launches);
  fields.state("sent", sent);
  fields.state("just_sent", just_sent);
  fields.state("flew", flew);
  fields.state("landed", landed);
  fields.state("jumped", jumped);
  fields.state("passed_via", passed_via);
  fields.state("passed_aim", passed_aim);
  fields.state("landing", landing);
  fields.state("nearest", nearest);
  fields.state("stalled_ms", stalled_ms);
}

}  // namespace gentity::nav
