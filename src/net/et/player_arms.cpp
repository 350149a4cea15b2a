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
}

}  // namespace gentity::net::et
