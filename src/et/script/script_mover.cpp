#include "et/script/script_mover.hpp"

#include "et/classes/classes.hpp"
#include "et/damage.hpp"
#include "et/entity_state.hpp"
#include "et/guns/guns.hpp"
#include "et/script/course.hpp"
#include "et/script/events.hpp"
#include "et/team.hpp"
#include "game/classes/classes.hpp"
#include "game/movers/mover.hpp"
#include "game/turn.hpp"

namespace gentity::et {
namespace {

/// False for any other class, which a script can move in the same ways.
bool has_mover_flag(const Level& level, Entity self, std::uint32_t flag) {
  return level.find<ScriptMover>(self) != nullptr && has_flag(level, self, flag);
}

void take_solidity(Level& level, Entity self) {
  level.shared(self).contents = has_mover_flag(level, self, ScriptMover::solid) ? contents::solid : 0;
  level.link(self);
}

void spawn_script_mover(Level& level, Entity self) {
  if (!require_script_name(level, self)) return;
  const auto& own = level.get<ScriptMover>(self);
  set_up_standing_mover(level, self);
  NetState& net = level.net(self);
  net.origin = level.shared(self).origin;
  net.angles = own.angles;
  if (has_mover_flag(level, self, ScriptMover::starts_hidden)) return level.unlink(self);

  level.shared(self).angles = net.apos.base = own.angles;
  level.set(self, Trait::damageable, level.health(self) != 0);
  level.get<Allegiance>(self).team = has_mover_flag(level, self, ScriptMover::allied)        ? allies
                                     : has_mover_flag(level, self, ScriptMover::of_the_axis) ? axis
                                                                                             : Team::free;
  level.think(self, settling_frame);
}

/// Arriving means nothing while a script drives it, so the callback is there only for a use.
void use_as_door(Level& level, Entity self, Entity other, Entity activator) {
  level.on_reached(self, mover_reached);
  Trajectory& path = level.net(self).pos;
  auto& mover = level.get<Mover>(self);
  if (mover.state == MoverState::going && level.now() >= path.time + path.duration) {
    mover.state = MoverState::at_end;
    mover.stay = Stay::until_used;
  }
  path.duration = mover.duration;
  use_mover(level, self, other, activator);
}

void use_script_mover(Level& level, Entity self, Entity other, Entity activator) {
  if (has_mover_flag(level, self, ScriptMover::starts_hidden)) return take_solidity(level, self);
  if (!has_mover_flag(level, self, ScriptMover::resurrectable)) return use_as_door(level, self, other, activator);
  auto& own = level.get<ScriptMover>(self);
  if (own.full_health == 0) return;
  level.set_health(self, own.full_health);
  own.dead = false;
  raise_event(level, self, ScriptEvent::rebirth);
}

void crush_obstacle(Level& level, Entity self, Entity obstacle) {
  // The level has held its trajectories back by a frame, which a curve must be asked about.
  reposition(level, self);
  crush(level, self, obstacle);
}

void break_down(Level& level, Entity self, const Hit& hit) {
  auto& own = level.get<ScriptMover>(self);
  if (std::exchange(own.dead, true)) return;
  own.killer = hit.attacker;
  raise_event(level, self, ScriptEvent::death);
  if (!level.alive(self)) return;
  eject_gunner(level, self);
  if (!has_mover_flag(level, self, ScriptMover::resurrectable)) level.free(self);
}

}  // namespace

void ScriptMover::declare(Fields& fields) {
  fields.key("health", full_health, "With 0 it cannot be damaged.");
  fields.key("description", description, "Its name, for players who look at it.");
  fields.key("gun", gun, "`browning`, or else an MG42.");
  fields.key("tagent", gun_carrier, "The targetname of the entity that carries the gun, if not this one.");
  fields.key("modelscale", scale, "The size of `model2`.");
  fields.key("modelscale_vec", scale_by_axis, "The same, by axis.");
  fields.key("angles", angles, "How it is turned at the start.");
  fields.state("ammo", ammo);
  fields.state("dead", dead, "It has been destroyed, and not yet repaired.");
  fields.state("killer", killer, "Who destroyed it.");
}

void declare_script_movers(Registry& registry) {
  registry.add("script_mover.use_as_door", use_as_door);
  registry.add({.name = "script_mover",
                .help = "Moves only as its script says. It needs a `scriptname`.",
                .shape = Shape::brush,
                .parts = {part<ScriptMover>, part<Mover>, part<Allegiance>},
                .spawnflags = {{ScriptMover::starts_hidden, "triggerspawn", "Absent until used."},
                               {ScriptMover::solid, "solid", "Blocks players and shots."},
                               {explosives_only, "explosivedamageonly", "Only the enemy's explosives harm it."},
                               {ScriptMover::resurrectable, "resurectable", "Stays when destroyed; a use repairs it."},
                               {ScriptMover::on_compass, "compass", "Shown on players' compasses."},
                               {ScriptMover::allied, "allied", "Belongs to the Allies."},
                               {ScriptMover::of_the_axis, "axis", "Belongs to the Axis."},
                               {ScriptMover::has_gun, "mounted_gun", "Carries a gun that players can mount."}},
                .spawn = spawn_script_mover,
                .think = take_solidity,
                .blocked = crush_obstacle,
                .use = use_script_mover,
                .die = break_down});
}

bool is_vehicle_with_gun(const Level& level, Entity entity) {
  return has_mover_flag(level, entity, ScriptMover::has_gun) &&
         !has_mover_flag(level, entity, ScriptMover::starts_hidden);
}

void make_crushing_mover(Level& level, Entity entity) {
  set_motion(level, entity, Motion::mover);
  level.on_blocked(entity, crush_obstacle);
  level.on_reached(entity, nullptr);
}

void make_two_position_mover(Level& level, Entity entity, Vec3 from, Vec3 to, Time duration) {
  auto& mover = level.get<Mover>(entity);
  mover.start = from;
  mover.end = to;
  mover.duration = duration;
  mover.turns = false;
  mover.state = MoverState::going;
  level.on_reached(entity, nullptr);
  if (!has_mover_flag(level, entity, ScriptMover::resurrectable)) level.on_use(entity, use_as_door);
}

}  // namespace gentity::et
