#include "et/classes/door.hpp"

#include <fmt/core.h>

#include <set>

#include "core/text.hpp"
#include "et/classes/classes.hpp"
#include "et/common_keys.hpp"
#include "et/player.hpp"
#include "game/callbacks.hpp"
#include "game/client.hpp"
#include "game/movers/door.hpp"
#include "game/teams.hpp"

namespace gentity::et {
namespace {

constexpr std::uint32_t toggle = 2;

struct SlidingDoor {
  static constexpr std::string_view part_name = "sliding_door";
  static constexpr std::uint32_t opens_on_approach = 8;

  float closing_speed = 0;

  void declare(Fields& fields) { fields.key("closespeed", closing_speed, "Units per second; by default `speed`."); }
};

struct RotatingDoor {
  static constexpr std::string_view part_name = "rotating_door";
  static constexpr std::uint32_t about_x = 4;
  static constexpr std::uint32_t about_y = 8;
  static constexpr std::uint32_t reversed = 16;
  static constexpr std::uint32_t one_way = 32;
  static constexpr std::uint32_t stays_open = 64;

  float degrees = 90;
  float swing_ms = 1000;
  float wait = 2;
  int damage = 0;

  void declare(Fields& fields) {
    fields.key("degrees", degrees, "How far it swings.", Zero::is_default);
    fields.key("speed", swing_ms, "Milliseconds that the swing takes.", Zero::is_default);
    fields.key("time", swing_ms, "Another name for `speed`.", Zero::is_default);
    fields.key("wait", wait, "Seconds that it stays open.", Zero::is_default);
    fields.key("dmg", damage, "Damage to a player who blocks it.");
  }
};

/// Which of the stock sets of sounds a door makes.
struct DoorSounds {
  static constexpr std::string_view part_name = "door_sounds";

  int set = 0;

