// The usual figures of every weapon: ET: Legacy's, and what differs in 2.60.
#include <algorithm>

#include "games/et/weapons/weapon_table.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

namespace wt = weapon_trait;

/// A weapon as each team has it. The two have the same figures.
struct WeaponPair {
  Weapon for_axis;
  Weapon for_allies;
  Weapon for_both_in_2_60 = Weapon::none;
};

constexpr auto weapon_pairs = [] {
  using enum Weapon;
  return std::to_array<WeaponPair>({{luger, colt},
                                    {silenced_luger, silenced_colt},
                                    {twin_lugers, twin_colts},
                                    {twin_silenced_lugers, twin_silenced_colts},
                                    {mp40, thompson},
                                    {k43, garand},
                                    {covert_k43, covert_garand},
                                    {scoped_k43, scoped_garand},
                                    {axis_grenade, allied_grenade},
                                    {axis_rifle_grenade, allied_rifle_grenade},
                                    {knife, kabar, knife},
                                    {mp34, sten, sten},
                                    {panzerfaust, bazooka, panzerfaust},
                                    {mobile_mg42, mobile_browning, mobile_mg42},
                                    {set_mg42, set_browning, set_mg42},
                                    {axis_mortar, mortar, mortar},
                                    {set_axis_mortar, set_mortar, set_mortar}});
}();

/// The aim recovers 200 in `seconds`.
constexpr double recovery_in(double seconds) { return 200 / seconds; }

constexpr std::uint32_t gun_traits = wt::reloads | wt::magazine;

constexpr WeaponInfo pistol_row{.traits = gun_traits | wt::pistol | wt::semi_automatic | wt::fast_reload,
                                .cycle_ms = 400,
                                .ammunition = {8, 24, 1500, 8},
                                .damage = 18,
                                .spread = 600,
                                .fall_off = 0.5F,
                                .aim_kick = 60,
                                .aim_recovery = recovery_in(0.4),
                                .tap_saving_ms = 150,
                                .recoil = {100, 0.1891F}};

constexpr WeaponInfo submachine_gun_row{.traits = gun_traits | wt::submachine_gun | wt::automatic | wt::fast_reload,
                                        .cycle_ms = 150,
                                        .ammunition = {30, 90, 2400, 30},
                                        .damage = 18,
                                        .spread = 400,
                                        .fall_off = 0.5F,
                                        .aim_kick = 45,
                                        .aim_recovery = recovery_in(0.6)};

constexpr WeaponInfo rifle_row{.traits = gun_traits | wt::rifle | wt::semi_automatic,
                               .cycle_ms = 400,
                               .ammunition = {10, 30, 1500, 10},
                               .damage = 34,
                               .spread = 250,
                               .aim_kick = 150,
                               .aim_recovery = recovery_in(0.5),
                               .tap_saving_ms = 150};

constexpr WeaponInfo machine_gun_row{.traits = gun_traits | wt::machine_gun | wt::automatic | wt::carried,
                                     .cycle_ms = 50,
                                     .ammunition = {150, 450, 3000, 150},
                                     .damage = 18,
                                     .spread = 2500,
                                     .aim_kick = 60,
                                     .aim_recovery = recovery_in(0.9),
                                     .recoil = {200, 0.15F, 0.25F},
                                     .slick_push = 20,
                                     .barrel = {50, 1500, 330},
                                     .move_speed = 0.5F,
                                     .skilled_move_speed = 0.75F};

constexpr WeaponInfo mortar_row{.traits = wt::mortar | wt::carried | wt::reloads,
                                .delay_ms = 750,
                                .cycle_ms = 1400,
                                .ammunition = {1, 15, 0, 1},
                                .move_speed = 0.5F,
                                .skilled_move_speed = 0.75F};

constexpr WeaponInfo rocket_row{.traits = wt::rocket | wt::single_use | wt::reloads,
                                .delay_ms = 750,
                                .cycle_ms = 2000,
                                .ammunition = {1, 4, 0, 1},
                                .slick_push = 160,
                                .charge = {1, Skill::heavy_weapons, 1, 0.66},
                                .move_speed = 0.5F,
                                .skilled_move_speed = 0.75F};

