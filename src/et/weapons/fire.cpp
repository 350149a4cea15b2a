#include "et/weapons/fire.hpp"

#include "core/direction.hpp"
#include "et/classes/items.hpp"
#include "et/engineering/engineering.hpp"
#include "et/players/life.hpp"
#include "et/team.hpp"
#include "et/weapons/air_strike.hpp"
#include "et/weapons/arms.hpp"
#include "et/weapons/bullet.hpp"
#include "et/weapons/chance.hpp"
#include "et/weapons/grenade.hpp"
#include "et/weapons/missile.hpp"
#include "et/weapons/throw.hpp"
#include "game/callbacks.hpp"
#include "game/lookup.hpp"
#include "game/tuning.hpp"

namespace gentity::et {
namespace {

constexpr float arm_reach = 48;
constexpr float scoped_range = 16384;
constexpr Time adrenaline_lasts = 10s;

Means means_of(WeaponKind kind) {
  switch (kind) {
    case WeaponKind::pistol:
    case WeaponKind::twin_pistols: return Means::pistol;
    case WeaponKind::submachine_gun: return Means::submachine_gun;
    case WeaponKind::machine_gun: return Means::mobile_mg42;
    default: return Means::rifle;
  }
}

float spread_of(const Level& level, Entity player, const WeaponFacts& gun) {
  constexpr float steadiest = 0.15F;
  constexpr float in_mid_air = 2;
  constexpr float when_braced = 0.6F;
  constexpr float when_skilled = 0.65F;
  const float spread = tuned(level, gun.weapon, Figure::spread, gun.spread);
  if (gun.kind == WeaponKind::rifle) return spread;
  const bool airborne = !player_state_of(level, player).ground;
  float share =
      airborne ? in_mid_air : std::min(level.get<Arms>(player).disturbance / most_disturbance + steadiest, 1.0F);
  if (gun.weapon == Weapon::mobile_mg42 && (is_crouched(level, player) || is_prone(level, player)))
    share *= when_braced;
  const bool is_light = gun.kind == WeaponKind::pistol || gun.kind == WeaponKind::submachine_gun;
  if (is_light && skill_level(level, player, Skill::light_weapons) >= 4) share *= when_skilled;
  return spread * share;
}

void fire_gun(Level& level, Entity player, const WeaponFacts& gun) {
  const bool scoped = gun.kind == WeaponKind::scoped_rifle;
  const bool heavy = gun.kind == WeaponKind::machine_gun;
  Bullet bullet{.shooter = player,
                .from = aiming_eye_of(level, player),
                .angles = player_state_of(level, player).view_angles,
                .spread = spread_of(level, player, gun),
                .damage = tuned(level, gun.weapon, Figure::damage, gun.damage),
                .means = means_of(gun.kind),
                .falls_off = !scoped && !heavy && gun.kind != WeaponKind::rifle,
                .hits_heads = !heavy,
                .pierces_helmets = scoped};
  if (scoped) bullet.range = scoped_range;
  fire_bullet(level, bullet);
}

int stab_damage(const Level& level, Entity player, Entity victim) {
  constexpr float from_behind = 0.6F;
  constexpr int usual = 10;
  constexpr int by_covert_ops = 20;
  constexpr int in_the_back = 100;
  if (!is_player(level, victim) || dot(facing_of(level, player), facing_of(level, victim)) <= from_behind) {
    return is_class(level, player, PlayerClass::covert_ops) ? by_covert_ops : usual;
  }
  return skill_level(level, player, Skill::covert) >= 4 ? level.health(victim) : in_the_back;
}

Trace reach_out(const Level& level, Entity player, Vec3 from) {
  return level.trace({.start = from, .end = from + facing_of(level, player) * arm_reach, .mask = mask::shot}, player);
}

void stab(Level& level, Entity player) {
  constexpr std::size_t most_by_chance = 4;
  const Trace hit = reach_out(level, player, muzzle_of(level, player, Weapon::knife));
  if (hit.fraction == 1 || (hit.surface_flags & surface::no_impact) != 0) return;
  const Event sound = is_player(level, hit.entity) ? Event::missile_hit : Event::missile_miss;
  if (const Entity mark = level.temp_entity(hit.end, sound, direction_byte(hit.plane.normal))) {
    level.net(mark).weapon = static_cast<std::uint8_t>(Weapon::knife);
  }
  if (!level.has(hit.entity, Trait::damageable)) return;
  const auto by_chance = static_cast<int>(level.random().pick(most_by_chance + 1));
  level.damage(hit.entity, {.amount = stab_damage(level, player, hit.entity) + by_chance,
                            .attacker = player,
                            .inflictor = player,
                            .means = Means::knife,
                            .direction = facing_of(level, player),
                            .point = hit.end});
}

bool inject(Level& level, Entity medic) {
  const Entity patient = reach_out(level, medic, aiming_eye_of(level, medic)).entity;
  if (!is_wounded(level, patient) || !team_mates(level, medic, patient)) return false;
  revive(level, patient, medic);
  return true;
}

Drop pack_drop(Level& level, Entity player, Weapon pack) {
  constexpr float steepest = 30;
  constexpr float toss_speed = 75;
  constexpr float lift = 50;
  constexpr float lift_spread = 25;
  constexpr Bounds pack_box{{-18, -18, 0}, {18, 18, 36}};
  const PlayerState& state = player_state_of(level, player);
  const float pitch = std::clamp(std::remainder(state.view_angles.x, 360.0F), -steepest, steepest);
  const Vec3 forward = axes_of({pitch, state.view_angles.y, 0}).forward;
  const Vec3 ahead = muzzle_of(level, player, pack) + forward * arm_reach;
  // From the middle of the body, where a pack always fits.
  const Trace way = level.trace({.start = state.origin, .end = ahead, .box = pack_box, .mask = missile_mask}, player);
  return {.dropper = player,
          .from = way.end,
          .velocity = forward * toss_speed + Vec3{0, 0, lift + up_to(level, lift_spread)}};
}

void let_go(Level& level, Entity player, Weapon weapon, const Launch& toss, Time fuse) {
  switch (weapon) {
    case Weapon::smoke_bomb: throw_smoke_bomb(level, player, toss, fuse); break;
    case Weapon::smoke_canister: throw_smoke_canister(level, {player, toss.from, toss.velocity}); break;
    case Weapon::dynamite: throw_dynamite(level, player, toss); break;
    case Weapon::landmine: throw_landmine(level, player, toss); break;
    case Weapon::satchel:
      if (throw_satchel(level, player, toss))
        player_state_of(level, player).weapon = static_cast<int>(Weapon::detonator);
      break;
    default: throw_hand_grenade(level, {player, toss.from, toss.velocity, fuse}); break;
  }
}

void feed_flame(Level& level, Entity player) {
  bool& odd_shot = level.get<Arms>(player).odd_shot;
  odd_shot = !odd_shot;
  if (odd_shot) launch_flame(level, player);
}

/// For the weapons that have a rule of their own.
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
    case Weapon::adrenaline: level.get<Life>(player).adrenaline_until = level.now() + adrenaline_lasts; break;
    case Weapon::health_pack: drop_health_pack(level, pack_drop(level, player, weapon)); break;
    case Weapon::ammo_pack:
      drop_ammo_pack(level, pack_drop(level, player, weapon), skill_level(level, player, Skill::signals) >= 1 ? 2 : 1);
      break;
    default: return false;
  }
  return true;
}

