// What a follower does where it cannot simply go on: it works switches and doors, rides, and waits its turn.
#include <algorithm>

#include "engine/level/client.hpp"
#include "engine/level/movers/mover.hpp"
#include "games/arena/gear.hpp"
#include "nav/doors.hpp"
#include "nav/follower_state.hpp"
#include "nav/geometry.hpp"

namespace gentity::nav {
namespace {

constexpr int least_patience_ms = 250;
/// W:ET bars a jump for a while after the last, and a player skids for a second after a fall.
constexpr int patience_for_recovery_ms = 1200;
constexpr int patience_for_a_player_ms = 800;
constexpr int patience_at_a_switch_ms = 4000;
constexpr int longest_patience_ms = 120'000;

class Waiter {
 public:
  explicit Waiter(const FollowerTurn& turn)
      : turn_(turn), state_(turn.state), survey_(turn.graph.survey), origin_(turn.body.state.origin) {}

  std::optional<Command> run() {
    const int waited = state_.waited_ms;
    state_.waited_ms += static_cast<int>(turn_.span.count());
    if (state_.next >= state_.steps.size()) return at_the_end(waited);
    const EdgeId id = state_.steps[state_.next];
    const Edge& edge = turn_.graph.edges[id];
    if (edge.kind == EdgeKind::operate) {
      if (waited <= patience_at_a_switch_ms) return operate(turn_.graph.details[edge.detail], waited);
    } else if (edge.kind == EdgeKind::ride && has_ridden(turn_.graph.nodes[edge.to].floor)) {
      return finish_step();
    } else if (waited <= patience(edge)) {
      return open_doors(edge, waited);
    }
    turn_.fail(id);
    return std::nullopt;
  }

 private:
  std::nullopt_t finish_step() {
    ++state_.next;
    state_.waited_ms = 0;
    return std::nullopt;
  }

  std::optional<Command> at_the_end(int waited) {
    if (state_.touched_goal) {
      state_.status = Follower::Status::arrived;
      return std::nullopt;
    }
    // A platform brings the player to the goal in its own time.
    const NodeId last = state_.steps.empty() ? state_.start : turn_.graph.edges[state_.steps.back()].to;
    if (waited <= std::max(time_for_mover(turn_.graph.nodes[last].floor), is_crowded() ? patience_for_a_player_ms : 0))
      return turn_.hold_still();
    turn_.fail(state_.steps.empty() ? no_id : state_.steps.back());
    return std::nullopt;
  }

  /// On a mover that never stops, the ride lasts until a rehearsal of the step after it succeeds.
  [[nodiscard]] bool has_ridden(GateId to) const {
    return survey_.is_periodic(to) || length(turn_.scene.displacement(to)) < 1;
  }

  /// How long a mover may take to come to this position.
  [[nodiscard]] int time_for_mover(GateId gate) const {
    const MoverInfo* mover = survey_.mover_of(gate);
    if (mover == nullptr) return 0;
    int delay = 0;
    for (std::size_t step = 0; step < std::min(state_.next, state_.steps.size()); ++step) {
      const Edge& edge = turn_.graph.edges[state_.steps[step]];
      if (edge.kind == EdgeKind::operate) delay = survey_.gates[turn_.graph.details[edge.detail].gate].delay_ms;
    }
    const int cycle =
        mover->periodic ? mover->wait_ms : delay + 2 * survey_.gates[mover->rest].ride_ms + mover->wait_ms;
    return std::min(cycle + 1000, longest_patience_ms);
  }

  [[nodiscard]] bool is_crowded() const {
    return turn_.level.entities_in(around(origin_, 96), contents::body).size() > 1;
  }

  [[nodiscard]] int patience(const Edge& edge) const {
    const Body& body = turn_.body;
    const bool recovers = body.state.move_time > 0 || body.stance.next_jump + 250ms > body.time || body.stance.prone;
    int ms = recovers ? patience_for_recovery_ms : is_crowded() ? patience_for_a_player_ms : least_patience_ms;
    Bounds way = bounds_of(origin_, turn_.graph.nodes[edge.to].origin);
    for (const Vec3 point : turn_.graph.path_of(edge)) way = point == path_break ? way : merged(way, around(point, 0));
    way = grown(way, 64);
    for (const MoverInfo& mover : survey_.movers) {
      const auto* live = turn_.level.find<Mover>(turn_.scene.entity_for(mover.rest));
      const auto needs_it = [&](Need need) { return survey_.mover_of(need.gate) == &mover; };
      const bool matters = mover.periodic || (live != nullptr && live->state != MoverState::at_start) ||
                           edge.kind == EdgeKind::ride || std::ranges::any_of(turn_.graph.needs_of(edge), needs_it);
      if (!matters || !overlap(way, mover.swept)) continue;
      ms = std::max(ms, time_for_mover(mover.rest));
      state_.waits_for_mover = true;
    }
    return ms;
  }

