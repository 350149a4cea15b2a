// ET: Legacy's means of death. They are finer than `Means`: most name one weapon.
#pragma once

#include "gentity/et/player.hpp"
#include "gentity/et/weapon.hpp"
#include "gentity/level.hpp"

namespace gentity::et {

/// W:ET's own bits of `Hit::flags`.
namespace hit_flag {
inline constexpr std::uint16_t none = 0;
inline constexpr std::uint16_t head = 16;
inline constexpr std::uint16_t falls_off = 64;
inline constexpr std::uint16_t pierces_helmet = 128;
inline constexpr std::uint16_t arms = 256;
inline constexpr std::uint16_t legs = 512;
inline constexpr std::uint16_t back_stab = 1024;
inline constexpr std::uint16_t team_change = 2048;  ///< Of a suicide.
inline constexpr std::uint16_t shoved = 4096;       ///< Of a fall that the attacker caused.
inline constexpr std::uint16_t bullet = 8192;       ///< The impact's own event tells the shooter of the hit.
}  // namespace hit_flag

struct LegacyMeans {
  int number = 0;
  std::string_view log_name;  ///< As in "MOD_MP40".
  Means means = Means::unknown;
  Weapon weapon = Weapon::none;  ///< The one that events name.
  std::optional<Skill> skill;    ///< What a kill trains.
  float kill_points = 0;
  bool calls_medic = true;
};

/// Every means, by number.
std::span<const LegacyMeans> all_legacy_means();

/// Call it while the hit is being dealt: the weapon is that of the inflictor, or the one in the attacker's hand.
const LegacyMeans& legacy_means(const Level& level, const Hit& hit);

}  // namespace gentity::et
