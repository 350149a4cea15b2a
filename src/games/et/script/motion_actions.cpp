// Actions that move and turn the running entity.
#include "engine/level/event_logger.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/movers/mover.hpp"
#include "engine/level/turn.hpp"
#include "games/et/script/action_call.hpp"
#include "games/et/script/script_mover.hpp"
#include "games/et/script/scripted_motion.hpp"
#include "games/et/shown/attachments.hpp"
#include "games/et/shown/numbers.hpp"
#include "gentity/et/tick.hpp"

namespace gentity::et {
namespace {

constexpr float ms_per_second = 1000;

struct MarkerPose {
  Vec3 origin;
  std::optional<Vec3> angles;  ///< Empty for a path corner.
};

MarkerPose find_marker(const ActionCall& call, std::string_view argument) {
  if (const PathCorner* point = splines_of(call.level).find_point(call.text(argument))) return {point->origin};
  const Entity entity = call.target(argument);
  const NetState* net = call.level.find_net(entity);
  const SharedState& shared = call.level.shared(entity);
  return {shared.origin, net != nullptr ? net->angles : shared.angles};
}

Vec3 vector_argument(const ActionCall& call, std::string_view x, std::string_view y, std::string_view z) {
  return {static_cast<float>(call.integer(x)), static_cast<float>(call.integer(y)),
          static_cast<float>(call.integer(z))};
}

Vec3 angles_argument(const ActionCall& call) { return vector_argument(call, "PITCH", "YAW", "ROLL"); }

bool is_mover(const ActionCall& call) {
  return record_of(call.level, call.self).motion == MotionKind::mover && call.level.find<Mover>(call.self) != nullptr;
}

Time travel_span(float distance, float speed) {
  return speed == 0 ? 0ms : std::max(Time(to_int(distance / speed * ms_per_second)), 0ms);
}

/// A background move ends on a tick, unless that would double its length.
Time stretched_to_tick(Time duration) {
  const Time stretched = (duration + stock_tick - 1ms) / stock_tick * stock_tick;
  return stretched < 2 * duration ? stretched : duration;
}

TrajectoryType trajectory_type_of(const ActionCall& call) {
  if (call.has("accel")) return TrajectoryType::accelerate;
  return call.has("deccel") ? TrajectoryType::decelerate : TrajectoryType::linear_stop;
}

/// A trajectory that turns each axis the short way from the resting angles. One that accelerates or decelerates peaks
/// at twice the mean speed.
Trajectory turn_to(const ActionCall& call, Vec3 angles, Time duration, TrajectoryType pace) {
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

/// The logic that `gotomarker`, `followspline` and `followpath` share. `issue` sets the trajectories.
template <void (*issue)(const ActionCall& call, bool waits)>
ActionResult move(const ActionCall& call) {
  HandlerProgress& progress = call.own.progress;
  // A move that is reached during a background move waits for that to end, and is then skipped.
  if (progress.moves_in_background) return ActionResult::blocks;
  if (!call.is_fresh()) return poll_move(call.level, call.self) ? ActionResult::finishes : ActionResult::blocks;

  const bool waits = call.has("wait");
  issue(call, waits);
  event_logger_of(call.level).credit_motion(call.self);
  reposition(call.level, call.self);
  progress.moves_in_background = !waits;
  return waits ? ActionResult::blocks : ActionResult::finishes;
}

void issue_straight_move(const ActionCall& call, bool waits) {
  constexpr float default_mover_speed = 100;
  Level& level = call.level;
  const MarkerPose marker = find_marker(call, "MARKER");
  const float speed = call.real("SPEED");
  const Vec3 from = level.shared(call.self).origin;
  const Vec3 to = call.has("relative") ? from + (marker.origin - find_marker(call, "OTHER").origin) : marker.origin;

  Trajectory path{TrajectoryType::linear_stop, level.now(), travel_span(length(to - from), speed), from};
  if (is_mover(call)) {
    path.duration = travel_time(length(to - from), speed != 0 ? speed : default_mover_speed);
    path.type = trajectory_type_of(call);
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
  if (marker.angles && call.has("turntotarget")) {
    net.apos = turn_to(call, *marker.angles, path.duration, TrajectoryType::linear_stop);
  }
}

/// The game reads the damping words only after `roll`.
bool follows_roll(const ActionArguments& arguments, std::string_view word) {
  const std::vector<const ActionKeyword*>& given = arguments.keywords;
  return std::ranges::find(std::ranges::find(given, "roll", &ActionKeyword::word), given.end(), word,
                           &ActionKeyword::word) != given.end();
}

void issue_curve_move(const ActionCall& call, bool waits, bool backward, bool on_chords) {
  SplineNetwork& tracks = splines_of(call.level);
  const std::optional<int> curve = tracks.find_curve(call.text("SPLINE"));
  if (!curve) return call.not_found("SPLINE");
  const float speed = call.real("SPEED");

  SplineState motion = add_spline_state(call.level, call.self);
  motion.curve = *curve;
  motion.backward = backward;
  motion.on_chords = on_chords;
  motion.look = static_cast<float>(call.integer_or("LENGTH", 0));
  motion.roll = static_cast<float>(call.integer_or("FROM", 0));
  motion.roll_change = static_cast<float>(call.integer_or("BY", 0));
  motion.damps_in = follows_roll(call.action.arguments, "dampin");
  motion.damps_out = follows_roll(call.action.arguments, "dampout");
  motion.leader = {};
  call.level.get<SplineState>(call.self) = std::move(motion);

  const Time duration =
      travel_span(on_chords ? tracks.curves[*curve].chord_length : tracks.curves[*curve].length, speed);
  NetState& net = call.level.net(call.self);
  net.pos = net.apos = {TrajectoryType::interpolate, call.level.now(), waits ? duration : stretched_to_tick(duration)};
}

void issue_spline_move(const ActionCall& call, bool waits) {
  const Accumulators& values = call.has("accum") ? call.own.accumulators : script_globals(call.level).accumulators;
  const int direction = call.is_given("INDEX") ? values.at(call.integer("INDEX")) : call.integer("BACKWARD");
  issue_curve_move(call, waits, direction != 0, false);
}

void issue_path_move(const ActionCall& call, bool waits) {
  issue_curve_move(call, waits, call.integer("BACKWARD") != 0, true);
}

ActionResult face_angles(const ActionCall& call) {
  Level& level = call.level;
  NetState& net = level.net(call.self);
  if (call.is_fresh()) {
    const Time duration = call.has("gototime") ? net.pos.duration : Time(call.integer("MS"));
    net.apos = turn_to(call, angles_argument(call), duration, trajectory_type_of(call));
    event_logger_of(level).credit_motion(call.self);
  }
  const Time end = net.apos.time + net.apos.duration;
  const bool over = !call.is_fresh() && level.now() >= end;
  if (over) {
    net.angles = net.apos.angles(end);
    net.apos = {.time = level.now(), .base = net.angles};
  }
  level.shared(call.self).angles = angles_now(level, call.self);
  level.link(call.self);
  return over ? ActionResult::finishes : ActionResult::blocks;
}

ActionResult set_rotation(const ActionCall& call) {
  const Vec3 rate = angles_argument(call);
  const Vec3 angles = angles_now(call.level, call.self);
  call.level.net(call.self).apos = {
      .type = TrajectoryType::linear, .time = call.level.now(), .base = angles, .delta = rate};
  return ActionResult::finishes;
}

ActionResult stop_rotation(const ActionCall& call) {
  const Vec3 angles = angles_now(call.level, call.self);
  call.level.net(call.self).apos = {.time = call.level.now(), .base = angles};
  return ActionResult::finishes;
}

ActionResult set_speed(const ActionCall& call) {
  const Vec3 velocity = vector_argument(call, "X", "Y", "Z");
  const TrajectoryType type = call.has("gravity")      ? TrajectoryType::gravity
                              : call.has("lowgravity") ? TrajectoryType::low_gravity
                                                       : TrajectoryType::linear;
  const Vec3 from = origin_now(call.level, call.self);
  call.level.net(call.self).pos = {.type = type, .time = call.level.now(), .base = from, .delta = velocity};
  event_logger_of(call.level).credit_motion(call.self);
  return ActionResult::finishes;
}

ActionResult halt(const ActionCall& call) {
  if (!call.is_fresh()) return ActionResult::finishes;
  call.own.progress.moves_in_background = false;
  reposition(call.level, call.self);
  const SharedState& shared = call.level.shared(call.self);
  NetState& net = call.level.net(call.self);
  net.pos = {.time = call.level.now(), .base = shared.origin};
  net.apos = {.time = call.level.now(), .base = shared.angles};
  return ActionResult::blocks;
}

ActionResult abort_move(const ActionCall& call) {
  call.own.progress.moves_in_background = false;
  finish_move(call.level, call.self);
  return ActionResult::finishes;
}

ActionResult set_position(const ActionCall& call) {
  const Vec3 origin = find_marker(call, "MARKER").origin;
  call.level.net(call.self).origin = origin;
  call.level.set_origin(call.self, origin);
  return ActionResult::finishes;
}

/// Finds the entity to follow by targetname, or else by script name.
Entity find_leader(const ActionCall& call, std::string_view argument) {
  std::vector<Entity> found = call.level.named(call.text(argument));
  if (found.empty()) found = script_named(call.level, call.text(argument));
  if (found.empty()) call.not_found(argument);
  if (found.front() == call.self) throw ActionError(follows_itself());
  return found.front();
}

ActionResult attach_to_tag(const ActionCall& call) {
  Level& level = call.level;
  const std::string& tag = call.text("TAG");
  const Entity parent = find_leader(call, "PARENT");
  const ModelTags tags = model_tags(level, parent);
  const std::optional<Vec3> offset = tags.offset(tag);
  if (!offset) call.report(tags.explain_missing(call.text("PARENT"), tag));
  auto& motion = add_spline_state(level, call.self);
  motion = {.parent = parent, .tag = tag, .tag_offset = offset.value_or(Vec3{})};

  NetState& net = level.net(call.self);
  level.shared(call.self).angles = net.angles = {};
  net.apos = {.time = level.now()};
  // An entity that is attached to a tag neither pushes nor falls.
  set_motion(level, call.self, MotionKind::none);
  set_leader(level, call.self, parent);
  publish_attachment(level, call.self, parent, tag);
  return ActionResult::finishes;
}

ActionResult attach_to_train(const ActionCall& call) {
  const auto distance = static_cast<float>(call.integer("DISTANCE"));
  const Entity leader = find_leader(call, "LEADER");
  add_spline_state(call.level, call.self) = {.look = distance, .leader = leader};
  make_crushing_mover(call.level, call.self);
  set_leader(call.level, call.self, leader);
  for (const Entity wagon : {call.self, leader}) fixed_number(call.level, wagon);
  return ActionResult::finishes;
}

}  // namespace

std::vector<ActionDefinition> motion_actions() {
  using namespace arg;
  const ActionKeyword waits{.word = "wait", .blocking = Blocking::blocks};
  const ActionKeyword looks{"length", {integer("LENGTH")}};
  const ActionParameter marker = reference("MARKER", ReferenceKind::marker);
  const ActionParameter spline = reference("SPLINE", ReferenceKind::spline);
  return {
      {.name = "gotomarker",
       .parameters = {marker, real("SPEED"),
                      options({{"accel"},
                               {"deccel"},
                               {"turntotarget"},
                               {"relative", {reference("OTHER", ReferenceKind::marker)}},
                               waits})},
       .run = move<issue_straight_move>,
       .help = "Moves in a straight line to a named point or an entity; with `relative`, by the way from `OTHER` to "
               "it. Without `wait` the move runs in the background, and another move during it is skipped.",
       .moves = true},
      {.name = "followspline",
       .parameters = {choice("DIRECTION", {{"accum", {arg::index(AccumKind::own_accumulator)}},
                                           {"globalaccum", {arg::index(AccumKind::global_accumulator)}},
                                           {"", {integer("BACKWARD")}}}),
                      spline, real("SPEED"),
                      options({waits, looks, {"roll", {integer("FROM"), integer("BY")}}, {"dampin"}, {"dampout"}})},
       .run = move<issue_spline_move>,
       .help = "Runs the curve from a spline node to its target, backward if the first value is not 0. It faces the "
               "point `LENGTH` further on. `dampin` and `dampout` ease the roll, and count only after `roll`.",
       .moves = true},
      {.name = "followpath",
       .parameters = {integer("BACKWARD"), spline, real("SPEED"), options({waits, looks})},
       .run = move<issue_path_move>,
       .help = "The same along the curve's 16 chords. It faces away from the point `LENGTH` further on.",
       .moves = true},
      // `faceangles` always blocks, so it accepts the word `wait` and ignores it.
      {"faceangles",
       {integer("PITCH"), integer("YAW"), integer("ROLL"), choice("TIME", {{"gototime"}, {"", {integer("MS")}}}),
        options({{"accel"}, {"deccel"}, {"wait"}})},
       face_angles,
       "Turns the short way from the resting angles, in that time or in that of the current move.",
       Blocking::blocks},
      {"setrotation",
       {integer("PITCH"), integer("YAW"), integer("ROLL")},
       set_rotation,
       "Spins without end, in degrees a second."},
      {"stoprotation", {}, stop_rotation, "Stops turning, at the present angles."},
      {"setspeed",
       {integer("X"), integer("Y"), integer("Z"), options({{"gravity"}, {"lowgravity"}})},
       set_speed,
       "Moves without end at that velocity, and falls if asked to."},
      {"halt", {}, halt, "Stops moving and turning, and waits for the next frame.", Blocking::blocks},
      {"abortmove", {}, abort_move, "Ends the current move where it is, at the angles that its turn was to end with."},
      {"setposition", {marker}, set_position, "Jumps to a named point or an entity."},
      {"attachtotag",
       {reference("PARENT", ReferenceKind::leader), text("TAG")},
       attach_to_tag,
       "Follows a tag of the parent's model from now on. The parent is a targetname, or else a script name."},
      // The misspelling is the game's.
      {"attatchtotrain",
       {reference("LEADER", ReferenceKind::leader), integer("DISTANCE")},
       attach_to_train,
       "Follows the leader along its `followpath` track, as a wagon of that length."},
  };
}

}  // namespace gentity::et
