#include "games/arena/weapons/shooter.hpp"

#include <utility>

#include "engine/core/direction.hpp"
#include "games/arena/gear.hpp"
#include "games/arena/items.hpp"
#include "games/arena/weapons/projectiles.hpp"
#include "gentity/exact_math.hpp"

namespace gentity::arena {
namespace {

/// A shooter looks for its target this long after spawning, when the target has spawned too.
constexpr Time targeting_delay = 500ms;

struct Shooter {
  static constexpr std::string_view part_name = "shooter";

  float spread = 1;
  Vec3 direction;
  Entity aimed_at;

  void declare(Fields& fields) {
    fields.key("random", spread, "How far a shot may stray, in degrees.", Zero::is_default);
    fields.state("direction", direction);
    fields.state("aimed_at", aimed_at);
  }
};

Vec3 spread_direction(Random& random, Vec3 aim, float degrees) {
  const auto reach = static_cast<float>(sine(std::numbers::pi * degrees / 180));
  const Vec3 up = perpendicular(aim);
  const Vec3 right = cross(up, aim);
  aim += up * static_cast<float>(random.spread() * reach);
  aim += right * static_cast<float>(random.spread() * reach);
  return normalized(aim);
}

template <int which_weapon>
void shoot(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  const auto& shooter = level.get<Shooter>(self);
  const Vec3 origin = level.shared(self).origin;
  const Vec3 aim =
      level.alive(shooter.aimed_at) ? normalized(level.shared(shooter.aimed_at).origin - origin) : shooter.direction;
  const MissileType& type = missile_type(level, which_weapon);
  level.log("fire", self, type.classname.text);
  level.add_event(self, Event::fire_weapon);
  launch_missile(level, type, self,
                 flight_of(level, type, origin, spread_direction(level.random(), aim, shooter.spread)));
}

void find_target(Level& level, Entity self) { level.get<Shooter>(self).aimed_at = level.pick_target(self); }

template <int which_weapon>
void spawn_shooter(Level& level, Entity self) {
  register_item(level, item_index(ItemKind::weapon, which_weapon));
  level.get<Shooter>(self).direction = move_direction(std::exchange(level.shared(self).angles, {}));
  level.net(self).weapon = which_weapon;
  if (!level.target(self).empty()) level.think(self, targeting_delay);
  level.link(self);
}

}  // namespace

void declare_shooters(Registry& registry) {
  const auto declare = [&](std::string name, const std::string& missile, Think spawn, Use use) {
    registry.add({.name = std::move(name),
                  .help = "Each use fires " + missile + ", at its target or along its angles.",
                  .parts = {part<Shooter>},
                  .spawn = spawn,
                  .think = find_target,
                  .use = use});
  };
  declare("shooter_rocket", "a rocket", spawn_shooter<weapon::rocket>, shoot<weapon::rocket>);
  declare("shooter_grenade", "a grenade", spawn_shooter<weapon::grenade>, shoot<weapon::grenade>);
  declare("shooter_plasma", "a plasma ball", spawn_shooter<weapon::plasma>, shoot<weapon::plasma>);
}

}  // namespace gentity::arena
