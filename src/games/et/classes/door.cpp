#include "games/et/classes/door.hpp"

#include <fmt/core.h>

#include <set>

#include "engine/core/text.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/client.hpp"
#include "engine/level/diagnostics.hpp"
#include "engine/level/movers/door.hpp"
#include "engine/level/teams.hpp"
#include "games/et/classes/classes.hpp"
#include "games/et/common_keys.hpp"
#include "games/et/player.hpp"

namespace gentity::et {
namespace {

constexpr std::uint32_t door_toggles = 2;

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

  void declare(Fields& fields) {
    fields.key("type", set, "Its set of sounds; 0 is silent.", {"0 1 2 3 4 5 6 7", "it names no set of sounds"});
  }
};

/// Added to a door, or to the master of its team, at its first use.
struct DoorActivation {
  static constexpr std::string_view part_name = "door_use";

  bool by_activator = false;

  void declare(Fields& fields) {
    fields.state("by_activator", by_activator, "An activator has opened it, so it ignores all until it has shut.");
  }
};

bool is_in_use(const Level& level, Entity master) {
  const auto* use = level.find<DoorActivation>(master);
  return use != nullptr && use->by_activator && level.get<Mover>(master).state != MoverState::at_start;
}

/// Only a use with no activator closes a toggle door that an activator has opened.
void use_door(Level& level, Entity self, Entity other, Entity activator) {
  const Entity master = team_master(level, self);
  if (const auto* mover = level.find<Mover>(master)) {
    const bool in_use = is_in_use(level, master);
    if (activator && in_use && mover->stay == MoverReturn::until_used) return;
    level.add<DoorActivation>(master).by_activator = in_use || activator;
  }
  use_mover(level, self, other, activator);
}

/// A rotating door is free for the next activator as soon as it begins to shut, even if it then turns back.
void release_if_shutting(Level& level, Entity self) {
  const Entity master = team_master(level, self);
  auto* use = level.find<DoorActivation>(master);
  if (use != nullptr && level.get<Mover>(master).state == MoverState::returning) use->by_activator = false;
}

int door_sound(Level& level, Entity self, std::string_view name) {
  const int set = level.get<DoorSounds>(self).set;
  return set == 0 ? 0 : level.sound_index(fmt::format("sound/movers/doors/door{}_{}.wav", set, name));
}

void choose_sounds(Level& level, Entity self, bool quiet) {
  MoverSounds& sounds = level.get<Mover>(self).sounds;
  sounds.going = door_sound(level, self, quiet ? "openq" : "open");
  sounds.opened = door_sound(level, self, quiet ? "endoq" : "endo");
  sounds.returning = door_sound(level, self, quiet ? "closeq" : "close");
  sounds.arrived = door_sound(level, self, quiet ? "endcq" : "endc");
  sounds.going_loop = door_sound(level, self, "loopo");
  sounds.returning_loop = door_sound(level, self, "loopc");
}

/// All of the set gets its numbers now, so that clients load it with the map.
void give_sounds(Level& level, Entity self) {
  choose_sounds(level, self, true);
  choose_sounds(level, self, false);
  door_sound(level, self, "locked");
}

bool is_moving(const Mover& mover) { return mover.state == MoverState::going || mover.state == MoverState::returning; }

void spawn_sliding_door(Level& level, Entity self) {
  check_door_key(level, self);
  set_up_door(level, self, has_flag(level, self, SlidingDoor::opens_on_approach));
  give_sounds(level, self);
  auto& mover = level.get<Mover>(self);
  if (level.get<Door>(self).wait == -1) mover.stay = MoverReturn::for_ever;
  if (has_flag(level, self, door_toggles)) mover.stay = MoverReturn::until_used;
  if (const float speed = level.get<SlidingDoor>(self).closing_speed; speed > 0) {
    mover.return_duration = travel_time(length(mover.end - mover.start), speed);
    // A door that starts open closes on its outward move.
    if (has_flag(level, self, Door::starts_open)) std::swap(mover.duration, mover.return_duration);
  }
}

void use_sliding_door(Level& level, Entity self, Entity other, Entity activator) {
  const auto& mover = level.get<Mover>(self);
  if (!mover.crusher || !is_moving(mover)) use_door(level, self, other, activator);
}

void spawn_rotating_door(Level& level, Entity self) {
  check_door_key(level, self);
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
  if (has_flag(level, self, door_toggles)) mover.stay = MoverReturn::until_used;
  if (has_flag(level, self, RotatingDoor::stays_open)) mover.stay = MoverReturn::for_ever;
}

bool swings_toward(const Level& level, Entity door, Entity activator) {
  const SharedState& hinge = level.shared(door);
  const Vec3 angles = level.get<Mover>(door).end;
  const Vec3 spin{angles.z, angles.x, angles.y};
  return dot(cross(spin, center(hinge.box)), level.shared(activator).origin - hinge.origin) > 0;
}

/// Whether the activator holds the walk key, which opens a door quietly and at half speed.
bool opens_quietly(const Level& level, Entity activator) {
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
      choose_sounds(level, member, opens_quietly(level, activator));
      mover.duration = mover.return_duration * (opens_quietly(level, activator) ? 2 : 1);
    });
  }
  release_if_shutting(level, self);
  use_door(level, self, other, activator);
}

