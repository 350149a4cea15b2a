#include "games/et/weapons/fire.hpp"

#include <fmt/core.h>

#include <numbers>
#include <utility>

#include "engine/core/text.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/client.hpp"
#include "games/et/commands/statistics.hpp"
#include "games/et/engineering/engineering.hpp"
#include "games/et/players/sight.hpp"
#include "games/et/weapons/air_strike.hpp"
#include "games/et/weapons/fire_support.hpp"
#include "games/et/weapons/grenade.hpp"
#include "games/et/weapons/handling.hpp"
#include "games/et/weapons/loadout.hpp"
#include "games/et/weapons/missile.hpp"
#include "games/et/weapons/tools.hpp"
#include "gentity/exact_math.hpp"
#include "gentity/hooks.hpp"

namespace gentity::et {
namespace {

/// The level of Light Weapons from which pistols and submachine guns spread less.
constexpr PerEdition<int> steady_hand_level{.v2_60 = 4, .legacy = 3};
constexpr PerEdition<bool> steady_hand_covers_fg42{.v2_60 = false, .legacy = true};

Means means_of(const WeaponInfo& gun) {
  if (gun.is(weapon_trait::pistol)) return Means::pistol;
  if (gun.is(weapon_trait::machine_gun)) return Means::mobile_mg42;
  return gun.is(weapon_trait::rifle | weapon_trait::takes_scope | weapon_trait::scoped) ? Means::rifle
                                                                                        : Means::submachine_gun;
}

bool has_steady_hand(const Level& level, Entity player, const WeaponInfo& gun) {
  if (skill_level(level, player, Skill::light_weapons) < steady_hand_level(level)) return false;
  if (gun.weapon == Weapon::fg42) return steady_hand_covers_fg42(level);
  return gun.is_single_pistol() || gun.is(weapon_trait::submachine_gun);
}

float spread_of(const Level& level, Entity player, const WeaponInfo& gun, float disturbance) {
  constexpr float in_mid_air = 2;
  constexpr float when_braced = 0.6F;
  constexpr float when_skilled = 0.65F;
  if (gun.is(weapon_trait::rifle)) return gun.spread;
  float share = player_state_of(level, player).ground ? steadiness_share(disturbance) : in_mid_air;
  if (gun.is(weapon_trait::carried) && (is_crouched(level, player) || is_prone(level, player))) share *= when_braced;
  if (has_steady_hand(level, player, gun)) share *= when_skilled;
  return gun.spread * share;
}

/// How far a scope has swayed from the view by now, in degrees. Clients draw the same sway.
Vec3 scope_sway(const Level& level, float disturbance) {
  const auto swing = [&](double per_second) {
    return static_cast<float>(
        sine(2 * std::numbers::pi * per_second * static_cast<double>(level.now().count()) / 1000));
  };
  return {std::max(0.13F * disturbance, 0.1F) * swing(0.24), std::max(0.7F * disturbance, 0.2F) * swing(0.12), 0};
}

void fire_gun(Level& level, Entity player, const WeaponInfo& gun, float disturbance) {
  const PlayerState& state = player_state_of(level, player);
  const bool is_scoped = gun.is(weapon_trait::scoped);
  fire_bullet(level, {.shooter = player,
                      .from = aiming_eye_of(level, player),
                      .angles = state.view_angles + (is_scoped ? scope_sway(level, disturbance) : Vec3{}),
                      .spread = spread_of(level, player, gun, disturbance),
                      .range = gun.range,
                      .damage = gun.damage,
                      .means = means_of(gun),
                      .fall_off = gun.fall_off,
                      .hits_heads = !gun.is(weapon_trait::machine_gun),
                      .pierces_helmets = is_scoped && gun.is(weapon_trait::rifle),
                      .seen_at = state.command_time});
}

Entity release(Level& level, Entity player, Weapon weapon, const ThrowStart& start, std::optional<Time> fuse) {
  switch (weapon) {
    case Weapon::smoke_bomb:
      return throw_smoke_bomb(level, player, start, fuse.value_or(Time(tuned_weapon(level, weapon).fuse_ms)));
    case Weapon::smoke_canister: return throw_smoke_canister(level, player, start, fuse);
    case Weapon::dynamite: return throw_dynamite(level, player, start);
    case Weapon::landmine: return throw_landmine(level, player, start);
    case Weapon::satchel: return throw_satchel(level, player, start);
    default: return throw_hand_grenade(level, player, start, fuse);
  }
}

void feed_flame(Level& level, Entity player) {
  bool& odd_shot = level.get<Inventory>(player).odd_shot;
  odd_shot = !odd_shot;
  if (odd_shot) launch_flame(level, player);
}

/// Uses a weapon that neither fires bullets nor is thrown. Returns false if nothing was used up.
bool use_equipment(Level& level, Entity player, Weapon weapon) {
  switch (weapon) {
    case Weapon::knife:
    case Weapon::kabar: stab(level, player, weapon); break;
    case Weapon::panzerfaust:
    case Weapon::bazooka: launch_rocket(level, player, weapon); break;
    case Weapon::set_mortar:
    case Weapon::set_axis_mortar: launch_mortar_shell(level, player, weapon); break;
    case Weapon::axis_rifle_grenade:
    case Weapon::allied_rifle_grenade: launch_rifle_grenade(level, player, weapon); break;
    case Weapon::flamethrower: feed_flame(level, player); break;
    case Weapon::pliers: use_pliers(level, player); break;
    case Weapon::detonator: detonate_satchel(level, player); break;
    case Weapon::syringe: return inject(level, player);
    case Weapon::adrenaline: take_adrenaline(level, player); break;
    case Weapon::health_pack:
    case Weapon::ammo_pack: toss_pack(level, player, weapon); break;
    default: return false;
  }
  return true;
}

bool shot_ends_disguise(Level& level, Entity shooter, Noise noise) {
  return noise == Noise::loud || (noise == Noise::noticed_if_seen && is_seen_by_enemy(level, shooter));
}

}  // namespace

void declare_weapons(Registry& registry, Edition edition) {
  declare_handling(registry, edition);
  declare_loadouts(registry);
  declare_tools(registry, edition);
  declare_launchers(registry, edition);
  declare_smoke_bombs(registry);
  declare_flames(registry, edition);
  registry.add(part<LobbedMissile>);
  declare_grenades(registry);
  declare_air_strikes(registry, edition);
  declare_fire_support(registry, edition);
  declare_artillery(registry, edition);
}

float steadiness_share(float disturbance) {
  constexpr float steadiest = 0.15F;
  return std::min(disturbance + steadiest, 1.0F);
}

bool fire_weapon(Level& level, Entity player, Weapon weapon, Time fuse, float disturbance) {
  const CallScope shot(level);
  const WeaponInfo& info = tuned_weapon(level, weapon);
  if (!raise(level, hook::Fire{player, info.name})) return false;
  level.log("fire", player, info.name);
  count_shot(level, player, legacy_number(weapon));
  if (is_disguised(level, player) && shot_ends_disguise(level, player, info.noise)) end_disguise(level, player);
  if (info.is(weapon_trait::thrown)) {
    const std::optional<Time> lit = fuse > 0ms ? std::optional(fuse) : std::nullopt;
    release(level, player, weapon, plan_throw(level, player, weapon), lit);
  } else if (weapon_info(weapon).damage != 0) {
    fire_gun(level, player, info, disturbance);
  } else {
    return use_equipment(level, player, weapon);
  }
  return true;
}

Entity throw_weapon(Level& level, Entity player, Weapon weapon, const ThrowStart& start, std::optional<Time> fuse) {
  require_throw(level, player, weapon);
  if (fuse && weapon_info(weapon).fuse_ms == 0 && weapon != Weapon::smoke_canister) {
    throw CallError(fmt::format("{} takes no fuse when it is thrown", name_of(weapon)));
  }
  return release(level, player, weapon, start, fuse);
}

void throw_from_input(Level& level, Entity player, const input::Fire& shot) {
  if (team_of(level, player) == Team::spectator) throw InputError("a spectator cannot throw anything");
  if (shot.missile != "hand_grenade" && shot.missile != "smoke_canister") {
    throw InputError(
        fmt::format("W:ET has no missile {}; it has hand_grenade and smoke_canister", in_quotes(shot.missile)));
  }
  const Weapon grenade = team_of(level, player) == axis ? Weapon::axis_grenade : Weapon::allied_grenade;
  const Weapon weapon = shot.missile == "hand_grenade" ? grenade : Weapon::smoke_canister;
  const Vec3 velocity = shot.velocity.value_or(normalized(shot.direction) * tuned_weapon(level, weapon).throw_speed);
  release(level, player, weapon, {shot.from, velocity}, shot.fuse);
}

void drop_lit_grenade(Level& level, Entity player) {
  constexpr float scatter = 160;
  auto& inventory = level.get<Inventory>(player);
  inventory.delay_ms = 0;
  inventory.cooking = false;
  const Time fuse{std::exchange(inventory.fuse_ms, 0)};
  if (fuse == 0ms) return;
  const PlayerState& state = player_state_of(level, player);
  std::int16_t& clip = inventory.magazine(held_by(state)).clip;
  if (counts_rounds(inventory, held_by(state)) && clip > 0) --clip;
  const Vec3 velocity{random_offset(level, scatter), random_offset(level, scatter), level.random().unit() * scatter};
  // A mod may have put another weapon into the hand.
  const Weapon lit = held_by(state) == Weapon::smoke_bomb ? Weapon::smoke_bomb : Weapon::axis_grenade;
  release(level, player, lit, {truncated(state.origin + Vec3{0, 0, 40}), velocity}, fuse);
}

}  // namespace gentity::et
