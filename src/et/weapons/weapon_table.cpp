#include "et/weapons/weapon_table.hpp"

#include <algorithm>
#include <array>

namespace gentity::et {
namespace {

using W = Weapon;
using Kind = WeaponKind;

constexpr Ammunition pistol_rounds{8, 24, 1500, 8};
constexpr Ammunition twin_rounds{16, 48, 2700, 16};
constexpr Ammunition submachine_gun_rounds{30, 90, 2400, 30};
constexpr Ammunition k43_rounds{10, 30, 2500, 10};
constexpr Ammunition garand_rounds{8, 24, 1500, 8};
constexpr Ammunition fg42_rounds{20, 60, 2000, 20};
constexpr Ammunition belt{150, 450, 3000, 150};
constexpr Ammunition shells{12, 0, 0, 1};
constexpr Ammunition grenades{4, 0, 0, 1};
constexpr Ammunition rifle_grenades{1, 4, 3000, 1};
constexpr Ammunition syringes{10, 0, 0, 1};

// Weapon, name, kind, delay, cycle, ammunition, damage, spread, form of.
constexpr auto held_weapons = std::to_array<WeaponFacts>({
    {W::knife, "knife", Kind::knife, 50, 200},
    {W::luger, "luger", Kind::pistol, 100, 400, pistol_rounds, 18, 600},
    {W::colt, "colt", Kind::pistol, 100, 400, pistol_rounds, 18, 600},
    {W::silenced_luger, "silenced_luger", Kind::pistol, 100, 400, pistol_rounds, 18, 600, W::luger},
    {W::silenced_colt, "silenced_colt", Kind::pistol, 100, 400, pistol_rounds, 18, 600, W::colt},
    {W::twin_lugers, "twin_lugers", Kind::twin_pistols, 100, 200, twin_rounds, 18, 600},
    {W::twin_colts, "twin_colts", Kind::twin_pistols, 100, 200, twin_rounds, 18, 600},
    {W::twin_silenced_lugers, "twin_silenced_lugers", Kind::twin_pistols, 100, 200, twin_rounds, 18, 600},
    {W::twin_silenced_colts, "twin_silenced_colts", Kind::twin_pistols, 100, 200, twin_rounds, 18, 600},
    {W::mp40, "mp40", Kind::submachine_gun, 100, 150, submachine_gun_rounds, 18, 400},
    {W::thompson, "thompson", Kind::submachine_gun, 100, 150, submachine_gun_rounds, 18, 400},
    {W::sten, "sten", Kind::submachine_gun, 100, 150, {32, 96, 3100, 32}, 14, 200},
    {W::fg42, "fg42", Kind::automatic_rifle, 100, 100, fg42_rounds, 15, 500},
    {W::scoped_fg42, "scoped_fg42", Kind::scoped_rifle, 100, 400, fg42_rounds, 30, 0, W::fg42},
    {W::k43, "k43", Kind::rifle, 100, 400, k43_rounds, 34, 250},
    {W::garand, "garand", Kind::rifle, 100, 400, garand_rounds, 34, 250},
    {W::covert_k43, "covert_k43", Kind::rifle, 100, 400, k43_rounds, 34, 250},
    {W::covert_garand, "covert_garand", Kind::rifle, 100, 400, garand_rounds, 34, 250},
    {W::scoped_k43, "scoped_k43", Kind::scoped_rifle, 0, 400, k43_rounds, 50, 0, W::covert_k43},
    {W::scoped_garand, "scoped_garand", Kind::scoped_rifle, 0, 400, garand_rounds, 50, 0, W::covert_garand},
    {W::mobile_mg42, "mobile_mg42", Kind::machine_gun, 100, 66, belt, 18, 2500},
    {W::set_mg42, "set_mg42", Kind::machine_gun, 100, 66, belt, 18, 125, W::mobile_mg42},
    {W::flamethrower, "flamethrower", Kind::flamethrower, 50, 50, {200, 0, 0, 200}},
    {W::panzerfaust, "panzerfaust", Kind::launcher, 750, 2000, {4, 0, 0, 1}},
    {W::mortar, "mortar", Kind::launcher, 750, 1400, shells},
    {W::set_mortar, "set_mortar", Kind::launcher, 750, 1400, shells, 0, 0, W::mortar},
    {W::axis_rifle_grenade, "axis_rifle_grenade", Kind::launcher, 100, 400, rifle_grenades},
    {W::allied_rifle_grenade, "allied_rifle_grenade", Kind::launcher, 100, 400, rifle_grenades},
    {W::axis_grenade, "axis_grenade", Kind::cooked, 250, 1600, grenades},
    {W::allied_grenade, "allied_grenade", Kind::cooked, 250, 1600, grenades},
    {W::smoke_bomb, "smoke_bomb", Kind::cooked, 250, 1600},
    {W::smoke_canister, "smoke_canister", Kind::thrown, 50, 1000},
    {W::dynamite, "dynamite", Kind::thrown, 250, 1600},
    {W::landmine, "landmine", Kind::thrown, 100, 100},
    {W::satchel, "satchel", Kind::thrown, 100, 1000},
    {W::detonator, "detonator", Kind::tool, 722, 1000, {}, 0, 0, W::satchel},
    {W::pliers, "pliers", Kind::tool, 50, 50},
    {W::syringe, "syringe", Kind::tool, 50, 1000, syringes},
    {W::adrenaline, "adrenaline", Kind::tool, 50, 1000, syringes, 0, 0, W::syringe},
    {W::health_pack, "health_pack", Kind::tool, 50, 1000},
    {W::ammo_pack, "ammo_pack", Kind::tool, 50, 1000},
    {W::binoculars, "binoculars", Kind::tool},
});

constexpr auto by_number = [] {
  std::array<WeaponFacts, weapon_count> table{};
  for (const WeaponFacts& facts : held_weapons) table.at(static_cast<std::size_t>(facts.weapon)) = facts;
  return table;
}();

}  // namespace

const WeaponFacts& facts_of(Weapon weapon) {
  const auto number = static_cast<std::size_t>(weapon);
  return by_number[number < weapon_count ? number : 0];
}

std::string_view name_of(Weapon weapon) { return facts_of(weapon).name; }

std::optional<Weapon> weapon_named(std::string_view name) {
  const auto* found = std::ranges::find(held_weapons, name, &WeaponFacts::name);
  return found != held_weapons.end() ? std::optional(found->weapon) : std::nullopt;
}

}  // namespace gentity::et
