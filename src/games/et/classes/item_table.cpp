#include "games/et/classes/item_table.hpp"

#include <algorithm>
#include <array>

#include "engine/core/text.hpp"

namespace gentity::et {
namespace {

constexpr auto item_table = [] {
  using enum ItemKind;
  return std::to_array<ItemType>({
      {"item_health_small", health, 5, {}, "Small Health"},
      {"item_health", health, 20, {}, "Med Health", {}, "Health Pack"},
      {"item_health_large", health, 50},
      {"item_health_turkey", health, 20, {}, "Hot Meal"},
      {"item_health_breadandmeat", health, 15, {}, "Cold Meal"},
      {"item_health_wall", health, 25, {}, "Health"},
      {"weapon_magicammo", ammo_pack, 1, {}, "Ammo Pack"},
      {"weapon_magicammo2", ammo_pack, 2, {}, "Mega Ammo Pack"},
      {"weapon_knife", weapon, 1, Weapon::knife, "Knife"},
      {"weapon_luger", weapon, 8, Weapon::luger, "Luger"},
      {"weapon_colt", weapon, 8, Weapon::colt, "Colt"},
      {"weapon_silencer", weapon, 8, Weapon::silenced_luger},
      {"weapon_silencedcolt", weapon, 8, Weapon::silenced_colt},
      {"weapon_akimboluger", weapon, 16, Weapon::twin_lugers},
      {"weapon_akimbocolt", weapon, 16, Weapon::twin_colts},
      {"weapon_akimbosilencedluger", weapon, 16, Weapon::twin_silenced_lugers},
      {"weapon_akimbosilencedcolt", weapon, 16, Weapon::twin_silenced_colts},
      {"weapon_mp40", weapon, 30, Weapon::mp40, "MP40"},
      {"weapon_thompson", weapon, 30, Weapon::thompson, "Thompson"},
      {"weapon_sten", weapon, 32, Weapon::sten, "Sten"},
      {"weapon_fg42", weapon, 20, Weapon::fg42},
      {"weapon_fg42scope", weapon, 20, Weapon::scoped_fg42},
      {"weapon_kar43", weapon, 10, Weapon::covert_k43},
      {"weapon_kar43_scope", weapon, 10, Weapon::scoped_k43},
      {"weapon_kar98Rifle", weapon, 10, Weapon::k43},
      {"weapon_M1CarbineRifle", weapon, 8, Weapon::garand},
      {"weapon_garandRifle", weapon, 8, Weapon::covert_garand},
      {"weapon_garandRifleScope", weapon, 8, Weapon::scoped_garand},
      {"weapon_gpg40", weapon, 1, Weapon::axis_rifle_grenade},
      {"weapon_gpg40_allied", weapon, 1, Weapon::allied_rifle_grenade},
      {"weapon_panzerfaust", weapon, 1, Weapon::panzerfaust, "Panzerfaust"},
      {"weapon_flamethrower", weapon, 200, Weapon::flamethrower, "Flamethrower"},
      {"weapon_mortar", weapon, 1, Weapon::mortar, "Mortar"},
      {"weapon_mortar_set", weapon, 1, Weapon::set_mortar},
      {"weapon_mobile_mg42", weapon, 150, Weapon::mobile_mg42},
      {"weapon_mobile_mg42_set", weapon, 150, Weapon::set_mg42},
      {"weapon_grenadelauncher", weapon, 1, Weapon::axis_grenade, "Grenade"},
      {"weapon_grenadepineapple", weapon, 1, Weapon::allied_grenade, "Pineapple"},
      {"weapon_grenadesmoke", weapon, 1, Weapon::smoke_canister},
      {"weapon_smokebomb", weapon, 1, Weapon::smoke_bomb},
      {"weapon_dynamite", weapon, 1, Weapon::dynamite},
      {"weapon_landmine", weapon, 1, Weapon::landmine},
      {"weapon_satchel", weapon, 1, Weapon::satchel},
      {"weapon_satchelDetonator", weapon, 1, Weapon::detonator},
      {"weapon_medic_heal", weapon, 1, Weapon::health_pack},
      {"weapon_medic_syringe", weapon, 1, Weapon::syringe},
      {"weapon_medic_adrenaline", weapon, 1, Weapon::adrenaline},
      {"weapon_class_special", weapon, 1, Weapon::pliers},
      {"weapon_binoculars", weapon, 1, Weapon::binoculars},
      {"weapon_smoketrail"},
      {.classname = "weapon_tripmine", .only_in = Edition::v2_60},
      {"weapon_arty"},
      {"weapon_mapmortar"},
      {"weapon_dummy"},
      {"item_health_cabinet"},
      {.classname = "item_treasure", .only_in = Edition::v2_60},
      {"ammo_syringe"},
      {"ammo_smoke_grenade"},
      {"ammo_dynamite"},
      {"ammo_disguise"},
      {"ammo_airstrike"},
      {"ammo_landmine"},
      {"ammo_satchel_charge"},
      {"ammo_9mm_small"},
      {"ammo_9mm"},
      {"ammo_9mm_large"},
      {"ammo_45cal_small"},
      {"ammo_45cal"},
      {"ammo_45cal_large"},
      {"ammo_30cal_small"},
      {"ammo_30cal"},
      {"ammo_30cal_large"},
      {"weapon_knife_kabar", weapon, 1, Weapon::kabar, {}, Edition::legacy},
      {"weapon_mp34", weapon, 32, Weapon::mp34, "MP34", Edition::legacy},
      {"weapon_bazooka", weapon, 1, Weapon::bazooka, "Bazooka", Edition::legacy},
      {"weapon_mortar2", weapon, 1, Weapon::axis_mortar, {}, Edition::legacy},
      {"weapon_mortar2_set", weapon, 1, Weapon::set_axis_mortar, {}, Edition::legacy},
      {"weapon_mobile_browning", weapon, 150, Weapon::mobile_browning, {}, Edition::legacy},
      {"weapon_mobile_browning_set", weapon, 150, Weapon::set_browning, {}, Edition::legacy},
      {.classname = "weapon_airstrike", .only_in = Edition::legacy},
  });
}();

/// In the order in which ET: Legacy numbers them, from 1.
// clang-format off
constexpr auto sent_items = std::to_array<std::string_view>({
    "item_health_small", "item_health", "item_health_large", "item_health_cabinet", "item_health_turkey",
    "item_health_breadandmeat", "item_health_wall", "weapon_knife", "weapon_knife_kabar", "weapon_luger",
    "weapon_akimboluger", "weapon_akimbosilencedluger", "weapon_thompson", "weapon_dummy", "weapon_sten", "weapon_mp34",
    "weapon_colt", "weapon_akimbocolt", "weapon_akimbosilencedcolt", "weapon_mp40", "weapon_panzerfaust",
    "weapon_bazooka", "weapon_grenadelauncher", "weapon_grenadepineapple", "weapon_grenadesmoke", "weapon_smoketrail",
    "weapon_medic_heal", "weapon_dynamite", "weapon_flamethrower", "weapon_mapmortar", "weapon_class_special",
    "weapon_arty", "weapon_airstrike", "weapon_medic_syringe", "weapon_medic_adrenaline", "weapon_magicammo",
    "weapon_magicammo2", "weapon_binoculars", "weapon_kar43", "weapon_kar43_scope", "weapon_kar98Rifle", "weapon_gpg40",
    "weapon_gpg40_allied", "weapon_M1CarbineRifle", "weapon_garandRifle", "weapon_garandRifleScope", "weapon_fg42",
    "weapon_fg42scope", "weapon_mortar", "weapon_mortar_set", "weapon_mortar2", "weapon_mortar2_set", "weapon_landmine",
    "weapon_satchel", "weapon_satchelDetonator", "weapon_smokebomb", "weapon_mobile_mg42", "weapon_mobile_mg42_set",
    "weapon_mobile_browning_set", "weapon_mobile_browning", "weapon_silencer", "weapon_silencedcolt", "ammo_syringe",
    "ammo_smoke_grenade", "ammo_dynamite", "ammo_disguise", "ammo_airstrike", "ammo_landmine", "ammo_satchel_charge",
    "ammo_9mm_small", "ammo_9mm", "ammo_9mm_large", "ammo_45cal_small", "ammo_45cal", "ammo_45cal_large",
    "ammo_30cal_small", "ammo_30cal", "ammo_30cal_large", "team_CTF_redflag", "team_CTF_blueflag",
});
// clang-format on

}  // namespace

bool ItemType::answers_to(std::string_view name, Edition edition) const {
  if (name.empty() || !exists_in(edition)) return false;
  return name == classname || equal_ignoring_case(name, title) ||
         (edition == Edition::legacy && equal_ignoring_case(name, legacy_title));
}

std::span<const ItemType> item_types() { return item_table; }

int sent_item_number(std::string_view classname) {
  const auto* const found = std::ranges::find(sent_items, classname);
  return found != sent_items.end() ? static_cast<int>(found - sent_items.begin()) + 1 : 0;
}

}  // namespace gentity::et