constexpr WeaponInfo hand_grenade_row{.traits = wt::hand_grenade | wt::thrown | wt::works_under_water | wt::reloads,
                                      .delay_ms = 250,
                                      .cycle_ms = 1600,
                                      .ammunition = {1, 4, 0, 1},
                                      .noise = Noise::noticed_if_seen,
                                      .throw_speed = 900,
                                      .fuse_ms = 4000};

constexpr WeaponInfo rifle_grenade_row{.traits = wt::rifle_grenade | wt::single_use | wt::reloads,
                                       .cycle_ms = 400,
                                       .ammunition = {1, 5, 0, 1},
                                       .charge = {0.5, Skill::engineering}};

class RowWriter {
 public:
  constexpr WeaponInfo& operator[](Weapon weapon) { return rows.at(static_cast<std::size_t>(weapon)); }

  constexpr WeaponInfo& add(Weapon weapon, std::string_view name, const WeaponInfo& like) {
    WeaponInfo& row = (*this)[weapon] = like;
    row.weapon = row.slots.spare = row.slots.clip = weapon;
    row.name = name;
    return row;
  }

  /// Adds a gun with its attachment fitted. It begins as a copy of the plain gun, and uses that one's rounds.
  constexpr WeaponInfo& add_form(Weapon weapon, std::string_view name, Weapon plain, int on_ms, int off_ms) {
    WeaponInfo& row = (*this)[weapon] = (*this)[plain];
    row.weapon = weapon;
    row.name = name;
    row.form_of = plain;
    pair(plain, weapon, on_ms, off_ms);
    return row;
  }

  constexpr void pair(Weapon plain, Weapon fitted, int on_ms, int off_ms) {
    (*this)[plain].alternate = fitted;
    (*this)[plain].to_alternate_ms = on_ms;
    (*this)[fitted].alternate = plain;
    (*this)[fitted].to_alternate_ms = off_ms;
  }

  WeaponRows rows{};
};

constexpr void silence(WeaponInfo& row) {
  row.traits |= wt::silenced;
  row.noise = Noise::noticed_if_seen;
}

constexpr void fit_scope(WeaponInfo& row, int damage, RecoilInfo recoil) {
  row.traits = (row.traits & ~(wt::takes_scope | wt::fast_reload)) | wt::scoped;
  row.damage = damage;
  row.spread = row.fall_off = 0;
  row.range = 16384;
  row.aim_recovery = recovery_in(10);
  row.recoil = recoil;
}

constexpr void set_on_stand(WeaponInfo& row) { row.traits = (row.traits & ~wt::carried) | wt::set; }

constexpr void add_twins(RowWriter& table, Weapon weapon, std::string_view name, Weapon single, Weapon clip) {
  WeaponInfo& row = table.add(weapon, name, pistol_row);
  row.traits = (row.traits & ~wt::fast_reload) | wt::twin;
  row.cycle_ms = 200;
  row.ammunition = {8, 48, 2700, 16};
  row.tap_saving_ms = 50;
  row.slots = {single, clip, single};
}

constexpr void add_side_arms(RowWriter& table) {
  using enum Weapon;
  constexpr WeaponInfo blade{.traits = wt::knife | wt::works_under_water, .cycle_ms = 200, .noise = Noise::unnoticed};
  table.add(knife, "knife", blade);
  table.add(kabar, "kabar", blade);
  table.add(luger, "luger", pistol_row);
  table.add(colt, "colt", pistol_row);
  silence(table.add_form(silenced_luger, "silenced_luger", luger, 1000, 1190));
  silence(table.add_form(silenced_colt, "silenced_colt", colt, 1000, 1190));
  table[silenced_luger].noise = Noise::loud;  // As in the original.
  add_twins(table, twin_lugers, "twin_lugers", luger, twin_lugers);
  add_twins(table, twin_colts, "twin_colts", colt, twin_colts);
  add_twins(table, twin_silenced_lugers, "twin_silenced_lugers", luger, twin_lugers);
  add_twins(table, twin_silenced_colts, "twin_silenced_colts", colt, twin_colts);
  silence(table[twin_silenced_lugers]);
  silence(table[twin_silenced_colts]);
}

