#include "games/et/weapons/fire.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/direction.hpp"
#include "engine/core/text.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/client.hpp"
#include "games/et/classes/items.hpp"
#include "games/et/engineering/engineering.hpp"
#include "games/et/players/life.hpp"
#include "games/et/weapons/air_strike.hpp"
#include "games/et/weapons/fire_support.hpp"
#include "games/et/weapons/grenade.hpp"
#include "games/et/weapons/handling.hpp"
#include "games/et/weapons/inventory.hpp"
#include "games/et/weapons/loadout.hpp"
#include "games/et/weapons/missile.hpp"
#include "games/et/weapons/noise.hpp"
#include "games/et/weapons/throw.hpp"
#include "gentity/et/deeds.hpp"
#include "gentity/et/firing.hpp"
#include "gentity/et/team.hpp"
#include "gentity/figures.hpp"
#include "gentity/hooks.hpp"

namespace gentity::et {
namespace {

/// How far ahead of the muzzle a pack appears.
constexpr float pack_reach = 48;

struct ToolFigures {
  static constexpr std::string_view figures_name = "et_tools";

  struct Pack {
    float speed = 75;
    float lift = 50;
  };

  float knife_range = 48;
  int stab_damage = 10;
  int covert_stab_damage = 20;
  int back_stab_damage = 100;
  int stab_chance = 4;
  float syringe_range = 48;
  Time adrenaline_duration = 10s;
  Pack health_pack;
  Pack ammo_pack;