  void declare(Fields& fields) { fields.key("type", set, "Its set of sounds, from 1 to 7; 0 is silent."); }
};

int door_sound(Level& level, Entity self, std::string_view name) {
  const int set = level.get<DoorSounds>(self).set;
  return set == 0 ? 0 : level.sound_index(fmt::format("sound/movers/doors/door{}_{}.wav", set, name));
}

void give_sounds(Level& level, Entity self) {
  level.get<Mover>(self).sounds = {.going = door_sound(level, self, "open"),
                                   .returning = door_sound(level, self, "close"),
                                   .arrived = door_sound(level, self, "endc")};
}

bool is_moving(const Mover& mover) { return mover.state == MoverState::going || mover.state == MoverState::returning; }

void spawn_sliding_door(Level& level, Entity self) {
  set_up_door(level, self, has_flag(level, self, SlidingDoor::opens_on_approach));
  give_sounds(level, self);
  auto& mover = level.get<Mover>(self);
  if (level.get<Door>(self).wait == -1) mover.stay = Stay::for_ever;
  if (has_flag(level, self, toggle)) mover.stay = Stay::until_used;
  if (const float speed = level.get<SlidingDoor>(self).closing_speed; speed > 0) {
    mover.return_duration = travel_time(length(mover.end - mover.start), speed);
  }
}

void use_sliding_door(Level& level, Entity self, Entity other, Entity activator) {
  const auto& mover = level.get<Mover>(self);
  if (!mover.crusher || !is_moving(mover)) use_mover(level, self, other, activator);
}

void spawn_rotating_door(Level& level, Entity self) {
  const auto& door = level.get<RotatingDoor>(self);
  set_up_standing_mover(level, self);
  give_sounds(level, self);
  level.set(self, Trait::damageable, level.health(self) != 0);

  const int angle = has_flag(level, self, RotatingDoor::about_x)   ? 2
                    : has_flag(level, self, RotatingDoor::about_y) ? 0
                                                                   : 1;
  auto& mover = level.get<Mover>(self);
  mover.turns = true;
  mover.start = mover.end = {};
  mover.end[angle] = has_flag(level, self, RotatingDoor::reversed) ? -door.degrees : door.degrees;
  level.net(self).apos.duration = mover.duration = mover.return_duration = std::max(Time(to_int(door.swing_ms)), 1ms);
  mover.wait = from_seconds(door.wait);
  mover.damage = door.damage;
  if (has_flag(level, self, toggle)) mover.stay = Stay::until_used;
  if (has_flag(level, self, RotatingDoor::stays_open)) mover.stay = Stay::for_ever;
}

bool swings_toward(const Level& level, Entity door, Entity activator) {
  const SharedState& hinge = level.shared(door);
  const Vec3 angles = level.get<Mover>(door).end;
  const Vec3 spin{angles.z, angles.x, angles.y};
  return dot(cross(spin, center(hinge.box)), level.shared(activator).origin - hinge.origin) > 0;
}

/// A player who walks as they open it keeps it quiet, and slow.
bool eases_open(const Level& level, Entity activator) {
  constexpr std::uint16_t both = button::walking | button::activate;
  const auto* client = level.find<Client>(activator);
  return client != nullptr && (client->command.buttons & both) == both;
}

void use_rotating_door(Level& level, Entity self, Entity other, Entity activator) {
  if (level.get<Mover>(self).state == MoverState::at_start) {
    const bool flips = !has_flag(level, self, RotatingDoor::one_way) && level.alive(activator) &&
                       swings_toward(level, self, activator);
    for_each_member(level, team_master(level, self), [&](Entity member) {
      if (level.find<RotatingDoor>(member) == nullptr) return;
      auto& mover = level.get<Mover>(member);
      if (flips) mover.end *= -1;
      mover.duration = mover.return_duration * (eases_open(level, activator) ? 2 : 1);
    });
  }
  use_mover(level, self, other, activator);
}

void finish_swing(Level& level, Entity self) {
  const auto& mover = level.get<Mover>(self);
  if (mover.stay != Stay::for_ever || mover.state != MoverState::going) return mover_reached(level, self);
  // One that stays open never counts as having arrived, so it does not fire again.
  set_mover_state(level, self, MoverState::at_end, level.now());
}

void swing_into(Level& level, Entity self, Entity obstacle) {
  if (level.player_state(obstacle) != nullptr && level.health(obstacle) <= 0) {
    level.damage(obstacle, {.amount = -gib_health, .attacker = self, .inflictor = self, .means = Means::crush});
  }
  if (level.alive(self)) crush_or_reverse(level, self, obstacle);
}

Class sliding_door_class(Registry& registry) {
  Class door = door_class(registry);
  door.parts.insert(door.parts.end(), {part<SlidingDoor>, part<Lock>, part<DoorSounds>});
  door.spawnflags.insert(door.spawnflags.end(),
                         {{toggle, "toggle", "Stays open until it is used again."},
                          {SlidingDoor::opens_on_approach, "touch",
                           "Opens for a player who comes near, unless it has a targetname or health."}});
  door.spawn = spawn_sliding_door;
  door.use = use_sliding_door;
  return door;
}

}  // namespace

void declare_doors(Registry& registry) {
  registry.add(sliding_door_class(registry));
  registry.add({.name = "func_door_rotating",
                .help = "Swings about its origin when used, away from the activator.",
                .shape = Shape::brush,
                .parts = {part<RotatingDoor>, part<Mover>, part<Lock>, part<DoorSounds>},
                .spawnflags = {{toggle, "toggle", "Stays open until it is used again."},
                               {RotatingDoor::about_x, "x_axis", "Turns about x."},
                               {RotatingDoor::about_y, "y_axis", "Turns about y."},
                               {RotatingDoor::reversed, "reverse", "Turns the other way."},
                               {RotatingDoor::one_way, "force", "Always turns the same way."},
                               {RotatingDoor::stays_open, "stayopen", "Never closes."}},
                .spawn = spawn_rotating_door,
                .reached = finish_swing,
                .blocked = swing_into,
                .use = use_rotating_door});
}

bool is_door(const Level& level, Entity entity) {
  return level.find<SlidingDoor>(entity) != nullptr || level.find<RotatingDoor>(entity) != nullptr;
}

void lock_targeted_doors(Level& level) {
  const std::vector<Entity> entities = level.entities();
  std::set<std::string> targeted;
  for (const Entity entity : entities) {
    // These two only pass a player's own attempt on to the door.
    const std::string_view classname = level.classname(entity);
    if (level.target(entity).empty() || classname == "func_invisible_user" || classname == "trigger_aidoor") continue;
    targeted.insert(lowercase(level.target(entity)));
  }
  for (const Entity entity : entities) {
    if (!is_door(level, entity) || !targeted.contains(lowercase(level.targetname(entity)))) continue;
    if (auto& lock = level.get<Lock>(entity); !lock.key) lock.key = Lock::locked;
  }
}

void try_door(Level& level, Entity door, Entity other, Entity activator) {
  const Entity master = is_door(level, team_master(level, door)) ? team_master(level, door) : door;
  const auto& mover = level.get<Mover>(master);
  const bool ready =
      mover.state == MoverState::at_start || (mover.state == MoverState::at_end && mover.stay == Stay::until_used);
  if (!ready) return;
  if (level.get<Lock>(master).key == Lock::locked || !team_allowed(level, door, activator)) {
    if (const int sound = door_sound(level, master, "locked")) level.add_event(master, Event::general_sound, sound);
    const Nested aside(level.state());
    return level.log("locked", door);
  }
  level.use(master, other, activator);
  if (level.alive(master)) level.fire_targets(master, activator);
}

}  // namespace gentity::et
