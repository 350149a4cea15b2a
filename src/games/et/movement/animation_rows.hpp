// The form of the tables by which animations are chosen. The first row that fits is taken.
#pragma once

#include <cstdint>
#include <span>

#include "games/et/movement/animation_clips.hpp"
#include "games/et/movement/animations.hpp"

namespace gentity::et::animation {

/// A bit for each of these enumerators.
constexpr std::uint64_t set_of(auto... members) { return ((std::uint64_t{1} << static_cast<int>(members)) | ...); }

using Weapons = std::uint64_t;
inline constexpr Weapons any = ~Weapons{0};
inline constexpr Weapons bare_hands = set_of(Weapon::none);
inline constexpr Weapons knives = set_of(Weapon::knife, Weapon::kabar);
inline constexpr Weapons pistols = set_of(Weapon::luger, Weapon::colt, Weapon::silenced_luger, Weapon::silenced_colt);
inline constexpr Weapons twins =
    set_of(Weapon::twin_colts, Weapon::twin_lugers, Weapon::twin_silenced_colts, Weapon::twin_silenced_lugers);
inline constexpr Weapons smgs = set_of(Weapon::mp40, Weapon::thompson);
inline constexpr Weapons stens = set_of(Weapon::sten, Weapon::mp34);
inline constexpr Weapons fg42 = set_of(Weapon::fg42);
inline constexpr Weapons k43 = set_of(Weapon::k43);
inline constexpr Weapons garand = set_of(Weapon::garand);
inline constexpr Weapons covert_rifles = set_of(Weapon::covert_garand, Weapon::covert_k43);
inline constexpr Weapons scoped_rifles = set_of(Weapon::scoped_garand, Weapon::scoped_k43);
inline constexpr Weapons scoped_fg42 = set_of(Weapon::scoped_fg42);
inline constexpr Weapons rifle_grenades = set_of(Weapon::axis_rifle_grenade, Weapon::allied_rifle_grenade);
inline constexpr Weapons flamethrower = set_of(Weapon::flamethrower);
inline constexpr Weapons panzerfaust = set_of(Weapon::panzerfaust);
inline constexpr Weapons bazooka = set_of(Weapon::bazooka);
inline constexpr Weapons carried_mgs = set_of(Weapon::mobile_mg42, Weapon::mobile_browning);
inline constexpr Weapons set_mgs = set_of(Weapon::set_mg42, Weapon::set_browning);
inline constexpr Weapons carried_mortars = set_of(Weapon::mortar, Weapon::axis_mortar);
inline constexpr Weapons set_mortars = set_of(Weapon::set_mortar, Weapon::set_axis_mortar);
inline constexpr Weapons hand_grenades = set_of(Weapon::axis_grenade, Weapon::allied_grenade);
inline constexpr Weapons smoke_bomb = set_of(Weapon::smoke_bomb);
inline constexpr Weapons canister = set_of(Weapon::smoke_canister);
inline constexpr Weapons dynamite = set_of(Weapon::dynamite);
inline constexpr Weapons landmine = set_of(Weapon::landmine);
inline constexpr Weapons satchel = set_of(Weapon::satchel);
inline constexpr Weapons detonator = set_of(Weapon::detonator);
inline constexpr Weapons ammo_pack = set_of(Weapon::ammo_pack);
inline constexpr Weapons health_pack = set_of(Weapon::health_pack);
inline constexpr Weapons syringe = set_of(Weapon::syringe);
inline constexpr Weapons adrenaline = set_of(Weapon::adrenaline);
inline constexpr Weapons pliers = set_of(Weapon::pliers);
inline constexpr Weapons binoculars = set_of(Weapon::binoculars);

inline constexpr Weapons short_guns = smgs | stens;
inline constexpr Weapons rifles = k43 | garand | covert_rifles;
inline constexpr Weapons scopes = scoped_rifles | scoped_fg42;
inline constexpr Weapons mgs = carried_mgs | set_mgs;
inline constexpr Weapons grenades = hand_grenades | smoke_bomb;
inline constexpr Weapons packs = ammo_pack | health_pack;
inline constexpr Weapons needles = syringe | adrenaline;

/// A bit for each of the `AnimationCues` that must hold.
using Conditions = unsigned;
inline constexpr Conditions always = 0;
inline constexpr Conditions on_gun = 1;
inline constexpr Conditions zooming = 2;
inline constexpr Conditions attacking = 4;
inline constexpr Conditions looking_down = 8;
inline constexpr Conditions fast = 16;
inline constexpr Conditions cooking = 32;
inline constexpr Conditions at_top = 64;
inline constexpr Conditions blasted = 128;

constexpr std::uint64_t after(auto... activities) { return set_of(activities...); }

/// What one part of the body plays. With no clip, the part is left alone.
struct Choice {
  constexpr Choice() = default;
  constexpr Choice(Clip only) : even(only), odd(only) {}  // NOLINT(google-explicit-constructor): for the tables
  constexpr Choice(Clip for_even, Clip for_odd) : even(for_even), odd(for_odd) {}

  Clip even;  ///< These two go by the client's number.
  Clip odd;
};

struct Row {
  Weapons weapons = any;
  Choice legs;
  Choice torso;
  int timer_ms = 0;  ///< How long an action holds the parts that it plays.
  Conditions conditions = always;
  std::uint64_t last_activities = ~std::uint64_t{0};
};

std::span<const Row> rows_for(Activity activity);
std::span<const Row> rows_for(Action action);

}  // namespace gentity::et::animation