constexpr void add_submachine_guns(RowWriter& table) {
  using enum Weapon;
  table.add(mp40, "mp40", submachine_gun_row);
  table.add(thompson, "thompson", submachine_gun_row);

  WeaponInfo quiet = submachine_gun_row;
  silence(quiet);
  quiet.ammunition = {32, 96, 3100, 32};
  quiet.damage = 14;
  quiet.spread = 200;
  quiet.barrel = {150, 1200, 540};
  table.add(sten, "sten", quiet);
  table.add(mp34, "mp34", quiet);

  WeaponInfo& plain = table.add(fg42, "fg42", submachine_gun_row);
  plain.traits |= wt::takes_scope;
  plain.cycle_ms = 100;
  plain.ammunition = {20, 60, 2000, 20};
  plain.damage = 16;
  plain.spread = 500;
  plain.aim_kick = 300;
  WeaponInfo& with_scope = table.add_form(scoped_fg42, "scoped_fg42", fg42, 50, 50);
  fit_scope(with_scope, 30, {100, 0.27F});
  with_scope.cycle_ms = 300;
}

constexpr void add_rifles(RowWriter& table) {
  using enum Weapon;
  table.add(k43, "k43", rifle_row);
  table.add(garand, "garand", rifle_row);
  table.add(axis_rifle_grenade, "axis_rifle_grenade", rifle_grenade_row);
  table.add(allied_rifle_grenade, "allied_rifle_grenade", rifle_grenade_row);
  table.pair(k43, axis_rifle_grenade, 2350, 1347);
  table.pair(garand, allied_rifle_grenade, 2350, 1347);

  WeaponInfo covert = rifle_row;
  silence(covert);
  covert.traits |= wt::takes_scope;
  table.add(covert_k43, "covert_k43", covert);
  table.add(covert_garand, "covert_garand", covert);
  for (WeaponInfo* row : {&table.add_form(scoped_k43, "scoped_k43", covert_k43, 0, 250),
                          &table.add_form(scoped_garand, "scoped_garand", covert_garand, 0, 250)}) {
    fit_scope(*row, 50, {300, 0.5F, 0.5F});
    row->aim_kick = 600;
  }
}

constexpr void add_heavy_weapons(RowWriter& table) {
  using enum Weapon;
  table.add(panzerfaust, "panzerfaust", rocket_row);
  table.add(bazooka, "bazooka", rocket_row);
  table.add(flamethrower, "flamethrower",
            {.traits = wt::reloads,
             .cycle_ms = 50,
             .ammunition = {200, 200, 0, 200},
             .slick_push = 10,
             .move_speed = 0.7F,
             .skilled_move_speed = 1.0F});

  table.add(mobile_mg42, "mobile_mg42", machine_gun_row);
  table.add(mobile_browning, "mobile_browning", machine_gun_row);
  for (WeaponInfo* row : {&table.add_form(set_mg42, "set_mg42", mobile_mg42, 1250, 1722),
                          &table.add_form(set_browning, "set_browning", mobile_browning, 1250, 1722)}) {
    set_on_stand(*row);
    row->spread = 125;
    row->recoil = {};
    row->slick_push = 0;
  }

  table.add(mortar, "mortar", mortar_row);
  table.add(axis_mortar, "axis_mortar", mortar_row);
  for (WeaponInfo* row : {&table.add_form(set_mortar, "set_mortar", mortar, 1667, 1000),
                          &table.add_form(set_axis_mortar, "set_axis_mortar", axis_mortar, 1667, 1000)}) {
    set_on_stand(*row);
    row->charge = {0.5, Skill::heavy_weapons, 1, 0.33};
  }
}

