#include "games/et/weapons/inventory.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "games/et/classes/items.hpp"
#include "games/et/edition.hpp"
#include "games/et/weapons/loadout.hpp"

namespace gentity::et {
namespace {

std::uint64_t bit_of(Weapon weapon) { return std::uint64_t{1} << static_cast<int>(weapon); }

/// The weapon's own bit, and those of the forms that need no skill or class: scoped, set up, and the detonator.
std::uint64_t bits_with_forms(Weapon weapon) {
  std::uint64_t bits = bit_of(weapon) | bit_of(magazine_of(weapon));
  for (const Weapon form : {Weapon::scoped_fg42, Weapon::scoped_k43, Weapon::scoped_garand, Weapon::set_mg42,
                            Weapon::set_mortar, Weapon::detonator}) {
    if (magazine_of(form) == magazine_of(weapon)) bits |= bit_of(form);
  }
  return bits;
}

/// Adds rounds for a weapon, and returns whether there was room for any. With 0 rounds it only checks.
bool top_up(const Level& level, const ClientPersistent& persistent, Inventory& inventory, Weapon weapon,
            std::int64_t rounds) {
  Magazine& magazine = inventory.magazine(weapon);
  std::int16_t& store = weapon_info(weapon).ammunition.reload_ms == 0 ? magazine.clip : magazine.spare;
  const int limit = supply_limit(level, persistent, weapon);
  if (magazine.clip == unlimited_rounds || store >= limit) return false;
  store = static_cast<std::int16_t>(std::clamp<std::int64_t>(store + rounds, 0, limit));
  return true;
}

bool resupply(const Level& level, const PlayerState& state, const ClientPersistent& persistent, Inventory& inventory,
              int units) {
  bool had_room = false;
  for (std::size_t number = 0; number < weapon_count; ++number) {
    const auto weapon = static_cast<Weapon>(number);
    if (!owns(state, weapon) || magazine_of(weapon) != weapon) continue;
    had_room |= top_up(level, persistent, inventory, weapon, std::int64_t{units} * tuned_ammo(level, weapon).per_unit);
  }
  return had_room;
}

}  // namespace

void Magazine::declare(Fields& fields) {
  fields.state("clip", clip);
  fields.state("spare", spare);
  fields.state("heat", heat);
  fields.state("rationed", rationed);
}

void Inventory::declare(Fields& fields) {
  fields.state("magazines", magazines);
  fields.state("main_weapon", main_weapon);
  fields.state("delay_ms", delay_ms);
  fields.state("fuse_ms", fuse_ms);
  fields.state("disturbance", aim_spread);
  fields.state("released", released);
  fields.state("zooming", zooming);
  fields.state("odd_shot", odd_shot);
  fields.state("set_up_angles", set_up_angles);
  fields.state("next_artillery_call", next_artillery_call);
  fields.state("no_change_until", no_change_until);
}

void drop_main_weapon(Level& level, Entity player) {
  constexpr float toss_speed = 75;
  constexpr Vec3 lift{0, 0, 50};
  auto& inventory = level.get<Inventory>(player);
  PlayerState& state = player_state_of(level, player);
  const Weapon weapon = std::exchange(inventory.main_weapon, Weapon::none);
  if (!owns(state, weapon)) return;

  const Magazine magazine = std::exchange(inventory.magazine(weapon), {});
  state.weapons &= ~bits_with_forms(weapon);
  if (const auto launcher = launcher_on(weapon)) state.weapons &= ~bit_of(*launcher);
  if (!owns(state, held_by(state))) {
    state.weapon = 0;
    inventory.delay_ms = 0;
  }
  const Vec3 velocity = axes_of({0, state.view_angles.y, 0}).forward * toss_speed + lift;
  drop_weapon(level, {.dropper = player, .from = state.origin, .velocity = velocity}, weapon,
              std::max(magazine.clip + magazine.spare, 0));
}

Weapon require_weapon(std::string_view name) {
  if (const auto weapon = weapon_named(lowercase(name))) return *weapon;
  std::vector<std::string_view> names;
  for (std::size_t number = 0; number < weapon_count; ++number) {
    const std::string_view known = name_of(static_cast<Weapon>(number));
    if (!known.empty()) names.push_back(known);
  }
  throw InputError(fmt::format("W:ET has no weapon {}; it has {}", in_quotes(name), joined(names, ", ")));
}

bool give_ammo(Level& level, Entity player, int units) {
  if (!is_standing(level, player)) return false;
  return resupply(level, player_state_of(level, player), level.get<ClientPersistent>(player),
                  level.get<Inventory>(player), units);
}

bool needs_ammo(const Level& level, Entity player) {
  if (!is_standing(level, player)) return false;
  Inventory copy = level.get<Inventory>(player);
  return resupply(level, player_state_of(level, player), level.get<ClientPersistent>(player), copy, 0);
}

Weapon weapon_in_hand(const Level& level, Entity player) {
  const PlayerState* state = level.player_state(player);
  return state != nullptr ? held_by(*state) : Weapon::none;
}

bool has_weapon(const Level& level, Entity player, Weapon weapon) {
  const PlayerState* state = level.player_state(player);
  return state != nullptr && owns(*state, weapon);
}

void give_weapon(Level& level, Entity player, Weapon weapon, int rounds) {
  PlayerState* state = level.player_state(player);
  if (state == nullptr || weapon_info(weapon).kind == WeaponKind::none) return;
  state->weapons |= bits_with_forms(weapon);
  const AmmoInfo& ammunition = tuned_ammo(level, weapon);
  const int all = std::clamp(rounds, unlimited_rounds, int{INT16_MAX});
  const int loaded = ammunition.reload_ms == 0 ? all : std::min(all, ammunition.clip);
  Magazine& magazine = level.get<Inventory>(player).magazine(weapon);
  magazine.clip = static_cast<std::int16_t>(loaded);
  magazine.spare = static_cast<std::int16_t>(all - loaded);
}

void remove_weapon(Level& level, Entity player, Weapon weapon) {
  PlayerState& state = player_state_of(level, player);
  auto& inventory = level.get<Inventory>(player);
  state.weapons &= ~(magazine_of(weapon) == weapon ? bits_with_forms(weapon) : bit_of(weapon));
  if (inventory.main_weapon == weapon) inventory.main_weapon = Weapon::none;
  if (owns(state, held_by(state))) return;
  state.weapon = 0;
  inventory.delay_ms = inventory.fuse_ms = 0;
}

bool can_be_rationed(Weapon weapon) {
  const WeaponInfo& info = weapon_info(weapon);
  return info.ammunition.clip == 0 && (info.kind == WeaponKind::thrown || info.kind == WeaponKind::cooked ||
                                       weapon == Weapon::health_pack || weapon == Weapon::ammo_pack);
}

bool counts_rounds(const Inventory& inventory, Weapon weapon) {
  return weapon_info(weapon).ammunition.clip != 0 || (inventory.magazine(weapon).rationed && can_be_rationed(weapon));
}

void give_counted_weapon(Level& level, Entity player, Weapon weapon, int rounds) {
  give_weapon(level, player, weapon, rounds);
  level.get<Inventory>(player).magazine(weapon).rationed = rounds > 0 && can_be_rationed(weapon);
}

bool wants_weapon(const Level& level, Entity player, Weapon weapon, bool swaps) {
  if (!is_standing(level, player)) return false;
  const auto& persistent = level.get<ClientPersistent>(player);
  Inventory copy = level.get<Inventory>(player);
  const Weapon gun = magazine_of(weapon);
  if (has_weapon(level, player, gun)) return top_up(level, persistent, copy, gun, 0);
  return may_carry(persistent.player_class, gun) && (swaps || copy.main_weapon == Weapon::none);
}

bool pick_up_weapon(Level& level, Entity player, Weapon weapon, int rounds, bool swaps) {
  if (!wants_weapon(level, player, weapon, swaps)) return false;
  const auto& persistent = level.get<ClientPersistent>(player);
  auto& inventory = level.get<Inventory>(player);
  PlayerState& state = player_state_of(level, player);
  const Weapon gun = magazine_of(weapon);
  if (owns(state, gun)) return top_up(level, persistent, inventory, gun, rounds);

  drop_main_weapon(level, player);
  give_weapon(level, player, gun, std::max(rounds, 0));
  if (const auto launcher = launcher_on(gun)) state.weapons |= bit_of(*launcher);
  inventory.main_weapon = gun;
  if (held_by(state) == Weapon::none) state.weapon = static_cast<int>(gun);
  return true;
}

void return_satchel(Level& level, Entity player) {
  if (weapon_in_hand(level, player) != Weapon::detonator) return;
  player_state_of(level, player).weapon = static_cast<int>(Weapon::satchel);
  // A press that was meant for the detonator must not throw the new satchel.
  level.get<Inventory>(player).delay_ms = 0;
}

bool is_scoped(const Level& level, Entity player) {
  require_et(level);
  return weapon_info(weapon_in_hand(level, player)).kind == WeaponKind::scoped_rifle;
}

bool is_using_binoculars(const Level& level, Entity player) {
  return is_player(level, player) && level.get<Inventory>(player).zooming;
}

void lower_binoculars(Level& level, Entity player) {
  require_et(level);
  if (is_player(level, player)) level.get<Inventory>(player).zooming = false;
}

bool holds_lit_grenade(const Level& level, Entity player) {
  require_et(level);
  return is_player(level, player) && level.get<Inventory>(player).fuse_ms > 0;
}

bool is_about_to_fire(const Level& level, Entity player) {
  return is_player(level, player) && level.get<Inventory>(player).delay_ms > 0;
}

}  // namespace gentity::et
