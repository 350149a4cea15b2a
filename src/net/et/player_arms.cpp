// The fields of a player state that the weapon in hand changes.
#include "net/et/events.hpp"
#include "net/et/limits.hpp"
#include "net/et/player_fields.hpp"

namespace gentity::net::et {
namespace {

using gentity::et::Weapon;
using gentity::et::weapon_of_legacy_number;

/// What the original sends for a bar that has been full since the spawn.
constexpr Time long_ago{-999'999};

constexpr auto last_weapon_animation = static_cast<unsigned>(gentity::et::WeaponAnimation::remove);

/// The number of each `WeaponState` on the wire.
constexpr std::array weapon_state_numbers{0, 1, 3, 7, 9, 2, 4};

}  // namespace

void write_arms(WirePlayer& wire, const gentity::et::PredictedState& predicted) {
  using enum PlayerField;
  const PlayerState& state = predicted.state;
  const gentity::et::Inventory& inventory = predicted.inventory;
  std::uint64_t owned = 0;
  for (int number = 1; number <= last_weapon; ++number) {
    const Weapon name = weapon_of_legacy_number(number);
    if (gentity::et::owns(state, name)) owned |= std::uint64_t{1} << number;
    const gentity::et::Magazine& slot = inventory.magazines.at(static_cast<std::size_t>(name));
    wire.ammo.at(number) = slot.spare;
    wire.clip.at(number) = slot.clip;
  }
  wire.set(weapons_0, static_cast<std::uint32_t>(owned));
  wire.set(weapons_1, static_cast<std::uint32_t>(owned >> 32));
  wire.stats[stat::keys] = gentity::et::owns(state, Weapon::binoculars) ? stat::has_binoculars : 0;

  const auto doing = static_cast<std::size_t>(state.weapon_state);
  wire.set(weapon, wire_weapon(state.weapon));
  wire.set(weapon_state, doing < weapon_state_numbers.size() ? weapon_state_numbers.at(doing) : 0);
  wire.set(weapon_time, fitted(state.weapon_time));
  wire.set(weapon_delay, fitted(inventory.delay_ms));
  wire.set(grenade_time_left, fitted(inventory.fuse_ms));
  wire.set(aim_spread_scale, std::clamp(to_int(inventory.aim_spread), 0, UINT8_MAX));
  wire.set(class_weapon_time, std::clamp(predicted.charge_empty_at, long_ago, Time(INT32_MAX)).count());
  wire.set(next_weapon, wire_weapon(static_cast<int>(inventory.next_weapon)));
  const bool is_known = static_cast<unsigned>(inventory.animation & ~animation_toggle) <= last_weapon_animation;
  wire.set(weapon_anim, is_known ? inventory.animation : 0);
  wire.set(weapon_heat, std::clamp(inventory.heat_shown, 0, UINT8_MAX));
  wire.set(view_locked, static_cast<int>(inventory.view_lock));
}

void read_arms(const WirePlayer& wire, gentity::et::PredictedState& predicted) {
  using enum PlayerField;
  PlayerState& state = predicted.state;
  gentity::et::Inventory& inventory = predicted.inventory;
  const std::uint64_t owned = std::uint64_t{static_cast<std::uint32_t>(wire.get(weapons_1))} << 32 |
                              static_cast<std::uint32_t>(wire.get(weapons_0));
  state.weapons = 0;
  for (int number = 1; number <= last_weapon; ++number) {
    const Weapon name = weapon_of_legacy_number(number);
    if ((owned >> number & 1) != 0) state.weapons |= gentity::et::weapon_bit(name);
    inventory.slot(name).spare = static_cast<std::int16_t>(wire.ammo.at(number));
    inventory.slot(name).clip = static_cast<std::int16_t>(wire.clip.at(number));
  }

  const auto* doing = std::ranges::find(weapon_state_numbers, wire.get(weapon_state));
  state.weapon = static_cast<int>(weapon_of_legacy_number(wire.get(weapon)));
  state.weapon_state =
      static_cast<WeaponState>(doing != weapon_state_numbers.end() ? doing - weapon_state_numbers.begin() : 0);
  state.weapon_time = wire.get(weapon_time);
  inventory.delay_ms = wire.get(weapon_delay);
  inventory.fuse_ms = wire.get(grenade_time_left);
  inventory.next_weapon = weapon_of_legacy_number(wire.get(next_weapon));
  inventory.animation = wire.get(weapon_anim);
  inventory.heat_shown = wire.get(weapon_heat);
  inventory.view_lock = static_cast<gentity::et::ViewLock>(wire.get(view_locked));
  inventory.zooming = (static_cast<std::uint32_t>(wire.get(flags)) & wire_flags(entity_flag::zooming)) != 0;
  predicted.charge_empty_at = Time(wire.get(class_weapon_time));

  // Only the whole parts of these two are sent.
  const auto correct = [](float& value, int whole) {
    value = to_int(value) == whole ? value : static_cast<float>(whole);
  };
  correct(inventory.aim_spread, wire.get(aim_spread_scale));
  gentity::et::Magazine& manned = inventory.slot(Weapon::mounted_mg42);
  correct(manned.heat, manned.spare);
}

}  // namespace gentity::net::et
