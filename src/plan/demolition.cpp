#include "plan/demolition.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/level/movers/mover.hpp"
#include "games/et/objectives/constructible.hpp"
#include "games/et/objectives/objective_trigger.hpp"
#include "games/et/queries.hpp"
#include "gentity/missile.hpp"
#include "plan/engineering.hpp"
#include "plan/entity_names.hpp"
#include "plan/standing_spots.hpp"
#include "plan/tools.hpp"
#include "plan/travel.hpp"

namespace gentity::plan {
namespace {

using et::Weapon;

constexpr Time longest_flight = 15s;
constexpr Time longest_fuse = 60s;

/// Throws the weapon in hand at the player's feet. Returns the missile as soon as it has left the hand.
Entity drop_at_feet(Actor& actor, float yaw, const std::string& deed) {
  Playthrough& play = actor.playthrough();
  const Level& level = actor.level();
  actor.look_along({drop_pitch, yaw, 0});
  actor.press("attack");
  play.play_frame();
  actor.stop();
  Entity thrown;
  play.play_until(longest_flight, [&] {
    for (const replay::RecordedEvent& event : play.latest_events()) {
      const auto* missile = event.kind == "spawn" ? level.find<Missile>(event.entity) : nullptr;
      if (missile != nullptr && missile->parent == actor.self()) thrown = event.entity;
    }
    return static_cast<bool>(thrown);
  });
  if (!thrown) actor.fail(deed, "nothing was thrown; is there ammunition, and charge?");
  return thrown;
}

/// Throws a charge at the player's feet, and waits until it lies still.
Entity lay_charge(Actor& actor, Weapon weapon, float yaw, const std::string& deed) {
  const Level& level = actor.level();
  select_weapon(actor, weapon);
  const Entity charge = drop_at_feet(actor, yaw, deed);
  actor.playthrough().play_until(longest_flight,
                                 [&] { return !level.alive(charge) || level.find_net(charge)->pos.is_stationary(); });
  if (!level.alive(charge)) actor.fail(deed, fmt::format("the {} was lost", name_of(weapon)));
  return charge;
}

/// The first thing of an objective that can be destroyed, or the entity itself if it is no objective's trigger.
Entity structure_of(const Level& level, Entity objective) {
  const auto* trigger = level.find<et::ObjectiveTrigger>(objective);
  if (trigger == nullptr || !level.alive(trigger->target)) return objective;
  const auto* rival = level.find<et::Constructible>(trigger->rival_target);
  return rival != nullptr && rival->started() ? trigger->rival_target : trigger->target;
}

/// The spots that are at least `range` from the entity and have a clear shot at it.
Place firing_place(const Actor& actor, Entity target, float range) {
  const Level& level = actor.level();
  return {place_name(level, target), nav::goal_of(level, target), spots_in_sight(level, actor.self(), target, range),
          true};
}

/// Goes as near to a structure as a clear line allows, since a blast needs one and falls off with distance.
void go_up_to(Actor& actor, Entity target, const std::string& deed) {
  travel(actor, firing_place(actor, target, 0), deed, point_of(actor.level(), target));
}

/// Whether an attack has had its effect, judged against how the entity stood before.
class BreakWatch {
 public:
  BreakWatch(const Level& level, Entity target)
      : level_(level), target_(target), had_health_(level.health(target) > 0), stages_(stages()), door_(door()) {}

  [[nodiscard]] bool is_broken() const {
    return !level_.alive(target_) || !level_.shared(target_).link.linked || stages() < stages_ || door() != door_ ||
           (had_health_ && level_.health(target_) <= 0);
  }

 private:
  [[nodiscard]] int stages() const {
    const auto* site = level_.find<et::Constructible>(target_);
    return site != nullptr ? site->stages_built : 0;
  }
  [[nodiscard]] std::optional<MoverState> door() const {
    const auto* mover = level_.find<Mover>(target_);
    return mover != nullptr ? std::optional(mover->state) : std::nullopt;
  }

