// A player is an entity with a client. This is what both games do with one.
#pragma once

#include <bit>

#include "game/level_state.hpp"

namespace gentity {

/// What a player has taken since the last frame.
struct Wounds {
  int absorbed = 0;
  int lost = 0;
  std::optional<Vec3> direction;  ///< Of the latest hit.

  void declare(Fields& fields);
};

struct Client {
  static constexpr std::string_view part_name = "client";

  PlayerState state;
  Command command;  ///< The latest one received.
  std::string name;
  std::vector<KeyValue> user_info;
  Team team = Team::free;
  int water_level = 0;
  Contents water_type = 0;
  int shown_events = 0;  ///< How many of `state.events` other clients have been shown.
  Wounds wounds;
  bool in_transit = false;  ///< Spawning only to be placed elsewhere.

  void declare(Fields& fields);
};

/// In bytes.
inline constexpr std::size_t longest_player_name = 35;

/// False for what would end a command's argument, an info string's value or a log line.
constexpr bool fits_in_name(unsigned char c) { return c >= ' ' && c != 127 && c != '"' && c != '\\' && c != ';'; }

/// Null for anything but a player.
inline Client* client_of(Level& level, Entity entity) {
  return entity.slot < max_clients ? level.find<Client>(entity) : nullptr;
}

/// Visits each player, with its client, in client order.
void for_each_player(Level& level, const auto& visit) {
  for (std::uint64_t left = level.state().joined; left != 0; left &= left - 1) {
    const Entity player = level.state().pool.at(std::countr_zero(left));
    if (player) visit(player, level.get<Client>(player));
  }
}

/// The `pain` callback of players. What it notes is shown at the end of the frame.
void note_wound(Level& level, Entity player, const Hit& hit);

/// Turns a player, by changing what is added to the client's own angles.
void set_view(Level& level, Entity player, Vec3 angles);

/// Derives the networked part from the player state. It shows one event at a time.
void show_player(const Level& level, NetState& net, Client& client);

/// Sends a second waiting event to the other clients, on a temporary entity.
void show_extra_event(Level& level, Entity player, Client& client);

/// Calls `touch` on the triggers and items that a living player is in.
void touch_triggers(Level& level, Entity player, Client& client);

}  // namespace gentity
