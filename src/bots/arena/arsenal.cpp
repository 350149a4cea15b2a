#include "bots/arena/arsenal.hpp"

#include <algorithm>

#include "games/arena/gear.hpp"
#include "games/arena/weapons/projectiles.hpp"

namespace gentity::bots {
namespace {

namespace weapon = arena::weapon;

/// The distances at which `WeaponUse::merit` is given.
constexpr std::array<float, 5> merit_distances{60, 200, 450, 800, 1500};

struct WeaponUse {
  std::array<float, merit_distances.size()> merit{};
  float distance = 400;  ///< To fight at.
  float range = 8192;    ///< Beyond this a shot is wasted.
  float slack = 2;
  int ample_ammo = 0;
  bool has_missile = false;
};

constexpr std::array<WeaponUse, weapon::count> weapon_uses{{
    {},
    {{0.35F, 0.05F, 0.02F, 0.01F, 0.01F}, 20, 90, 20, 0},           // gauntlet
    {{0.40F, 0.35F, 0.35F, 0.35F, 0.30F}, 350, 3000, 2, 100},       // machinegun
    {{1.00F, 0.80F, 0.42F, 0.20F, 0.05F}, 160, 1100, 2.5F, 10},     // shotgun
    {{0.03F, 0.30F, 0.33F, 0.05F, 0.00F}, 350, 650, 4, 10, true},   // grenade
    {{0.10F, 0.90F, 0.85F, 0.45F, 0.15F}, 320, 1800, 3, 10, true},  // rocket
    {{0.95F, 0.95F, 0.90F, 0.10F, 0.00F}, 350, 780, 3, 100},        // lightning
    {{0.42F, 0.52F, 0.72F, 0.90F, 0.95F}, 700, 8192, 0.2F, 10},     // railgun
    {{0.90F, 0.85F, 0.65F, 0.38F, 0.15F}, 260, 1800, 3, 60, true},  // plasma
    {{0.10F, 1.10F, 1.20F, 1.10F, 0.80F}, 450, 4000, 3, 20, true},  // bfg
    {},                                                             // hook
    {{1.00F, 0.80F, 0.45F, 0.20F, 0.05F}, 180, 1100, 3, 10, true},  // nailgun
    {{0.03F, 0.25F, 0.22F, 0.03F, 0.00F}, 350, 650, 4, 5, true},    // prox
    {{0.90F, 0.85F, 0.70F, 0.48F, 0.25F}, 260, 2000, 3, 100},       // chaingun
}};

const WeaponUse& use_of(int which) { return weapon_uses.at(which > 0 && which < weapon::count ? which : 0); }

float merit_at(const WeaponUse& use, float distance) {
  for (std::size_t i = 1; i < merit_distances.size(); ++i) {
    if (distance > merit_distances.at(i)) continue;
    const float share = (distance - merit_distances.at(i - 1)) / (merit_distances.at(i) - merit_distances.at(i - 1));
    return use.merit.at(i - 1) + (use.merit.at(i) - use.merit.at(i - 1)) * std::max(share, 0.0F);
  }
  return use.merit.back();
}

bool can_fire(const PlayerState& player, int which) { return arena::owns(player, which) && player.ammo.at(which) != 0; }

}  // namespace

float weapon_worth(int weapon) {
  const WeaponUse& use = use_of(weapon);
  return std::min(std::max({use.merit[1], use.merit[2], use.merit[3]}), 1.0F);
}

float firepower(const PlayerState& player) {
  float most = 0;
  for (int which = weapon::gauntlet; which < weapon::count; ++which) {
    if (can_fire(player, which)) most = std::max(most, weapon_worth(which));
  }
  return most;
}

int ample_ammo(int weapon) { return use_of(weapon).ample_ammo; }
float fighting_distance(int weapon) { return use_of(weapon).distance; }

int choose_weapon(const Turn& turn, float distance, float rise) {
  // A poor judge thinks of every fight as one at middling range.
  const float judged = distance + (merit_distances[2] - distance) * (1 - turn.skill.judgement) * 0.6F;
  int best = turn.state.weapon;
  float most = 0;
  for (int which = weapon::gauntlet; which < weapon::count; ++which) {
    if (!can_fire(turn.state, which)) continue;
    const WeaponUse& use = use_of(which);
    float merit = merit_at(use, judged) * (distance > use.range ? 0.1F : 1);
    // A blast needs a floor that the bot can see.
    if (rise > 64 && (which == weapon::rocket || which == weapon::grenade || which == weapon::prox)) merit *= 0.6F;
    // A change takes almost half a second.
    if (which == turn.state.weapon) merit *= 1.3F;
    if (merit <= most) continue;
    most = merit;
    best = which;
  }
  return best;
}

Ballistics ballistics_of(const Level& level, int weapon) {
  const WeaponUse& use = use_of(weapon);
  Ballistics ballistics{.range = use.range, .slack = use.slack};
  if (!use.has_missile) return ballistics;
  const arena::MissileType& missile = arena::missile_type(level, weapon);
  // A missile type has the speed of the slowest nail.
  ballistics.speed = missile.speed * (weapon == weapon::nailgun ? 2.5F : 1);
  ballistics.splash = static_cast<float>(missile.payload.splash_radius);
  if (missile.path == TrajectoryType::gravity) {
    ballistics.gravity = -Trajectory{.type = missile.path}.velocity(1s).z;
    ballistics.lob = missile.lob;
  }
  return ballistics;
}

}  // namespace gentity::bots
