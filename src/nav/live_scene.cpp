#include "nav/live_scene.hpp"

#include <algorithm>

#include "engine/level/client.hpp"
#include "engine/level/movers/mover.hpp"
#include "nav/doors.hpp"
#include "nav/gate_state.hpp"

namespace gentity::nav {

namespace {

/// How an open door that crushes is going to shut. Any other door turns back for a player, and can be chanced.
std::optional<Trajectory> crushers_way_back(const Level& level, Entity entity) {
  const auto* mover = level.find<Mover>(entity);
  if (mover == nullptr || !mover->crusher || mover->turns || mover->state != MoverState::at_end ||
      mover->stay != MoverReturn::until_wait_is_over || level.next_think(entity) == 0ms) {
    return std::nullopt;
  }
  const Time travel = std::max(mover->duration, 1ms);
  return Trajectory{TrajectoryType::linear_stop, level.next_think(entity), travel, mover->end,
                    (mover->start - mover->end) * (1 / to_seconds(travel))};
}

}  // namespace

void LiveScene::load(const Level& level, Entity player, float reach) {
  for (Solid& solid : solids_) space_.unlink(solid.entity, solid.shared);
  solids_.clear();
  std::ranges::fill(acts_, 0);
  loaded_at_ = level.now();
  has_moved_ = false;

  const auto& client = level.get<Client>(player);
  const Bounds near = Bounds{{-reach, -reach, -1e9F}, {reach, reach, 1e9F}} + client.state.origin;
  for (const Entity entity : level.entities_in(near, mask::player_solid | contents::trigger)) {
    const SharedState& shared = level.shared(entity);
    for (const GateId id :
         shared.brush_model != 0 ? survey_.gates_of_model(shared.brush_model) : std::span<const GateId>()) {
      const Gate& gate = survey_.gates[id];
      if (gate.kind != GateKind::solid && gate.action == SwitchAction::touch &&
          acts_on(level, entity, gate, client.team))
        acts_[id] = 1;
    }
    if (entity == player || (shared.contents & mask::player_solid) == 0 || shared.owner == player) continue;
    Solid& solid = solids_.emplace_back(Solid{entity, shared, Volume::of(shared)});
    solid.shared.link = {};
    const NetState* net = level.find_net(entity);
    if (net != nullptr && record_of(level, entity).motion == MotionKind::mover) {
      solid.pos = net->pos;
      solid.apos = net->apos;
      solid.moves = !net->pos.is_stationary() || !net->apos.is_stationary();
      solid.is_unlocked = !solid.moves && is_unlocked(level, entity, client.team);
    }
    if (const std::optional<Trajectory> closing = crushers_way_back(level, entity)) {
      solid.pos = *closing;
      solid.moves = true;
    }
    space_.link(entity, solid.shared, 0);
  }
  for (const GateId id : survey_.own_triggers) acts_[id] = 1;
}

void LiveScene::begin() {
  Scene::begin();
  if (!std::exchange(has_moved_, false)) return;
  for (Solid& solid : solids_) {
    if (!solid.moves) continue;
    solid.shared.origin = solid.start.origin;
    solid.shared.angles = solid.start.angles;
    space_.link(solid.entity, solid.shared, 0);
    if (std::exchange(solid.was_set_off, false)) solid.moves = false;
  }
}

void LiveScene::work_switch(const Gate& gate, Time now) {
  for (const MoverId id : gate.opens) {
    const Gate& rest = survey_.gates[survey_.movers[id].rest];
    const auto solid =
        std::ranges::find(solids_, rest.volume.model, [](const Solid& each) { return each.start.model; });
    if (solid == solids_.end() || solid->moves || rest.next == no_gate || !rest.volume.matches(solid->start)) continue;
    if (!solid->is_unlocked && !gate.ignores_locks) continue;
    const Time travel{std::max(rest.ride_ms, 1)};
    const Vec3 way = survey_.gates[rest.next].volume.origin - rest.volume.origin;
    solid->pos = {TrajectoryType::linear_stop, now + Time(gate.delay_ms), travel, rest.volume.origin,
                  way * (1 / to_seconds(travel))};
    solid->moves = solid->was_set_off = has_moved_ = true;
  }
}

void LiveScene::end_frame(Body& body) {
  for (Solid& solid : solids_) {
    if (!solid.moves) continue;
    has_moved_ = true;
    const Vec3 before = solid.shared.origin;
    solid.shared.origin = solid.start.origin + (solid.pos.position(body.time) - solid.pos.position(loaded_at_));
    solid.shared.angles = solid.start.angles + (solid.apos.angles(body.time) - solid.apos.angles(loaded_at_));
    space_.link(solid.entity, solid.shared, 0);

    Vec3& origin = body.state.origin;
    const bool is_near = overlap(solid.shared.link.bounds, body.box + origin);
    const bool is_hit =
        is_near && space_.trace_against(survey_.sweep(origin, origin, body.box), solid.shared).start_solid;
    if (!is_hit && body.state.ground != solid.entity) continue;
    const Vec3 pushed = origin + (solid.shared.origin - before);
    if (!trace(pushed, pushed, body.box).start_solid) {
      origin = pushed;
    } else if (is_hit) {
      // The player would be crushed, or would at least turn the mover back.
      body.damage += 1000;
    }
  }
}

const LiveScene::Solid* LiveScene::solid_for(GateId gate) const {
  if (gate == no_gate || survey_.gates[gate].volume.model == 0) return nullptr;
  const auto solid =
      std::ranges::find(solids_, survey_.gates[gate].volume.model, [](const Solid& each) { return each.start.model; });
  return solid != solids_.end() ? &*solid : nullptr;
}

Entity LiveScene::entity_for(GateId gate) const {
  const Solid* solid = solid_for(gate);
  return solid != nullptr ? solid->entity : Entity{};
}

Vec3 LiveScene::displacement(GateId floor) const {
  const Solid* solid = survey_.mover_of(floor) != nullptr ? solid_for(floor) : nullptr;
  return solid != nullptr ? solid->shared.origin - survey_.gates[floor].volume.origin : Vec3{};
}

}  // namespace gentity::nav
