// Changing weapons, fitting and removing attachments, and reloading.
#include "games/et/weapons/weapon_handler.hpp"

namespace gentity::et {
namespace {

/// A scope comes down when the player runs or falls. Otherwise it does when they crawl.
constexpr PerEdition<bool> speed_lowers_scope{.v2_60 = false, .legacy = true};

constexpr int longest_lowering_ms = 250;
/// A weapon that comes out of its holster in another form than was asked for takes this much longer.
constexpr int holster_delay_ms = 500;
constexpr float fast_reload_share = 0.65F;

int lowering_ms(const WeaponInfo& next) { return std::min(next.change_ms / 2, longest_lowering_ms); }

bool is_silenced_pistol(const WeaponInfo& info) { return info.is_single_pistol() && info.is(weapon_trait::silenced); }

}  // namespace

void WeaponHandler::begin_change(EtMove& move, Weapon wanted, WeaponState dropping) {
  const bool is_changing_form =
      is_in(WeaponState::raising) && shows_change_of_form() && info().alternate != Weapon::none;
  if (move.flagged(move_flag::respawned) || !owns(state_, wanted) || is_changing_form) return;
  if (is_in(WeaponState::dropping) || is_in(WeaponState::dropping_to_reload) || is_in(WeaponState::reloading)) return;
  if (inventory_.delay_ms > 0 || inventory_.fuse_ms > 0) return;

  inventory_.next_weapon = wanted;
  state_.weapon_state = dropping;
  if (wanted == info().alternate) return begin_change_of_form(move);

  if (is_holstered_in_other_form(table_[wanted])) {
    inventory_.next_weapon = table_[wanted].alternate;
    inventory_.delay_ms += holster_delay_ms;
  }
  state_.events.raise(Event::change_weapon);
  start(move, WeaponAnimation::drop);
  state_.weapon_time += lowering_ms(table_[inventory_.next_weapon]);
}

void WeaponHandler::begin_change_of_form(EtMove& move) {
  const WeaponInfo& old = info();
  if (old.is(weapon_trait::rifle_grenade) && lacks_round()) return;
  state_.events.raise(Event::change_weapon_mode);
  if (is_silenced_pistol(old)) {
    start(move, WeaponAnimation::remove);
    act(move, Action::alt_off);
    state_.weapon_time += old.to_alternate_ms;
  }
  if (table_[old.alternate].is(weapon_trait::set)) inventory_.set_up_angles = angles_of(move.forward());
}

bool WeaponHandler::is_holstered_in_other_form(const WeaponInfo& wanted) const {
  if (!owns(state_, wanted.alternate)) return false;
  if (wanted.is_single_pistol()) return wanted.is(weapon_trait::silenced) != inventory_.silencer_fitted;
  if (wanted.is(weapon_trait::rifle)) return inventory_.launcher_fitted;
  return wanted.is(weapon_trait::rifle_grenade) && !inventory_.launcher_fitted;
}

void WeaponHandler::finish_change(EtMove& move) {
  const WeaponInfo& old = info();
  const WeaponInfo& next = table_[owns(state_, inventory_.next_weapon) ? inventory_.next_weapon : Weapon::none];
  state_.weapon = static_cast<int>(next.weapon);
  state_.weapon_state = is_in(WeaponState::dropping_to_reload) ? WeaponState::raising_to_reload : WeaponState::raising;
  if (next.is(weapon_trait::scoped)) {
    inventory_.aim_spread = max_aim_spread;
  } else if (next.is_single_pistol()) {
    inventory_.silencer_fitted = next.is(weapon_trait::silenced);
  } else if (next.is(weapon_trait::rifle | weapon_trait::rifle_grenade)) {
    inventory_.launcher_fitted = next.is(weapon_trait::rifle_grenade);
  }

  if (next.weapon == old.weapon) return;
  move.cues.weapon = next.weapon;
  if (next.weapon == old.alternate && next.is_held()) return finish_change_of_form(move, old);
  start(move, WeaponAnimation::raise);
  act(move, Action::raise);
  state_.weapon_time += next.change_ms - lowering_ms(next);
}

void WeaponHandler::finish_change_of_form(EtMove& move, const WeaponInfo& old) {
  // A silencer came off while the pistol was lowered.
  if (is_silenced_pistol(old) || (info().is(weapon_trait::rifle) && inventory_.slot(old.slots.clip).clip == 0)) return;
  const bool comes_off = old.is(weapon_trait::set | weapon_trait::scoped | weapon_trait::rifle_grenade);
  start(move, comes_off ? WeaponAnimation::remove : WeaponAnimation::fit);
  act(move, comes_off ? Action::alt_off : Action::alt_on);
  state_.weapon_time += old.to_alternate_ms;
}

bool WeaponHandler::must_leave_scope(const EtMove& move) {
  constexpr float fastest = 127;
  constexpr Time grace = 200ms;
  constexpr Time longest_fall = 500ms;
  if (!speed_lowers_scope(user_.edition)) return move.stance.crawling;
  const Time now = state_.command_time;
  if (shows(WeaponAnimation::fit)) {
    inventory_.scoping_at = now;
    return false;
  }
  const std::optional<Time>& in_air_since = move.stance.scoped_in_air_since;
  const bool runs = length(state_.velocity) > fastest && !move.pressed(button::walking);
  if (runs && now - inventory_.scoping_at > grace && (!in_air_since || move.flagged(move_flag::jump_held))) return true;
  return in_air_since && now - *in_air_since > longest_fall;
}

void WeaponHandler::force_changes(EtMove& move) {
  if ((grip.set_machine_gun && !move.stance.prone) || (grip.scoped && must_leave_scope(move))) {
    begin_change(move, info().alternate);
  } else if (held() == Weapon::detonator && inventory_.slot(Weapon::detonator).clip == 0) {
    begin_change(move, Weapon::satchel, WeaponState::dropping_to_reload);
  }
  update_grip(move);
}

bool WeaponHandler::reloads_fast() const {
  return info().is(weapon_trait::fast_reload) && user_.level_of(Skill::light_weapons) >= 2;
}

bool WeaponHandler::has_room_in_clip() const {
  const auto has_room = [&](Weapon slot) {
    const int rounds = inventory_.slot(slot).clip;
    return slot != Weapon::none && rounds >= 0 && rounds < plain_form().ammunition.clip;
  };
  return has_room(info().slots.clip) || has_room(info().slots.second_clip);
}

void WeaponHandler::consider_reload(EtMove& move) {
  const WeaponInfo& own = info();
  if (!own.is(weapon_trait::reloads) || !is_ready_or_firing() || inventory_.zooming || state_.weapon_time > 0) return;
  if (inventory_.slot(own.slots.spare).spare <= 0) return;
  const bool is_asked = move.pressed(button::reload);
  const bool needs_no_key =
      user_.reloads_automatically || !own.is(weapon_trait::semi_automatic | weapon_trait::automatic);
  const bool is_wanted = lacks_round() ? is_asked || needs_no_key
                                       : is_asked && has_room_in_clip() && !own.is(weapon_trait::reloads_only_empty);
  if (!is_wanted) return;
  if (own.is(weapon_trait::scoped)) begin_change(move, own.alternate, WeaponState::dropping_to_reload);
  begin_reload(move);
}

void WeaponHandler::begin_reload(EtMove& move) {
  const WeaponInfo& own = info();
  const bool is_thrown = own.is(weapon_trait::thrown);
  if (!is_ready_or_firing() || !has_room_in_clip() || (move.stance.lean != 0 && !is_thrown)) return;
  if (!is_thrown) act(move, Action::reload);
  if (!own.is(weapon_trait::mortar)) {
    const bool is_second = own.is(weapon_trait::set | weapon_trait::rifle_grenade) || reloads_fast();
    keep_showing(move, is_second ? WeaponAnimation::second_reload : WeaponAnimation::reload);
  }

  const int usual_ms = plain_form().ammunition.reload_ms;
  const int ms = reloads_fast() ? to_int(static_cast<float>(usual_ms) * fast_reload_share) : usual_ms;
  state_.weapon_time = is_in(WeaponState::ready) ? state_.weapon_time + ms : std::max(state_.weapon_time, ms);
  state_.weapon_state = WeaponState::reloading;
  if (own.is(weapon_trait::magazine)) state_.events.raise(Event::reload);
}

void WeaponHandler::fill_clips() {
  const AmmoSlots& slots = info().slots;
  std::int16_t& spare = inventory_.slot(slots.spare).spare;
  for (const Weapon slot : {slots.clip, slots.second_clip}) {
    std::int16_t& clip = inventory_.slot(slot).clip;
    if (slot == Weapon::none || clip < 0) continue;
    const int moved = std::clamp<int>(plain_form().ammunition.clip - clip, 0, std::max<int>(spare, 0));
    clip = static_cast<std::int16_t>(clip + moved);
    spare = static_cast<std::int16_t>(spare - moved);
  }
}

}  // namespace gentity::et
