// Every item that clients know.
#include "games/arena/gear.hpp"
#include "games/arena/items.hpp"

namespace gentity::arena {
namespace {

// Clients know items by their position here.
constexpr auto table = std::to_array<ItemType>({
    {},
    {"item_armor_shard", ItemKind::armor, 5},
    {"item_armor_combat", ItemKind::armor, 50},
    {"item_armor_body", ItemKind::armor, 100},
    {"item_health_small", ItemKind::health, 5},
    {"item_health", ItemKind::health, 25},
    {"item_health_large", ItemKind::health, 50},
    {"item_health_mega", ItemKind::health, 100},
    {"weapon_gauntlet", ItemKind::weapon, 0, weapon::gauntlet},
    {"weapon_shotgun", ItemKind::weapon, 10, weapon::shotgun},
    {"weapon_machinegun", ItemKind::weapon, 40, weapon::machinegun},
    {"weapon_grenadelauncher", ItemKind::weapon, 10, weapon::grenade},
    {"weapon_rocketlauncher", ItemKind::weapon, 10, weapon::rocket},
    {"weapon_lightning", ItemKind::weapon, 100, weapon::lightning},
    {"weapon_railgun", ItemKind::weapon, 10, weapon::railgun},
    {"weapon_plasmagun", ItemKind::weapon, 50, weapon::plasma},
    {"weapon_bfg", ItemKind::weapon, 20, weapon::bfg},
    {"weapon_grapplinghook", ItemKind::weapon, 0, weapon::hook},
    {"ammo_shells", ItemKind::ammo, 10, weapon::shotgun},
    {"ammo_bullets", ItemKind::ammo, 50, weapon::machinegun},
    {"ammo_grenades", ItemKind::ammo, 5, weapon::grenade},
    {"ammo_cells", ItemKind::ammo, 30, weapon::plasma},
    {"ammo_lightning", ItemKind::ammo, 60, weapon::lightning},
    {"ammo_rockets", ItemKind::ammo, 5, weapon::rocket},
    {"ammo_slugs", ItemKind::ammo, 10, weapon::railgun},
    {"ammo_bfg", ItemKind::ammo, 15, weapon::bfg},
    {"holdable_teleporter", ItemKind::holdable, 0, holdable::teleporter},
    {"holdable_medkit", ItemKind::holdable, 0, holdable::medkit},
    {"item_quad", ItemKind::powerup, 30, powerup::quad},
    {"item_enviro", ItemKind::powerup, 30, powerup::battle_suit},
    {"item_haste", ItemKind::powerup, 30, powerup::haste},
    {"item_invis", ItemKind::powerup, 30, powerup::invisibility},
    {"item_regen", ItemKind::powerup, 30, powerup::regeneration},
    {"item_flight", ItemKind::powerup, 60, powerup::flight},
    {"team_CTF_redflag", ItemKind::team, 0, powerup::red_flag},
    {"team_CTF_blueflag", ItemKind::team, 0, powerup::blue_flag},
    {"holdable_kamikaze", ItemKind::holdable, 0, holdable::kamikaze},
    {"holdable_portal", ItemKind::holdable, 0, holdable::portal},
    {"holdable_invulnerability", ItemKind::holdable, 0, holdable::invulnerability},
    {"ammo_nails", ItemKind::ammo, 20, weapon::nailgun},
    {"ammo_mines", ItemKind::ammo, 10, weapon::prox},
    {"ammo_belt", ItemKind::ammo, 100, weapon::chaingun},
    {"item_scout", ItemKind::rune, 0, powerup::scout},
    {"item_guard", ItemKind::rune, 0, powerup::guard},
    {"item_doubler", ItemKind::rune, 0, powerup::doubler},
    {"item_ammoregen", ItemKind::rune, 0, powerup::ammo_regen},
    {"team_CTF_neutralflag", ItemKind::team, 0, powerup::neutral_flag},
    {"item_redcube", ItemKind::team},
    {"item_bluecube", ItemKind::team},
    {"weapon_nailgun", ItemKind::weapon, 10, weapon::nailgun},
    {"weapon_prox_launcher", ItemKind::weapon, 5, weapon::prox},
    {"weapon_chaingun", ItemKind::weapon, 80, weapon::chaingun},
    {"team_DD_pointAblue", ItemKind::team},
    {"team_DD_pointBblue", ItemKind::team},
    {"team_DD_pointAred", ItemKind::team},
    {"team_DD_pointBred", ItemKind::team},
    {"team_DD_pointAwhite", ItemKind::team},
    {"team_DD_pointBwhite", ItemKind::team},
    {"team_dom_pointWhite", ItemKind::team},
    {"team_dom_pointRed", ItemKind::team},
    {"team_dom_pointBlue", ItemKind::team},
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
