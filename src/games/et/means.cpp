#include "games/et/means.hpp"

#include "engine/core/text.hpp"
#include "games/et/objectives/constructible.hpp"
#include "games/et/player.hpp"
#include "games/et/script/script_mover.hpp"
#include "games/et/weapons/weapon_table.hpp"
#include "gentity/et/guns.hpp"
#include "gentity/missile.hpp"

namespace gentity::et {
namespace {

constexpr auto means_table = [] {
  using enum Weapon;
  using enum Skill;
  return std::to_array<LegacyMeans>({
      {0, "MOD_UNKNOWN", Means::unknown, none, {}, 0, false},
      {1, "MOD_MACHINEGUN", Means::mounted_gun, mobile_mg42, heavy_weapons, 3},
      {2, "MOD_BROWNING", Means::mounted_gun, mobile_browning, heavy_weapons, 3},
      {3, "MOD_MG42", Means::mounted_gun, mobile_mg42, heavy_weapons, 3},
      {4, "MOD_GRENADE", Means::grenade, none},
      {5, "MOD_KNIFE", Means::knife, knife, light_weapons, 3},
      {6, "MOD_LUGER", Means::pistol, luger, light_weapons, 3},
      {7, "MOD_COLT", Means::pistol, colt, light_weapons, 3},
      {8, "MOD_MP40", Means::submachine_gun, mp40, light_weapons, 3},
      {9, "MOD_THOMPSON", Means::submachine_gun, thompson, light_weapons, 3},
      {10, "MOD_STEN", Means::submachine_gun, sten, light_weapons, 3},
      {11, "MOD_GARAND", Means::rifle, covert_garand, light_weapons, 3},
      {12, "MOD_SILENCER", Means::pistol, silenced_luger, light_weapons, 3},
      {13, "MOD_FG42", Means::rifle, fg42, light_weapons, 3},
      {14, "MOD_FG42SCOPE", Means::rifle, scoped_fg42, covert, 3},
      {15, "MOD_PANZERFAUST", Means::panzerfaust, panzerfaust, heavy_weapons, 3},
      {16, "MOD_GRENADE_LAUNCHER", Means::hand_grenade, axis_grenade, light_weapons, 3},
      {17, "MOD_FLAMETHROWER", Means::flamethrower, flamethrower, heavy_weapons, 3, false},
      {18, "MOD_GRENADE_PINEAPPLE", Means::hand_grenade, allied_grenade, light_weapons, 3},
      {19, "MOD_MAPMORTAR", Means::mortar, none, heavy_weapons, 3},
      {20, "MOD_MAPMORTAR_SPLASH", Means::mortar, none, heavy_weapons, 3},
      {21, "MOD_KICKED", Means::unknown, none},
      {22, "MOD_DYNAMITE", Means::dynamite, dynamite, engineering, 3},
      {23, "MOD_AIRSTRIKE", Means::air_strike, smoke_canister, signals, 3},
      {24, "MOD_SYRINGE", Means::unknown, none},
      {25, "MOD_AMMO", Means::unknown, none},
      {26, "MOD_ARTY", Means::artillery, binoculars, signals, 4},
      {27, "MOD_WATER", Means::water, none},
      {28, "MOD_SLIME", Means::slime, none},
      {29, "MOD_LAVA", Means::lava, none},
      {30, "MOD_CRUSH", Means::crush, none, {}, 0, false},
      {31, "MOD_TELEFRAG", Means::telefrag, none, {}, 0, false},
      {32, "MOD_FALLING", Means::falling, none},
      {33, "MOD_SUICIDE", Means::suicide, none, {}, 0, false},
      {34, "MOD_TARGET_LASER", Means::target_laser, none},
      {35, "MOD_TRIGGER_HURT", Means::trigger_hurt, none},
      {36, "MOD_EXPLOSIVE", Means::map_explosion, none},
      {37, "MOD_CARBINE", Means::rifle, garand, light_weapons, 3},
      {38, "MOD_KAR98", Means::rifle, k43, light_weapons, 3},
      {39, "MOD_GPG40", Means::rifle_grenade, axis_rifle_grenade, engineering, 3},
      {40, "MOD_M7", Means::rifle_grenade, allied_rifle_grenade, engineering, 3},
      {41, "MOD_LANDMINE", Means::landmine, landmine, engineering, 4},
      {42, "MOD_SATCHEL", Means::satchel, satchel, covert, 4},
      {43, "MOD_SMOKEBOMB", Means::unknown, smoke_bomb},
      {44, "MOD_MOBILE_MG42", Means::mobile_mg42, mobile_mg42, heavy_weapons, 3},
      {45, "MOD_SILENCED_COLT", Means::pistol, silenced_colt, light_weapons, 3},
      {46, "MOD_GARAND_SCOPE", Means::rifle, scoped_garand, covert, 3},
      {47, "MOD_CRUSH_CONSTRUCTION", Means::crush, pliers, {}, 0, false},
      {48, "MOD_CRUSH_CONSTRUCTIONDEATH", Means::crush, pliers, {}, 0, false},
      {49, "MOD_CRUSH_CONSTRUCTIONDEATH_NOATTACKER", Means::crush, pliers, {}, 0, false},
      {50, "MOD_K43", Means::rifle, covert_k43, light_weapons, 3},
      {51, "MOD_K43_SCOPE", Means::rifle, scoped_k43, covert, 3},
      {52, "MOD_MORTAR", Means::mortar, mortar, heavy_weapons, 3},
      {53, "MOD_AKIMBO_COLT", Means::pistol, twin_colts, light_weapons, 3},
      {54, "MOD_AKIMBO_LUGER", Means::pistol, twin_lugers, light_weapons, 3},
      {55, "MOD_AKIMBO_SILENCEDCOLT", Means::pistol, twin_silenced_colts, light_weapons, 3},
      {56, "MOD_AKIMBO_SILENCEDLUGER", Means::pistol, twin_silenced_lugers, light_weapons, 3},
      {57, "MOD_SMOKEGRENADE", Means::smoke_canister, smoke_canister, signals, 3},
      {58, "MOD_SWAP_PLACES", Means::unknown, none},
      {59, "MOD_SWITCHTEAM", Means::suicide, none, {}, 0, false},
      {60, "MOD_SHOVE", Means::falling, none, battle_sense, 5},
      {61, "MOD_KNIFE_KABAR", Means::knife, kabar, light_weapons, 3},
      {62, "MOD_MOBILE_BROWNING", Means::mobile_mg42, mobile_browning, heavy_weapons, 3},
      {63, "MOD_MORTAR2", Means::mortar, axis_mortar, heavy_weapons, 3},
      {64, "MOD_BAZOOKA", Means::panzerfaust, bazooka, heavy_weapons, 3},
      {65, "MOD_BACKSTAB", Means::knife, none, light_weapons, 5, false},
      {66, "MOD_MP34", Means::submachine_gun, mp34, light_weapons, 3},
  });
}();

// The numbers of the means that no weapon tells apart.
constexpr int vehicle_browning_means = 2;
constexpr int vehicle_mg42_means = 3;
constexpr int map_mortar_means = 19;
constexpr int map_mortar_blast_means = 20;
constexpr int construction_means = 47;
constexpr int mortar_means = 52;
constexpr int team_change_means = 59;
constexpr int shove_means = 60;
constexpr int back_stab_means = 65;

Weapon weapon_behind(const Level& level, const Hit& hit) {
  const NetState* net = level.find<Missile>(hit.inflictor) != nullptr ? level.find_net(hit.inflictor) : nullptr;
  return net != nullptr ? static_cast<Weapon>(net->weapon) : weapon_in_hand(level, hit.attacker);
}

std::optional<int> special_means(const Level& level, const Hit& hit, Weapon weapon) {
  if ((hit.flags & hit_flag::back_stab) != 0) return back_stab_means;
  if ((hit.flags & hit_flag::team_change) != 0) return team_change_means;
  if ((hit.flags & hit_flag::shoved) != 0) return shove_means;
  if (hit.means == Means::crush && is_constructible(level, hit.inflictor)) return construction_means;
  if (hit.means == Means::mortar && magazine_of(weapon) != Weapon::axis_mortar) {
    if (weapon != Weapon::map_mortar) return mortar_means;
    return (hit.flags & damage_flag::radius) != 0 ? map_mortar_blast_means : map_mortar_means;
  }
  const auto* vehicle = level.find<ScriptMover>(mounted_gun(level, hit.attacker));
  if (hit.means != Means::mounted_gun || vehicle == nullptr) return std::nullopt;
  return equal_ignoring_case(vehicle->gun, "browning") ? vehicle_browning_means : vehicle_mg42_means;
}

}  // namespace

std::span<const LegacyMeans> all_legacy_means() { return means_table; }

const LegacyMeans& legacy_means(const Level& level, const Hit& hit) {
  const Weapon weapon = weapon_behind(level, hit);
  if (const std::optional<int> number = special_means(level, hit, weapon)) {
    return means_table.at(static_cast<std::size_t>(*number));
  }
  // The weapon's own means comes first, then that of its plain form, then any of the kind.
  const LegacyMeans* best = means_table.data();
  int best_fit = 0;
  for (const LegacyMeans& row : means_table) {
    if (row.means != hit.means) continue;
    const bool names_weapon = row.weapon != Weapon::none && hit.means != Means::mounted_gun;
    const int fit = !names_weapon ? 1 : row.weapon == weapon ? 3 : row.weapon == magazine_of(weapon) ? 2 : 1;
    if (fit <= best_fit) continue;
    best = &row;
    best_fit = fit;
  }
  return *best;
}

}  // namespace gentity::et
