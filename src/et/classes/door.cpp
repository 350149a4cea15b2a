#include "et/classes/door.hpp"

#include <set>

#include "core/text.hpp"
#include "et/classes/classes.hpp"
#include "et/common_keys.hpp"
#include "et/player.hpp"
#include "game/callbacks.hpp"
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

bool has_flag(const Level& level, Entity self, std::uint32_t flag) { return (level.spawnflags(self) & flag) != 0; }

bool is_moving(const Mover& mover) { return mover.state == MoverState::going || mover.state == MoverState::returning; }

void spawn_sliding_door(Level& level, Entity self) {
  set_up_door(level, self, has_flag(level, self, SlidingDoor::opens_on_approach));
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
  level.set(self, Trait::damageable, level.health(self) != 0);

  const int angle = has_flag(level, self, RotatingDoor::about_x)   ? 2
                    : has_flag(level, self, RotatingDoor::about_y) ? 0
                                                                   : 1;
  auto& mover = level.get<Mover>(self);
  mover.turns = true;
  mover.start = mover.end = {};
  mover.end[angle] = has_flag(level, self, RotatingDoor::reversed) ? -door.degrees : door.degrees;
  level.net(self).apos.duration = mover.duration = std::max(Time(to_int(door.swing_ms)), 1ms);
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

void use_rotating_door(Level& level, Entity self, Entity other, Entity activator) {
  if (level.get<Mover>(self).state == MoverState::at_start && !has_flag(level, self, RotatingDoor::one_way) &&
      level.alive(activator) && swings_toward(level, self, activator)) {
    for_each_member(level, team_master(level, self), [&](Entity member) {
      if (level.find<RotatingDoor>(member) != nullptr) level.get<Mover>(member).end *= -1;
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
  door.parts.insert(door.parts.end(), {part<SlidingDoor>, part<Lock>});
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
                .parts = {part<RotatingDoor>, part<Mover>, part<Lock>},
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
    const Nested aside(level.state());
    return level.log("locked", door);
  }
  level.use(master, other, activator);
  level.fire_targets(master, activator);
}

}  // namespace gentity::et
