// Every item that clients know.
#include "arena/gear.hpp"
#include "arena/items.hpp"

namespace gentity::arena {
namespace {

using Kind = ItemKind;

// Clients know items by their position here.
constexpr auto table = std::to_array<ItemType>({
    {},
    {"item_armor_shard", Kind::armor, 5},
    {"item_armor_combat", Kind::armor, 50},
    {"item_armor_body", Kind::armor, 100},
    {"item_health_small", Kind::health, 5},
    {"item_health", Kind::health, 25},
    {"item_health_large", Kind::health, 50},
    {"item_health_mega", Kind::health, 100},
    {"weapon_gauntlet", Kind::weapon, 0, weapon::gauntlet},
    {"weapon_shotgun", Kind::weapon, 10, weapon::shotgun},
    {"weapon_machinegun", Kind::weapon, 40, weapon::machinegun},
    {"weapon_grenadelauncher", Kind::weapon, 10, weapon::grenade},
    {"weapon_rocketlauncher", Kind::weapon, 10, weapon::rocket},
    {"weapon_lightning", Kind::weapon, 100, weapon::lightning},
    {"weapon_railgun", Kind::weapon, 10, weapon::railgun},
    {"weapon_plasmagun", Kind::weapon, 50, weapon::plasma},
    {"weapon_bfg", Kind::weapon, 20, weapon::bfg},
    {"weapon_grapplinghook", Kind::weapon, 0, weapon::hook},
    {"ammo_shells", Kind::ammo, 10, weapon::shotgun},
    {"ammo_bullets", Kind::ammo, 50, weapon::machinegun},
    {"ammo_grenades", Kind::ammo, 5, weapon::grenade},
    {"ammo_cells", Kind::ammo, 30, weapon::plasma},
    {"ammo_lightning", Kind::ammo, 60, weapon::lightning},
    {"ammo_rockets", Kind::ammo, 5, weapon::rocket},
    {"ammo_slugs", Kind::ammo, 10, weapon::railgun},
    {"ammo_bfg", Kind::ammo, 15, weapon::bfg},
    {"holdable_teleporter", Kind::holdable, 0, holdable::teleporter},
    {"holdable_medkit", Kind::holdable, 0, holdable::medkit},
    {"item_quad", Kind::powerup, 30, powerup::quad},
    {"item_enviro", Kind::powerup, 30, powerup::battle_suit},
    {"item_haste", Kind::powerup, 30, powerup::haste},
    {"item_invis", Kind::powerup, 30, powerup::invisibility},
    {"item_regen", Kind::powerup, 30, powerup::regeneration},
    {"item_flight", Kind::powerup, 60, powerup::flight},
    {"team_CTF_redflag", Kind::team, 0, powerup::red_flag},
    {"team_CTF_blueflag", Kind::team, 0, powerup::blue_flag},
    {"holdable_kamikaze", Kind::holdable, 0, holdable::kamikaze},
    {"holdable_portal", Kind::holdable, 0, holdable::portal},
    {"holdable_invulnerability", Kind::holdable, 0, holdable::invulnerability},
    {"ammo_nails", Kind::ammo, 20, weapon::nailgun},
    {"ammo_mines", Kind::ammo, 10, weapon::prox},
    {"ammo_belt", Kind::ammo, 100, weapon::chaingun},
    {"item_scout", Kind::rune, 0, powerup::scout},
    {"item_guard", Kind::rune, 0, powerup::guard},
    {"item_doubler", Kind::rune, 0, powerup::doubler},
    {"item_ammoregen", Kind::rune, 0, powerup::ammo_regen},
    {"team_CTF_neutralflag", Kind::team, 0, powerup::neutral_flag},
    {"item_redcube", Kind::team},
    {"item_bluecube", Kind::team},
    {"weapon_nailgun", Kind::weapon, 10, weapon::nailgun},
    {"weapon_prox_launcher", Kind::weapon, 5, weapon::prox},
    {"weapon_chaingun", Kind::weapon, 80, weapon::chaingun},
    {"team_DD_pointAblue", Kind::team},
    {"team_DD_pointBblue", Kind::team},
    {"team_DD_pointAred", Kind::team},
    {"team_DD_pointBred", Kind::team},
    {"team_DD_pointAwhite", Kind::team},
    {"team_DD_pointBwhite", Kind::team},
    {"team_dom_pointWhite", Kind::team},
    {"team_dom_pointRed", Kind::team},
    {"team_dom_pointBlue", Kind::team},
});

int first_index(const auto& matches) {
  const auto found = std::ranges::find_if(table, matches);
  return found == table.end() ? 0 : static_cast<int>(found - table.begin());
}

}  // namespace

std::span<const ItemType> item_types() { return table; }

int item_index(std::string_view classname) {
  return first_index([&](const ItemType& type) { return type.classname == classname; });
}

int item_index(ItemKind kind, int tag) {
  return first_index([&](const ItemType& type) { return type.kind == kind && type.tag == tag; });
}

}  // namespace gentity::arena
