#include "games/et/weapons/weapon_table.hpp"

#include <algorithm>
#include <array>

namespace gentity::et {
namespace {

constexpr AmmoInfo pistol_rounds{8, 24, 1500, 8, ReloadRule::quick};
constexpr AmmoInfo twin_rounds{16, 48, 2700, 16};
constexpr AmmoInfo submachine_gun_rounds{30, 90, 2400, 30, ReloadRule::quick};
constexpr AmmoInfo sten_rounds{32, 96, 3100, 32, ReloadRule::quick};
constexpr AmmoInfo k43_rounds{10, 30, 2500, 10};
constexpr AmmoInfo garand_rounds{8, 24, 1500, 8, ReloadRule::when_empty};
constexpr AmmoInfo fg42_rounds{20, 60, 2000, 20, ReloadRule::quick};
constexpr AmmoInfo belt{150, 450, 3000, 150, ReloadRule::when_empty};
constexpr AmmoInfo shells{12, 0, 0, 1};
constexpr AmmoInfo grenades{4, 0, 0, 1};
constexpr AmmoInfo rifle_grenades{1, 4, 3000, 1};
constexpr AmmoInfo syringes{10, 0, 0, 1};

// Weapon, name, kind, delay, cycle, ammunition, damage, spread, form of.
constexpr auto held_weapons = std::to_array<WeaponInfo>({
    {Weapon::knife, "knife", WeaponKind::knife, 50, 200},
    {Weapon::luger, "luger", WeaponKind::pistol, 100, 400, pistol_rounds, 18, 600},
    {Weapon::colt, "colt", WeaponKind::pistol, 100, 400, pistol_rounds, 18, 600},
    {Weapon::silenced_luger, "silenced_luger", WeaponKind::pistol, 100, 400, pistol_rounds, 18, 600, Weapon::luger},
    {Weapon::silenced_colt, "silenced_colt", WeaponKind::pistol, 100, 400, pistol_rounds, 18, 600, Weapon::colt},
    {Weapon::twin_lugers, "twin_lugers", WeaponKind::twin_pistols, 100, 200, twin_rounds, 18, 600},
    {Weapon::twin_colts, "twin_colts", WeaponKind::twin_pistols, 100, 200, twin_rounds, 18, 600},
    {Weapon::twin_silenced_lugers, "twin_silenced_lugers", WeaponKind::twin_pistols, 100, 200, twin_rounds, 18, 600},
    {Weapon::twin_silenced_colts, "twin_silenced_colts", WeaponKind::twin_pistols, 100, 200, twin_rounds, 18, 600},
    {Weapon::mp40, "mp40", WeaponKind::submachine_gun, 100, 150, submachine_gun_rounds, 18, 400},
    {Weapon::thompson, "thompson", WeaponKind::submachine_gun, 100, 150, submachine_gun_rounds, 18, 400},
    {Weapon::sten, "sten", WeaponKind::submachine_gun, 100, 150, sten_rounds, 14, 200},
    {Weapon::fg42, "fg42", WeaponKind::automatic_rifle, 100, 100, fg42_rounds, 15, 500},
    {Weapon::scoped_fg42, "scoped_fg42", WeaponKind::scoped_rifle, 100, 400, fg42_rounds, 30, 0, Weapon::fg42},
    {Weapon::k43, "k43", WeaponKind::rifle, 100, 400, k43_rounds, 34, 250},
    {Weapon::garand, "garand", WeaponKind::rifle, 100, 400, garand_rounds, 34, 250},
    {Weapon::covert_k43, "covert_k43", WeaponKind::rifle, 100, 400, k43_rounds, 34, 250},
    {Weapon::covert_garand, "covert_garand", WeaponKind::rifle, 100, 400, garand_rounds, 34, 250},
    {Weapon::scoped_k43, "scoped_k43", WeaponKind::scoped_rifle, 0, 400, k43_rounds, 50, 0, Weapon::covert_k43},
    {Weapon::scoped_garand, "scoped_garand", WeaponKind::scoped_rifle, 0, 400, garand_rounds, 50, 0,
     Weapon::covert_garand},
    {Weapon::mobile_mg42, "mobile_mg42", WeaponKind::machine_gun, 100, 66, belt, 18, 2500},
    {Weapon::set_mg42, "set_mg42", WeaponKind::machine_gun, 100, 66, belt, 18, 125, Weapon::mobile_mg42},
    {Weapon::flamethrower, "flamethrower", WeaponKind::flamethrower, 50, 50, {200, 0, 0, 200}},
    {Weapon::panzerfaust, "panzerfaust", WeaponKind::launcher, 750, 2000, {4, 0, 0, 1}},
    {Weapon::mortar, "mortar", WeaponKind::launcher, 750, 1400, shells},
    {Weapon::set_mortar, "set_mortar", WeaponKind::launcher, 750, 1400, shells, 0, 0, Weapon::mortar},
    {Weapon::axis_rifle_grenade, "axis_rifle_grenade", WeaponKind::launcher, 100, 400, rifle_grenades},
    {Weapon::allied_rifle_grenade, "allied_rifle_grenade", WeaponKind::launcher, 100, 400, rifle_grenades},
    {Weapon::axis_grenade, "axis_grenade", WeaponKind::cooked, 250, 1600, grenades},
    {Weapon::allied_grenade, "allied_grenade", WeaponKind::cooked, 250, 1600, grenades},
    {Weapon::smoke_bomb, "smoke_bomb", WeaponKind::cooked, 250, 1600},
    {Weapon::smoke_canister, "smoke_canister", WeaponKind::thrown, 50, 1000},
    {Weapon::dynamite, "dynamite", WeaponKind::thrown, 250, 1600},
    {Weapon::landmine, "landmine", WeaponKind::thrown, 100, 100},
    {Weapon::satchel, "satchel", WeaponKind::thrown, 100,
     500},  // What follows the throw is the change to the detonator.
    {Weapon::detonator, "detonator", WeaponKind::tool, 722, 1000, {}, 0, 0, Weapon::satchel},
    {Weapon::pliers, "pliers", WeaponKind::tool, 50, 50},
    {Weapon::syringe, "syringe", WeaponKind::tool, 50, 1000, syringes},
    {Weapon::adrenaline, "adrenaline", WeaponKind::tool, 50, 1000, syringes, 0, 0, Weapon::syringe},
    {Weapon::health_pack, "health_pack", WeaponKind::tool, 50, 1000},
    {Weapon::ammo_pack, "ammo_pack", WeaponKind::tool, 50, 1000},
    {Weapon::binoculars, "binoculars", WeaponKind::tool},
});

/// Completes a row with the figures that all weapons of its kind have.
constexpr void fill_by_kind(WeaponInfo& info) {
  constexpr float half = 0.5F;
  const auto steady = [&](float kick, float recovery) {
    info.aim_kick = kick;
    info.aim_recovery = recovery;
  };
  switch (info.kind) {
    case WeaponKind::pistol:
    case WeaponKind::twin_pistols:
      steady(60, 500);
      info.fall_off = half;
      info.tap_saving_ms = info.kind == WeaponKind::pistol ? 150 : 50;
      return;
    case WeaponKind::submachine_gun:
    case WeaponKind::automatic_rifle:
      info.aim_kick = info.kind == WeaponKind::submachine_gun ? 45 : 255;
      info.fall_off = half;
      return;
    case WeaponKind::rifle:
      steady(150, 400);
      info.tap_saving_ms = 150;
      return;
    case WeaponKind::scoped_rifle:
      steady(255, 20);
      info.range = 16384;
      return;
    case WeaponKind::machine_gun: return steady(60, 222);
    case WeaponKind::cooked: info.fuse_ms = 4000; [[fallthrough]];
    case WeaponKind::thrown:
      info.throw_speed = info.kind == WeaponKind::cooked || info.weapon == Weapon::smoke_canister ? 900 : 400;
      return;
    default: return;
  }
}

constexpr void fill_by_weapon(WeaponInfo& info) {
  const Weapon gun = info.form_of != Weapon::none ? info.form_of : info.weapon;
  if (gun == Weapon::sten) info.barrel = {info.cycle_ms, 1200, 450};
  if (gun == Weapon::mobile_mg42) info.barrel = {info.cycle_ms, 1500, 300};
  if (gun == Weapon::panzerfaust || gun == Weapon::mobile_mg42 || gun == Weapon::mortar) {
    info.move_speed = 0.5F;
    info.skilled_move_speed = 0.75F;
  } else if (gun == Weapon::flamethrower) {
    info.move_speed = 0.7F;
    info.skilled_move_speed = 1.0F;
  }
}

constexpr auto by_number = [] {
  std::array<WeaponInfo, weapon_count> table{};
  for (WeaponInfo info : held_weapons) {
    fill_by_kind(info);
    fill_by_weapon(info);
    table.at(static_cast<std::size_t>(info.weapon)) = info;
  }
  return table;
}();

void list_bullet_figures(FigureList& list, WeaponInfo& gun) {
  list.add("damage", gun.damage, "Damage of one bullet.");
  list.add("spread", gun.spread, "The most that a bullet strays at full range.");
  list.add("range", gun.range, "How far a bullet goes.");
  list.add("fall_off", gun.fall_off, "The share of the damage that is lost between 1500 and 2500 units.", {0, 1});
  // A rifle's spread does not depend on how steady the aim is.
  if (gun.kind != WeaponKind::rifle) {
    list.add("aim_kick", gun.aim_kick, "How much a shot unsteadies the aim, where 255 is the worst.", {0, 255});
    list.add("aim_recovery", gun.aim_recovery, "How much of that wears off in a second.");
  }
  list.add("tap_saving", gun.tap_saving_ms, "How much of `refire` a fresh press of fire skips, in ms.", sent_figure);
}

void list_ammunition_figures(FigureList& list, WeaponInfo& info) {
  AmmoInfo& ammunition = info.ammunition;
  if (ammunition.clip == 0) return;
  if (ammunition.reload_ms != 0) {
    list.add("clip", ammunition.clip, "Rounds in a full clip.", {1, 1000});
    list.add("most_spare", ammunition.most_spare, "The most rounds that are carried besides.", {0, 10'000});
    list.add("reload", ammunition.reload_ms, "To reload, in ms.", positive_sent_figure);
  } else if (info.kind != WeaponKind::cooked) {
    list.add("clip", ammunition.clip, "The most rounds that are carried.", {1, 1000});
  }
  list.add("pack_rounds", ammunition.per_unit, "Rounds in one unit of an ammo pack.", sent_figure);
}

void list_barrel_figures(FigureList& list, BarrelInfo& barrel) {
  if (barrel.heat_limit == 0) return;
  list.add("heat", barrel.heat_per_shot, "The heat that a shot adds.", sent_figure);
  list.add("heat_limit", barrel.heat_limit, "The heat at which it overheats.", positive_sent_figure);
  list.add("cooling", barrel.cooling_per_second, "The heat that it loses in a second.", sent_figure);
  list.add("overheat_time", barrel.lock_ms, "How long it cannot fire once it has overheated, in ms.", sent_figure);
}

}  // namespace

WeaponTable::WeaponTable() : rows(by_number) {}

void WeaponTable::declare(FigureList& list) {
  const auto row_of = [&](Weapon weapon) -> WeaponInfo& { return rows.at(static_cast<std::size_t>(weapon)); };
  for (const WeaponInfo& usual : held_weapons) {
    WeaponInfo& fired = row_of(usual.weapon == Weapon::mortar ? Weapon::set_mortar : usual.weapon);
    // The forms of a gun share its ammunition, barrel and weight.
    WeaponInfo& gun = row_of(magazine_of(usual.weapon));
    const bool is_cooked = usual.kind == WeaponKind::cooked;
    list.weapon(usual.name);
    if (usual.cycle_ms != 0) {
      // A grenade is lit as its delay begins, so it needs one.
      list.add("delay", fired.delay_ms, "From pressing fire to the first shot, in ms.",
               is_cooked ? positive_sent_figure : sent_figure);
      list.add("refire", fired.cycle_ms, "From one shot to the next, in ms.", positive_sent_figure);
    }
    if (usual.damage != 0) list_bullet_figures(list, fired);
    if (usual.throw_speed != 0) list.add("speed", fired.throw_speed, "Units per second of the hardest throw.");
    if (is_cooked) list.add("fuse", fired.fuse_ms, "From being lit in the hand to its end, in ms.", {100, 30'000});
    list_ammunition_figures(list, gun);
    list_barrel_figures(list, gun.barrel);
    list.add("move_speed", gun.move_speed, "The factor on the speed of a player who holds it.", {0, 4});
    if (gun.skilled_move_speed) {
      list.add("skilled_move_speed", *gun.skilled_move_speed, "The same from Heavy Weapons 3.", {0, 4});
    }
  }
}

const WeaponInfo& weapon_info(Weapon weapon) {
  const auto number = static_cast<std::size_t>(weapon);
  return by_number[number < weapon_count ? number : 0];
}

std::string_view name_of(Weapon weapon) { return weapon_info(weapon).name; }

std::optional<Weapon> weapon_named(std::string_view name) {
  const auto* found = std::ranges::find(held_weapons, name, &WeaponInfo::name);
  return found != held_weapons.end() ? std::optional(found->weapon) : std::nullopt;
}

}  // namespace gentity::et