constexpr void add_thrown_weapons(RowWriter& table) {
  using enum Weapon;
  constexpr std::uint32_t tossed = wt::thrown | wt::single_use;
  table.add(axis_grenade, "axis_grenade", hand_grenade_row);
  table.add(allied_grenade, "allied_grenade", hand_grenade_row);
  table.add(smoke_bomb, "smoke_bomb",
            {.traits = tossed | wt::works_under_water,
             .delay_ms = 250,
             .cycle_ms = 1600,
             .noise = Noise::unnoticed,
             .charge = {1, Skill::covert, 2, 0.66},
             .throw_speed = 900,
             .fuse_ms = 4000});
  table.add(
      smoke_canister, "smoke_canister",
      {.traits = tossed, .delay_ms = 50, .cycle_ms = 1000, .charge = {1, Skill::signals, 2, 0.66}, .throw_speed = 900});
  table.add(dynamite, "dynamite",
            {.traits = tossed | wt::works_under_water,
             .delay_ms = 250,
             .cycle_ms = 1600,
             .charge = {1, Skill::engineering, 3, 0.66},
             .throw_speed = 400});
  table.add(landmine, "landmine",
            {.traits = tossed | wt::works_under_water,
             .delay_ms = 100,
             .cycle_ms = 100,
             .noise = Noise::unnoticed,
             .charge = {0.5, Skill::engineering, 3, 0.33},
             .throw_speed = 400});
  table.add(satchel, "satchel",
            {.traits = tossed,
             .delay_ms = 100,
             .noise = Noise::unnoticed,
             .charge = {1, Skill::covert, 2, 0.66},
             .throw_speed = 400});
}

constexpr void add_tools(RowWriter& table) {
  using enum Weapon;
  table.add(detonator, "detonator",
            {.traits = wt::single_use, .delay_ms = 722, .noise = Noise::noticed_if_seen, .form_of = satchel});
  table.add(pliers, "pliers", {.traits = wt::automatic | wt::works_under_water, .delay_ms = 50, .cycle_ms = 50});
  table.add(binoculars, "binoculars", {.traits = wt::works_under_water, .noise = Noise::unnoticed});
  table.add(health_pack, "health_pack",
            {.traits = wt::pack, .delay_ms = 50, .cycle_ms = 1000, .charge = {0.25, Skill::first_aid, 2, 0.15}});
  table.add(ammo_pack, "ammo_pack",
            {.traits = wt::pack, .delay_ms = 50, .cycle_ms = 1000, .charge = {0.25, Skill::signals, 1, 0.15}});

  const WeaponInfo& needle = table.add(
      syringe, "syringe",
      {.traits = wt::works_under_water | wt::reloads, .delay_ms = 50, .cycle_ms = 1000, .ammunition = {1, 10, 0, 1}});
  WeaponInfo& shot = table.add(adrenaline, "adrenaline", needle);
  shot.traits |= wt::single_use;
  shot.noise = Noise::noticed_if_seen;
  shot.form_of = syringe;
  shot.slots = needle.slots;
  shot.charge = {1, Skill::first_aid};

  // This row is for the cost of a call for artillery.
  table[air_strike].charge = {1, Skill::signals, 2, 0.66};
}

constexpr WeaponRows legacy_rows = [] {
  RowWriter table;
  add_side_arms(table);
  add_submachine_guns(table);
  add_rifles(table);
  add_heavy_weapons(table);
  add_thrown_weapons(table);
  add_tools(table);
  return table.rows;
}();

