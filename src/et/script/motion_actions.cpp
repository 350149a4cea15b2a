// Actions that move and turn the running entity.
#include <fmt/core.h>

#include "content/report.hpp"
#include "et/script/call.hpp"
#include "et/script/course.hpp"
#include "et/script/script_mover.hpp"
#include "et/tick.hpp"
#include "game/movers/mover.hpp"
#include "game/turn.hpp"

namespace gentity::et {
namespace {

constexpr float ms_per_second = 1000;

struct Marker {
  Vec3 origin;
  std::optional<Vec3> angles;  ///< A named point has none.
};

Marker find_marker(const Call& call, std::size_t index) {
  if (const NamedPoint* point = tracks_of(call.level).find_point(call.word(index))) return {point->origin};
  const Entity entity = call.target(index);
  const NetState* net = call.level.find_net(entity);
  const SharedState& shared = call.level.shared(entity);
  return {shared.origin, net != nullptr ? net->angles : shared.angles};
}

bool is_mover(const Call& call) {
  return record_of(call.level, call.self).motion == Motion::mover && call.level.find<Mover>(call.self) != nullptr;
}

Time travel_span(float distance, float speed) {
  return speed == 0 ? 0ms : std::max(Time(to_int(distance / speed * ms_per_second)), 0ms);
}

/// A background move ends on a tick, unless that would double its length.
Time stretched_to_tick(Time duration) {
  const Time stretched = (duration + stock_tick - 1ms) / stock_tick * stock_tick;
  return stretched < 2 * duration ? stretched : duration;
}

TrajectoryType pace_of(const Call& call, std::size_t first_option) {
  if (call.find("accel", first_option)) return TrajectoryType::accelerate;
  return call.find("deccel", first_option) ? TrajectoryType::decelerate : TrajectoryType::linear_stop;
}

/// A turn of each axis the short way, from the resting angles. One that gathers or loses speed peaks at twice the mean.
Trajectory turn_to(const Call& call, Vec3 angles, Time duration, TrajectoryType pace) {
  const Vec3 from = call.level.net(call.self).angles;
  Vec3 turn = angles - from;
  for (int axis = 0; axis < 3; ++axis) {
    turn[axis] = std::fmod(turn[axis], 360.0F);
    if (std::fabs(turn[axis]) > 180) turn[axis] -= std::copysign(360.0F, turn[axis]);
  }
  const float peak = pace == TrajectoryType::linear_stop ? 1 : 2;
  const float per_second = duration > 0ms ? peak * ms_per_second / static_cast<float>(duration.count()) : 0;
  return {pace, call.level.now(), std::max(duration, 0ms), from, turn * per_second};
}

/// The rules that all three moves share. `issue` sets the trajectories.
Step move(const Call& call, void (*issue)(const Call& call, bool waits), std::size_t first_option) {
  Progress& progress = call.own.progress;
  // When the background move ends, this one counts as over too, and is never made.
  if (progress.moves_in_background) return Step::blocks;
  if (!call.is_fresh()) return poll_move(call.level, call.self) ? Step::finishes : Step::blocks;

  const bool waits = call.find("wait", first_option).has_value();
  issue(call, waits);
  call.level.state().journal.credit_motion(call.self);
  reposition(call.level, call.self);
  progress.moves_in_background = !waits;
  return waits ? Step::blocks : Step::finishes;
}

void issue_straight_move(const Call& call, bool waits) {
  constexpr float default_mover_speed = 100;
  constexpr std::size_t options = 2;
  Level& level = call.level;
  const Marker marker = find_marker(call, 0);
  const float speed = call.real(1);
  const Vec3 from = level.shared(call.self).origin;
  const auto relative = call.find("relative", options);
  const Vec3 to = relative ? from + (marker.origin - find_marker(call, *relative + 1).origin) : marker.origin;

  Trajectory path{TrajectoryType::linear_stop, level.now(), travel_span(length(to - from), speed), from};
  if (is_mover(call)) {
    path.duration = travel_time(length(to - from), speed != 0 ? speed : default_mover_speed);
    path.type = pace_of(call, options);
    make_two_position_mover(level, call.self, from, to, path.duration);
  }
  if (path.duration == 0ms && speed > 0) path.base = to;
  if (path.duration > 0ms)
    path.delta = (to - from) * static_cast<float>(1000.0 / static_cast<double>(path.duration.count()));
  if (path.type != TrajectoryType::linear_stop) path.duration *= 2;
  if (const Time stretched = stretched_to_tick(path.duration); !waits && stretched != path.duration) {
    path.delta *= static_cast<float>(path.duration.count()) / static_cast<float>(stretched.count());
    path.duration = stretched;
  }

  NetState& net = level.net(call.self);
  net.pos = path;
  if (marker.angles && call.find("turntotarget", options)) {
    net.apos = turn_to(call, *marker.angles, path.duration, TrajectoryType::linear_stop);
  }
}

/// `at` is the position of the curve's name among the arguments.
void issue_curve_move(const Call& call, bool waits, std::size_t at, bool backward, bool on_chords) {
  Tracks& tracks = tracks_of(call.level);
  const std::optional<int> curve = tracks.find_curve(call.word(at));
  if (!curve) call.not_found("spline node", call.word(at));
  const float speed = call.real(at + 1);
  const auto look = call.find("length", at + 2);
  const auto roll = call.find("roll", on_chords ? call.size() : at + 2);

  Course course = call.level.add<Course>(call.self);
  course.curve = *curve;
  course.backward = backward;
  course.on_chords = on_chords;
  course.look = look ? static_cast<float>(call.integer(*look + 1)) : 0;
  course.roll = roll ? static_cast<float>(call.integer(*roll + 1)) : 0;
  course.roll_change = roll ? static_cast<float>(call.integer(*roll + 2)) : 0;
  course.damps_in = roll && call.find("dampin", *roll);
  course.damps_out = roll && call.find("dampout", *roll);
  course.leader = {};
  call.level.get<Course>(call.self) = std::move(course);

  const Time duration =
      travel_span(on_chords ? tracks.curves[*curve].chord_length : tracks.curves[*curve].length, speed);
  NetState& net = call.level.net(call.self);
  net.pos = net.apos = {TrajectoryType::interpolate, call.level.now(), waits ? duration : stretched_to_tick(duration)};
}

void issue_spline_move(const Call& call, bool waits) {
  if (!call.is(0, "accum") && !call.is(0, "globalaccum")) {
    return issue_curve_move(call, waits, 1, call.integer(0) != 0, false);
  }
  const Accumulators& values = call.is(0, "accum") ? call.own.accumulators : script_world(call.level).accumulators;
  const int index = call.integer(1, "the index", 0, std::tuple_size_v<Accumulators> - 1);
  issue_curve_move(call, waits, 2, values.at(index) != 0, false);
}

void issue_path_move(const Call& call, bool waits) { issue_curve_move(call, waits, 1, call.integer(0) != 0, true); }

Step face_angles(const Call& call) {
  Level& level = call.level;
  NetState& net = level.net(call.self);
  if (call.is_fresh()) {
    const Time duration = call.is(3, "gototime") ? net.pos.duration : Time(call.integer(3));
    net.apos = turn_to(call, call.integers(0), duration, pace_of(call, 4));
    level.state().journal.credit_motion(call.self);
  }
  const Time end = net.apos.time + net.apos.duration;
  const bool over = !call.is_fresh() && level.now() >= end;
  if (over) {
    net.angles = net.apos.angles(end);
    net.apos = {.time = level.now(), .base = net.angles};
  }
  level.shared(call.self).angles = angles_now(level, call.self);
  level.link(call.self);
  return over ? Step::finishes : Step::blocks;
}

Step set_rotation(const Call& call) {
  const Vec3 rate = call.integers(0);
  const Vec3 angles = angles_now(call.level, call.self);
  call.level.net(call.self).apos = {
      .type = TrajectoryType::linear, .time = call.level.now(), .base = angles, .delta = rate};
  return Step::finishes;
}

Step stop_rotation(const Call& call) {
  const Vec3 angles = angles_now(call.level, call.self);
  call.level.net(call.self).apos = {.time = call.level.now(), .base = angles};
  return Step::finishes;
}

Step set_speed(const Call& call) {
  const Vec3 velocity = call.integers(0);
  const TrajectoryType type = call.find("gravity", 3)      ? TrajectoryType::gravity
                              : call.find("lowgravity", 3) ? TrajectoryType::low_gravity
                                                           : TrajectoryType::linear;
  const Vec3 from = origin_now(call.level, call.self);
  call.level.net(call.self).pos = {.type = type, .time = call.level.now(), .base = from, .delta = velocity};
  call.level.state().journal.credit_motion(call.self);
  return Step::finishes;
}

Step halt(const Call& call) {
  if (!call.is_fresh()) return Step::finishes;
  call.own.progress.moves_in_background = false;
  reposition(call.level, call.self);
  const SharedState& shared = call.level.shared(call.self);
  NetState& net = call.level.net(call.self);
  net.pos = {.time = call.level.now(), .base = shared.origin};
  net.apos = {.time = call.level.now(), .base = shared.angles};
  return Step::blocks;
}

Step abort_move(const Call& call) {
  call.own.progress.moves_in_background = false;
  settle(call.level, call.self);
  return Step::finishes;
}

Step set_position(const Call& call) {
  const Vec3 origin = find_marker(call, 0).origin;
  call.level.net(call.self).origin = origin;
  call.level.set_origin(call.self, origin);
  return Step::finishes;
}

/// By target name, or else by script name.
Entity find_leader(const Call& call) {
  std::vector<Entity> found = call.level.named(call.word(0));
  if (found.empty()) found = script_named(call.level, call.word(0));
  if (found.empty()) call.not_found("entity with the targetname or script name", call.word(0));
  if (found.front() == call.self) call.refuse("an entity cannot follow itself");
  return found.front();
}

Step attach_to_tag(const Call& call) {
  Level& level = call.level;
  const std::string& tag = call.word(1);
  const Entity parent = find_leader(call);
  const std::optional<Vec3> offset = tag_offset(level, parent, tag);
  if (!offset) {
    call.warn("missing-tag", fmt::format("no .tag file gives the model of {} the tag {}, so its origin stands in",
                                         in_quotes(call.word(0)), in_quotes(tag)));
  }
  auto& course = level.add<Course>(call.self);
  course = {.parent = parent, .tag = tag, .tag_offset = offset.value_or(Vec3{})};

  NetState& net = level.net(call.self);
  level.shared(call.self).angles = net.angles = {};
  net.apos = {.time = level.now()};
  // What hangs on a tag neither pushes nor falls.
  set_motion(level, call.self, Motion::none);
  set_leader(level, call.self, parent);
  return Step::finishes;
}

Step attach_to_train(const Call& call) {
  const auto distance = static_cast<float>(call.integer(1));
  const Entity leader = find_leader(call);
  call.level.add<Course>(call.self) = {.look = distance, .leader = leader};
  make_crushing_mover(call.level, call.self);
  set_leader(call.level, call.self, leader);
  return Step::finishes;
}

constexpr auto actions = std::to_array<Implementation>({
    {"gotomarker", [](const Call& call) { return move(call, issue_straight_move, 2); }},
    {"followspline", [](const Call& call) { return move(call, issue_spline_move, 3); }},
    {"followpath", [](const Call& call) { return move(call, issue_path_move, 3); }},
    {"faceangles", face_angles},
    {"setrotation", set_rotation},
    {"stoprotation", stop_rotation},
    {"setspeed", set_speed},
    {"halt", halt},
    {"abortmove", abort_move},
    {"setposition", set_position},
    {"attachtotag", attach_to_tag},
    {"attatchtotrain", attach_to_train},
});

}  // namespace

std::span<const Implementation> motion_actions() { return actions; }

}  // namespace gentity::et
