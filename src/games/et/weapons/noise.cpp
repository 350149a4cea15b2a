#include "games/et/weapons/noise.hpp"

#include "games/et/players/sight.hpp"

namespace gentity::et {
namespace {

constexpr std::array unnoticed_weapons{Weapon::satchel, Weapon::detonator, Weapon::smoke_bomb};

constexpr std::array quiet_weapons{Weapon::knife,         Weapon::axis_grenade,         Weapon::allied_grenade,
                                   Weapon::sten,          Weapon::covert_k43,           Weapon::covert_garand,
                                   Weapon::scoped_k43,    Weapon::scoped_garand,        Weapon::silenced_luger,
                                   Weapon::silenced_colt, Weapon::twin_silenced_lugers, Weapon::twin_silenced_colts};

}  // namespace

bool shot_ends_disguise(Level& level, Entity shooter, Weapon weapon) {
  if (std::ranges::count(unnoticed_weapons, weapon) != 0) return false;
  return std::ranges::count(quiet_weapons, weapon) == 0 || is_seen_by_enemy(level, shooter);
}

}  // namespace gentity::et
