// From the pull of the trigger to the shot, and what the shot takes: rounds, charge and time.
#include <utility>

#include "games/et/weapons/weapon_handler.hpp"

namespace gentity::et {
namespace {

/// How long the trigger does nothing after a shot that could not be fired, or a call for artillery.
constexpr int retry_ms = 500;
constexpr int slick_push_ms = 100;

std::optional<PlayerClass> class_behind(std::optional<Skill> skill) {
  if (skill == Skill::heavy_weapons) return PlayerClass::soldier;
  if (skill == Skill::first_aid) return PlayerClass::medic;
  if (skill == Skill::engineering) return PlayerClass::engineer;
  if (skill == Skill::signals) return PlayerClass::field_ops;
  if (skill == Skill::covert) return PlayerClass::covert_ops;
  return std::nullopt;
}

float share_of_time(Time whole, double share) { return static_cast<float>(whole.count()) * static_cast<float>(share); }

/// Clients add a cost in a float, and truncate. That is followed while a float holds every millisecond.
Time later_by(Time time, float ms) {
  constexpr Time exact_until{1 << 24};
  if (std::chrono::abs(time) >= exact_until) return time + Time(to_int(ms));
  return Time(to_int(static_cast<float>(time.count()) + ms));
}

void push_back_on_ice(EtMove& move, float speed) {
  if (speed == 0 || move.stance.prone || (move.slice.footing.surface_flags & surface::slick) == 0) return;
  move.player.velocity -= move.forward() * speed;
  if (move.player.move_time != 0) return;
  move.player.move_time = slick_push_ms;
  move.set_flag(move_flag::knockback, true);
}

}  // namespace

bool WeaponHandler::uses_second_hand() const {
  if (!info().is(weapon_trait::twin)) return false;
  const AmmoSlots& slots = info().slots;
  const int first = inventory_.slot(slots.clip).clip;
  if (slots.second_clip == Weapon::none) return first % 2 != 0;
  const int second = inventory_.slot(slots.second_clip).clip;
  return first == 0 || (second != 0 && (first + second) % 2 != 0);
}

Weapon WeaponHandler::clip_slot() const {
  const AmmoSlots& slots = info().slots;
  return slots.second_clip != Weapon::none && uses_second_hand() ? slots.second_clip : slots.clip;
}

bool WeaponHandler::lacks_round() const {
  return counts_rounds(inventory_, held()) && inventory_.slot(clip_slot()).clip == 0;
}

Time WeaponHandler::full_charge() const {
  const PlayerClass measure = class_behind(info().charge.skill).value_or(user_.player_class);
  return user_.full_charges.at(static_cast<std::size_t>(measure));
}

int WeaponHandler::charge_skill_level() const {
  const std::optional<Skill>& skill = info().charge.skill;
  return skill ? user_.level_of(*skill) : 0;
}

void WeaponHandler::spend_charge() {
  const double share = info().charge.share_at(charge_skill_level());
  if (share == 0) return;
  const Time now = state_.command_time;
  const Time full = full_charge();
  charge_empty_at_ = share == 1 ? now : later_by(std::max(charge_empty_at_, now - full), share_of_time(full, share));
}

void WeaponHandler::pull_trigger(EtMove& move, bool is_due) {
  if (is_prevented(move)) return;
  wind_up(move, is_due);
  state_.weapon_state = WeaponState::firing;
  if (lacks_round()) {
    state_.events.raise(Event::no_ammo);
    keep_showing(move, idle());
    state_.weapon_time += retry_ms;
    inventory_.delay_ms = inventory_.fuse_ms = 0;
  } else if (inventory_.delay_ms == 0) {
    shoot(move);
  }
}

/// Whether binoculars, water or the charge bar keep the weapon from firing.
bool WeaponHandler::is_prevented(EtMove& move) {
  constexpr int shows_no_shot = 1;
  if (inventory_.zooming || held() == Weapon::binoculars) {
    if (user_.player_class != PlayerClass::field_ops) return true;
    state_.weapon_time += retry_ms;
    state_.events.raise(Event::fire_weapon, shows_no_shot);
    if (inventory_.zooming) shots_.push_back({.weapon = Weapon::binoculars});
    return true;
  }
  if (move.result.water_level >= submerged && !info().is(weapon_trait::works_under_water)) {
    state_.events.raise(Event::no_fire_under_water);
    keep_showing(move, idle());
    state_.weapon_time = retry_ms;
    inventory_.delay_ms = 0;
    return true;
  }
  // A lit grenade must be thrown, even if a mod has emptied the bar since.
  const float needed = share_of_time(full_charge(), info().charge.needed_at(charge_skill_level()));
  const auto held_charge = static_cast<float>((state_.command_time - charge_empty_at_).count());
  if (needed == 0 || held_charge >= needed || inventory_.fuse_ms > 0) return false;
  if (info().is(weapon_trait::pack) && move.pressed(button::attack) && !move.stance.prone) {
    move.act(Action::no_charge, Playing::continued);
  }
  return true;
}

void WeaponHandler::wind_up(EtMove& move, bool is_due) {
  const WeaponInfo& own = info();
  if (own.is(weapon_trait::thrown)) {
    if (is_due) {
      if (own.fuse_ms == 0) act_fire(move);
      return;
    }
    inventory_.delay_ms = own.delay_ms;
    if (inventory_.slot(own.slots.clip).clip == 0 && (own.fuse_ms == 0 || lacks_round())) return;
    inventory_.fuse_ms = own.fuse_ms;
    return start(move, WeaponAnimation::fire);
  }

  if (!is_in(WeaponState::firing)) {
    inventory_.delay_ms = own.delay_ms;
    const bool loads_mortar = grip.set_mortar && !lacks_round();
    if (own.is(weapon_trait::rocket) || held() == Weapon::detonator || loads_mortar)
      state_.events.raise(Event::spin_up);
    if (held() == Weapon::detonator) keep_showing(move, WeaponAnimation::fire);
    if (loads_mortar) start(move, WeaponAnimation::second_fire);
  }
  if (inventory_.delay_ms == 0 && !lacks_round()) act_fire(move);
}

void WeaponHandler::act_fire(EtMove& move) {
  const bool is_first_of_twins = info().is(weapon_trait::twin) && !uses_second_hand();
  act(move, is_first_of_twins ? Action::fire_second : Action::fire,
      info().is(weapon_trait::automatic) ? Playing::continued : Playing::started);
}

void WeaponHandler::shoot(EtMove& move) {
  const bool by_second_hand = uses_second_hand();
  const Weapon slot = clip_slot();
  Shot shot{
      .weapon = held(), .fuse = Time(std::exchange(inventory_.fuse_ms, 0)), .charge_empty_before = charge_empty_at_};
  push_back_on_ice(move, info().slick_push);
  std::int16_t& clip = inventory_.slot(slot).clip;
  if (counts_rounds(inventory_, held()) && clip > 0) {
    --clip;
    shot.clip = slot;
  }
  show_shot(move, by_second_hand, clip == 0);

  inventory_.released = false;
  start_recoil(move);
  disturb_aim();
  if (info().is(weapon_trait::set)) inventory_.view_lock = ViewLock::shaking;
  shot.overheats = heat_barrel();
  state_.weapon_time += shot.overheats ? plain_form().barrel.lock_ms : cycle_after(by_second_hand);
  spend_charge();
  shots_.push_back(shot);
  put_away_if_used_up(move);
}

void WeaponHandler::show_shot(const EtMove& move, bool by_second_hand, bool is_last) {
  const WeaponInfo& own = info();
  Event event = Event::fire_weapon;
  WeaponAnimation animation = WeaponAnimation::fire;
  if (by_second_hand || own.is(weapon_trait::set | weapon_trait::rifle_grenade)) {
    if (by_second_hand) event = Event::fire_other_hand;
    animation = WeaponAnimation::second_fire;
  } else if (is_last && !own.is(weapon_trait::twin)) {
    event = Event::fire_last_round;
    animation = WeaponAnimation::last_shot;
  }
  state_.events.raise(event);
  if (own.is(weapon_trait::automatic)) return keep_showing(move, animation);
  if (!grip.set_mortar) start(move, animation);
}

/// The time until the next shot. The round has been taken.
int WeaponHandler::cycle_after(bool by_second_hand) const {
  const WeaponInfo& own = info();
  const bool first_is_empty = inventory_.slot(own.slots.clip).clip == 0;
  if (own.is(weapon_trait::machine_gun) && own.is(weapon_trait::carried) && first_is_empty) return 0;
  if (own.slots.second_clip == Weapon::none) return own.cycle_ms;
  const bool has_one_hand =
      by_second_hand ? first_is_empty : !first_is_empty && inventory_.slot(own.slots.second_clip).clip == 0;
  return has_one_hand ? 2 * own.cycle_ms : own.cycle_ms;
}

void WeaponHandler::put_away_if_used_up(EtMove& move) {
  const WeaponInfo& own = info();
  if (own.is(weapon_trait::hand_grenade)) {
    if (!lacks_round() || inventory_.slot(own.slots.spare).spare > 0) return;
    state_.weapons &= ~weapon_bit(own.weapon);
    inventory_.spent_grenade = own.weapon;
  } else if (!own.is(weapon_trait::single_use) || own.weapon == Weapon::detonator) {
    return;
  } else if (own.weapon == Weapon::satchel) {
    inventory_.slot(Weapon::detonator).clip = 1;
    if (Magazine& satchels = inventory_.slot(Weapon::satchel); !satchels.rationed) satchels.clip = 0;
    begin_change(move, Weapon::detonator);
  } else if (own.is(weapon_trait::rifle_grenade)) {
    begin_change(move, own.alternate);
  }
  state_.events.raise(Event::no_ammo);
}

}  // namespace gentity::et
