// What weapons and tools take from the charge bar.
#include "games/et/player.hpp"
#include "games/et/weapons/fire.hpp"
#include "games/et/weapons/weapon_table.hpp"

namespace gentity::et {
namespace {

/// What one use of a tool costs, as a share of a full charge bar. `reduced` applies from `least_level` of the skill.
struct ChargeCost {
  Weapon tool = Weapon::none;
  double usual = 0;
  Skill skill = Skill::battle_sense;
  int least_level = 0;  ///< With 0, no skill reduces it.
  double reduced = 0;

  void declare(FigureList& list) {
    list.add("charge", usual, "What one use costs, as a share of a full charge bar.", {0, 1});
    if (least_level == 0) return;
    list.add("skilled_charge", reduced, "The same for a skilled player.", {0, 1});
    list.add("skilled_charge_level", least_level, "The level of skill from which that holds.",
             {1, highest_skill_level});
  }
};

constexpr auto usual_costs = std::to_array<ChargeCost>({
    {Weapon::panzerfaust, 1, Skill::heavy_weapons, 1, 0.66},
    {Weapon::set_mortar, 0.5, Skill::heavy_weapons, 1, 0.35},
    {Weapon::health_pack, 0.25, Skill::first_aid, 2, 0.15},
    {Weapon::adrenaline, 1},
    {Weapon::dynamite, 1, Skill::engineering, 3, 0.66},
    {Weapon::landmine, 0.5, Skill::engineering, 3, 0.33},
    {Weapon::axis_rifle_grenade, 0.5},
    {Weapon::allied_rifle_grenade, 0.5},
    {Weapon::ammo_pack, 0.25, Skill::signals, 1, 0.15},
    {Weapon::smoke_canister, 1, Skill::signals, 2, 0.66},
    {Weapon::air_strike, 1, Skill::signals, 2, 0.66},
    {Weapon::satchel, 1, Skill::covert, 2, 0.66},
    {Weapon::smoke_bomb, 1, Skill::covert, 2, 0.66},
});

struct ChargeCosts {
  static constexpr std::string_view figures_name = "charge_costs";

  std::array<ChargeCost, weapon_count> by_weapon{};  ///< A weapon that is usually free can be given a cost too.

  ChargeCosts() {
    for (const ChargeCost& cost : usual_costs) by_weapon.at(static_cast<std::size_t>(cost.tool)) = cost;
  }

  void declare(FigureList& list) {
    for (std::size_t number = 0; number < weapon_count; ++number) {
      const WeaponInfo& info = weapon_info(static_cast<Weapon>(number));
      if (info.cycle_ms == 0) continue;
      list.weapon(info.name);
      by_weapon.at(info.weapon == Weapon::mortar ? static_cast<std::size_t>(Weapon::set_mortar) : number).declare(list);
    }
    list.weapon("artillery");
    by_weapon.at(static_cast<std::size_t>(Weapon::air_strike)).declare(list);
  }
};

/// The charge that one use of a tool would cost if the player had `levels_ahead` more levels of skill.
Time price_of(const Level& level, Entity player, Weapon tool, int levels_ahead) {
  const auto number = static_cast<std::size_t>(tool);
  const ChargeCost& cost = figures<ChargeCosts>(level).by_weapon.at(number < weapon_count ? number : 0);
  const bool skilled =
      cost.least_level != 0 && skill_level(level, player, cost.skill) + levels_ahead >= cost.least_level;
  const double share = skilled ? cost.reduced : cost.usual;
  return share != 0 ? share_of_charge(level, player, share) : 0ms;
}

}  // namespace

void declare_charge_costs(Registry& registry) { declare_figures<ChargeCosts>(registry); }

Time charge_cost(const Level& level, Entity player, Weapon tool) { return price_of(level, player, tool, 0); }

Time charge_needed(const Level& level, Entity player, Weapon tool) {
  const Time cost = charge_cost(level, player, tool);
  return tool == Weapon::landmine ? std::min(cost, price_of(level, player, tool, 1)) : cost;
}

}  // namespace gentity::et
