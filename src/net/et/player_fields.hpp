// The fields of a player state that a client predicts, to and from the level's terms.
#pragma once

#include <algorithm>

#include "games/et/shown/player_status.hpp"
#include "net/et/states.hpp"

namespace gentity::net::et {

inline constexpr int world_number = 1022;
inline constexpr int no_number = 1023;

namespace stat {
enum : std::uint8_t { health, keys, dead_yaw, max_health, player_class, experience, leaning, air, stamina, waiting };
inline constexpr int has_binoculars = 64;
}  // namespace stat

namespace persistent {
enum : std::uint8_t { score, leader = 2, team, spawns, attacker, deaths, respawns, waves, revives, gun = 12 };
}  // namespace persistent

/// The bits of `PlayerField::move_flags` that are not those of `PlayerState::move_flags`.
namespace wire_move_flag {
inline constexpr std::uint32_t ladder = 4;
inline constexpr std::uint32_t flailing = 2048;
inline constexpr std::uint32_t limbo = 16384;
}  // namespace wire_move_flag

/// The nearest value that 16 bits with a sign can hold.
constexpr std::int32_t fitted(std::int64_t value) {
  return static_cast<std::int32_t>(std::clamp<std::int64_t>(value, INT16_MIN, INT16_MAX));
}

/// Writes what a move changes, but for the ring of events. `world_number` stands for any ground that is not a player.
void write_body(WirePlayer& wire, const PlayerState& state, const gentity::et::Stance& stance);
/// Writes one event of the ring. Its `number` is its place in the sequence.
void write_event(WirePlayer& wire, const EventRing& ring, int number);
/// Writes what the weapon in hand changes.
void write_arms(WirePlayer& wire, const gentity::et::PredictedState& predicted);

// These leave alone what is not sent, which each side keeps for itself.
void read_body(const WirePlayer& wire, PlayerState& state, gentity::et::Stance& stance);
void read_arms(const WirePlayer& wire, gentity::et::PredictedState& predicted);

}  // namespace gentity::net::et
