// A door that sinks into its wall, pauses, and slides aside.
#include <utility>

#include "engine/level/movers/mover.hpp"
#include "engine/level/teams.hpp"
#include "games/et/classes/classes.hpp"
#include "games/et/classes/door.hpp"

namespace gentity::et {
namespace {

constexpr Time start_delay = 50ms;
constexpr Time pause_between_legs = 1000ms;

enum class SecretDoorPhase : std::uint8_t { closed, inward, aside, back, outward };

struct SecretDoor {
  static constexpr std::string_view part_name = "secret_door";
  static constexpr std::uint32_t reversed = 1;

  Vec3 angles;
  float speed = 100;
  float wait = 2;
  float lip = 8;
  int damage = 2;
  SecretDoorPhase leg = SecretDoorPhase::closed;
  Vec3 closed;
  Vec3 sunk;
  Vec3 open;

  void declare(Fields& fields) {
    fields.key("angles", angles, "The way of its first leg.");
    fields.key("speed", speed, "Units per second.", Zero::is_default);
    fields.key("wait", wait, "Seconds that it stays open; -1 is for ever.", Zero::is_default);
    fields.key("lip", lip, "Units left showing after each leg.");
    fields.key("dmg", damage, "Damage to a player who blocks it.");
    fields.state("leg", leg);
    fields.state("closed", closed);
    fields.state("sunk", sunk);
    fields.state("open", open);
    fields.digest(leg);
  }
};

/// A pause is a move that starts in the future. That needs no think, which a team's slaves would not get.
void begin_leg(Level& level, Entity self, SecretDoorPhase leg, Vec3 to, Time pause) {
  auto& door = level.get<SecretDoor>(self);
  auto& mover = level.get<Mover>(self);
  door.leg = leg;
  mover.start = std::exchange(mover.end, to);
  level.net(self).pos.duration = mover.duration = travel_time(length(to - mover.start), door.speed);
  set_mover_state(level, self, MoverState::going, level.now() + pause);
}

void open_team(Level& level, Entity self, Entity /*other*/, Entity activator) {
  for_each_member(level, team_master(level, self), [&](Entity member) {
    const auto* door = level.find<SecretDoor>(member);
    if (door == nullptr || door->leg != SecretDoorPhase::closed) return;
    level.get<Mover>(member).activator = activator;
    begin_leg(level, member, SecretDoorPhase::inward, door->sunk, start_delay);
  });
}

void end_leg(Level& level, Entity self) {
  auto& door = level.get<SecretDoor>(self);
  set_mover_state(level, self, MoverState::at_end, level.now());
  switch (door.leg) {
    case SecretDoorPhase::inward: return begin_leg(level, self, SecretDoorPhase::aside, door.open, pause_between_legs);
    case SecretDoorPhase::aside:
      if (door.wait != -1) begin_leg(level, self, SecretDoorPhase::back, door.sunk, from_seconds(door.wait));
      return level.fire_targets(self, level.get<Mover>(self).activator);
    case SecretDoorPhase::back:
      return begin_leg(level, self, SecretDoorPhase::outward, door.closed, pause_between_legs);
    default: door.leg = SecretDoorPhase::closed;
  }
}

void spawn_secret_door(Level& level, Entity self) {
  constexpr Vec3 quarter_turn{0, 90, 0};
  check_door_key(level, self);
  auto& door = level.get<SecretDoor>(self);
  const Vec3 sideways =
      has_flag(level, self, SecretDoor::reversed) ? door.angles - quarter_turn : door.angles + quarter_turn;
  door.closed = level.shared(self).origin;
  door.sunk = door.closed + slide_travel(level, self, door.angles, door.lip);
  door.open = door.sunk + slide_travel(level, self, sideways, door.lip);
  set_up_standing_mover(level, self);
  auto& mover = level.get<Mover>(self);
  mover.damage = door.damage;
  mover.crusher = true;
  if (auto& lock = level.get<DoorLock>(self); !lock.key) lock.key = DoorLock::locked;
}

}  // namespace

void declare_secret_doors(Registry& registry) {
  registry.add({.name = "func_secret",
                .help = "When used it slides along its angle, pauses, slides aside and fires its targets. The "
                        "activate key works only with a `key` of 0.",
                .shape = Shape::brush,
                .parts = {part<SecretDoor>, part<Mover>, part<DoorLock>},
                .spawnflags = {{SecretDoor::reversed, "reverse", "Its second leg goes the other way."}},
                .spawn = spawn_secret_door,
                .reached = end_leg,
                .blocked = crush_or_reverse,
                .use = open_team});
}

bool is_secret_door(const Level& level, Entity entity) { return level.find<SecretDoor>(entity) != nullptr; }

}  // namespace gentity::et
