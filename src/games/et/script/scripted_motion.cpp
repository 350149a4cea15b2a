#include "games/et/script/scripted_motion.hpp"

#include <numbers>

#include "engine/level/client.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/trait_bits.hpp"
#include "games/et/script/given_keys.hpp"
#include "games/et/script/script_mover.hpp"
#include "games/et/script/scripts.hpp"
#include "gentity/exact_math.hpp"

namespace gentity::et {
namespace {

bool is_steered(const Trajectory& path) { return path.type == TrajectoryType::interpolate; }

/// The entity's spline state, or null if this trajectory does not follow a spline.
SplineState* spline_state_for(Level& level, Entity entity, const Trajectory& path) {
  auto* motion = is_steered(path) ? level.find<SplineState>(entity) : nullptr;
  return motion != nullptr && motion->curve != SplineSegment::none ? motion : nullptr;
}

SplinePosition place_at(const SplineState& motion, const Trajectory& timing, Time at) {
  if (timing.duration <= 0ms) return {motion.curve, 0};
  const float share = static_cast<float>((at - timing.time).count()) / static_cast<float>(timing.duration.count());
  const float u = std::clamp(share, 0.0F, 1.0F);
  return {motion.curve, motion.backward ? 1 - u : u};
}

Vec3 chord_point(const SplineNetwork& tracks, SplinePosition place) {
  return tracks.curves.at(place.curve).chord_point(place.u);
}

/// With a positive `look` the entity faces away from the point at that distance, which is then its rear.
Vec3 facing_on_chords(const SplineNetwork& tracks, SplinePosition place, float look) {
  const Vec3 from_rear = chord_point(tracks, place) - chord_point(tracks, tracks.across(place, look));
  if (from_rear != Vec3{}) return angles_of(look > 0 ? from_rear : -from_rear);
  const Vec3 direction = tracks.curves.at(place.curve).chord_direction(place.u);
  return angles_of(look == 0 ? direction : -direction);
}

float eased(const SplineState& motion, float u) {
  constexpr double pi = std::numbers::pi;
  if (motion.damps_in && motion.damps_out) return static_cast<float>((1 - cosine(pi * u)) / 2);
  if (motion.damps_in) return static_cast<float>(1 - cosine(pi * u / 2));
  return motion.damps_out ? static_cast<float>(sine(pi * u / 2)) : u;
}

Vec3 facing_on_curve(const SplineNetwork& tracks, SplinePosition place, const SplineState& motion) {
  const SplineSegment& curve = tracks.curves.at(place.curve);
  Vec3 direction = curve.tangent(place.u);
  if (const auto seen = motion.look != 0 ? tracks.along(place, motion.look) : std::nullopt) {
    const Vec3 to_seen = tracks.curves[seen->curve].point(seen->u) - curve.point(place.u);
    direction = motion.look > 0 ? to_seen : -to_seen;
  }
  Vec3 angles = angles_of(direction);
  angles.z = motion.roll + motion.roll_change * eased(motion, place.u);
  return angles;
}

Vec3 angles_at(Level& level, Entity entity, Time at) {
  const Trajectory& turn = level.net(entity).apos;
  const SplineState* motion = spline_state_for(level, entity, turn);
  if (motion == nullptr) return turn.angles(at);
  const SplinePosition place = place_at(*motion, turn, at);
  const SplineNetwork& tracks = splines_of(level);
  return motion->on_chords ? facing_on_chords(tracks, place, motion->look) : facing_on_curve(tracks, place, *motion);
}

/// Updates the trajectories' bases from the spline. A mover pushes its way to those bases.
void follow_curve(Level& level, Entity entity) {
  NetState& net = level.net(entity);
  if (SplineState* motion = spline_state_for(level, entity, net.pos)) {
    net.pos.base = origin_now(level, entity);
    motion->rear.reset();
    if (motion->on_chords)
      motion->rear = splines_of(level).across(place_at(*motion, net.pos, level.now()), motion->look);
  }
  if (spline_state_for(level, entity, net.apos) != nullptr) net.apos.base = angles_now(level, entity);
}

void follow_leader(Level& level, Entity entity, SplineState& motion) {
  const auto* ahead = level.find<SplineState>(motion.leader);
  const SplineNetwork& tracks = splines_of(level);
  NetState& net = level.net(entity);
  if (ahead == nullptr || !ahead->rear || chord_point(tracks, *ahead->rear) == net.pos.base) {
    if (is_steered(net.pos)) net.pos.type = net.apos.type = TrajectoryType::stationary;
    if (ahead != nullptr && ahead->rear) motion.rear = tracks.across(*ahead->rear, motion.look);
    return;
  }
  const SplinePosition place = *ahead->rear;
  motion.rear = tracks.across(place, motion.look);
  net.pos = {.type = TrajectoryType::interpolate, .time = level.now(), .base = chord_point(tracks, place)};
  net.apos = {
      .type = TrajectoryType::interpolate, .time = level.now(), .base = facing_on_chords(tracks, place, motion.look)};
}

Vec3 on_model(const SharedState& model, Vec3 offset) {
  const Axes axes = axes_of(model.angles);
  return model.origin + axes.forward * offset.x - axes.right * offset.y + axes.up * offset.z;
}

/// Whether an attached mover ignores its parent's angles. The game flags scaled and armed movers for its clients in a
/// field that also has this effect.
bool turns_alone(const Level& level, Entity entity) {
  const auto* mover = level.find<ScriptMover>(entity);
  return mover != nullptr && (mover->scale != 1 || mover->scale_by_axis || is_vehicle_with_gun(level, entity));
}

void follow_tag(Level& level, Entity entity, const SplineState& motion) {
  const SharedState& parent = level.shared(motion.parent);
  SharedState& shared = level.shared(entity);
  NetState& net = level.net(entity);
  shared.origin = on_model(parent, motion.tag_offset);
  shared.angles = net.apos.angles(level.now()) + (turns_alone(level, entity) ? Vec3{} : parent.angles);
  if (Client* client = client_of(level, entity)) place_body(level, entity, *client, shared.origin);
  if (net.pos.is_stationary()) net.pos.base = shared.origin;
  if (shared.link.linked) level.link(entity);
}

}  // namespace

void SplineState::declare(Fields& fields) {
  fields.state("curve", curve);
  fields.state("backward", backward);
  fields.state("on_chords", on_chords);
  fields.state("look", look);
  fields.state("roll", roll);
  fields.state("roll_change", roll_change);
  fields.state("damps_in", damps_in);
  fields.state("damps_out", damps_out);
  fields.state("leader", leader);
  fields.state("rear", rear);
  fields.state("parent", parent);
  fields.state("tag", tag);
  fields.state("tag_offset", tag_offset);
}

SplineState& add_spline_state(Level& level, Entity entity) {
  auto& motion = level.add<SplineState>(entity);
  record_of(level, entity).traits &= ~mark::unsteered;
  return motion;
}

Vec3 origin_now(Level& level, Entity entity) {
  const Trajectory& path = level.net(entity).pos;
  const SplineState* motion = spline_state_for(level, entity, path);
  if (motion == nullptr) return path.position(level.now());
  const SplineSegment& curve = splines_of(level).curves.at(motion->curve);
  const float u = place_at(*motion, path, level.now()).u;
  return motion->on_chords ? curve.chord_point(u) : curve.point(u);
}

Vec3 angles_now(Level& level, Entity entity) { return angles_at(level, entity, level.now()); }

void reposition(Level& level, Entity entity) {
  follow_curve(level, entity);
  const NetState& net = level.net(entity);
  SharedState& shared = level.shared(entity);
  shared.origin = net.pos.position(level.now());
  shared.angles = net.apos.angles(level.now());
  level.link(entity);
}

void finish_move(Level& level, Entity entity) {
  follow_curve(level, entity);
  NetState& net = level.net(entity);
  SharedState& shared = level.shared(entity);
  shared.origin = net.origin = net.pos.position(level.now());
  shared.angles = net.angles = angles_at(level, entity, net.apos.time + net.apos.duration);
  net.pos = {.time = level.now(), .base = net.origin};
  net.apos = {.time = level.now(), .base = net.angles};
  level.link(entity);
}

bool poll_move(Level& level, Entity entity) {
  const Trajectory& path = level.net(entity).pos;
  const bool over = level.now() >= path.time + path.duration;
  (over ? finish_move : reposition)(level, entity);
  return over;
}

ModelTags model_tags(const Level& level, Entity entity) {
  return {level.map(), [&](std::string_view key) { return given_key(level, entity, key).value_or(""); }};
}

std::optional<Vec3> tag_position(const Level& level, Entity entity, std::string_view tag) {
  const std::optional<Vec3> offset = level.alive(entity) ? model_tags(level, entity).offset(tag) : std::nullopt;
  if (!offset) return std::nullopt;
  return on_model(level.shared(entity), *offset);
}

void steer(Level& level, Entity entity) {
  Record& record = record_of(level, entity);
  auto* motion = level.find<SplineState>(entity);
  if (motion == nullptr) {
    record.traits |= mark::unsteered;
    return;
  }
  if (level.alive(motion->parent)) return follow_tag(level, entity, *motion);

  // Only active movers are steered here. Other entities move when their script polls them, and may be asleep.
  if (record.motion != MotionKind::mover || (record.traits & (mark::suspended | mark::team_slave)) != 0) return;
  if (motion->leader) return follow_leader(level, entity, *motion);
  if (is_steered(record.net->pos) || is_steered(record.net->apos)) follow_curve(level, entity);
}

}  // namespace gentity::et
