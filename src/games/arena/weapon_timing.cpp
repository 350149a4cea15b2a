#include "games/arena/weapon_timing.hpp"

#include <array>

#include "engine/core/save_validation.hpp"
#include "games/arena/animation.hpp"
#include "games/arena/gear.hpp"
#include "games/arena/items.hpp"
#include "games/arena/player_animation.hpp"

namespace gentity::arena {
namespace {

constexpr int dry_fire_ms = 500;

int weapon_in_hand(const PlayerState& player) {
  return player.weapon > weapon::none && player.weapon < weapon::count ? player.weapon : weapon::none;
}

/// The `holdable` in the player's slot, which stores an item index.
int held(const PlayerState& player) {
  if (!is_index(player.holdable_item, item_types().size())) return holdable::none;
  const ItemType& type = item_types()[player.holdable_item];
  return type.kind == ItemKind::holdable ? type.tag : holdable::none;
}

int refire_ms(const PlayerState& player, const HandlingFigures& handling) {
  const int ms = handling.rows[weapon_in_hand(player)].refire_ms;
  if (has(player, powerup::scout)) return ms * 2 / 3;
  if (has(player, powerup::ammo_regen) || has(player, powerup::haste)) return ms * 10 / 13;
  return ms;
}

/// Uses the holdable if its button was newly pressed. It then returns true, and the weapon does nothing in this slice.
bool use_holdable(Move& move) {
  PlayerState& player = move.player;
  if (!move.pressed(button::use_holdable)) {
    move.set_flag(move_flag::use_held, false);
    return false;
  }
  if (move.flagged(move_flag::use_held)) return false;
  if (held(player) == holdable::medkit && player.health - medkit_surplus >= player.max_health) return true;
  move.set_flag(move_flag::use_held, true);
  player.events.raise(Event::use_item + held(player));
  player.holdable_item = 0;
  return true;
}

bool may_switch_to(const PlayerState& player, int wanted) {
  if (wanted == player.weapon || !owns(player, wanted) || player.weapon_state == WeaponState::dropping) return false;
  return player.weapon_time <= 0 || player.weapon_state != WeaponState::firing;
}

void drop_weapon(PlayerState& player, const HandlingFigures& handling, bool instantly) {
  player.weapon_state = WeaponState::dropping;
  if (instantly) return;
  player.events.raise(Event::change_weapon);
  player.weapon_time += handling.rows[weapon_in_hand(player)].drop_ms;
  start_torso(player, animation::drop);
}

void raise_weapon(PlayerState& player, int wanted, const HandlingFigures& handling, bool instantly) {
  player.weapon = owns(player, wanted) ? wanted : weapon::none;
  player.weapon_state = WeaponState::raising;
  if (instantly) return;
  player.weapon_time += handling.rows[weapon_in_hand(player)].raise_ms;
  start_torso(player, animation::raise);
}

void pull_trigger(PlayerState& player, const HandlingFigures& handling) {
  start_torso(player, player.weapon == weapon::gauntlet ? animation::gauntlet_attack : animation::attack);
  player.weapon_state = WeaponState::firing;
  int& ammo = player.ammo[weapon_in_hand(player)];
  if (ammo == 0) {
    player.events.raise(Event::no_ammo);
    player.weapon_time += dry_fire_ms;
    return;
  }
  if (ammo > 0 && ammo < endless_ammo) --ammo;
  player.events.raise(Event::fire_weapon);
  player.weapon_time += refire_ms(player, handling);
}

}  // namespace

bool has_ammo(const PlayerState& player) { return player.ammo[weapon_in_hand(player)] != 0; }

void update_weapon(Move& move, const ArenaMoveOptions& options) {
  PlayerState& player = move.player;
  if (move.flagged(move_flag::respawned | weapon_lock) || player.standing.team == Team::spectator) return;
  if (player.health <= 0) {
    player.weapon = weapon::none;
    return;
  }
  if (use_holdable(move)) return;

  // The timer may go below zero. The remainder shortens the next wait, so the rate of fire suits any slice length.
  if (player.weapon_time > 0) player.weapon_time -= move.slice.ms;
  const bool instantly = (options.dmflags & dmflag::instant_weapon_change) != 0;
  if (may_switch_to(player, move.command.weapon)) drop_weapon(player, *options.handling, instantly);
  if (player.weapon_time > 0) return;

  if (player.weapon_state == WeaponState::dropping) {
    raise_weapon(player, move.command.weapon, *options.handling, instantly);
  } else if (player.weapon_state == WeaponState::raising) {
    player.weapon_state = WeaponState::ready;
    start_torso(player, holding_animation(player));
  } else if (move.pressed(button::attack) && (player.weapon != weapon::gauntlet || options.gauntlet_hit)) {
    pull_trigger(player, *options.handling);
  } else {
    player.weapon_time = 0;
    player.weapon_state = WeaponState::ready;
  }
}

}  // namespace gentity::arena
