#include "engine/level/movers/door.hpp"

#include "engine/level/client.hpp"
#include "engine/level/teams.hpp"

namespace gentity {
namespace {

/// A door's set-up is finished after this delay, by when the teams have formed.
constexpr Time team_delay = 100ms;
constexpr float trigger_reach = 120;

/// A spectator does not open doors, but is put through them.
void pass_spectator(Level& level, Entity trigger, Entity spectator) {
  constexpr float inset = 100;
  constexpr float clearance = 10;
  const int axis = level.get<DoorTrigger>(trigger).axis;
  const Bounds& zone = level.shared(trigger).link.bounds;
  const float low = zone.mins[axis] + inset;
  const float high = zone.maxs[axis] - inset;

  auto& client = level.get<Client>(spectator);
  PlayerState& player = client.state;
  float& position = player.origin[axis];
  if (position < low || position > high) return;
  position = high - position < position - low ? low - clearance : high + clearance;
  // A teleport that keeps the velocity and the view.
  player.origin.z += 1;
  player.flags ^= entity_flag::teleport;
  place_body(level, spectator, client, player.origin);
  player_state_to_net(level, level.net(spectator), client);
}

void touch_trigger(Level& level, Entity self, Entity other) {
  const Entity door = level.get<DoorTrigger>(self).door;
  const MoverState state = level.get<Mover>(door).state;
  if (state == MoverState::going) return;
  const Client* client = client_of(level, other);
  if (client == nullptr || (client->team != Team::spectator && client->state.move_type != MoveType::spectator)) {
    level.use(door, self, other);
  } else if (state != MoverState::at_end) {
    pass_spectator(level, self, other);
  }
}

void add_trigger(Level& level, Entity door) {
  Bounds zone = level.shared(door).link.bounds;
  for_each_member(level, door, [&](Entity member) {
    level.set(member, Trait::damageable);
    zone = merged(zone, level.shared(member).link.bounds);
  });
  const Vec3 size = zone.maxs - zone.mins;
  int axis = size.y < size.x ? 1 : 0;
  if (size.z < size[axis]) axis = 2;
  zone.mins[axis] -= trigger_reach;
  zone.maxs[axis] += trigger_reach;

  const Entity trigger = level.get<Door>(door).trigger = level.spawn("door_trigger");
  if (!trigger) return;
  level.get<DoorTrigger>(trigger) = {door, axis};
  SharedState& shared = level.shared(trigger);
  shared.box = zone;
  shared.contents = contents::trigger;
  level.link(trigger);
}

void settle_team(Level& level, Entity self) {
  if (level.get<Door>(self).opens_on_approach) add_trigger(level, self);
  set_team_state(level, self, level.get<Mover>(self).state, level.now());
}

void remove_trigger(Level& level, Entity self) { level.free(level.get<Door>(self).trigger); }

}  // namespace

void Door::declare(Fields& fields) {
  fields.key("angles", angles, "The way it opens; `angle` -1 is up and -2 is down.");
  fields.key("speed", speed, "Units per second.", Zero::is_default);
  fields.key("wait", wait, "Seconds that it stays open.", Zero::is_default);
  fields.key("lip", lip, "Units left showing when it is open.");
  fields.key("dmg", damage, "Damage to a player who blocks it.");
  fields.state("opens_on_approach", opens_on_approach, "It needs nothing to use it.");
  fields.state("trigger", trigger, "The trigger that it has made around itself.");
}

void DoorTrigger::declare(Fields& fields) {
  fields.state("door", door, "The door that it opens.");
  fields.state("axis", axis, "The axis on which the door is thinnest.");
}

Class door_class(Registry& registry) {
  registry.add({.name = "door_trigger",
                .help = "Opens its door for a player who comes near.",
                .shape = Shape::runtime,
                .parts = {part<DoorTrigger>},
                .touch = touch_trigger});
  return {.name = "func_door",
          .help = "Slides open when used, or when shot if it has `health`. It fires its targets when fully open.",
          .shape = Shape::brush,
          .parts = {part<Door>, part<Mover>},
          .spawnflags = {{Door::starts_open, "start_open", "Rests open, and closes when used."},
                         {Door::crusher, "crusher", "Does not turn back when blocked."}},
          .free = remove_trigger,
          .think = settle_team,
          .reached = mover_reached,
          .blocked = crush_or_reverse,
          .use = use_mover};
}

void set_up_door(Level& level, Entity self, bool may_have_trigger) {
  auto& door = level.get<Door>(self);
  auto& mover = level.get<Mover>(self);
  mover.start = level.shared(self).origin;
  mover.end = mover.start + slide_travel(level, self, door.angles, door.lip);
  if ((level.spawnflags(self) & Door::starts_open) != 0) std::swap(mover.start, mover.end);
  mover.wait = from_seconds(door.wait);
  mover.damage = door.damage;
  mover.crusher = (level.spawnflags(self) & Door::crusher) != 0;
  set_up_mover(level, self, door.speed);

  level.set(self, Trait::damageable, level.health(self) != 0);
  door.opens_on_approach = may_have_trigger && level.health(self) == 0 && level.targetname(self).empty();
  level.think(self, team_delay);
}

}  // namespace gentity
