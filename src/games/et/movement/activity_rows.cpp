// Which animations show each `Activity`. The columns are those of `Row`.
#include <array>

#include "games/et/movement/animation_rows.hpp"

namespace gentity::et::animation {
namespace {

constexpr auto idle_rows = std::to_array<Row>({
    {~(carried_mortars | set_mortars | satchel | detonator), firing_mg42, firing_mg42, 0, on_gun | attacking},
    {~(carried_mortars | set_mortars | satchel | detonator), stand_mg42, stand_mg42, 0, on_gun},
    {needles | knives | pliers, stand_knife, stand_knife},
    {pistols, {firing_pistolb_1, firing_pistolb_2}, stand_pistolb, 0, attacking},
    {pistols, stand_pistolb, stand_pistolb},
    {short_guns, firing_machinegun, stand_machinegun, 0, attacking},
    {short_guns | flamethrower, stand_machinegun, stand_machinegun},
    {grenades, {holding_grenadea, holding_grenadeb}, {holding_grenadea, holding_grenadeb}, 0, cooking},
    {panzerfaust, firing_panzer, stand_panzer, 0, attacking},
    {panzerfaust, stand_panzer, stand_panzer},
    {packs | landmine | satchel, stand_medpack, stand_medpack},
    {binoculars, stand_grenade, idle_binoculars, 0, zooming},
    {grenades | bare_hands | canister | dynamite | binoculars, stand_grenade, stand_grenade},
    {rifles | fg42, stand_srifle, stand_srifle},
    {detonator, stand_medpack, satchel_remote_stand},
    {carried_mgs, firing_machinegun, firing_mobilemg42, 0, attacking},
    {carried_mgs, stand_machinegun, stand_mobilemg42},
    {carried_mortars, stand_panzer, e_mortar_stand},
    {twins, {firing_pistolb_1, firing_pistolb_2}, stand_akimbo, 0, attacking},
    {twins, stand_pistolb, stand_akimbo},
    {rifle_grenades, stand_srifle, stand_grenlauncher},
    {scopes, stand_rifle, stand_rifle},
    {set_mortars, mortar_deployed, mortar_deployed},
    {bazooka, stand_panzer, stand_rifle},
});

constexpr auto crouch_idle_rows = std::to_array<Row>({
    {pistols, alert_crchidle_1h, stand_pistolb},
    {short_guns | fg42 | flamethrower, alert_crchidle_2h, stand_machinegun},
    {grenades, alert_crchidle_1h, {holding_grenadea, holding_grenadeb}, 0, cooking},
    {panzerfaust, alert_crchidle_2h, stand_panzer},
    {needles, alert_crchidle_1h, stand_knife},
    {packs | satchel, alert_crchidle_1h, stand_medpack},
    {binoculars, alert_crchidle_1h, idle_binoculars, 0, zooming},
    {grenades | bare_hands | knives | canister | dynamite | landmine | pliers | binoculars, alert_crchidle_1h,
     stand_grenade},
    {rifles, alert_crchidle_srifle, alert_crchidle_srifle},
    {detonator, alert_crchidle_2h, satchel_remote_stand},
    {mgs, alert_crchidle_2h, stand_mobilemg42},
    {carried_mortars, alert_crchidle_2h, e_mortar_stand},
    {twins, alert_crchidle_1h, stand_akimbo},
    {rifle_grenades, alert_crchidle_srifle, stand_grenlauncher},
    {scopes | bazooka, alert_crchidle_2h, stand_rifle},
    {set_mortars, mortar_deployed, mortar_deployed},
});

constexpr auto walk_rows = std::to_array<Row>({
    {pistols, relaxed_walk_1h_1, stand_pistolb},
    {short_guns | flamethrower, relaxed_walk_1h_1, stand_machinegun},
    {grenades, relaxed_walk_1h_1, {holding_grenadea, holding_grenadeb}, 0, cooking},
    {panzerfaust, relaxed_walk_1h_1, stand_panzer},
    {packs | satchel, relaxed_walk_1h_1, stand_medpack},
    {binoculars, relaxed_walk_1h_1, idle_binoculars, 0, zooming},
    {grenades | needles | bare_hands | knives | canister | dynamite | landmine | pliers | binoculars, relaxed_walk_1h_1,
     relaxed_walk_1h_1},
    {rifles | fg42, relaxed_walk_1h_1, stand_srifle},
    {detonator, satchel_remote_walk, satchel_remote_walk},
    {mgs, relaxed_walk_1h_1, stand_mobilemg42},
    {carried_mortars, relaxed_walk_1h_1, e_mortar_run},
    {twins, relaxed_walk_1h_1, stand_akimbo},
    {rifle_grenades, relaxed_walk_1h_1, stand_grenlauncher},
    {scopes | bazooka, relaxed_walk_1h_1, stand_rifle},
    {set_mortars, mortar_deployed, mortar_deployed},
});

constexpr auto walk_back_rows = std::to_array<Row>({
    {pistols, relaxed_walk_1h_bk_1, stand_pistolb},
    {short_guns | flamethrower, relaxed_walk_1h_bk_1, stand_machinegun},
    {grenades, alert_bk_1h, {holding_grenadea, holding_grenadeb}, 0, cooking},
    {panzerfaust, relaxed_walk_1h_bk_1, stand_panzer},
    {needles, relaxed_walk_1h_bk_1, relaxed_walk_1h_1},
    {packs | satchel, relaxed_walk_1h_bk_1, stand_medpack},
    {binoculars, relaxed_walk_1h_bk_1, idle_binoculars, 0, zooming},
    {grenades | bare_hands | knives | canister | dynamite | landmine | binoculars, relaxed_walk_1h_bk_1,
     relaxed_walk_1h_bk_1},
    {detonator | pliers, alert_bk_1h, alert_bk_1h},
    {rifles | scopes | fg42 | rifle_grenades, relaxed_walk_1h_bk_1, stand_srifle},
    {mgs, relaxed_walk_1h_bk_1, stand_mobilemg42},
    {carried_mortars, relaxed_walk_1h_bk_1, e_mortar_run},
    {twins, alert_bk_2h, stand_akimbo},
    {set_mortars, mortar_deployed, mortar_deployed},
    {bazooka, relaxed_walk_1h_bk_1, stand_rifle},
});

constexpr auto crouch_walk_rows = std::to_array<Row>({
    {short_guns | flamethrower, alert_crch_2h, alert_crch_2h},
    {grenades, alert_crch_1h, {holding_grenadea, holding_grenadeb}, 0, cooking},
    {panzerfaust, alert_crch_2h, stand_panzer},
    {packs | satchel, alert_crch_2h, stand_medpack},
    {binoculars, alert_crch_1h, idle_binoculars, 0, zooming},
    {grenades | needles | bare_hands | knives | pistols | canister | dynamite | landmine | pliers | binoculars,
     alert_crch_1h, alert_crch_1h},
    {rifles | fg42, alert_crch_srifle, alert_crch_srifle},
    {detonator, alert_crch_2h, satchel_remote_stand},
    {mgs, alert_crch_2h, stand_mobilemg42},
    {carried_mortars, alert_crch_2h, e_mortar_run},
    {twins, alert_crch_2h, stand_akimbo},
    {rifle_grenades, alert_crch_srifle, stand_grenlauncher},
    {scopes | bazooka, alert_crch_2h, stand_rifle},
    {set_mortars, mortar_deployed, mortar_deployed},
});

constexpr auto crouch_back_rows = std::to_array<Row>({
    {short_guns | flamethrower, alert_crbk_2h, alert_crbk_2h},
    {grenades, alert_crbk_1h, {holding_grenadea, holding_grenadeb}, 0, cooking},
    {panzerfaust, alert_crbk_2h, stand_panzer},
    {packs | satchel, alert_crbk_2h, stand_medpack},
    {binoculars, alert_crbk_1h, idle_binoculars, 0, zooming},
    {grenades | needles | bare_hands | knives | pistols | canister | dynamite | landmine | binoculars, alert_crbk_1h,
     alert_crbk_1h},
    {pliers, alert_crchbk_1h, alert_crchbk_1h},
    {rifles | fg42, alert_crbk_srifle, alert_crbk_srifle},
    {detonator, alert_crbk_2h, satchel_remote_stand},
    {mgs, alert_crbk_2h, stand_mobilemg42},
    {carried_mortars, alert_crbk_2h, e_mortar_run},
    {twins, alert_crbk_2h, stand_akimbo},
    {rifle_grenades, alert_crbk_srifle, stand_grenlauncher},
    {scopes | bazooka, alert_crbk_2h, stand_rifle},
    {set_mortars, mortar_deployed, mortar_deployed},
});

constexpr auto run_rows = std::to_array<Row>({
    {pistols, alert_run_1h, stand_pistolb},
    {short_guns | flamethrower, alert_run_2h, alert_run_2h},
    {grenades, alert_run_no, {holding_grenadea, holding_grenadeb}, 0, cooking},
    {panzerfaust, alert_run_2h, stand_panzer},
    {needles | pliers, alert_run_1h, alert_run_1h},
    {packs | satchel, alert_run_1h, run_medpack},
    {binoculars, alert_run_no, idle_binoculars, 0, zooming},
    {grenades | bare_hands | knives | canister | dynamite | landmine | binoculars, alert_run_no, alert_run_no},
    {scopes | k43, alert_run_srifle, alert_run_srifle, 0, always, after(Activity::run, Activity::swim)},
    {k43, alert_run_srifle, stand_srifle},
    {fg42 | garand | covert_rifles, alert_run_srifle, alert_run_srifle},
    {detonator, alert_run_1h, satchel_remote_stand},
    {mgs, alert_run_2h, stand_mobilemg42},
    {carried_mortars, alert_run_1h, e_mortar_run},
    {twins, alert_run_2h, stand_akimbo},
    {rifle_grenades, alert_run_srifle, stand_grenlauncher},
    {scopes | bazooka, alert_run_2h, stand_rifle},
    {set_mortars, mortar_deployed, mortar_deployed},
});

constexpr auto run_back_rows = std::to_array<Row>({
    {pistols, alert_bk_1h, stand_pistolb},
    {short_guns | flamethrower, alert_bk_srifle, alert_bk_2h},
    {grenades, alert_bk_1h, {holding_grenadea, holding_grenadeb}, 0, cooking},
    {panzerfaust, alert_bk_2h, stand_panzer},
    {packs | satchel, alert_bk_2h, stand_medpack},
    {binoculars, alert_bk_1h, idle_binoculars, 0, zooming},
    {grenades | needles | bare_hands | knives | canister | dynamite | landmine | pliers | binoculars, alert_bk_1h,
     alert_bk_1h},
    {rifles | scopes | fg42, alert_bk_srifle, stand_srifle},
    {detonator, alert_bk_2h, satchel_remote_stand},
    {mgs, alert_bk_2h, stand_mobilemg42},
    {carried_mortars, alert_bk_2h, e_mortar_run},
    {twins, alert_bk_2h, stand_akimbo},
    {rifle_grenades, alert_bk_2h, stand_grenlauncher},
    {set_mortars, mortar_deployed, mortar_deployed},
    {bazooka, alert_bk_2h, stand_rifle},
});

constexpr auto swim_rows = std::to_array<Row>({
    {~(grenades | needles | bare_hands | knives | pistols | twins | k43 | set_mgs | canister | dynamite | pliers |
       binoculars),
     e_swim_2h, e_swim_2h},
    {binoculars, {}, idle_binoculars, 0, zooming},
    {grenades | needles | bare_hands | knives | pistols | twins | k43 | set_mgs | canister | dynamite | pliers |
         binoculars,
     e_swim_1h, e_swim_1h},
});

constexpr auto swim_back_rows = std::to_array<Row>({
    {~(grenades | needles | bare_hands | knives | pistols | twins | k43 | set_mgs | canister | dynamite | pliers |
       binoculars),
     e_swim_2h, e_swim_2h},
    {binoculars, {}, idle_binoculars, 0, zooming},
    {grenades | needles | bare_hands | knives | pistols | twins | k43 | set_mgs | canister | dynamite | pliers |
         binoculars,
     e_swim_1h, e_swim_1h},
});

constexpr auto climb_up_rows = std::to_array<Row>({
    {grenades, climb_up, {holding_grenadea, holding_grenadeb}, 0, cooking},
    {binoculars, climb_up, idle_binoculars, 0, zooming},
    {~scopes, climb_up, {}, 0, at_top},
    {~scopes, climb_up, climb_up},
    {scopes, climb_up, stand_rifle},
});

constexpr auto climb_down_rows = std::to_array<Row>({
    {grenades, climb_down, {holding_grenadea, holding_grenadeb}, 0, cooking},
    {binoculars, climb_down, idle_binoculars, 0, zooming},
    {~scopes, climb_down, {}, 0, at_top},
    {~scopes, climb_down, climb_down},
    {scopes, climb_down, stand_rifle},
});

constexpr auto wounded_rows = std::to_array<Row>({
    {any, wounded_idle_1, wounded_idle_1},
});

constexpr auto crawl_rows = std::to_array<Row>({
    {any, prone_crawl, prone_crawl},
});

constexpr auto crawl_back_rows = std::to_array<Row>({
    {any, prone_crawl_bk, prone_crawl_bk},
});

constexpr auto prone_idle_rows = std::to_array<Row>({
    {bare_hands | pistols | flamethrower, prone_legs, prone_pistol_idle},
    {knives, prone_legs, prone_knife_idle},
    {short_guns | fg42 | carried_mgs, prone_legs, prone_mg_idle},
    {grenades, prone_legs, {holding_grenadea, holding_grenadeb}, 0, cooking},
    {grenades | canister | dynamite | landmine | satchel | ammo_pack, prone_legs, prone_grenade_idle},
    {panzerfaust, prone_legs, prone_panzer_idle},
    {needles | detonator | health_pack | pliers, prone_legs, prone_poke_idle},
    {binoculars, prone_legs, e_prone_binocs_lie, 0, zooming},
    {binoculars, prone_legs, e_prone_binocs_idle},
    {rifles, prone_legs, prone_rifle_idle},
    {carried_mortars, prone_legs, e_prone_mortar_stand},
    {twins, prone_legs, e_prone_pistols_idle},
    {rifle_grenades, prone_legs, e_prone_rifle_altidle},
    {scopes, prone_legs, e_prone_rifle_snipeidle},
    {set_mortars, prone_legs, mortar_deployed},
    {set_mgs, prone_legs, prone_mg42_idle},
    {bazooka, prone_legs, prone_baz_idle},
});

constexpr auto talk_rows = std::to_array<Row>({
    {any, stand_radio, stand_radio},
});

constexpr auto crouch_talk_rows = std::to_array<Row>({
    {any, alert_crchidle_1h, stand_radio},
});

constexpr auto prone_talk_rows = std::to_array<Row>({
    {any, prone_legs, prone_poke_idle},
});

constexpr auto airborne_rows = std::to_array<Row>({
    {pistols, {}, stand_pistolb},
    {short_guns | flamethrower | carried_mgs, {}, jump_1step_midair_2h, 0, always, after(Activity::jump_forward)},
    {grenades, {}, {holding_grenadea, holding_grenadeb}, 0, cooking},
    {panzerfaust, {}, stand_panzer},
    {binoculars, {}, idle_binoculars, 0, zooming},
    {grenades | packs | needles | bare_hands | knives | set_mgs | set_mortars | canister | dynamite | landmine |
         satchel | pliers | binoculars,
     {},
     jump_1step_1h},
    {rifles | scopes | fg42, {}, stand_srifle, 0, always, after(Activity::jump_forward)},
    {short_guns | rifles | fg42 | flamethrower | carried_mgs, {}, stand_machinegun},
    {detonator, {}, {}},
    {carried_mortars, {}, e_mortar_stand},
    {twins, {}, stand_akimbo},
    {rifle_grenades, {}, stand_grenlauncher},
    {scopes, {}, stand_scoped_rifle},
    {bazooka, {}, stand_rifle},
});

}  // namespace

std::span<const Row> rows_for(Activity activity) {
  switch (activity) {
    case Activity::idle: return idle_rows;
    case Activity::crouch_idle: return crouch_idle_rows;
    case Activity::walk: return walk_rows;
    case Activity::walk_back: return walk_back_rows;
    case Activity::crouch_walk: return crouch_walk_rows;
    case Activity::crouch_back: return crouch_back_rows;
    case Activity::run: return run_rows;
    case Activity::run_back: return run_back_rows;
    case Activity::swim: return swim_rows;
    case Activity::swim_back: return swim_back_rows;
    case Activity::climb_up: return climb_up_rows;
    case Activity::climb_down: return climb_down_rows;
    case Activity::wounded: return wounded_rows;
    case Activity::crawl: return crawl_rows;
    case Activity::crawl_back: return crawl_back_rows;
    case Activity::prone_idle: return prone_idle_rows;
    case Activity::talk: return talk_rows;
    case Activity::crouch_talk: return crouch_talk_rows;
    case Activity::prone_talk: return prone_talk_rows;
    case Activity::airborne: return airborne_rows;
    case Activity::none:
    case Activity::jump:
    case Activity::jump_forward: break;
  }
  return {};
}

}  // namespace gentity::et::animation
