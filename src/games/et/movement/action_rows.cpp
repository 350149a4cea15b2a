// Which animations show each `Action`. The columns are those of `Row`.
#include <array>

#include "games/et/movement/animation_rows.hpp"

namespace gentity::et::animation {
namespace {

constexpr auto hurt_legs_rows = std::to_array<Row>({
    {any, break_legs, {}, 330},
});

constexpr auto fire_rows = std::to_array<Row>({
    {any, firing_mg42, firing_mg42, 512, on_gun},
    {knives, {}, firing_knife, 300},
    {pistols, {}, firing_crbk_1h, 512, always, after(Activity::crouch_walk, Activity::crouch_back)},
    {pistols, {}, firing_pistol, 458},
    {short_guns | fg42, {}, firing_machinegun, 100, always, after(Activity::crouch_idle)},
    {short_guns | fg42, {}, firing_alert_crch_2h, 310, always, after(Activity::crouch_walk)},
    {short_guns | fg42, {}, firing_crbk_2h, 310, always, after(Activity::crouch_back)},
    {short_guns, {}, firing_alert_run_bk_2h, 310, always, after(Activity::run_back)},
    {short_guns, {}, firing_alert_run_2h, 310, always, after(Activity::run, Activity::swim)},
    {grenades, {}, throw_underhand, 825, looking_down},
    {grenades, {}, throw_overhand, 925},
    {panzerfaust, {}, firing_panzer, 815},
    {syringe, {}, firing_syringe, 1238},
    {packs | landmine, {}, throw_underhand_instant, 930},
    {dynamite, {}, throw_underhand_dyn, 1150},
    {pliers, {}, firing_pliers, 1100},
    {canister, {}, throw_underhand_instant, 930, looking_down},
    {canister, {}, firing_smoke_grenade, 700},
    {rifles | scopes,
     {},
     firing_crch_2h,
     125,
     always,
     after(Activity::crouch_idle, Activity::crouch_walk, Activity::crouch_back)},
    {rifles | scopes,
     {},
     fire_srifle,
     150,
     always,
     after(Activity::idle, Activity::walk, Activity::walk_back, Activity::run_back, Activity::airborne)},
    {rifles | scopes, {}, fire_run_srifle, 140},
    {satchel, {}, throw_satchel, 370},
    {carried_mgs, {}, firing_mobilemg42, 400},
    {fg42, {}, firing_alert_run_2h, 310, always, after(Activity::swim)},
    {fg42,
     {},
     firing_fg42,
     231,
     always,
     after(Activity::walk, Activity::walk_back, Activity::run, Activity::run_back, Activity::jump_forward,
           Activity::airborne)},
    {short_guns | fg42, {}, firing_machinegun, 310},
    {twins, {}, firing_akimbo, 314},
    {rifle_grenades, {}, firing_grenlauncher, 250},
    {set_mortars, {}, mortar_fire, 1040},
    {adrenaline, {}, self_inject, 1172},
    {bazooka, {}, firing_a_drop_bazooka, 2492},
});

constexpr auto fire_second_rows = std::to_array<Row>({
    {twins, {}, firing_akimbo2, 314},
});

constexpr auto jump_rows = std::to_array<Row>({
    {pistols, jump_1step_1h, stand_pistolb, 650, always, after(Activity::jump_forward)},
    {pistols, jump_nostep_1h, stand_pistolb, 631},
    {short_guns | rifles | fg42 | flamethrower | carried_mgs, jump_1step_2h, jump_1step_2h, 650, always,
     after(Activity::jump_forward)},
    {short_guns | rifles | fg42 | flamethrower | carried_mgs, jump_nostep_1h, stand_machinegun, 631},
    {panzerfaust, jump_1step_2h, stand_panzer, 650, always, after(Activity::jump_forward)},
    {panzerfaust, jump_nostep_1h, stand_panzer, 631},
    {binoculars, jump_1step_1h, {}, 650, zooming},
    {grenades | packs | needles | bare_hands | knives | twins | set_mgs | set_mortars | canister | landmine | satchel |
         pliers | binoculars,
     jump_1step_1h,
     {},
     650,
     attacking},
    {grenades | packs | needles | bare_hands | knives | set_mgs | set_mortars | canister | dynamite | landmine |
         satchel | pliers | binoculars,
     jump_1step_1h, jump_1step_1h, 650},
    {detonator, jump_1step_1h, {}, 650, always, after(Activity::jump_forward)},
    {detonator, jump_nostep_1h, {}, 631},
    {carried_mortars, jump_1step_2h, e_mortar_stand, 650, always, after(Activity::jump_forward)},
    {carried_mortars, jump_nostep_1h, e_mortar_stand, 631},
    {twins, jump_1step_2h, stand_akimbo, 650, always, after(Activity::jump_forward)},
    {twins, jump_nostep_1h, stand_akimbo, 631},
    {rifle_grenades, jump_1step_2h, stand_grenlauncher, 650},
    {scopes, jump_1step_1h, {}, 650},
    {bazooka, jump_1step_2h, stand_rifle, 650, always, after(Activity::jump_forward)},
    {bazooka, jump_nostep_1h, stand_rifle, 631},
});

constexpr auto jump_back_rows = std::to_array<Row>({
    {pistols, jump_1step_1h, stand_pistolb, 650, always, after(Activity::run)},
    {pistols, jump_nostep_1h, stand_pistolb, 631},
    {short_guns | rifles | fg42 | flamethrower, jump_1step_2h, jump_1step_2h, 650, always, after(Activity::run)},
    {short_guns | rifles | fg42 | flamethrower, jump_nostep_1h, stand_machinegun, 631},
    {panzerfaust, jump_1step_2h, stand_panzer, 650, always, after(Activity::run)},
    {panzerfaust, jump_nostep_1h, stand_panzer, 631},
    {dynamite, jump_1step_1h, jump_1step_1h, 650},
    {binoculars, jump_1step_1h, {}, 650, zooming},
    {grenades | packs | needles | bare_hands | knives | twins | set_mortars | canister | landmine | satchel | pliers |
         binoculars,
     jump_1step_1h,
     {},
     650,
     attacking},
    {grenades | packs | needles | bare_hands | knives | set_mortars | canister | landmine | satchel | pliers |
         binoculars,
     jump_nostep_1h, jump_nostep_1h, 631},
    {detonator, jump_nostep_1h, {}, 631},
    {mgs, jump_nostep_1h, stand_mobilemg42, 631},
    {carried_mortars, jump_nostep_1h, e_mortar_stand, 631},
    {twins, jump_nostep_1h, stand_akimbo, 631},
    {rifle_grenades, jump_1step_2h, stand_grenlauncher, 650},
    {scopes, jump_1step_1h, {}, 650},
    {bazooka, jump_1step_2h, stand_rifle, 650, always, after(Activity::run)},
    {bazooka, jump_nostep_1h, stand_rifle, 631},
});

constexpr auto raise_rows = std::to_array<Row>({
    {grenades | bare_hands | knives | canister | landmine | binoculars, {}, raise_grenade, 413},
    {pistols, {}, raise_pistola, 250},
    {short_guns | rifles | fg42, {}, raise_machinegun, 90},
    {panzerfaust, {}, raise_panzer, 500},
    {flamethrower, {}, raise_flamethrower, 225},
    {needles, {}, raise_syringe, 250},
    {packs, {}, raise_medpack, 600},
    {dynamite, {}, raise_dynamite, 701},
    {pliers, {}, raise_knife, 1100},
    {satchel, {}, raise_satchel, 347},
    {carried_mgs, {}, raise_mobilemg42, 380},
    {carried_mortars, {}, e_mortar_raise, 1378},
    {twins, {}, raise_akimbo, 82},
    {rifle_grenades, {}, raise_grenlauncher, 70},
    {scopes, {}, raise_sniper, 350},
    {bazooka, {}, raise_bazooka, 600},
});

constexpr auto ladder_off_rows = std::to_array<Row>({
    {grenades, climb_dis, {holding_grenadea, holding_grenadeb}, 250, cooking},
    {binoculars, climb_dis, idle_binoculars, 250, zooming},
    {~scopes, climb_dis, {}, 250},
    {scopes, climb_dis, stand_rifle, 250},
});

constexpr auto reload_rows = std::to_array<Row>({
    {pistols, {}, reload_pistol_fast, 694, fast},
    {pistols, {}, reload_pistol, 1226},
    {smgs, {}, reload_machinegun_fast, 1526, fast},
    {smgs, {}, reload_machinegun, 2250},
    {rifle_grenades | flamethrower | panzerfaust | bazooka, {}, {}, 0},
    {stens, {}, reload_sten_fast, 1936, fast},
    {stens, {}, reload_sten, 3010},
    {packs | satchel, {}, raise_medpack, 600},
    {pliers, {}, raise_knife, 1100},
    {canister | landmine, {}, raise_grenade, 413},
    {rifles | scopes, {}, reload_rifle, 1200},
    {carried_mgs, {}, reload_mobilemg42, 3119},
    {fg42, {}, reload_fg42_fast, 1157, fast},
    {fg42, {}, reload_fg42, 1936},
    {twins, {}, reload_akimbo, 2690},
});

constexpr auto revive_rows = std::to_array<Row>({
    {any, revive, revive, 2210},
});

constexpr auto alt_on_rows = std::to_array<Row>({
    {pistols, {}, attach_silencer, 785},
    {k43 | garand | rifle_grenades, {}, attach_grenlauncher, 2507},
    {mgs, {}, attach_mobilemg42, 2507},
});

constexpr auto alt_off_rows = std::to_array<Row>({
    {pistols, {}, detach_silencer, 1100},
    {k43 | garand | rifle_grenades, {}, detach_grenlauncher, 1037},
    {mgs, {}, detach_mobilemg42, 1688},
});

constexpr auto prone_alt_on_rows = std::to_array<Row>({
    {pistols, {}, e_prone_pistol_attach, 659},
    {k43 | garand | rifle_grenades, {}, e_prone_rifle_attach, 2210},
    {mgs, {}, e_prone_heavymg_attach, 1100},
});

constexpr auto prone_alt_off_rows = std::to_array<Row>({
    {pistols, {}, e_prone_pistol_detach, 827},
    {k43 | garand | rifle_grenades, {}, e_prone_rifle_detach, 1037},
    {mgs, {}, e_prone_heavymg_detach, 1710},
});

constexpr auto prone_fire_rows = std::to_array<Row>({
    {knives, {}, prone_knife_attack, 490},
    {pistols, {}, prone_pistol_fire, 150},
    {short_guns | fg42 | carried_mgs, {}, prone_mg_fire, 250},
    {grenades | canister | dynamite | satchel, {}, throw_proned, 778},
    {panzerfaust, {}, prone_panzer_idle, 150},
    {flamethrower, {}, prone_flamethrower_fire, 150},
    {syringe, {}, prone_syringe_attack, 302},
    {packs | landmine, {}, throw_proned_fast, 624},
    {pliers, {}, prone_poke_fire, 950},
    {rifles, {}, prone_rifle_fire, 149},
    {twins, {}, e_prone_pistols_fire, 248},
    {rifle_grenades, {}, e_prone_rifle_fire, 380},
    {scopes | bazooka, {}, e_prone_rifle_snipefire, 270},
    {adrenaline, {}, self_inject, 1172},
    {set_mgs, {}, prone_mg42_fire, 250},
});

constexpr auto prone_fire_second_rows = std::to_array<Row>({
    {twins, {}, e_prone_pistols_fire2, 248},
});

constexpr auto prone_raise_rows = std::to_array<Row>({
    {knives, {}, prone_knife_switch, 655},
    {pistols, {}, e_prone_pistol_switch, 132},
    {short_guns | fg42, {}, prone_mg_switch, 70},
    {grenades | canister | dynamite | landmine | satchel | ammo_pack, {}, grenade_raise_proned, 215},
    {panzerfaust, {}, prone_panzer_raise, 548},
    {needles | detonator | health_pack | pliers, {}, prone_poke_switch, 655},
    {binoculars, {}, e_prone_binocs_rase, 501},
    {rifles, {}, prone_rifle_switch, 248},
    {carried_mgs, {}, prone_mg42_switch, 1095},
    {carried_mortars, {}, e_prone_mortar_raise, 296},
    {twins, {}, e_prone_pistols_switch, 337},
    {rifle_grenades, {}, e_prone_rifle_altfire, 214},
    {scopes, {}, e_prone_rifle_snipe, 490},
    {bazooka, {}, prone_baz_raise, 465},
});

constexpr auto prone_reload_rows = std::to_array<Row>({
    {pistols, {}, prone_pistol_freload, 665, fast},
    {pistols, {}, prone_pistol_reload, 1198},
    {short_guns | fg42, {}, prone_mg_reload_fast, 1426, fast},
    {short_guns | fg42, {}, prone_mg_reload, 2226},
    {rifles | scoped_rifles, {}, prone_rifle_reload, 1129},
    {mgs, {}, prone_mg42_reload, 3090},
    {twins, {}, e_prone_pistols_reload, 2498},
    {rifle_grenades, {}, {}, 0},
});

constexpr auto no_charge_rows = std::to_array<Row>({
    {any, {}, e_no_juice, 2096},
});

constexpr auto use_rows = std::to_array<Row>({
    {any, {}, open_door_1, 350},
});

constexpr auto death_rows = std::to_array<Row>({
    {any, death_prone, death_prone, 1850, always, after(Activity::crawl, Activity::crawl_back, Activity::prone_idle)},
    {any, death_crouch, death_crouch, 1722, always,
     after(Activity::crouch_idle, Activity::crouch_walk, Activity::crouch_back)},
    {any, death_general_fast, death_general_fast, 905, blasted},
    {any, death_general, death_general, 1154},
});

}  // namespace

std::span<const Row> rows_for(Action action) {
  switch (action) {
    case Action::hurt_legs: return hurt_legs_rows;
    case Action::fire: return fire_rows;
    case Action::fire_second: return fire_second_rows;
    case Action::jump: return jump_rows;
    case Action::jump_back: return jump_back_rows;
    case Action::raise: return raise_rows;
    case Action::ladder_off: return ladder_off_rows;
    case Action::reload: return reload_rows;
    case Action::revive: return revive_rows;
    case Action::alt_on: return alt_on_rows;
    case Action::alt_off: return alt_off_rows;
    case Action::prone_alt_on: return prone_alt_on_rows;
    case Action::prone_alt_off: return prone_alt_off_rows;
    case Action::prone_fire: return prone_fire_rows;
    case Action::prone_fire_second: return prone_fire_second_rows;
    case Action::prone_raise: return prone_raise_rows;
    case Action::prone_reload: return prone_reload_rows;
    case Action::no_charge: return no_charge_rows;
    case Action::use: return use_rows;
    case Action::death: return death_rows;
  }
  return {};
}

}  // namespace gentity::et::animation
