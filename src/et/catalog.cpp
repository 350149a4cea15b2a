#include "et/catalog.hpp"

#include "et/classes/item_table.hpp"
#include "et/weapons/arms.hpp"
#include "et/weapons/weapon_table.hpp"

namespace gentity::et {
namespace {

using enum Figure;

std::vector<Figure> figures_of(const WeaponFacts& facts) {
  switch (facts.weapon) {
    case Weapon::panzerfaust: return {damage, splash_damage, splash_radius, speed, refire};
    case Weapon::set_mortar: return {damage, splash_damage, splash_radius, refire};
    case Weapon::axis_rifle_grenade:
    case Weapon::allied_rifle_grenade: return {splash_damage, splash_radius, speed, refire};
    case Weapon::axis_grenade:
    case Weapon::allied_grenade:
    case Weapon::smoke_canister: return {splash_damage, splash_radius, refire};
    default: break;
  }
  if (facts.damage != 0) return {damage, spread, refire};
  return facts.cycle_ms != 0 ? std::vector{refire} : std::vector<Figure>();
}

int rounds_of(const Level& level, Entity player, int number) {
  const auto weapon = static_cast<Weapon>(number);
  const Magazine& magazine = level.get<Arms>(player).magazine(weapon);
  return facts_of(weapon).ammunition.clip == 0 || magazine.clip < 0 ? -1 : magazine.clip + magazine.spare;
}

}  // namespace

Catalog catalog() {
  Catalog all{.game = GameKind::et,
              .teams = {"free", "axis", "allies", "spectator"},
              .last_means = Means::landmine,
              .usual_missile = "panzerfaust",
              .rounds_of = rounds_of};
  for (std::size_t number = 0; number < weapon_count; ++number) {
    const WeaponFacts& facts = facts_of(static_cast<Weapon>(number));
    if (facts.kind == WeaponKind::none) continue;
    std::vector<Figure> figures = figures_of(facts);
    const bool flies = std::ranges::count(figures, splash_damage) != 0;
    all.weapons.push_back({facts.name, static_cast<int>(number), std::move(figures), flies});
  }
  for (int index = 0; index < std::ssize(item_types()); ++index) {
    const ItemType& type = item_types()[index];
    if (type.kind != ItemKind::ornament) all.items.push_back({type.classname, index, {amount, respawn}});
  }
  return all;
}

}  // namespace gentity::et