void finish_swing(Level& level, Entity self) {
  const auto& mover = level.get<Mover>(self);
  if (mover.stay != MoverReturn::for_ever || mover.state != MoverState::going) return mover_reached(level, self);
  // A door that stays open skips the arrival, so it does not fire its targets again.
  set_mover_state(level, self, MoverState::at_end, level.now());
}

void rotating_door_blocked(Level& level, Entity self, Entity obstacle) {
  release_if_shutting(level, self);
  if (level.player_state(obstacle) != nullptr && level.health(obstacle) <= 0) {
    level.damage(obstacle, {.amount = -gib_health, .attacker = self, .inflictor = self, .means = Means::crush});
  }
  if (level.alive(self)) crush_or_reverse(level, self, obstacle);
}

Spawnflag toggle_flag() {
  return {door_toggles, "toggle",
          "Stays open until the next use. If a player opened it, that use must have no activator."};
}

Class sliding_door_class(Registry& registry) {
  Class door = door_class(registry);
  door.parts.insert(door.parts.end(), {part<SlidingDoor>, part<DoorLock>, part<DoorSounds>});
  door.spawnflags.insert(door.spawnflags.end(),
                         {toggle_flag(),
                          {SlidingDoor::opens_on_approach, "touch",
                           "Opens for a player who comes near, unless it has a targetname or health."}});
  door.spawn = spawn_sliding_door;
  door.use = use_sliding_door;
  return door;
}

}  // namespace

void declare_doors(Registry& registry) {
  registry.add(part<DoorActivation>);
  registry.add(sliding_door_class(registry));
  registry.add({.name = "func_door_rotating",
                .help = "Swings about its origin when used, away from the activator.",
                .shape = Shape::brush,
                .parts = {part<RotatingDoor>, part<Mover>, part<DoorLock>, part<DoorSounds>},
                .spawnflags = {toggle_flag(),
                               {RotatingDoor::about_x, "x_axis", "Turns about x."},
                               {RotatingDoor::about_y, "y_axis", "Turns about y."},
                               {RotatingDoor::reversed, "reverse", "Turns the other way."},
                               {RotatingDoor::one_way, "force", "Always turns the same way."},
                               {RotatingDoor::stays_open, "stayopen", "Never closes."}},
                .spawn = spawn_rotating_door,
                .reached = finish_swing,
                .blocked = rotating_door_blocked,
                .use = use_rotating_door});
}

bool is_door(const Level& level, Entity entity) {
  return level.find<SlidingDoor>(entity) != nullptr || level.find<RotatingDoor>(entity) != nullptr;
}

void check_door_key(Level& level, Entity door) {
  constexpr int least = -2;
  constexpr int greatest = 18;
  const int key = level.get<DoorLock>(door).key.value_or(0);
  if (key >= least && key <= greatest) return;
  warn_fatal(level, door, "bad-value", fmt::format("'key' must be from {} to {}, not {}", least, greatest, key));
}

void lock_targeted_doors(Level& level) {
  const std::vector<Entity> entities = level.entities();
  std::set<std::string> targeted;
  for (const Entity entity : entities) {
    // These two classes only pass a player's own attempt on to the door.
    const std::string_view classname = level.classname(entity);
    if (level.target(entity).empty() || classname == "func_invisible_user" || classname == "trigger_aidoor") continue;
    targeted.insert(lowercase(level.target(entity)));
  }
  for (const Entity entity : entities) {
    if (!is_door(level, entity) || !targeted.contains(lowercase(level.targetname(entity)))) continue;
    if (auto& lock = level.get<DoorLock>(entity); !lock.key) lock.key = DoorLock::locked;
  }
}

void try_door(Level& level, Entity door, Entity other, Entity activator) {
  const Entity master = is_door(level, team_master(level, door)) ? team_master(level, door) : door;
  if (is_moving(level.get<Mover>(master)) || is_in_use(level, master)) return;
  if (level.get<DoorLock>(master).key == DoorLock::locked || !team_allowed(level, door, activator) ||
      !team_allowed(level, master, activator)) {
    if (const int sound = door_sound(level, master, "locked")) level.add_event(master, Event::general_sound, sound);
    const CallScope aside(level);
    return level.log("locked", door);
  }
  level.use(master, other, activator);
  if (level.alive(master)) level.fire_targets(master, activator);
}

}  // namespace gentity::et
