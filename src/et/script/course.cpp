#include "et/script/course.hpp"

#include <numbers>

#include "core/text.hpp"
#include "et/script/given_keys.hpp"
#include "et/script/script_mover.hpp"
#include "et/script/scripts.hpp"
#include "game/level_state.hpp"
#include "game/map_data.hpp"

namespace gentity::et {
namespace {

bool is_steered(const Trajectory& path) { return path.type == TrajectoryType::interpolate; }

/// Null unless this trajectory of the entity follows a curve.
Course* curve_course(Level& level, Entity entity, const Trajectory& path) {
  auto* course = is_steered(path) ? level.find<Course>(entity) : nullptr;
  return course != nullptr && course->curve != Curve::none ? course : nullptr;
}

TrackPlace place_at(const Course& course, const Trajectory& timing, Time at) {
  if (timing.duration <= 0ms) return {course.curve, 0};
  const float share = static_cast<float>((at - timing.time).count()) / static_cast<float>(timing.duration.count());
  const float u = std::clamp(share, 0.0F, 1.0F);
  return {course.curve, course.backward ? 1 - u : u};
}

Vec3 chord_point(const Tracks& tracks, TrackPlace place) { return tracks.curves.at(place.curve).chord_point(place.u); }

/// With a positive distance it faces away from the point that it looks at, which is then its rear.
Vec3 facing_on_chords(const Tracks& tracks, TrackPlace place, float look) {
  const Vec3 from_rear = chord_point(tracks, place) - chord_point(tracks, tracks.across(place, look));
  if (from_rear != Vec3{}) return angles_of(look > 0 ? from_rear : -from_rear);
  const Vec3 direction = tracks.curves.at(place.curve).chord_direction(place.u);
  return angles_of(look == 0 ? direction : -direction);
}

float eased(const Course& course, float u) {
  constexpr double pi = std::numbers::pi;
  if (course.damps_in && course.damps_out) return static_cast<float>((1 - std::cos(pi * u)) / 2);
  if (course.damps_in) return static_cast<float>(1 - std::cos(pi * u / 2));
  return course.damps_out ? static_cast<float>(std::sin(pi * u / 2)) : u;
}

Vec3 facing_on_curve(const Tracks& tracks, TrackPlace place, const Course& course) {
  const Curve& curve = tracks.curves.at(place.curve);
  Vec3 direction = curve.tangent(place.u);
  if (const auto seen = course.look != 0 ? tracks.along(place, course.look) : std::nullopt) {
    const Vec3 to_seen = tracks.curves[seen->curve].point(seen->u) - curve.point(place.u);
    direction = course.look > 0 ? to_seen : -to_seen;
  }
  Vec3 angles = angles_of(direction);
  angles.z = course.roll + course.roll_change * eased(course, place.u);
  return angles;
}

Vec3 angles_at(Level& level, Entity entity, Time at) {
  const Trajectory& turn = level.net(entity).apos;
  const Course* course = curve_course(level, entity, turn);
  if (course == nullptr) return turn.angles(at);
  const TrackPlace place = place_at(*course, turn, at);
  const Tracks& tracks = tracks_of(level);
  return course->on_chords ? facing_on_chords(tracks, place, course->look) : facing_on_curve(tracks, place, *course);
}

/// Brings the trajectories' bases, from which a mover pushes its way on, up to date.
void follow_curve(Level& level, Entity entity) {
  NetState& net = level.net(entity);
  if (Course* course = curve_course(level, entity, net.pos)) {
    net.pos.base = origin_now(level, entity);
    course->rear.reset();
    if (course->on_chords)
      course->rear = tracks_of(level).across(place_at(*course, net.pos, level.now()), course->look);
  }
  if (curve_course(level, entity, net.apos) != nullptr) net.apos.base = angles_now(level, entity);
}

void follow_leader(Level& level, Entity entity, Course& course) {
  const auto* ahead = level.find<Course>(course.leader);
  const Tracks& tracks = tracks_of(level);
  NetState& net = level.net(entity);
  if (ahead == nullptr || !ahead->rear || chord_point(tracks, *ahead->rear) == net.pos.base) {
    if (is_steered(net.pos)) net.pos.type = net.apos.type = TrajectoryType::stationary;
    if (ahead != nullptr && ahead->rear) course.rear = tracks.across(*ahead->rear, course.look);
    return;
  }
  const TrackPlace place = *ahead->rear;
  course.rear = tracks.across(place, course.look);
  net.pos = {.type = TrajectoryType::interpolate, .time = level.now(), .base = chord_point(tracks, place)};
  net.apos = {
      .type = TrajectoryType::interpolate, .time = level.now(), .base = facing_on_chords(tracks, place, course.look)};
}

Vec3 on_model(const SharedState& model, Vec3 offset) {
  const Axes axes = axes_of(model.angles);
  return model.origin + axes.forward * offset.x - axes.right * offset.y + axes.up * offset.z;
}

/// The game marks these movers for its clients in a field that also cuts their angles loose from the parent's.
bool turns_alone(const Level& level, Entity entity) {
  const auto* mover = level.find<ScriptMover>(entity);
  return mover != nullptr && (mover->scale != 1 || mover->scale_by_axis || is_vehicle_with_gun(level, entity));
}

void follow_tag(Level& level, Entity entity, const Course& course) {
  const SharedState& parent = level.shared(course.parent);
  SharedState& shared = level.shared(entity);
  NetState& net = level.net(entity);
  shared.origin = on_model(parent, course.tag_offset);
  shared.angles = net.apos.angles(level.now()) + (turns_alone(level, entity) ? Vec3{} : parent.angles);
  if (net.pos.is_stationary()) net.pos.base = shared.origin;
  if (shared.link.linked) level.link(entity);
}

}  // namespace

void Course::declare(Fields& fields) {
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

Vec3 origin_now(Level& level, Entity entity) {
  const Trajectory& path = level.net(entity).pos;
  const Course* course = curve_course(level, entity, path);
  if (course == nullptr) return path.position(level.now());
  const Curve& curve = tracks_of(level).curves.at(course->curve);
  const float u = place_at(*course, path, level.now()).u;
  return course->on_chords ? curve.chord_point(u) : curve.point(u);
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

void settle(Level& level, Entity entity) {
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
  (over ? settle : reposition)(level, entity);
  return over;
}

std::optional<Vec3> tag_offset(const Level& level, Entity entity, std::string_view tag) {
  const auto& files = level.map().data().content().tags;
  for (const char* key : {"model2", "model"}) {
    const auto file = files.find(tag_file_of(given_key(level, entity, key).value_or("")));
    if (file == files.end()) continue;
    for (const Tag& each : file->second) {
      if (equal_ignoring_case(each.name, tag)) return each.offset;
    }
  }
  return std::nullopt;
}

std::optional<Vec3> tag_position(const Level& level, Entity entity, std::string_view tag) {
  const std::optional<Vec3> offset = level.alive(entity) ? tag_offset(level, entity, tag) : std::nullopt;
  if (!offset) return std::nullopt;
  return on_model(level.shared(entity), *offset);
}

void steer(Level& level, Entity entity) {
  auto* course = level.find<Course>(entity);
  if (course == nullptr) return;
  if (level.alive(course->parent)) return follow_tag(level, entity, *course);

  // Anything else is moved only by its script's polling, and may be asleep.
  const Record& record = record_of(level, entity);
  if (record.motion != Motion::mover || (record.traits & (mark::suspended | mark::team_slave)) != 0) return;
  if (course->leader) return follow_leader(level, entity, *course);
  if (is_steered(record.net->pos) || is_steered(record.net->apos)) follow_curve(level, entity);
}

}  // namespace gentity::et