  [[nodiscard]] Command look_at(Vec3 point) const {
    Command command = turn_.hold_still();
    command.angles = command_angles(turn_.body.state,
                                    angles_of(point - origin_ - up(static_cast<float>(turn_.body.state.view_height))));
    return command;
  }

  /// The activate key acts when it goes down, so it is released in between.
  [[nodiscard]] Command press_activate(Vec3 point) const {
    Command command = look_at(point);
    if ((turn_.level.get<Client>(turn_.player).command.buttons & button::activate) == 0)
      command.buttons |= button::activate;
    return command;
  }

  [[nodiscard]] Command push_toward(Vec3 point) const {
    LegProgress progress;
    return steer(turn_.scene, turn_.body, {.to = point, .to_water = true}, progress, turn_.span);
  }

  [[nodiscard]] Command open_doors(const Edge& edge, int waited) const {
    const Team team = turn_.level.get<Client>(turn_.player).team;
    for (const Need need : turn_.graph.needs_of(edge)) {
      const Entity door = need.present == 0 ? turn_.scene.entity_for(need.gate) : Entity{};
      const auto* mover = turn_.level.find<Mover>(door);
      if (mover == nullptr || mover->state != MoverState::at_start || !opens_directly(turn_.level, door, team))
        continue;
      const Bounds& bounds = survey_.gates[need.gate].bounds;
      if (opens_by_key(turn_.level, door, team)) {
        // The player looks along the way first, and then further toward the middle, which a slanted door also has.
        const Vec3 near = nearest_in(bounds, origin_ + up(static_cast<float>(turn_.body.state.view_height)));
        const Vec3 inward = center(bounds) - near;
        return press_activate(near +
                              inward * (waited % 400 < 200 ? std::min(16 / std::max(length(inward), 1.0F), 1.0F) : 1));
      }
      // The player is not in the door's trigger yet.
      if (edge.kind <= EdgeKind::drop && waited > 100) return push_toward(turn_.graph.nodes[edge.to].origin);
    }
    return turn_.hold_still();
  }

  std::optional<Command> operate(const EdgeDetail& errand, int waited) {
    const Gate& gate = survey_.gates[errand.gate];
    const auto is_moving_off = [&](Entity entity) {
      const auto* mover = turn_.level.find<Mover>(entity);
      return mover != nullptr && (mover->state == MoverState::going || mover->state == MoverState::at_end);
    };
    const Entity opened = turn_.scene.entity_for(survey_.movers[gate.opens.front()].rest);
    if (opened == turn_.body.state.ground && is_moving_off(opened)) return finish_step();

    switch (gate.action) {
      case SwitchAction::touch:
        if (turn_.scene.touches(turn_.body.box + origin_, gate)) return finish_step();
        return push_toward(errand.via);
      case SwitchAction::activate:
        if (waited > 0 && (turn_.level.get<Client>(turn_.player).command.buttons & button::activate) != 0)
          return finish_step();
        return press_activate(errand.via);
      case SwitchAction::bump:
      case SwitchAction::shoot: break;
    }
    if (gate.action == SwitchAction::shoot) turn_.scene.load(turn_.level, turn_.player, 2 * scene_reach);
    if (is_moving_off(turn_.scene.entity_for(errand.gate))) return finish_step();
    if (gate.action == SwitchAction::bump) return push_toward(errand.via + normalized(flat(errand.via - origin_)) * 8);
    Command command = look_at(errand.via);
    const PlayerState& player = turn_.body.state;
    if (arena::owns(player, arena::weapon::machinegun) && player.ammo[arena::weapon::machinegun] != 0)
      command.weapon = arena::weapon::machinegun;
    if (command.weapon == player.weapon && waited > 0) command.buttons |= button::attack;
    return command;
  }

  const FollowerTurn& turn_;
  FollowerState& state_;
  const Survey& survey_;
  Vec3 origin_;
};

}  // namespace

std::optional<Command> wait_for_step(const FollowerTurn& turn) { return Waiter(turn).run(); }

}  // namespace gentity::nav
