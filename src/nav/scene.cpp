#include "nav/scene.hpp"

#include "nav/geometry.hpp"

namespace gentity::nav {
namespace {

/// A gate's entity in a `BuildScene` has its id plus this as its slot, which is past the world's.
constexpr std::uint32_t first_gate_slot = 1024;

/// The damage in a second, for each level of depth.
float liquid_damage_rate(Contents liquid, GameKind game) {
  if ((liquid & contents::lava) != 0) return 80;
  return (liquid & contents::slime) != 0 && game == GameKind::arena ? 27 : 0;
}

void teleport_body(Body& body, const TeleportExit& exit) {
  PlayerState& state = body.state;
  state.origin = exit.origin;
  if (exit.velocity) state.velocity = *exit.velocity;
  if (exit.move_time != 0) state.move_time = exit.move_time;
  state.move_flags |= exit.move_flags;
}

}  // namespace

Scene::Scene(const Survey& survey) : survey_(survey), space_(survey.space->world()), acts_(survey.gates.size()) {}

Trace Scene::trace(Vec3 from, Vec3 to, const Bounds& box, Contents also) const {
  Sweep sweep = survey_.sweep(from, to, box);
  sweep.mask |= also;
  return space_.trace(sweep);
}

Touches Scene::step(Body& body, const Command& command, std::size_t exit) {
  const float seconds = to_seconds(command.time - body.time);
  const Vec3 before = body.state.origin;
  move_body(space_, movement(), body, command);
  body.damage += liquid_damage_rate(body.water_type, movement().game) * static_cast<float>(body.water_level) * seconds;

  Touches touched{.origin = body.state.origin};
  float hurt = 0;
  const Bounds box = body.box + body.state.origin;
  for_each_trigger(merged(box, body.box + before), [&](GateId id, const Gate& gate) {
    // A fast fall can skip a thin deadly trigger, but no route may count on that.
    const bool is_swept = gate.damage_per_second > bearable_damage_rate;
    if (is_swept ? !survey_.path_meets(std::array{before, body.state.origin}, body.box, gate.volume)
                 : !touches(box, gate))
      return;
    if (gate.kind == GateKind::hazard) {
      hurt = std::max(hurt, gate.damage_per_second * std::max(seconds, 0.1F));
    } else if (gate.kind == GateKind::mover_switch) {
      touched.starts_lift = touched.starts_lift || starts_lift(survey_, gate);
      work_switch(gate, body.time);
    } else if (id != last_sender_ || command.time >= rearmed_at_) {
      touched.sender = id;
    }
  });
  body.damage += hurt;
  if (touched.sender != no_gate) {
    const Gate& sender = survey_.gates[touched.sender];
    last_sender_ = touched.sender;
    rearmed_at_ = command.time + Time(sender.delay_ms);
    if (sender.kind == GateKind::launcher) {
      body.state.velocity = sender.velocity;
    } else {
      teleport_body(body, sender.exits[std::min(exit, sender.exits.size() - 1)]);
    }
  }
  end_frame(body);
  return touched;
}

BuildScene::BuildScene(const Survey& survey) : Scene(survey), solids_(survey.gates.size()) {
  for (GateId id = 0; id < survey.gate_count(); ++id) {
    solids_[id] = survey.gates[id].volume.shared();
    solids_[id].contents = survey.gates[id].volume.model != 0 ? mask::all : contents::solid;
    if (survey.gates[id].fixed) set_shown(id, true);
  }
}

void BuildScene::set_shown(GateId id, bool on) {
  if (id == no_gate) return;
  const Entity entity{first_gate_slot + id, 1};
  if (survey_.gates[id].kind != GateKind::solid) {
    acts_[id] = on ? 1 : 0;
  } else if (on) {
    space_.link(entity, solids_[id], 0);
  } else {
    space_.unlink(entity, solids_[id]);
  }
}

void BuildScene::show(Shown gates) {
  if (gates == shown_) return;
  for (const GateId id : shown_) set_shown(id, false);
  shown_ = gates;
  for (const GateId id : shown_) set_shown(id, true);
}

GateId BuildScene::gate_of(Entity hit) const {
  if (hit.slot < first_gate_slot) return no_gate;
  const auto id = static_cast<GateId>(hit.slot - first_gate_slot);
  return survey_.gates[id].fixed ? no_gate : id;
}

Body BuildScene::body_at(Vec3 origin, bool swimming) const {
  const bool crouched = trace(origin, origin, movement().box(false)).all_solid;
  Body body{.box = movement().box(crouched), .water_level = swimming ? 2 : 0};
  PlayerState& state = body.state;
  state.origin = origin;
  state.move_flags = crouched ? move_flag::ducked : 0;
  state.ground = swimming ? Entity{} : world_entity;
  state.gravity = movement().gravity;
  state.speed = movement().speed;
  state.view_height = to_int(movement().eye_height());
  state.health = 100;
  return body;
}

}  // namespace gentity::nav