bool is_stealthy(Weapon weapon) {
  constexpr std::array quiet{Weapon::knife,
                             Weapon::sten,
                             Weapon::covert_k43,
                             Weapon::covert_garand,
                             Weapon::smoke_bomb,
                             Weapon::satchel,
                             Weapon::silenced_luger,
                             Weapon::silenced_colt,
                             Weapon::twin_silenced_lugers,
                             Weapon::twin_silenced_colts};
  return std::ranges::count(quiet, weapon) != 0 || std::ranges::count(quiet, magazine_of(weapon)) != 0;
}

}  // namespace

void declare_weapons(Registry& registry) {
  declare_launchers(registry);
  declare_smoke_bombs(registry);
  declare_flames(registry);
  declare_grenades(registry);
  declare_air_strikes(registry);
  declare_artillery(registry);
}

bool fire_weapon(Level& level, Entity player, Weapon weapon, Time fuse) {
  const Nested shot(level.state());
  const WeaponFacts& facts = facts_of(weapon);
  if (!may_fire(level, player, facts.name)) return false;
  level.log("fire", player, facts.name);
  if (!is_stealthy(weapon)) end_disguise(level, player);
  if (facts.kind == WeaponKind::cooked || facts.kind == WeaponKind::thrown) {
    let_go(level, player, weapon, plan_throw(level, player, weapon), fuse);
  } else if (facts.damage != 0) {
    fire_gun(level, player, facts);
  } else {
    return use_equipment(level, player, weapon);
  }
  return true;
}

void drop_lit_grenade(Level& level, Entity player) {
  constexpr float scatter = 160;
  auto& arms = level.get<Arms>(player);
  arms.delay_ms = 0;
  const Time fuse{std::exchange(arms.fuse_ms, 0)};
  if (fuse == 0ms) return;
  const PlayerState& state = player_state_of(level, player);
  if (std::int16_t& clip = arms.magazine(held_by(state)).clip; clip > 0) --clip;
  const Vec3 velocity{up_to(level, scatter), up_to(level, scatter), level.random().unit() * scatter};
  let_go(level, player, held_by(state), {truncated(state.origin + Vec3{0, 0, 40}), velocity}, fuse);
}

}  // namespace gentity::et