/// What 2.60 changes for all weapons of a kind.
constexpr void restore_kind_of_2_60(WeaponInfo& row) {
  const bool has_instant_shot = row.is(wt::scoped) && row.is(wt::rifle);
  if ((row.damage != 0 && !has_instant_shot) || row.is(wt::rifle_grenade)) row.delay_ms = 100;
  if (row.is(wt::knife)) {
    row.delay_ms = 50;
    row.noise = Noise::noticed_if_seen;
  }
  if (row.is(wt::pistol)) row.recoil.pitch = 0.0675F;
  if (row.is_single_pistol()) row.to_alternate_ms = row.is(wt::silenced) ? 1000 : 1190;
  if (row.is(wt::twin)) {
    row.ammunition.clip = 16;
    row.slots = {row.weapon, row.weapon};
  }
  if (row.is(wt::takes_scope | wt::scoped)) row.to_alternate_ms = row.is(wt::rifle) ? 500 : 100;
  if (row.is(wt::machine_gun)) {
    row.traits |= wt::reloads_only_empty;
    row.cycle_ms = 66;
    row.barrel = {66, 1500, 300};
  }
  if (row.is(wt::submachine_gun) && row.barrel.heat_limit != 0) row.barrel.cooling_per_second = 450;
  if (row.is(wt::mortar)) row.ammunition.most_spare = 12;
  if (row.is(wt::mortar) && row.is(wt::set)) row.charge.reduced = 0.35;
  if (row.is(wt::rifle_grenade)) {
    row.traits = (row.traits & ~wt::single_use) | wt::magazine;
    row.ammunition = {1, 4, 3000, 1};
  } else if (row.is(wt::reloads) && !row.is(wt::magazine)) {
    row.traits &= ~wt::reloads;
    row.ammunition.clip = row.ammunition.most_spare;
    row.ammunition.most_spare = 0;
  }
}

constexpr WeaponRows rows_of_2_60 = [] {
  using enum Weapon;
  RowWriter table{legacy_rows};
  std::ranges::for_each(table.rows, restore_kind_of_2_60);
  for (const Weapon gun : {garand, covert_garand, scoped_garand}) {
    table[gun].traits |= wt::reloads_only_empty;
    table[gun].ammunition = {8, 24, 1500, 8};
  }
  for (const Weapon gun : {k43, covert_k43, scoped_k43}) table[gun].ammunition.reload_ms = 2500;
  for (const Weapon tool : {pliers, syringe, adrenaline, binoculars}) table[tool].traits &= ~wt::works_under_water;
  table[landmine].charge.needs_less_early = true;
  table[flamethrower].delay_ms = 50;
  table[fg42].damage = 15;
  table[scoped_fg42].cycle_ms = 400;
  table[silenced_luger].noise = Noise::noticed_if_seen;
  table[detonator].noise = Noise::unnoticed;
  table[landmine].noise = table[adrenaline].noise = Noise::loud;
  return table.rows;
}();

const WeaponPair* pair_of(Weapon weapon) {
  const auto* found = std::ranges::find_if(
      weapon_pairs, [&](const WeaponPair& pair) { return pair.for_axis == weapon || pair.for_allies == weapon; });
  return found != weapon_pairs.end() ? found : nullptr;
}

}  // namespace

const WeaponRows& usual_weapon_rows(Edition edition) { return edition == Edition::legacy ? legacy_rows : rows_of_2_60; }

const WeaponInfo& weapon_info(Weapon weapon) {
  const auto number = static_cast<std::size_t>(weapon);
  return legacy_rows[number < weapon_count ? number : 0];
}

Weapon counterpart_of(Weapon weapon) {
  const WeaponPair* pair = pair_of(weapon);
  if (pair == nullptr) return Weapon::none;
  return pair->for_axis == weapon ? pair->for_allies : pair->for_axis;
}

Weapon version_for(Edition edition, Team team, Weapon weapon) {
  const WeaponPair* pair = pair_of(weapon);
  if (pair == nullptr) return weapon;
  if (edition == Edition::v2_60 && pair->for_both_in_2_60 != Weapon::none) return pair->for_both_in_2_60;
  return team == axis ? pair->for_axis : pair->for_allies;
}

std::string_view name_of(Weapon weapon) { return weapon_info(weapon).name; }

std::optional<Weapon> weapon_named(std::string_view name) {
  const auto* found = std::ranges::find(legacy_rows, name, &WeaponInfo::name);
  return !name.empty() && found != legacy_rows.end() ? std::optional(found->weapon) : std::nullopt;
}

}  // namespace gentity::et
