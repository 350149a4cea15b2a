#include "nav/follower.hpp"

#include <algorithm>

#include "engine/core/save_format.hpp"
#include "nav/follower_state.hpp"
#include "nav/geometry.hpp"
#include "nav/graph_cache.hpp"

namespace gentity::nav {
namespace {

/// Shorter commands are rehearsed at this length.
constexpr Time shortest_rehearsal_step = 16ms;
constexpr Time between_looks = 500ms;
constexpr int wriggle_after_ms = 300;
constexpr int longest_wedged_ms = 8000;
constexpr Time catching_up = 25ms;
/// This near to the end of a walk, the follower looks for the next leg, so that it need not brake.
constexpr float look_ahead_distance = 80;
constexpr std::size_t most_banned_edges = 64;

bool is_plain(const Leg& leg) { return leg.kind <= EdgeKind::swim && leg.takeoff == Takeoff::never; }

bool fits_graph(const FollowerState& state, const Graph& graph) {
  const auto is_edge = [&](EdgeId id) { return id < graph.edges.size(); };
  const bool has_sound_leg =
      !state.leg || ((state.leg->floor == no_gate || state.leg->floor < graph.survey.gates.size()) &&
                     (state.leg->via || (state.leg->kind != EdgeKind::climb && state.leg->kind != EdgeKind::descend)));
  return state.graph_key == graph.key && has_sound_leg && (state.needs_route || state.start < graph.nodes.size()) &&
         state.next <= state.steps.size() + 1 && std::ranges::all_of(state.steps, is_edge);
}

void note_leg(const FollowerTurn& turn) {
  FollowerState& state = turn.state;
  const LegOutcome outcome = advance(turn.scene, turn.body, *state.leg, state.progress, state.leg_span, state.was_sent);
  if (outcome == LegOutcome::under_way) return;
  const bool was_plain = is_plain(*state.leg);
  const float missed_by = length(present_target(turn.scene, *state.leg, state.progress) - turn.body.state.origin);
  state.leg.reset();
  if (outcome == LegOutcome::arrived || state.needs_route ||
      (outcome == LegOutcome::stopped_elsewhere && missed_by < 24))
    return;
  turn.fail(was_plain || state.next == 0 || state.next > state.steps.size() ? no_id : state.steps[state.next - 1]);
}

bool may_leave_leg(const FollowerTurn& turn) {
  const std::optional<Leg>& leg = turn.state.leg;
  if (!turn.body.is_supported() || turn.state.was_sent) return false;
  return !leg || is_plain(*leg) ||
         (turn.state.progress.landed && !turn.body.stance.on_ladder && (!leg->via || turn.state.progress.passed_via));
}

Command choose_command(const FollowerTurn& turn, const std::shared_ptr<const Graph>& graph) {
  FollowerState& state = turn.state;
  state.waits_for_mover = false;
  state.is_wet = turn.body.water_level > 0;
  if (state.leg) note_leg(turn);
  const bool is_wedged = !state.leg && !turn.body.is_supported() && std::fabs(turn.body.state.velocity.z) < 50;
  state.wedged_ms = is_wedged ? state.wedged_ms + static_cast<int>(turn.span.count()) : 0;
  if (state.wedged_ms > longest_wedged_ms) state.status = Follower::Status::stuck;
  if (may_leave_leg(turn) && !state.needs_route && turn.level.now() >= state.next_look) {
    state.next_look = turn.level.now() + between_looks;
    watch_gates(turn, graph);
  }
  if (state.needs_route && may_leave_leg(turn)) plan_route(turn, graph);

  // Each pass finishes a step that takes no time, such as a ride that is over.
  for (std::size_t pass = 0;
       pass <= state.steps.size() && !state.needs_route && state.status == Follower::Status::walking; ++pass) {
    if (state.leg) {
      const bool is_near_end =
          (!state.leg->via || state.progress.passed_via) &&
          length(present_target(turn.scene, *state.leg, state.progress) - turn.body.state.origin) < look_ahead_distance;
      const bool is_due = (turn.body.time + turn.span) / 50ms != turn.body.time / 50ms;
      if (is_near_end && is_due && may_leave_leg(turn)) take_next_steps(turn);
      break;
    }
    if (take_next_steps(turn)) break;
    if (const std::optional<Command> command = wait_for_step(turn)) return *command;
  }
  if (!state.leg) return turn.hold_still();

  turn.scene.begin();
  const Command command = steer(turn.scene, turn.body, *state.leg, state.progress, turn.span);
  Body next = turn.body;
  state.was_sent = turn.scene.step(next, command, state.leg->exit).sender != no_gate;
  state.leg_span = turn.span;
  return command;
}

}  // namespace

Trial FollowerTurn::rehearse(const Leg& leg) const {
  Trial trial = try_leg(scene, body, leg, std::max(span, shortest_rehearsal_step));
  scene.begin();
  if (trial.body.damage >= static_cast<float>(level.health(player))) trial.outcome = LegOutcome::failed;
  return trial;
}

Leg FollowerTurn::leg_to(NodeId id, EdgeKind kind) const {
  const Node& node = graph.nodes[id];
  return {.kind = kind,
          .to = node.origin,
          .floor = node.floor,
          .to_water = node.swimming,
          .crouched = kind == EdgeKind::crouch};
}

std::vector<Leg> FollowerTurn::variations(const Leg& leg) const {
  std::vector<Leg> legs;
  if (leg.kind == EdgeKind::climb || leg.kind == EdgeKind::descend) return legs;
  const bool is_sent = leg.kind == EdgeKind::launch || leg.kind == EdgeKind::teleport;
  for (const Takeoff takeoff : {Takeoff::never, Takeoff::at_the_edge, Takeoff::once_in_range}) {
    for (const bool other : {false, true}) {
      Leg& varied = legs.emplace_back(leg);
      varied.takeoff = takeoff;
      if (!is_sent) varied.kind = takeoff == Takeoff::never ? EdgeKind::drop : EdgeKind::jump;
      if (!is_sent) varied.crouched = other;
      if (is_sent && other && leg.air != AirControl::through)
        varied.air = leg.air == AirControl::aimed ? AirControl::aimed_from_apex : AirControl::aimed;
    }
  }
  return legs;
}

void FollowerTurn::begin_leg(const Leg& leg, std::size_t next_step) const {
  state.leg = leg;
  state.progress = {};
  state.next = next_step;
  state.waited_ms = 0;
}

void FollowerTurn::fail(EdgeId edge) const {
  state.leg.reset();
  state.needs_route = true;
  ++state.failures;
  if (edge == no_id) return;
  if (state.banned.size() >= most_banned_edges) state.banned.erase(state.banned.begin());
  state.banned.push_back(edge);
}

Command FollowerTurn::hold_still() const {
  if (body.floats()) {
    LegProgress progress{.ms = 1};
    return steer(scene, body, {.kind = EdgeKind::swim, .to = body.state.origin, .to_water = true}, progress, span);
  }
  Command command = IdleController().next_command({body.time + span, &level, player});
  // With no route, a player on a ladder climbs down it, and one who is wedged in the air wriggles.
  if (body.stance.on_ladder) {
    command.forward = -127;
  } else if (state.wedged_ms > 0 && state.wedged_ms <= wriggle_after_ms) {
    // The player may have been put where there is room only to crouch.
    command.up = -1;
  } else if (state.wedged_ms > wriggle_after_ms) {
    command.forward = 127;
    command.angles = command_angles(body.state, {0, static_cast<float>(body.time / 400ms % 8) * 135, 0});
  }
  return command;
}

void FollowerState::declare(Fields& fields) {
  fields.state("status", status);
  fields.state("touched_goal", touched_goal);
  fields.state("needs_route", needs_route);
  fields.state("graph_key", graph_key);
  fields.state("steps", steps);
  fields.state("next", next);
  fields.state("start", start);
  fields.state("end", end);
  fields.state("leg", leg);
  fields.state("progress", progress);
  fields.state("leg_span", leg_span);
  fields.state("was_sent", was_sent);
  fields.state("waited_ms", waited_ms);
  fields.state("wedged_ms", wedged_ms);
  fields.state("gates_hash", gates_hash);
  fields.state("next_look", next_look);
  fields.state("banned", banned);
  fields.state("routes", routes);
  fields.state("failures", failures);
  fields.state("least_seconds", least_seconds);
}

struct Follower::Data {
  Goal goal;
  FollowerState state;
  std::shared_ptr<const Graph> graph;
  std::unique_ptr<LiveScene> scene;
  std::shared_ptr<const Graph> given_graph;
};

Follower::Follower(Goal goal, std::shared_ptr<const Graph> graph)
    : data_(std::make_unique<Data>(Data{.goal = std::move(goal), .given_graph = std::move(graph)})) {}
Follower::Follower(Follower&& other) noexcept = default;
Follower& Follower::operator=(Follower&& other) noexcept = default;
Follower::~Follower() = default;

void Follower::go_to(Goal goal) {
  data_->goal = std::move(goal);
  FollowerState& state = data_->state;
  state = {.graph_key = state.graph_key,
           .leg = state.leg,
           .progress = state.progress,
           .leg_span = state.leg_span,
           .was_sent = state.was_sent};
}

Follower::Status Follower::status() const { return data_->state.status; }
int Follower::replans() const { return std::max(data_->state.routes - 1, 0); }

bool Follower::needs_view() const {
  const FollowerState& state = data_->state;
  if (!state.leg) return false;
  // A swimmer jumps out of the water only while facing the shore.
  if (state.leg->kind == EdgeKind::swim || state.is_wet) return !state.leg->to_water;
  return (state.leg->kind == EdgeKind::climb || state.leg->kind == EdgeKind::descend) && !state.progress.passed_via;
}

bool Follower::is_waiting() const { return !data_->state.leg && data_->state.waits_for_mover; }

bool Follower::may_leave() const {
  const FollowerState& state = data_->state;
  return !state.leg || is_plain(*state.leg);
}

Command Follower::next_command(const PlayerView& view) {
  FollowerState& state = data_->state;
  const PlayerState* player = view.level != nullptr ? view.level->player_state(view.player) : nullptr;
  if (state.status == Status::walking &&
      (player == nullptr || player->move_type != MoveType::normal || view.level->health(view.player) <= 0)) {
    state.status = Status::stuck;
  }
  if (state.status != Status::walking) {
    state.leg.reset();
    return IdleController().next_command(view);
  }

  const Level& level = *view.level;
  // Which graph a level has also depends on its mods, but those are changed far more rarely than they could be checked.
  if (!data_->graph || state.needs_route || data_->graph->survey.movement != movement_of(level)) {
    std::shared_ptr<const Graph> graph = data_->given_graph ? data_->given_graph : graph_for(level);
    if (graph != data_->graph) data_->scene = std::make_unique<LiveScene>(graph->survey);
    data_->graph = std::move(graph);
  }
  const Graph& graph = *data_->graph;
  if (!fits_graph(state, graph))
    state = {.touched_goal = state.touched_goal, .graph_key = graph.key, .routes = state.routes};
  if (!state.leg) state.was_sent = false;

  const Time span = std::clamp(view.time - level.now(), 1ms, 200ms);
  // The keys of a player who has sent no commands for a while would be held for all of that time.
  if (view.time - player->command_time > span + catching_up) return IdleController().next_command(view);
  const FollowerTurn turn{level,
                          view.player,
                          data_->goal,
                          graph,
                          *data_->scene,
                          state,
                          body_of(level, view.player, view.time - span),
                          span,
                          data_->given_graph != nullptr};
  state.touched_goal = turn.goal.contains(player->origin) || (state.touched_goal && turn.goal.in_passing);
  turn.scene.load(level, view.player, scene_reach);
  return choose_command(turn, data_->graph);
}

std::string Follower::save() const {
  SaveWriter writer(SaveWriter::Keep::bytes);
  writer.state("follower", data_->state);
  return std::move(writer).finish();
}

void Follower::restore(std::string_view bytes) {
  FollowerState state;
  SaveReader(bytes).state("follower", state);
  data_->state = std::move(state);
  data_->scene.reset();
  data_->graph.reset();
}

Follower::Status follow(Level& level, int client, Follower& follower, Time limit) {
  const Time end = level.now() + limit;
  while (follower.status() == Follower::Status::walking && level.now() < end && !level.paused()) {
    send_command(level, client, follower, level.next_frame_time());
    level.frame();
  }
  return follower.status();
}

}  // namespace gentity::nav