  const Level& level_;
  Entity target_;
  bool had_health_;
  int stages_;
  std::optional<MoverState> door_;
};

struct Attack {
  Weapon weapon;
  Means means;
  int most_damage;  ///< An upper bound for one hit, which tells when the next might be the last.
  float range = 0;  ///< The least distance from which it is fired.
};

constexpr Attack gunfire{Weapon::none, Means::submachine_gun, 50, 32};
constexpr Attack arena_attack{Weapon::none, Means::unknown, 200, 160};

/// The guns are a class's usual main weapons, and then the pistols that everyone has.
constexpr auto guns =
    std::to_array({Weapon::thompson, Weapon::mp40, Weapon::sten, Weapon::mp34, Weapon::fg42, Weapon::garand,
                   Weapon::k43, Weapon::colt, Weapon::luger, Weapon::silenced_colt, Weapon::silenced_luger});
constexpr auto explosives = std::to_array<Attack>({{Weapon::panzerfaust, Means::panzerfaust, 400, 320},
                                                   {Weapon::bazooka, Means::panzerfaust, 400, 320},
                                                   {Weapon::allied_grenade, Means::hand_grenade, 250},
                                                   {Weapon::axis_grenade, Means::hand_grenade, 250},
                                                   {Weapon::satchel, Means::satchel, 250},
                                                   {Weapon::dynamite, Means::dynamite, 400}});

/// The lightest attack that the player can make and that harms the target.
Attack choose_attack(const Actor& actor, Entity target, const std::string& deed) {
  const Level& level = actor.level();
  const Playthrough& play = actor.playthrough();
  if (!play.is_et()) return arena_attack;
  std::vector<Attack> attacks;
  for (const Weapon gun : guns) attacks.emplace_back(gunfire).weapon = gun;
  attacks.insert(attacks.end(), explosives.begin(), explosives.end());
  std::string_view cause = "there is no ammunition left";
  for (const Attack& attack : attacks) {
    const bool is_charge = attack.weapon == Weapon::satchel || attack.weapon == Weapon::dynamite;
    if (!et::has_weapon(level, actor.self(), attack.weapon)) continue;
    if (!is_charge && play.catalog().rounds_of(level, actor.self(), static_cast<int>(attack.weapon)) == 0) continue;
    // What dynamite harms depends on where it lies, so it is simply tried.
    if (attack.weapon == Weapon::dynamite) return attack;
    cause =
        et::why_harmless(level, target, {.attacker = actor.self(), .inflictor = actor.self(), .means = attack.means});
    if (cause.empty()) return attack;
  }
  actor.fail(deed, fmt::format("none of the player's weapons would harm it: {}", cause));
}

/// Makes one attack, and returns when it has landed.
void attack_once(Actor& actor, Entity target, const Attack& attack, const std::string& deed,
                 const BeforeLastStep& before) {
  Playthrough& play = actor.playthrough();
  const Level& level = actor.level();
  const auto wait_for_blast = [&](Entity charge) {
    play.play_until(longest_fuse, [&] { return !level.alive(charge) || play.latest("explode", charge) != nullptr; });
  };
  if (attack.weapon == Weapon::satchel) return satchel(actor, target, before);
  if (attack.weapon == Weapon::dynamite) {
    if (before) before();
    if (level.alive(target)) wait_for_blast(plant(actor, target));
    return;
  }
  if (play.is_et()) wait_for_charge(actor, attack.weapon, deed);
  const auto take_position = [&] {
    if (attack.means == Means::hand_grenade) return go_up_to(actor, target, deed);
    if (has_clear_shot(level, actor.self(), actor.state().origin, target, attack.range)) return;
    travel(actor, firing_place(actor, target, attack.range), deed);
  };
  take_position();
  if (play.is_et()) select_weapon(actor, attack.weapon);
  if (before) {
    before();
    if (!level.alive(target)) return;
    take_position();
  }
  if (attack.means == Means::hand_grenade) {
    const Entity grenade = drop_at_feet(actor, actor.state().view_angles.y, deed);
    take_cover(actor, grenade, deed);
    return wait_for_blast(grenade);
  }
  if (!level.alive(target)) return;
  const BreakWatch watch(level, target);
  const int health = level.health(target);
  actor.shoot(target, std::nullopt);
  // A bullet has hit by now, and a rocket needs a moment.
  constexpr Time rocket_flight = 1s;
  if (attack.means == gunfire.means) return;
  play.play_until(rocket_flight, [&] { return watch.is_broken() || level.health(target) != health; });
}

}  // namespace

Entity plant(Actor& engineer, const PointOrEntity& objective) {
  Playthrough& play = engineer.playthrough();
  const Level& level = play.level();
  const auto* entity = std::get_if<Entity>(&objective);
  const std::string deed = "plant dynamite at " + engineer.name_of(objective);
  require_class(engineer, et::PlayerClass::engineer, deed);
  wait_for_charge(engineer, Weapon::dynamite, deed);
  if (entity != nullptr && !level.alive(*entity)) engineer.fail(deed, "it is gone");

  if (const Entity trigger = entity != nullptr ? trigger_for(level, *entity) : Entity{}) {
    go_into_trigger(engineer, trigger, deed,
                    [&](Vec3 spot) { return drops_into(level, engineer.self(), spot, trigger); });
  } else {
    travel(engineer, place_of(level, engineer.self(), objective), deed);
  }
  const bool is_still_there = entity != nullptr && level.alive(*entity);
  const float yaw = is_still_there ? angles_of(point_of(level, objective) - engineer.state().origin).y : 0;
  const Entity dynamite = lay_charge(engineer, Weapon::dynamite, yaw, deed);
  arm(engineer, dynamite, deed);
  if (play.travel() == Travel::walk) {
    take_cover(engineer, dynamite, deed);
  } else {
    engineer.go_to(engineer.controls().home);
  }
  return dynamite;
}

void satchel(Actor& covert_ops, const PointOrEntity& objective, const BeforeLastStep& before_detonation) {
  Playthrough& play = covert_ops.playthrough();
  const Level& level = play.level();
  const auto* entity = std::get_if<Entity>(&objective);
  const std::string deed = "set off a satchel at " + covert_ops.name_of(objective);
  require_class(covert_ops, et::PlayerClass::covert_ops, deed);
  wait_for_charge(covert_ops, Weapon::satchel, deed);
  if (entity != nullptr && !level.alive(*entity)) covert_ops.fail(deed, "it is gone");

  const Entity structure = entity != nullptr ? structure_of(level, *entity) : Entity{};
  if (structure && level.has(structure, Trait::damageable) && level.shared(structure).link.linked) {
    go_up_to(covert_ops, structure, deed);
  } else {
    travel(covert_ops, place_of(level, covert_ops.self(), objective), deed);
  }
  const Entity charge = lay_charge(covert_ops, Weapon::satchel, covert_ops.state().view_angles.y, deed);
  take_cover(covert_ops, charge, deed);
  if (before_detonation) before_detonation();
  constexpr Time longest_detonation = 5s;
  bool has_gone_off = false;
  play.play_until(longest_detonation, [&] {
    // The detonator needs a new press, once it has come into the hand.
    const bool was_pressed = (covert_ops.controls().keys.buttons & button::attack) != 0;
    covert_ops.stop();
    has_gone_off = play.latest("detonated", charge) != nullptr;
    if (has_gone_off || !level.alive(charge)) return true;
    if (!was_pressed) covert_ops.press("attack");
    return false;
  });
  covert_ops.stop();
  if (!has_gone_off) covert_ops.fail(deed, level.alive(charge) ? "the detonator did nothing" : "the satchel was lost");
}

void destroy(Actor& actor, Entity target, const BeforeLastStep& before_last_hit) {
  // A gun can miss a small target several times in a row.
  constexpr int most_vain_shots = 30;
  constexpr int most_vain_blasts = 2;
  constexpr Time script_reaction = 200ms;
  const Level& level = actor.level();
  const std::string deed = "destroy " + actor.name_of(target);
  target = structure_of(level, target);
  if (!level.shared(target).link.linked) actor.fail(deed, "it is not in play");
  const BreakWatch watch(level, target);
  BeforeLastStep before = before_last_hit;
  for (int vain = 0; !watch.is_broken();) {
    revive(actor, deed);
    const Attack attack = choose_attack(actor, target, deed);
    if (attack.weapon != Weapon::dynamite && !level.has(target, Trait::damageable))
      actor.fail(deed, "it cannot be damaged");
    const int health = level.health(target);
    const bool may_be_last = health <= attack.most_damage || attack.weapon == Weapon::dynamite;
    attack_once(actor, target, attack, deed, may_be_last ? std::exchange(before, nullptr) : nullptr);
    const bool is_gun = attack.means == gunfire.means || attack.means == arena_attack.means;
    if (!is_gun) actor.playthrough().play_until(script_reaction, [&] { return watch.is_broken(); });
    if (watch.is_broken()) return;
    vain = level.health(target) < health ? 0 : vain + 1;
    if (vain == (is_gun ? most_vain_shots : most_vain_blasts)) actor.fail(deed, "the attacks do it no harm");
  }
}

}  // namespace gentity::plan
