// What one entity does to another's health.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "gentity/entity.hpp"
#include "gentity/math.hpp"

namespace gentity {

/// The means of death, with OpenArena's numbers, and after those the ones that only W:ET has.
enum class Means : std::uint8_t {
  unknown,
  shotgun,
  gauntlet,
  machinegun,
  grenade,
  grenade_splash,
  rocket,
  rocket_splash,
  plasma,
  plasma_splash,
  railgun,
  lightning,
  bfg,
  bfg_splash,
  water,
  slime,
  lava,
  crush,
  telefrag,
  falling,
  suicide,
  target_laser,
  trigger_hurt,
  nail,
  chaingun,
  proximity_mine,
  kamikaze,
  juiced,
  grapple,
  hand_grenade,
  smoke_canister,
  air_strike,
  map_explosion,
  artillery,
  knife,
  pistol,
  submachine_gun,
  rifle,
  mobile_mg42,
  mounted_gun,
  flamethrower,
  panzerfaust,
  mortar,
  rifle_grenade,
  dynamite,
  satchel,
  landmine,
};

/// The enumerator's name.
std::string_view to_string(Means means);

namespace damage_flag {
inline constexpr std::uint8_t radius = 1;  ///< Set by blasts.
inline constexpr std::uint8_t no_armor = 2;
inline constexpr std::uint8_t no_knockback = 4;
inline constexpr std::uint8_t no_protection = 8;  ///< Hurts team mates, and in the arena game gods too.
inline constexpr std::uint8_t half_knockback = 32;
}  // namespace damage_flag

struct Hit {
  int amount = 0;    ///< In `pain` and `die`, the health that was lost.
  Entity attacker;   ///< Who gets the credit. If this or the inflictor is null or dead, it becomes the world.
  Entity inflictor;  ///< The missile, or the attacker again.
  Means means = Means::unknown;
  std::optional<Vec3> direction;  ///< Without a direction there is no knockback.
  Vec3 point;
  std::uint16_t flags = 0;  ///< Of `damage_flag`. A game may add bits of its own.
};

/// Damage that falls off from full at the center to nothing at the radius, and needs a clear line.
struct Blast {
  Vec3 center;
  float damage = 0;
  float radius = 0;
  Entity attacker;
  Entity inflictor;
  Means means = Means::unknown;
  Entity spared;  ///< Takes no damage. It is usually what the missile hit directly.
};

}  // namespace gentity
