#include "et/weapons/arms.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/text.hpp"
#include "et/classes/items.hpp"
#include "et/weapons/load_out.hpp"
#include "game/lookup.hpp"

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

/// Returns whether there was room. With 0 rounds it only asks.
bool top_up(const Combatant& combatant, Arms& arms, Weapon weapon, std::int64_t rounds) {
  Magazine& magazine = arms.magazine(weapon);
  std::int16_t& store = facts_of(weapon).ammunition.reload_ms == 0 ? magazine.clip : magazine.spare;
  const int limit = supply_limit(combatant, weapon);
  if (magazine.clip == unlimited_rounds || store >= limit) return false;
  store = static_cast<std::int16_t>(std::clamp<std::int64_t>(store + rounds, 0, limit));
  return true;
}

bool resupply(const PlayerState& state, const Combatant& combatant, Arms& arms, int units) {
  bool had_room = false;
  for (std::size_t number = 0; number < weapon_count; ++number) {
    const auto weapon = static_cast<Weapon>(number);
    if (!owns(state, weapon) || magazine_of(weapon) != weapon) continue;
    had_room |= top_up(combatant, arms, weapon, std::int64_t{units} * facts_of(weapon).ammunition.per_unit);
  }
  return had_room;
}

}  // namespace

void Magazine::declare(Fields& fields) {
  fields.state("clip", clip);
  fields.state("spare", spare);
  fields.state("heat", heat);
}

void Arms::declare(Fields& fields) {
  fields.state("magazines", magazines);
  fields.state("main_weapon", main_weapon);
  fields.state("delay_ms", delay_ms);
  fields.state("fuse_ms", fuse_ms);
  fields.state("disturbance", disturbance);
  fields.state("released", released);
  fields.state("zooming", zooming);
  fields.state("odd_shot", odd_shot);
  fields.state("set_up_angles", set_up_angles);
  fields.state("next_artillery_call", next_artillery_call);
}

void drop_main_weapon(Level& level, Entity player) {
  constexpr float toss_speed = 75;
  constexpr Vec3 lift{0, 0, 50};
  auto& arms = level.get<Arms>(player);
  PlayerState& state = player_state_of(level, player);
  const Weapon weapon = std::exchange(arms.main_weapon, Weapon::none);
  if (!owns(state, weapon)) return;

  const Magazine magazine = std::exchange(arms.magazine(weapon), {});
  state.weapons &= ~bits_with_forms(weapon);
  if (const auto launcher = launcher_on(weapon)) state.weapons &= ~bit_of(*launcher);
  if (!owns(state, held_by(state))) {
    state.weapon = 0;
    arms.delay_ms = 0;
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
  return resupply(player_state_of(level, player), level.get<Combatant>(player), level.get<Arms>(player), units);
}

bool needs_ammo(const Level& level, Entity player) {
  if (!is_standing(level, player)) return false;
  Arms copy = level.get<Arms>(player);
  return resupply(player_state_of(level, player), level.get<Combatant>(player), copy, 0);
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
  if (state == nullptr || facts_of(weapon).kind == WeaponKind::none) return;
  state->weapons |= bits_with_forms(weapon);
  const Ammunition& ammunition = facts_of(weapon).ammunition;
  const int all = std::clamp(rounds, unlimited_rounds, int{INT16_MAX});
  const int loaded = ammunition.reload_ms == 0 ? all : std::min(all, ammunition.clip);
  Magazine& magazine = level.get<Arms>(player).magazine(weapon);
  magazine.clip = static_cast<std::int16_t>(loaded);
  magazine.spare = static_cast<std::int16_t>(all - loaded);
}

bool pick_up_weapon(Level& level, Entity player, Weapon weapon, int rounds, bool swaps) {
  if (!is_standing(level, player)) return false;
  const auto& combatant = level.get<Combatant>(player);
  auto& arms = level.get<Arms>(player);
  PlayerState& state = player_state_of(level, player);
  const Weapon gun = magazine_of(weapon);
  if (owns(state, gun)) return top_up(combatant, arms, gun, rounds);
  if (!may_carry(combatant.player_class, gun) || (!swaps && arms.main_weapon != Weapon::none)) return false;

  drop_main_weapon(level, player);
  give_weapon(level, player, gun, std::max(rounds, 0));
  if (const auto launcher = launcher_on(gun)) state.weapons |= bit_of(*launcher);
  arms.main_weapon = gun;
  if (held_by(state) == Weapon::none) state.weapon = static_cast<int>(gun);
  return true;
}

void return_satchel(Level& level, Entity player) {
  if (weapon_in_hand(level, player) != Weapon::detonator) return;
  player_state_of(level, player).weapon = static_cast<int>(Weapon::satchel);
  // A press that was meant for the detonator must not throw the new satchel.
  level.get<Arms>(player).delay_ms = 0;
}

bool is_scoped(const Level& level, Entity player) {
  return facts_of(weapon_in_hand(level, player)).kind == WeaponKind::scoped_rifle;
}

bool is_using_binoculars(const Level& level, Entity player) {
  return is_player(level, player) && level.get<Arms>(player).zooming;
}

bool holds_lit_grenade(const Level& level, Entity player) {
  return is_player(level, player) && level.get<Arms>(player).fuse_ms > 0;
}

bool is_about_to_fire(const Level& level, Entity player) {
  return is_player(level, player) && level.get<Arms>(player).delay_ms > 0;
}

}  // namespace gentity::et
