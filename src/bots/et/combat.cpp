#include "bots/et/combat.hpp"

#include "bots/chance.hpp"
#include "bots/et/arms.hpp"
#include "games/et/guns/guns.hpp"
#include "games/et/weapons/inventory.hpp"
#include "gentity/et/fire_support.hpp"
#include "nav/geometry.hpp"

namespace gentity::bots {
namespace {

using et::Weapon;

constexpr Ballistics bullets{.range = 2600, .slack = 2};
constexpr Ballistics rocket_flight{.speed = 2500, .splash = 300, .range = 2500, .slack = 3};
constexpr Ballistics flames{.speed = 900, .range = 620, .slack = 10};
constexpr Ballistics blade{.range = 64, .slack = 20};
/// Within this a traveller stops to strafe. A bot at a post keeps still for a steady aim, unless the enemy is upon it.
constexpr float duel_range = 900;
constexpr float point_blank = 350;
constexpr float head_shot_range = 1000;

bool has_mate_in_line(const EtTurn& turn, Vec3 target, float width) {
  const Vec3 line = target - turn.self.eye;
  const Vec3 direction = normalized(line);
  return std::ranges::any_of(turn.around.players, [&](const Presence& mate) {
    if (!mate.is_alive || mate.team != turn.self.team || mate.player == turn.player) return false;
    const Vec3 offset = mate.chest - turn.self.eye;
    const float along = dot(offset, direction);
    const Vec3 miss = offset - direction * along;
    return along > 0 && along < length(line) && nav::flat_distance(miss, {}) < width &&
           std::fabs(miss.z) < 1.5F * width;
  });
}

bool is_rocket_safe(const EtTurn& turn, const Contact& enemy) {
  constexpr float margin = 120;
  const float least = rocket_flight.splash + margin;
  if (length(enemy.origin - turn.self.origin) < least || turn.has_mate_near(enemy.origin, least) ||
      has_mate_in_line(turn, enemy.chest, margin))
    return false;
  // The rocket leaves beside the eye, so it needs more room than a bullet.
  const Vec3 end = turn.self.eye + normalized(enemy.chest - turn.self.eye) * rocket_flight.splash;
  return turn.level.trace({turn.self.eye, end, nav::around({}, 14)}, turn.player).fraction == 1;
}

struct Arm {
  Weapon weapon;
  Ballistics ballistics;
  float distance;  ///< At which it is best used.
};

Arm arm_against(const EtTurn& turn, const Contact& enemy, float distance) {
  const Weapon heavy = turn.level.get<et::Inventory>(turn.player).main_weapon;
  if (et::owns(turn.state, heavy) && et::rounds_for(turn.level, turn.player, heavy) != 0) {
    if (heavy == Weapon::flamethrower && distance < duel_range) return {heavy, flames, 300};
    if (et::weapon_info(heavy).is(et::weapon_trait::rocket) && turn.has_charge_for(heavy) &&
        is_rocket_safe(turn, enemy))
      return {heavy, rocket_flight, distance};
  }
  const Weapon gun = best_gun(turn.level, turn.player);
  if (et::weapon_info(gun).is(et::weapon_trait::knife)) return {gun, blade, 0};
  Arm arm{gun, bullets, 450};
  arm.ballistics.aims_high = distance < head_shot_range * turn.skill.judgement;
  return arm;
}

}  // namespace

void fight(const EtTurn& turn, const Contact& enemy, bool presses_on) {
  Intent& intent = turn.intent;
  const float distance = length(enemy.origin - turn.self.origin);
  const bool is_at_post = intent.activity == Activity::guarding;
  intent.activity = Activity::fighting;
  intent.enemy = enemy.player;
  intent.holds_fire = has_mate_in_line(turn, enemy.chest, 30);
  intent.buttons = 0;
  intent.look_at.reset();
  intent.crouches = false;
  if (et::is_mounted(turn.level, turn.player)) {
    intent.ballistics = {.slack = 4};
    intent.footwork = Footwork::stand;
    return;
  }
  const Arm arm = arm_against(turn, enemy, distance);
  turn.wield(arm.weapon);
  intent.ballistics = arm.ballistics;
  intent.distance = arm.distance;
  if (presses_on) {
    intent.footwork = Footwork::travel;
    return;
  }
  turn.steering.push.reset();
  const bool strafes = distance < (is_at_post ? point_blank : duel_range) || (intent.holds_fire && !is_at_post);
  intent.footwork = strafes ? Footwork::duel : Footwork::travel;
  intent.crouches = !strafes && is_at_post && turn.self.is_braced;
}

void ready_gun(const EtTurn& turn) {
  constexpr Time lull = 1500ms;
  const Weapon heavy = turn.level.get<et::Inventory>(turn.player).main_weapon;
  // A heavy weapon slows its bearer, so it is held ready only at a post.
  const bool lies_in_wait = turn.intent.activity == Activity::guarding && et::owns(turn.state, heavy) &&
                            et::weapon_info(heavy).damage == 0 && turn.has_charge_for(heavy) &&
                            et::rounds_for(turn.level, turn.player, heavy) != 0;
  const Weapon gun = lies_in_wait ? heavy : best_gun(turn.level, turn.player);
  const Contact* latest = turn.senses.latest();
  const bool is_calm = latest == nullptr || turn.now - latest->seen_at > lull;
  if (turn.wield(gun) && should_reload(turn.level, turn.player, gun, is_calm ? 0.7F : 0.2F))
    turn.intent.buttons |= button::reload;
}

void hold_rocket_steady(const EtTurn& turn) {
  if (!et::weapon_info(et::held_by(turn.state)).is(et::weapon_trait::rocket) ||
      !et::is_about_to_fire(turn.level, turn.player))
    return;
  turn.intent.footwork = Footwork::stand;
  turn.intent.crouches = et::is_crouched(turn.level, turn.player);
  const Contact* enemy = turn.senses.find(turn.intent.enemy);
  if (enemy != nullptr && is_rocket_safe(turn, *enemy)) return;
  turn.intent.enemy = {};
  turn.intent.look_at = turn.self.eye + turn.eyes.forward * rocket_flight.range;
}

std::optional<Thrower::Throw> Thrower::consider(const EtTurn& turn, const Target& target) {
  constexpr float least_for_grenade = 450;
  constexpr float least_for_strike = 700;
  constexpr float least_for_artillery = 1400;
  const Level& level = turn.level;
  const float distance = length(target.origin - turn.self.origin);
  const Vec3 feet = target.origin - nav::up(20);
  const auto throw_of = [&](Weapon weapon) -> std::optional<Throw> {
    const std::optional<Vec3> aim = throwing_aim(level, weapon, turn.self.eye, feet);
    if (!aim || turn.has_mate_near(turn.self.origin + normalized(*aim - turn.self.eye) * 64, 64)) return std::nullopt;
    return Throw{weapon, *aim, target.player, turn.now};
  };
  if (et::owns(turn.state, Weapon::smoke_canister) && turn.has_charge_for(Weapon::smoke_canister) &&
      distance > least_for_strike && !turn.has_mate_near(feet, least_for_strike) &&
      et::support_available(level, turn.self.team) && et::sky_above(level, target.origin, target.player)) {
    if (std::optional<Throw> strike = throw_of(Weapon::smoke_canister)) return strike;
    if (distance > least_for_artillery && turn.eyes.has_line_to(feet, target.player))
      return Throw{Weapon::binoculars, feet - nav::up(8), target.player, turn.now};
  }
  const Weapon grenade = grenade_of(turn.state);
  if (target.is_in_sight || grenade == Weapon::none || distance < least_for_grenade ||
      turn.has_mate_near(feet, least_for_grenade))
    return std::nullopt;
  return throw_of(grenade);
}

std::optional<Thrower::Target> Thrower::choose_target(const EtTurn& turn, const Contact* enemy) {
  constexpr Time fresh = 2s;
  constexpr float longest_throw = 1000;
  const Contact* contact = enemy != nullptr ? enemy : turn.senses.latest();
  if (contact != nullptr && turn.now - contact->sensed_at < fresh)
    return Target{contact->player, contact->origin, contact->is_in_sight};
  const std::span<const Sighting> nests = turn.plan.sightings.nests();
  if (nests.empty()) return std::nullopt;
  const Sighting& nest = nests[turn.random.pick(nests.size())];
  if (length(nest.origin - turn.self.origin) > longest_throw || turn.eyes.has_line_to(nest.eye)) return std::nullopt;
  return Target{nest.player, nest.origin, false};
}

bool Thrower::step(const EtTurn& turn, const Contact* enemy) {
  constexpr Time longest_wind_up = 2500ms;
  constexpr Time follow_through = 400ms;
  constexpr float too_close = 650;
  const bool is_pressed = turn.senses.was_hurt_within(500ms, turn.now) ||
                          (enemy != nullptr && length(enemy->origin - turn.self.origin) < too_close);
  if (!throw_ && turn.now >= next_thought_) {
    next_thought_ = turn.now + 700ms;
    const std::optional<Target> target = choose_target(turn, enemy);
    if (target && !is_pressed && turn.self.is_on_ground && !turn.runner.is_committed() &&
        happens(turn.random, turn.skill.judgement))
      throw_ = consider(turn, *target);
  }
  if (!throw_) return false;

  const bool is_call = throw_->weapon == Weapon::binoculars;
  // A grenade is held for a moment, so that there is less time to run from it.
  const bool cooks = et::weapon_info(throw_->weapon).is(et::weapon_trait::hand_grenade);
  const Time held = cooks ? Time(to_int(1200 * turn.skill.judgement)) : 100ms;
  const std::optional<Time> pressed_at = throw_->pressed_at;
  if (pressed_at ? turn.now - *pressed_at > held + follow_through
                 : is_pressed || turn.now - throw_->begun_at > longest_wind_up) {
    throw_.reset();
    next_thought_ = turn.now + 4s;
    return false;
  }
  turn.report(Activity::fighting,
              cooks     ? "throw a grenade"
              : is_call ? "call artillery"
                        : "call an air strike",
              throw_->target, turn.self.origin);
  turn.intent.footwork = Footwork::stand;
  turn.intent.buttons = is_call ? button::zoom : 0;
  turn.steering.push.reset();
  const bool is_aimed = turn.look_at(throw_->aim);
  const bool is_ready = is_call ? et::is_using_binoculars(turn.level, turn.player) : turn.wield(throw_->weapon);
  if (is_call) turn.intent.weapon = static_cast<std::uint8_t>(turn.state.weapon);
  if (!pressed_at && is_aimed && is_ready && turn.state.weapon_time <= 0) throw_->pressed_at = turn.now;
  if (throw_->pressed_at && turn.now - *throw_->pressed_at < held) turn.intent.buttons |= button::attack;
  return true;
}

}  // namespace gentity::bots
