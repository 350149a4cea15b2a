#include "engine/core/direction.hpp"
#include "engine/level/classes/classes.hpp"
#include "engine/level/firing.hpp"

namespace gentity {
namespace {

constexpr float laser_range = 2048;

struct Laser {
  static constexpr std::string_view part_name = "laser";
  static constexpr std::uint32_t starts_on = 1;

  int damage = 1;
  Vec3 direction;
  Entity aimed_at;
  Entity activator;

  void declare(Fields& fields) {
    fields.key("dmg", damage, "Damage every 100 ms.", Zero::is_default);
    fields.state("direction", direction);
    fields.state("aimed_at", aimed_at);
    fields.state("activator", activator);
  }
};

void fire_laser(Level& level, Entity self) {
  auto& laser = level.get<Laser>(self);
  const Vec3 origin = level.shared(self).origin;
  if (level.alive(laser.aimed_at)) {
    // Where the target was spawned: the beam does not follow a mover.
    const SharedState& target = level.shared(laser.aimed_at);
    const NetState* sent = level.find_net(laser.aimed_at);
    laser.direction = normalized((sent != nullptr ? sent->origin : target.origin) + center(target.box) - origin);
  }
  const Trace hit =
      level.trace({.start = origin, .end = origin + laser.direction * laser_range, .mask = mask::shot}, self);
  level.net(self).origin2 = hit.end;
  level.link(self);
  level.think(self, stock_frame_time);
  // The original takes entity number 0 for "nothing", so the first client is immune.
  if (hit.entity.slot == 0) return;
  level.damage(hit.entity, {.amount = laser.damage,
                            .attacker = laser.activator,
                            .inflictor = self,
                            .means = Means::target_laser,
                            .direction = laser.direction,
                            .point = hit.end,
                            .flags = damage_flag::no_knockback});
}

void toggle_laser(Level& level, Entity self, Entity /*other*/, Entity activator) {
  level.get<Laser>(self).activator = activator ? activator : self;
  if (level.next_think(self) == 0ms) return fire_laser(level, self);
  level.unlink(self);
  level.cancel_think(self);
}

void set_up_laser(Level& level, Entity self) {
  auto& laser = level.get<Laser>(self);
  level.net(self).type = EntityType::beam;
  if (level.target(self).empty()) {
    laser.direction = move_direction(level.shared(self).angles);
  } else {
    laser.aimed_at = first_target(level, self);
  }
  level.on_think(self, fire_laser);
  level.on_use(self, toggle_laser);
  if ((level.spawnflags(self) & Laser::starts_on) != 0) toggle_laser(level, self, self, self);
}

void spawn_laser(Level& level, Entity self) { level.think(self, stock_frame_time); }

}  // namespace

void declare_lasers(Registry& registry) {
  registry.add("target_laser.shine", fire_laser);
  registry.add("target_laser.toggle", toggle_laser);
  registry.add({.name = "target_laser",
                .help = "A harmful beam, toward its target or along its angles. A use turns it on or off.",
                .parts = {part<Laser>},
                .spawnflags = {{Laser::starts_on, "start_on", "On from the level's start."}},
                .spawn = spawn_laser,
                .think = set_up_laser});
}

}  // namespace gentity