  void declare(FigureList& list) {
    list.weapon(name_of(Weapon::knife));
    list.add("range", knife_range, "How far it reaches.");
    list.add("damage", stab_damage, "Damage of a stab.");
    list.add("covertops_damage", covert_stab_damage, "The same by a covert ops.");
    list.add("back_damage", back_stab_damage, "The same in a player's back.");
    list.add("random_damage", stab_chance, "The most that chance adds to those.");
    list.weapon(name_of(Weapon::syringe));
    list.add("range", syringe_range, "How far it reaches.");
    list.weapon(name_of(Weapon::adrenaline));
    list.add("duration", adrenaline_duration, "How long it halves damage, in ms.");
    for (Pack* pack : {&health_pack, &ammo_pack}) {
      list.weapon(name_of(pack == &health_pack ? Weapon::health_pack : Weapon::ammo_pack));
      list.add("speed", pack->speed, "Units per second at which it is tossed along the view.");
      list.add("lift", pack->lift, "Its upward speed besides.");
    }
  }
};

Means means_of(WeaponKind kind) {
  switch (kind) {
    case WeaponKind::pistol:
    case WeaponKind::twin_pistols: return Means::pistol;
    case WeaponKind::submachine_gun: return Means::submachine_gun;
    case WeaponKind::machine_gun: return Means::mobile_mg42;
    default: return Means::rifle;
  }
}

float spread_of(const Level& level, Entity player, const WeaponInfo& gun) {
  constexpr float steadiest = 0.15F;
  constexpr float in_mid_air = 2;
  constexpr float when_braced = 0.6F;
  constexpr float when_skilled = 0.65F;
  if (gun.kind == WeaponKind::rifle) return gun.spread;
  const bool airborne = !player_state_of(level, player).ground;
  float share =
      airborne ? in_mid_air : std::min(level.get<Inventory>(player).aim_spread / max_aim_spread + steadiest, 1.0F);
  if (gun.weapon == Weapon::mobile_mg42 && (is_crouched(level, player) || is_prone(level, player)))
    share *= when_braced;
  const bool is_light = gun.kind == WeaponKind::pistol || gun.kind == WeaponKind::submachine_gun;
  if (is_light && skill_level(level, player, Skill::light_weapons) >= 4) share *= when_skilled;
  return gun.spread * share;
}

void fire_gun(Level& level, Entity player, const WeaponInfo& gun) {
  fire_bullet(level, {.shooter = player,
                      .from = aiming_eye_of(level, player),
                      .angles = player_state_of(level, player).view_angles,
                      .spread = spread_of(level, player, gun),
                      .range = gun.range,
                      .damage = gun.damage,
                      .means = means_of(gun.kind),
                      .fall_off = gun.fall_off,
                      .hits_heads = gun.kind != WeaponKind::machine_gun,
                      .pierces_helmets = gun.weapon == Weapon::scoped_k43 || gun.weapon == Weapon::scoped_garand});
}

int stab_damage(const Level& level, Entity player, Entity victim) {
  constexpr float from_behind = 0.6F;
  const auto& tuned = figures<ToolFigures>(level);
  if (!is_player(level, victim) || dot(facing_of(level, player), facing_of(level, victim)) <= from_behind) {
    return is_class(level, player, PlayerClass::covert_ops) ? tuned.covert_stab_damage : tuned.stab_damage;
  }
  return skill_level(level, player, Skill::covert) >= 4 ? level.health(victim) : tuned.back_stab_damage;
}

Trace reach_out(const Level& level, Entity player, Vec3 from, float range) {
  return level.trace({.start = from, .end = from + facing_of(level, player) * range, .mask = mask::shot}, player);
}

void stab(Level& level, Entity player) {
  const auto& tuned = figures<ToolFigures>(level);
  const Trace hit = reach_out(level, player, muzzle_of(level, player, Weapon::knife), tuned.knife_range);
  if (hit.fraction == 1 || (hit.surface_flags & surface::no_impact) != 0) return;
  const Event sound = is_player(level, hit.entity) ? Event::missile_hit : Event::missile_miss;
  if (const Entity mark = level.temp_entity(hit.end, sound, direction_byte(hit.plane.normal))) {
    level.net(mark).weapon = static_cast<std::uint8_t>(Weapon::knife);
  }
  if (!level.has(hit.entity, Trait::damageable)) return;
  const auto by_chance = static_cast<int>(level.random().pick(tuned.stab_chance + 1));
  level.damage(hit.entity, {.amount = stab_damage(level, player, hit.entity) + by_chance,
                            .attacker = player,
                            .inflictor = player,
                            .means = Means::knife,
                            .direction = facing_of(level, player),
                            .point = hit.end});
}

bool inject(Level& level, Entity medic) {
  const Entity patient =
      reach_out(level, medic, aiming_eye_of(level, medic), figures<ToolFigures>(level).syringe_range).entity;
  if (!is_wounded(level, patient) || !team_mates(level, medic, patient)) return false;
  revive(level, patient, medic);
  raise_deed(level, DeedKind::revive, medic, patient);
  return true;
}

ItemDrop pack_drop(Level& level, Entity player, Weapon pack) {
  constexpr float steepest = 30;
  constexpr float lift_spread = 25;
  constexpr Bounds pack_box{{-18, -18, 0}, {18, 18, 36}};
  const PlayerState& state = player_state_of(level, player);
  const auto& tools = figures<ToolFigures>(level);
  const auto [toss_speed, lift] = pack == Weapon::health_pack ? tools.health_pack : tools.ammo_pack;
  const float pitch = std::clamp(std::remainder(state.view_angles.x, 360.0F), -steepest, steepest);
  const Vec3 forward = axes_of({pitch, state.view_angles.y, 0}).forward;
  const Vec3 ahead = muzzle_of(level, player, pack) + forward * pack_reach;
  // The trace starts at the middle of the body, where a pack always fits.
  const Trace way = level.trace({.start = state.origin, .end = ahead, .box = pack_box, .mask = missile_mask}, player);
  return {.dropper = player,
          .from = way.end,
          .velocity = forward * toss_speed + Vec3{0, 0, lift + random_offset(level, lift_spread)}};
}

Entity release(Level& level, Entity player, Weapon weapon, const ThrowStart& start, std::optional<Time> fuse) {
  switch (weapon) {
    case Weapon::smoke_bomb:
      return throw_smoke_bomb(level, player, start, fuse.value_or(Time(tuned_weapon(level, weapon).fuse_ms)));
    case Weapon::smoke_canister: return throw_smoke_canister(level, player, start, fuse);
    case Weapon::dynamite: return throw_dynamite(level, player, start);
    case Weapon::landmine: return throw_landmine(level, player, start);
    case Weapon::satchel: {
      const Entity satchel = throw_satchel(level, player, start);
      PlayerState& state = player_state_of(level, player);
      if (satchel && held_by(state) == Weapon::satchel) state.weapon = static_cast<int>(Weapon::detonator);
      return satchel;
    }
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
    case Weapon::knife: stab(level, player); break;
    case Weapon::panzerfaust: launch_rocket(level, player); break;
    case Weapon::set_mortar: launch_mortar_shell(level, player); break;
    case Weapon::axis_rifle_grenade:
    case Weapon::allied_rifle_grenade: launch_rifle_grenade(level, player, weapon); break;
    case Weapon::flamethrower: feed_flame(level, player); break;
    case Weapon::pliers: use_pliers(level, player); break;
    case Weapon::detonator: return detonate_satchel(level, player);
    case Weapon::syringe: return inject(level, player);
    case Weapon::adrenaline:
      level.get<PlayerLife>(player).adrenaline_until = level.now() + figures<ToolFigures>(level).adrenaline_duration;
      break;
    case Weapon::health_pack: drop_health_pack(level, pack_drop(level, player, weapon)); break;
    case Weapon::ammo_pack:
      drop_ammo_pack(level, pack_drop(level, player, weapon), skill_level(level, player, Skill::signals) >= 1 ? 2 : 1);
      break;
    default: return false;
  }
  return true;
}

}  // namespace

void declare_weapons(Registry& registry) {
  declare_handling(registry);
  declare_loadouts(registry);
  declare_charge_costs(registry);
  declare_figures<ToolFigures>(registry);
  declare_launchers(registry);
  declare_smoke_bombs(registry);
  declare_flames(registry);
  registry.add(part<LobbedMissile>);
  declare_grenades(registry);
  declare_air_strikes(registry);
  declare_fire_support(registry);
  declare_artillery(registry);
}

bool fire_weapon(Level& level, Entity player, Weapon weapon, Time fuse) {
  const CallScope shot(level);
  const WeaponInfo& info = weapon_info(weapon);
  if (!raise(level, hook::Fire{player, info.name})) return false;
  level.log("fire", player, info.name);
  if (is_disguised(level, player) && shot_ends_disguise(level, player, weapon)) end_disguise(level, player);
  if (info.kind == WeaponKind::cooked || info.kind == WeaponKind::thrown) {
    release(level, player, weapon, plan_throw(level, player, weapon),
            info.kind == WeaponKind::cooked ? std::optional(fuse) : std::nullopt);
  } else if (info.damage != 0) {
    fire_gun(level, player, tuned_weapon(level, weapon));
  } else {
    return use_equipment(level, player, weapon);
  }
  return true;
}

Entity throw_weapon(Level& level, Entity player, Weapon weapon, const ThrowStart& start, std::optional<Time> fuse) {
  require_throw(level, player, weapon);
  if (fuse && weapon_info(weapon).kind != WeaponKind::cooked && weapon != Weapon::smoke_canister) {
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
  const Time fuse{std::exchange(inventory.fuse_ms, 0)};
  if (fuse == 0ms) return;
  const PlayerState& state = player_state_of(level, player);
  if (std::int16_t& clip = inventory.magazine(held_by(state)).clip; clip > 0) --clip;
  const Vec3 velocity{random_offset(level, scatter), random_offset(level, scatter), level.random().unit() * scatter};
  // A mod may have put another weapon into the hand.
  const Weapon lit = held_by(state) == Weapon::smoke_bomb ? Weapon::smoke_bomb : Weapon::axis_grenade;
  release(level, player, lit, {truncated(state.origin + Vec3{0, 0, 40}), velocity}, fuse);
}

}  // namespace gentity::et
