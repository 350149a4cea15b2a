#include "games/et/weapons/inventory.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "games/et/classes/items.hpp"
#include "games/et/edition.hpp"
#include "games/et/weapons/loadout.hpp"
#include "gentity/et/firing.hpp"

namespace gentity::et {
namespace {

/// A dropped weapon holds the spare rounds too, and not only those that are loaded.
constexpr PerEdition<bool> spare_rounds_are_dropped{.v2_60 = true, .legacy = false};
/// An ammo pack fills a gun once for each of its forms that the player has.
constexpr PerEdition<bool> each_form_is_resupplied{.v2_60 = false, .legacy = true};

/// The weapon's own bit, and those of the forms that need no skill or class: scoped, set up, and the detonator.
std::uint64_t bits_with_forms(Weapon weapon) {
  const WeaponInfo& gun = weapon_info(magazine_of(weapon));
  std::uint64_t bits = weapon_bit(weapon) | weapon_bit(gun.weapon);
  if (gun.is(weapon_trait::takes_scope | weapon_trait::carried)) bits |= weapon_bit(gun.alternate);
  return gun.weapon == Weapon::satchel ? bits | weapon_bit(Weapon::detonator) : bits;
}

/// Adds rounds for a weapon, and returns whether there was room for any. With 0 rounds it only checks.
bool top_up(const Level& level, const ClientPersistent& persistent, Inventory& inventory, Weapon weapon,
            std::int64_t rounds) {
  const WeaponInfo& gun = figures<WeaponTable>(level).plain_form(weapon);
  std::int16_t& clip = inventory.slot(gun.slots.clip).clip;
  if (gun.ammunition.clip == 0 || clip == unlimited_rounds) return false;
  const bool reloads = gun.is(weapon_trait::reloads);
  std::int16_t& store = reloads ? inventory.slot(gun.slots.spare).spare : clip;
  const int limit =
      supply_limit(level, persistent, gun.weapon) - (reloads && !gun.is(weapon_trait::magazine) ? clip : 0);
  if (store >= limit) return false;
  store = static_cast<std::int16_t>(std::clamp<std::int64_t>(store + rounds, 0, limit));
  return true;
}

bool resupply(const Level& level, const PlayerState& state, const ClientPersistent& persistent, Inventory& inventory,
              int units) {
  bool had_room = false;
  for (std::size_t number = 1; number < weapon_count; ++number) {
    const auto weapon = static_cast<Weapon>(number);
    if (!owns(state, weapon) && weapon != inventory.spent_grenade) continue;
    if (magazine_of(weapon) != weapon && !each_form_is_resupplied(level)) continue;
    had_room |= top_up(level, persistent, inventory, weapon, std::int64_t{units} * tuned_ammo(level, weapon).per_unit);
  }
  return had_room;
}

/// Empties the hand of a player who no longer has what was in it. Their client then picks another weapon.
void empty_hand_if_lost(Level& level, Entity player) {
  PlayerState& state = player_state_of(level, player);
  if (state.weapon == 0 || owns(state, held_by(state))) return;
  state.weapon = 0;
  auto& inventory = level.get<Inventory>(player);
  inventory.delay_ms = inventory.fuse_ms = 0;
  inventory.cooking = false;
  level.add_event(player, Event::weapon_dropped);
}

ItemDrop weapon_drop(Level& level, Entity player) {
  constexpr float reach = 64;
  constexpr float toss_speed = 75;
  constexpr float least_lift = 50;
  constexpr float lift_spread = 35;
  constexpr Bounds room{{-18, -18, 0}, {18, 18, 36}};
  const PlayerState& state = player_state_of(level, player);
  const Vec3 forward = toss_direction(state);
  const Vec3 ahead = state.origin + forward * reach + Vec3{0, 0, static_cast<float>(state.view_height) / 2};
  return {.dropper = player,
          .from = level.trace({.start = state.origin, .end = ahead, .box = room, .mask = mask::solid}, player).end,
          .velocity = forward * toss_speed + Vec3{0, 0, least_lift + level.random().unit() * lift_spread}};
}

}  // namespace

void Magazine::declare(Fields& fields) {
  fields.state("clip", clip);
  fields.state("spare", spare);
  // Older saves have only the whole part.
  int whole = to_int(heat);
  float fraction = heat - static_cast<float>(whole);
  fields.state("heat", whole);
  fields.state("heat_fraction", fraction);
  heat = static_cast<float>(whole) + fraction;
  fields.state("rationed", rationed);
}

void Recoil::declare(Fields& fields) {
  fields.state("shot_at", shot_at);
  fields.state("ms", ms);
  fields.state("pitch", pitch);
  fields.state("yaw", yaw);
}

void Inventory::declare(Fields& fields) {
  fields.state("magazines", magazines);
  fields.state("main_weapon", main_weapon);
  fields.state("spent_grenade", spent_grenade);
  fields.state("silencer_fitted", silencer_fitted);
  fields.state("launcher_fitted", launcher_fitted);
  fields.state("next_weapon", next_weapon);
  fields.state("animation", animation);
  fields.state("delay_ms", delay_ms);
  fields.state("fuse_ms", fuse_ms);
  fields.state("cooking", cooking);
  fields.state("released", released);
  fields.state("zooming", zooming);
  fields.state("odd_shot", odd_shot);
  fields.state("heat_shown", heat_shown);
  fields.state("disturbance", aim_spread);
  fields.state("last_aim", last_aim);
  fields.state("recoil", recoil);
  fields.state("set_up_angles", set_up_angles);
  fields.state("scoping_at", scoping_at);
  fields.state("no_change_until", no_change_until);
  fields.state("view_lock", view_lock);
  fields.state("view_lock_entity", view_lock_entity);
}

Vec3 toss_direction(const PlayerState& state) {
  constexpr float steepest = 30;
  const float pitch = std::clamp(std::remainder(state.view_angles.x, 360.0F), -steepest, steepest);
  return axes_of({pitch, state.view_angles.y, 0}).forward;
}

void drop_main_weapon(Level& level, Entity player) {
  auto& inventory = level.get<Inventory>(player);
  PlayerState& state = player_state_of(level, player);
  const Weapon weapon = std::exchange(inventory.main_weapon, Weapon::none);
  if (!owns(state, weapon)) return;

  Magazine& magazine = inventory.magazine(weapon);
  int rounds = std::exchange(magazine.clip, 0);
  if (spare_rounds_are_dropped(level)) rounds += std::exchange(magazine.spare, 0);
  magazine.heat = 0;
  state.weapons &= ~bits_with_forms(weapon);
  if (const auto launcher = launcher_on(weapon)) state.weapons &= ~weapon_bit(*launcher);
  empty_hand_if_lost(level, player);
  drop_weapon(level, weapon_drop(level, player), weapon, std::max(rounds, 0));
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
  PlayerState& state = player_state_of(level, player);
  auto& inventory = level.get<Inventory>(player);
  const bool had_room = resupply(level, state, level.get<ClientPersistent>(player), inventory, units);
  if (weapon_info(inventory.spent_grenade).is_held() && rounds_for(level, player, inventory.spent_grenade) != 0) {
    state.weapons |= weapon_bit(std::exchange(inventory.spent_grenade, Weapon::none));
  }
  return had_room;
}

bool needs_ammo(const Level& level, Entity player) {
  if (!is_standing(level, player)) return false;
  Inventory copy = level.get<Inventory>(player);
  return resupply(level, player_state_of(level, player), level.get<ClientPersistent>(player), copy, 0);
}

int rounds_for(const Level& level, Entity player, Weapon weapon) {
  const auto& inventory = level.get<Inventory>(player);
  const AmmoSlots& slots = figures<WeaponTable>(level).plain_form(weapon).slots;
  const int clip = inventory.slot(slots.clip).clip;
  if (!counts_rounds(inventory, weapon) || clip < 0) return unlimited_rounds;
  const int second_clip = slots.second_clip != Weapon::none ? inventory.slot(slots.second_clip).clip : 0;
  return clip + std::max(second_clip, 0) + inventory.slot(slots.spare).spare;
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
  if (state == nullptr || !weapon_info(weapon).is_held()) return;
  state->weapons |= bits_with_forms(weapon);
  auto& inventory = level.get<Inventory>(player);
  const WeaponInfo& gun = figures<WeaponTable>(level).plain_form(weapon);
  int left = std::clamp(rounds, unlimited_rounds, int{INT16_MAX});
  if (gun.ammunition.clip == 0) {
    // Clients offer a tool only if it has a round, though it uses none up.
    Magazine& tool = inventory.slot(gun.weapon);
    (gun.is(weapon_trait::knife) ? tool.spare : tool.clip) = static_cast<std::int16_t>(std::max(left, 1));
    return;
  }
  for (const Weapon slot : {gun.slots.clip, gun.slots.second_clip}) {
    if (slot == Weapon::none) continue;
    const int loaded = gun.is(weapon_trait::reloads) ? std::min(left, gun.ammunition.clip) : left;
    inventory.slot(slot).clip = static_cast<std::int16_t>(loaded);
    if (loaded > 0) left -= loaded;
  }
  inventory.slot(gun.slots.spare).spare = static_cast<std::int16_t>(std::max(left, 0));
}

void remove_weapon(Level& level, Entity player, Weapon weapon) {
  auto& inventory = level.get<Inventory>(player);
  player_state_of(level, player).weapons &=
      ~(magazine_of(weapon) == weapon ? bits_with_forms(weapon) : weapon_bit(weapon));
  if (inventory.main_weapon == weapon) inventory.main_weapon = Weapon::none;
  if (inventory.spent_grenade == weapon) inventory.spent_grenade = Weapon::none;
  empty_hand_if_lost(level, player);
}

bool can_be_rationed(Weapon weapon) {
  const WeaponInfo& info = weapon_info(weapon);
  return info.ammunition.clip == 0 && info.is(weapon_trait::thrown | weapon_trait::pack);
}

bool counts_rounds(const Inventory& inventory, Weapon weapon) {
  return weapon_info(weapon).ammunition.clip != 0 || (can_be_rationed(weapon) && inventory.magazine(weapon).rationed);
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
  if (const auto launcher = launcher_on(gun)) state.weapons |= weapon_bit(*launcher);
  inventory.main_weapon = gun;
  inventory.launcher_fitted = false;
  return true;
}

void return_satchel(Level& level, Entity player) {
  auto* inventory = level.find<Inventory>(player);
  if (inventory == nullptr) return;
  inventory->slot(Weapon::detonator).clip = 0;
  if (Magazine& satchels = inventory->slot(Weapon::satchel); !satchels.rationed) satchels.clip = 1;
  if (weapon_in_hand(level, player) == Weapon::detonator) level.add_event(player, Event::no_ammo);
}

bool is_scoped(const Level& level, Entity player) {
  require_et(level);
  return weapon_info(weapon_in_hand(level, player)).is(weapon_trait::scoped);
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
