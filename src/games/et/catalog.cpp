// The weapons that mods can name.
#include "engine/core/text.hpp"
#include "engine/level/match/match_rules.hpp"
#include "engine/level/weapon_variants.hpp"
#include "games/et/rules.hpp"
#include "games/et/weapons/inventory.hpp"
#include "games/et/weapons/weapon_table.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

bool flies(const WeaponInfo& info) {
  return info.is(weapon_trait::rocket | weapon_trait::rifle_grenade | weapon_trait::hand_grenade) ||
         (info.is(weapon_trait::mortar) && info.is(weapon_trait::set)) || info.weapon == Weapon::smoke_canister;
}

GearCatalog::Supply supply_of(const WeaponInfo& info) {
  if (info.ammunition.clip != 0) return GearCatalog::Supply::rounds;
  return can_be_rationed(info.weapon) ? GearCatalog::Supply::charge : GearCatalog::Supply::none;
}

/// A weapon that both sides share in 2.60 has a second version in ET: Legacy, which mods need not know of.
int variant_of(Weapon weapon) {
  const bool is_shared =
      version_for(Edition::v2_60, axis, weapon) == weapon && version_for(Edition::v2_60, allies, weapon) == weapon;
  return is_shared ? static_cast<int>(counterpart_of(weapon)) : 0;
}

int rounds_of(const Level& level, Entity player, int number) {
  return rounds_for(level, player, static_cast<Weapon>(number));
}

std::string_view obstacle_to_setting(std::string_view name) {
  return equal_ignoring_case(name, game_type_setting) ? "the game reads it only as a level starts; use mod.set" : "";
}

}  // namespace

void tune_variants_together(Registry& registry) {
  for (const GearCatalog::Gear& weapon : catalog().weapons) {
    if (weapon.variant != 0) tune_together(registry, weapon.name, name_of(static_cast<Weapon>(weapon.variant)));
  }
}

GearCatalog catalog() {
  GearCatalog all{.game = GameKind::et,
                  .teams = {"free", "axis", "allies", "spectator"},
                  .last_means = Means::landmine,
                  .usual_missile = "panzerfaust",
                  .rounds_of = rounds_of,
                  .obstacle_to_setting = obstacle_to_setting};
  for (std::size_t number = 0; number < weapon_count; ++number) {
    const WeaponInfo& info = weapon_info(static_cast<Weapon>(number));
    if (!info.is_held()) continue;
    all.weapons.push_back({info.name, static_cast<int>(number), flies(info), supply_of(info), variant_of(info.weapon)});
  }
  return all;
}

}  // namespace gentity::et
