// What W:ET's weapons are made of: bullets, missiles and throws. The game's own weapons use these calls too. None of
// them spends ammunition or charge. They throw `CallError` in a level of another game.
#pragma once

#include <cmath>

#include "gentity/et/team.hpp"
#include "gentity/et/weapon.hpp"
#include "gentity/missile.hpp"

namespace gentity::et {

/// What stops a missile.
inline constexpr Contents missile_mask = mask::shot | contents::missile_clip;

/// A random number from `-spread` to `spread`. This and the next each draw one number from the level's generator.
inline float random_offset(Level& level, float spread) { return static_cast<float>(level.random().spread() * spread); }

/// A time up to `spread` either side of `usual`.
inline Time random_time(Level& level, Time usual, Time spread) {
  // Round down, because the original truncates after adding the level's time.
  return usual + Time(static_cast<int>(std::floor(level.random().spread() * static_cast<double>(spread.count()))));
}

/// A bullet is a ray. Hand guns and mounted guns fire the same ones.
struct Bullet {
  Entity shooter;  ///< Who is credited with the damage.
  Entity gun;      ///< A mounted gun, which the ray passes too.
  Vec3 from;
  Vec3 angles;
  float spread = 0;  ///< The most that it strays at full range, sideways and, independently, vertically.
  float range = 8192;
  int damage = 0;
  Means means = Means::unknown;
  float fall_off = 0;  ///< The share of the damage that is lost between 1500 and 2500 units.
  bool hits_heads = false;
  bool pierces_helmets = false;
  std::optional<Time> seen_at;  ///< It meets other players where they were then, as far as that is remembered.
};

/// Fires the bullet. It draws two random numbers, for the sideways and then the vertical spread.
void fire_bullet(Level& level, const Bullet& bullet);

struct MissileLaunch {
  std::string_view classname = "grenade";
  Weapon weapon = Weapon::panzerfaust;  ///< How clients draw it.
  Missile missile;                      ///< Its parent, mask and means of the splash are filled in.
  Trajectory flight;                    ///< Its time is filled in.
  bool lobbed = false;                  ///< It can leave through the sky and come back; in 2.60 only with a trace map.
};

/// Spawns a missile of the player's and their side's, which is sent to every client. Null at the entity cap. Give it a
/// fuse with `level.think(missile, explode, fuse)`.
Entity launch_missile(Level& level, Entity player, MissileLaunch shot);

/// Where something leaves the hand, and how fast.
struct ThrowStart {
  Vec3 from;
  Vec3 velocity;
};

/// How a grenade, canister, smoke bomb, dynamite, satchel or landmine leaves the hand: harder the higher the player
/// looks, and never from beyond a wall. Both vectors are truncated. Throws `CallError` for any other weapon.
ThrowStart plan_throw(const Level& level, Entity player, Weapon weapon);

/// Throws one of those weapons for a player who is on a team, and returns it; null at the entity cap. A hand grenade is
/// of the player's side. `fuse` is the time until a grenade explodes, a smoke bomb billows or a canister asks for its
/// air strike; the others have none.
Entity throw_weapon(Level& level, Entity player, Weapon weapon, const ThrowStart& start, std::optional<Time> fuse = {});

/// How many more landmines the team may arm.
int mines_left(const Level& level, Team team);

}  // namespace gentity::et
