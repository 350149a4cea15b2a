// What weapons and tools take from the charge bar.
#include "games/et/player.hpp"
#include "games/et/weapons/weapon_table.hpp"

namespace gentity::et {

Time charge_cost(const Level& level, Entity player, Weapon tool) {
  const ChargeCost& cost = tuned_weapon(level, tool).charge;
  const double share = cost.share_at(cost.skill ? skill_level(level, player, *cost.skill) : 0);
  return share != 0 ? share_of_charge(level, player, share) : 0ms;
}

Time charge_needed(const Level& level, Entity player, Weapon tool) {
  const ChargeCost& cost = tuned_weapon(level, tool).charge;
  const double share = cost.needed_at(cost.skill ? skill_level(level, player, *cost.skill) : 0);
  return share != 0 ? share_of_charge(level, player, share) : 0ms;
}

}  // namespace gentity::et
