#include "games/et/script/script_mover.hpp"

#include <utility>

#include "engine/level/classes/classes.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/movers/mover.hpp"
#include "engine/level/turn.hpp"
#include "games/et/classes/classes.hpp"
#include "games/et/damage.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/guns/guns.hpp"
#include "games/et/script/class_events.hpp"
#include "games/et/script/events.hpp"
#include "games/et/script/scripted_motion.hpp"
#include "games/et/shown/map_strings.hpp"
#include "games/et/shown/numbers.hpp"
#include "gentity/et/deeds.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

/// Tests a spawnflag of a `script_mover`. False for other classes, which scripts can move too.
bool has_mover_flag(const Level& level, Entity self, std::uint32_t flag) {
  return level.find<ScriptMover>(self) != nullptr && has_flag(level, self, flag);
}

void take_solidity(Level& level, Entity self) {
  level.shared(self).contents = has_mover_flag(level, self, ScriptMover::solid) ? contents::solid : 0;
  level.link(self);
}

/// Clients are told by number which entity bears the gun. It may come later in the map.
void finish_script_mover(Level& level, Entity self) {
  take_solidity(level, self);
  if (!is_vehicle_with_gun(level, self)) return;
  fixed_number(level, self);
  fixed_number(level, first_named(level, level.get<ScriptMover>(self).gun_carrier));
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
  if (own.full_health > 0) publish_name(level, configstring::mover_names, self, own.description);
  level.get<TeamOwner>(self).team = has_mover_flag(level, self, ScriptMover::allied)        ? allies
                                    : has_mover_flag(level, self, ScriptMover::of_the_axis) ? axis
                                                                                            : Team::free;
  level.think(self, stock_frame_time);
}

/// A scripted move has no `reached` callback, so a use has to set one before it moves the entity like a door.
void use_as_door(Level& level, Entity self, Entity other, Entity activator) {
  level.on_reached(self, mover_reached);
  Trajectory& path = level.net(self).pos;
  auto& mover = level.get<Mover>(self);
  if (mover.state == MoverState::going && level.now() >= path.time + path.duration) {
    mover.state = MoverState::at_end;
    mover.stay = MoverReturn::until_used;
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
  // The blocked move has delayed the trajectories by a frame, so the position on the spline must be found again.
  reposition(level, self);
  crush(level, self, obstacle);
}

void break_down(Level& level, Entity self, const Hit& hit) {
  auto& own = level.get<ScriptMover>(self);
  if (std::exchange(own.dead, true)) return;
  own.killer = hit.attacker;
  raise_event(level, self, ScriptEvent::death);
  raise_deed(level, DeedKind::destroy, hit.attacker, self);
  if (!level.alive(self)) return;
  eject_gunner(level, self);
  if (!has_mover_flag(level, self, ScriptMover::resurrectable)) level.free(self);
}

bool has_health(const MapKeys& keys, std::string_view /*parameter*/) { return keys.integer("health") != 0; }

bool can_be_repaired(const MapKeys& keys, std::string_view parameter) {
  return has_health(keys, parameter) && with_spawnflag<ScriptMover::resurrectable>(keys, parameter);
}

}  // namespace

void ScriptMover::declare(Fields& fields) {
  fields.key("health", full_health, "With 0 it cannot be damaged.");
  fields.key("description", description, "Its name, for players who look at it.");
  fields.key("gun", gun, "The gun that it has with spawnflag 128.", {"mg42 browning", "the gun is an MG42"});
  fields.key("tagent", gun_carrier, "The targetname of the entity that carries the gun, if not this one.");
  fields.key("modelscale", scale, "The size of `model2`.");
  fields.key("modelscale_vec", scale_by_axis, "The same, by axis.");
  fields.key("angles", angles, "How it is turned at the start.");
  fields.state("ammo", ammo);
  fields.state("dead", dead, "It has been destroyed, and not yet repaired.");
  fields.state("killer", killer, "Who destroyed it.");
  fields.digest(dead);
}

void declare_script_movers(Registry& registry) {
  registry.add("script_mover.use_as_door", use_as_door);
  registry.add({.name = "script_mover",
                .help = "Moves only as its script says. It needs a `scriptname`.",
                .shape = Shape::brush,
                .parts = {part<ScriptMover>, part<Mover>, part<TeamOwner>},
                .spawnflags = {{ScriptMover::starts_hidden, "triggerspawn", "Absent until used."},
                               {ScriptMover::solid, "solid", "Blocks players and shots."},
                               {explosives_only, "explosivedamageonly", "Only the enemy's explosives harm it."},
                               {ScriptMover::resurrectable, "resurectable", "Stays when destroyed; a use repairs it."},
                               {ScriptMover::on_compass, "compass", "Shown on players' compasses."},
                               {ScriptMover::allied, "allied", "Belongs to the Allies."},
                               {ScriptMover::of_the_axis, "axis", "Belongs to the Axis."},
                               {ScriptMover::has_gun, "mounted_gun", "Carries a gun that players can mount."},
                               {ScriptMover::draws_brushes, "draw_brushes", "Drawn as well as its `model2`."}},
                .spawn = spawn_script_mover,
                .think = finish_script_mover,
                .blocked = crush_obstacle,
                .use = use_script_mover,
                .die = break_down});
}

std::vector<ClassEvent> script_mover_events() {
  const std::vector<std::string_view> mover{"script_mover"};
  return {
      {.classes = mover,
       .event = ScriptEvent::pain,
       .help = "As on other classes, but not for the hit that destroys it.",
       .is_possible = has_health},
      {.classes = mover,
       .event = ScriptEvent::death,
       .help = "Its health has run out. Unless it is resurrectable, it is freed when the handler first blocks.",
       .is_possible = has_health},
      {.classes = mover,
       .event = ScriptEvent::rebirth,
       .help = "A resurrectable one with `health` is used.",
       .is_possible = can_be_repaired},
      {.classes = mover,
       .event = ScriptEvent::mg42,
       .help = "A player takes or leaves its gun.",
       .parameters = {"mount", "unmount"},
       .is_possible = with_spawnflag<ScriptMover::has_gun>},
  };
}

bool is_vehicle_with_gun(const Level& level, Entity entity) {
  return has_mover_flag(level, entity, ScriptMover::has_gun) &&
         !has_mover_flag(level, entity, ScriptMover::starts_hidden);
}

void make_crushing_mover(Level& level, Entity entity) {
  set_motion(level, entity, MotionKind::mover);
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
