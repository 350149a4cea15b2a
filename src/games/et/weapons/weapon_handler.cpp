// The steps of the weapon in one slice of a command, in their order.
#include "games/et/weapons/weapon_handler.hpp"

#include <utility>

namespace gentity::et {
namespace {

/// Binoculars can be raised only while the weapon is ready and the player is not crawling.
constexpr PerEdition<bool> zoom_needs_free_hands{.v2_60 = false, .legacy = true};

/// When a held grenade's fuse is down to this, the throw is forced.
constexpr int shortest_fuse_ms = 100;

}  // namespace

float speed_scale_of(const WeaponTable& table, Weapon weapon, int heavy_weapons_level, bool attacking) {
  const WeaponInfo& gun = table.plain_form(weapon);
  if (!gun.skilled_move_speed || heavy_weapons_level < 3) return gun.move_speed;
  return gun.weapon == Weapon::flamethrower && attacking ? gun.move_speed : *gun.skilled_move_speed;
}

WeaponHandler::WeaponHandler(const WeaponTable& table, const WeaponUser& user, PlayerState& state, Inventory& inventory,
                             Time& charge_empty_at)
    : table_(table),
      user_(user),
      state_(state),
      inventory_(inventory),
      charge_empty_at_(charge_empty_at),
      previous_time_(state.command_time),
      previous_aim_(inventory.last_aim) {}

void WeaponHandler::update_grip(const EtMove& move) {
  const WeaponInfo& own = info();
  const bool attacking = move.pressed(button::attack) && !move.pressed(button::talk);
  grip = {.weapon = held(),
          .speed_scale = speed_scale_of(table_, held(), user_.level_of(Skill::heavy_weapons), attacking),
          .scoped = own.is(weapon_trait::scoped),
          .set_mortar = own.is(weapon_trait::set) && own.is(weapon_trait::mortar),
          .set_machine_gun = own.is(weapon_trait::set) && own.is(weapon_trait::machine_gun),
          .zooming = inventory_.zooming,
          .cooking = inventory_.cooking,
          .reloads_fast = reloads_fast(),
          .slows_crawl = is_in(WeaponState::reloading) || shows_change_of_form(),
          .bars_prone = own.is(weapon_trait::rocket) && inventory_.delay_ms > 0,
          .bars_lean = held() == Weapon::dynamite && is_in(WeaponState::firing),
          .set_up_angles = inventory_.set_up_angles,
          .mount = user_.gun.mount,
          .limits = user_.gun.limits};
  if (!grip.set_mortar || grip.mount != Mount::none) return;
  const MortarArcs& arcs = table_.mortar_arcs;
  grip.limits = {inventory_.set_up_angles, arcs.sideways, arcs.up, arcs.down, arcs.turn_speed, arcs.turn_speed};
}

void WeaponHandler::start(const EtMove& move, WeaponAnimation animation) {
  if (move.is_wounded() || move.command.weapon == 0) return;
  inventory_.animation = (~inventory_.animation & animation_toggle) | static_cast<int>(animation);
}

void WeaponHandler::keep_showing(const EtMove& move, WeaponAnimation animation) {
  if (!shows(animation)) start(move, animation);
}

WeaponAnimation WeaponHandler::idle() const {
  return info().is(weapon_trait::set | weapon_trait::rifle_grenade) ? WeaponAnimation::second_idle
                                                                    : WeaponAnimation::idle;
}

void WeaponHandler::act(EtMove& move, Action action, Playing playing) {
  move.act(in_posture(action, move.stance.prone), playing);
}

void WeaponHandler::read_trigger(EtMove& move) {
  const bool has_free_hands = is_in(WeaponState::ready) && !move.stance.crawling;
  inventory_.zooming = move.pressed(button::zoom) && owns(state_, Weapon::binoculars) && state_.health >= 0 &&
                       (has_free_hands || !zoom_needs_free_hands(user_.edition)) && inventory_.delay_ms == 0 &&
                       inventory_.fuse_ms == 0 && !info().is(weapon_trait::scoped | weapon_trait::set) &&
                       user_.gun.mount == Mount::none;

  const bool fires = move.pressed(button::attack) && !move.pressed(button::talk) &&
                     inventory_.slot(clip_slot()).clip != 0 && is_ready_or_firing() && move.stance.lean == 0 &&
                     !inventory_.zooming && !move.flagged(move_flag::respawned) &&
                     state_.move_type != MoveType::noclip && state_.move_type != MoveType::intermission;
  state_.flags = fires ? state_.flags | entity_flag::firing : state_.flags & ~entity_flag::firing;
  update_grip(move);
}

void WeaponHandler::work(EtMove& move) {
  if (move.flagged(move_flag::respawned)) return;
  cool(move);
  if (move.is_wounded()) return;
  if (move.is_mounted()) {
    work_manned_gun(move);
  } else {
    work_in_hand(move);
  }
  update_grip(move);
}

void WeaponHandler::work_in_hand(EtMove& move) {
  run_recoil(move);
  if (holds_back_throw(move)) return;
  const bool is_due = run_timers(move);

  const bool is_busy = is_in(WeaponState::firing) || inventory_.delay_ms > 0;
  if (!is_due && (state_.weapon_time <= 0 || !is_busy)) {
    inventory_.view_lock = ViewLock::none;
    const auto wanted = static_cast<Weapon>(move.command.weapon);
    if (wanted != held() && state_.command_time >= inventory_.no_change_until) begin_change(move, wanted);
  }
  if (inventory_.delay_ms > 0) return;
  consider_reload(move);
  if (state_.weapon_time > 0 || inventory_.delay_ms > 0 || !finish_state(move)) return;

  const WeaponInfo& own = info();
  if (move.stance.crawling && !is_due) return keep_showing(move, idle());
  if (!own.is_held() || (own.is(weapon_trait::rocket) && move.stance.prone)) return;
  if (own.is(weapon_trait::mortar) && own.is(weapon_trait::carried)) return;
  if ((!move.pressed(button::attack) && !is_due) || (move.stance.lean != 0 && own.fuse_ms == 0)) return rest(move);
  pull_trigger(move, is_due);
}

/// Burns the fuse. Returns true while holding fire keeps a grenade or dynamite in the hand.
bool WeaponHandler::holds_back_throw(EtMove& move) {
  const bool holds_on = move.pressed(button::attack) && !move.stance.crawling;
  if (inventory_.fuse_ms > 0) {
    inventory_.fuse_ms = std::max(inventory_.fuse_ms - move.slice.ms, shortest_fuse_ms);
    if (holds_on && inventory_.fuse_ms > shortest_fuse_ms) {
      inventory_.cooking = true;
      return true;
    }
  } else if (holds_on && held() == Weapon::dynamite && is_in(WeaponState::firing) && inventory_.delay_ms > 0) {
    return true;
  }
  if (std::exchange(inventory_.cooking, false)) act_fire(move);
  return false;
}

/// Runs down the delay before a shot, and the timer. Returns true if the delay has ended in this slice.
bool WeaponHandler::run_timers(const EtMove& move) {
  const bool was_delayed = inventory_.delay_ms > 0;
  inventory_.delay_ms = std::max(inventory_.delay_ms - move.slice.ms, 0);

  const bool attacks = move.pressed(button::attack);
  if (int& timer = state_.weapon_time; timer > 0) {
    timer -= move.slice.ms;
    if (!attacks) timer = std::max(timer, 0);
    if (info().is(weapon_trait::semi_automatic)) {
      if (attacks && inventory_.released && timer <= info().tap_saving_ms) timer = 0;
      if (!attacks) inventory_.released = true;
    }
  }
  return was_delayed && inventory_.delay_ms == 0;
}

/// Ends what the timer was running for. Returns whether the weapon may still fire in this slice.
bool WeaponHandler::finish_state(EtMove& move) {
  switch (state_.weapon_state) {
    case WeaponState::ready:
    case WeaponState::firing: return true;
    case WeaponState::reloading:
      fill_clips();
      state_.weapon_state = WeaponState::ready;
      start(move, idle());
      return true;
    case WeaponState::dropping:
    case WeaponState::dropping_to_reload: finish_change(move); return false;
    case WeaponState::raising:
      state_.weapon_state = WeaponState::ready;
      start(move, idle());
      return false;
    case WeaponState::raising_to_reload: break;
  }
  state_.weapon_state = WeaponState::ready;
  begin_reload(move);
  return false;
}

void WeaponHandler::rest(const EtMove& move) {
  state_.weapon_time = inventory_.delay_ms = 0;
  if (is_in(WeaponState::firing)) keep_showing(move, idle());
  state_.weapon_state = WeaponState::ready;
}

}  // namespace gentity::et
