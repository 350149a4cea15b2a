#include "arena/catalog.hpp"

#include "arena/gear.hpp"
#include "arena/items.hpp"
#include "arena/weapons/weapons.hpp"
#include "game/lookup.hpp"

namespace gentity::arena {
namespace {

using enum Figure;

std::vector<Figure> figures_of(int which_weapon) {
  switch (which_weapon) {
    case weapon::gauntlet:
    case weapon::lightning:
    case weapon::railgun: return {damage, refire, range};
    case weapon::machinegun:
    case weapon::shotgun:
    case weapon::chaingun: return {damage, refire, spread};
    case weapon::hook: return {speed, fuse, refire};
    case weapon::nailgun: return {damage, splash_damage, splash_radius, speed, fuse, refire, spread};
    case weapon::prox: return {splash_damage, splash_radius, speed, fuse, refire};
    default: return {damage, splash_damage, splash_radius, speed, fuse, refire};
  }
}

bool flies(int which_weapon) {
  return which_weapon == weapon::grenade || which_weapon == weapon::rocket || which_weapon == weapon::plasma ||
         which_weapon == weapon::bfg || which_weapon == weapon::nailgun || which_weapon == weapon::prox;
}

int rounds_of(const Level& level, Entity player, int which_weapon) {
  return player_state_of(level, player).ammo.at(which_weapon);
}

/// A client reads the list of items only as it enters the level, and draws the rest as coloured axes.
void register_all_items(Level& level) {
  for (int index = 1; index < std::ssize(item_types()); ++index) register_item(level, index);
}

}  // namespace

Catalog catalog() {
  Catalog all{.game = GameKind::arena,
              .teams = {"free", "red", "blue", "spectator"},
              .last_means = Means::grapple,
              .usual_missile = "rocket",
              .rounds_of = rounds_of,
              .prepare_clients = register_all_items};
  for (int which = weapon::gauntlet; which < weapon::count; ++which) {
    all.weapons.push_back({weapon_name(which), which, figures_of(which), flies(which)});
  }
  for (int index = 1; index < std::ssize(item_types()); ++index) {
    const ItemType& type = item_types()[index];
    if (type.kind == ItemKind::team || type.kind == ItemKind::rune) continue;
    all.items.push_back(
        {type.classname, index, type.kind == ItemKind::holdable ? std::vector{respawn} : std::vector{amount, respawn}});
  }
  return all;
}

}  // namespace gentity::arena
