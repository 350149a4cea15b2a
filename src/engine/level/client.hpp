// A player is an entity with a client. This is what both games do with one.
#pragma once

#include <bit>

#include "engine/level/level_access.hpp"
#include "gentity/level.hpp"
#include "gentity/player.hpp"

namespace gentity {

/// The damage that a player has taken since the last frame, for `DamageFeedback`.
struct DamageTaken {
  int absorbed = 0;
  int lost = 0;
  std::optional<Vec3> direction;  ///< The direction of the latest hit.

  void declare(Fields& fields);
};

/// A player's health lives in the entity, the origin in `state.origin`, and the team in `team`. The rules use those.
/// `state.health` and `state.standing.team` are copies for movement and clients, which `refresh_player_state` makes.
/// `SharedState::origin` is where collision finds the player, and `place_body` sets it. As in the original it can
/// differ from the true origin: it is truncated while an arena command fires weapons and touches triggers, it is
/// rewound for lag compensation, and it stays behind while a player watches someone else, the intermission, or flies in
/// the arena.
struct Client {
  static constexpr std::string_view part_name = "client";

  PlayerState state;
  Command command;  ///< The latest command received.
  std::string name;
  std::vector<KeyValue> user_info;
  Team team = Team::free;
  int water_level = 0;
  Contents water_type = 0;
  int shown_events = 0;  ///< How many of `state.events` other clients have been shown.
  DamageTaken wounds;
  bool in_transit = false;  ///< The player is spawning only to be placed elsewhere at once.
  /// What `place_body` last set, by which a program's write to `SharedState::origin` is noticed.
  std::optional<Vec3> body_origin;
  float bot_skill = 0;  ///< As in `input::Join`.

  [[nodiscard]] bool is_bot() const { return bot_skill > 0; }
  void declare(Fields& fields);
};

/// The longest name that a player may have, in bytes.
inline constexpr std::size_t longest_player_name = 35;

/// Whether a player's name may hold this character. It may not if it would end a command's argument, an info string's
/// value or a log line.
constexpr bool fits_in_name(unsigned char c) { return c >= ' ' && c != 127 && c != '"' && c != '\\' && c != ';'; }

/// The player's client, or null for any other entity.
inline Client* client_of(Level& level, Entity entity) {
  return entity.slot < max_clients ? level.find<Client>(entity) : nullptr;
}

/// Like `Level::player_state`, but throws `DeadEntity` for anything but a player.
inline PlayerState& player_state_of(Level& level, Entity player) { return level.get<Client>(player).state; }
inline const PlayerState& player_state_of(const Level& level, Entity player) { return level.get<Client>(player).state; }

/// Visits each player, with its client, in client order.
void for_each_player(Level& level, const auto& visit) {
  for (std::uint64_t left = joined_clients(level); left != 0; left &= left - 1) {
    const Entity player = entity_at(level, std::countr_zero(left));
    if (player) visit(player, level.get<Client>(player));
  }
}

/// The `pain` callback of players. It adds the hit to `Client::wounds`, which the end of the frame shows to the client.
void record_damage(Level& level, Entity player, const Hit& hit);

/// Copies the player's health and team into their `PlayerState`, unless that shows a player whom they follow.
void refresh_player_state(Level& level, Entity player, Client& client);

/// Sets where collision finds the player, from the next link on.
inline void place_body(Level& level, Entity player, Client& client, Vec3 origin) {
  client.body_origin = level.shared(player).origin = origin;
}

/// A C++ program can write to the copies of a player's health, origin and team. A health or an origin is then adopted,
/// and a team is refused with a warning. Call this before the game next reads or refreshes them.
void adopt_program_writes(Level& level, Entity player, Client& client);

/// The part of `adopt_program_writes` that is safe during a shot, when bodies may be rewound: health and team.
void adopt_player_state_writes(Level& level, Entity player, Client& client);

/// Brings a restored player up to date if the save has no `Client::body_origin`. In such a save the copy of the health
/// may lag behind the entity's, which must not pass for a program's write.
void migrate_saved_player(Level& level, Entity player, Client& client);

/// Moves a player at once, keeping their velocity and view. It does not link them.
void set_player_origin(Level& level, Entity player, Vec3 origin);

/// Derives a player's networked part from their player state. That part holds one event, so each call passes on one.
void player_state_to_net(const Level& level, NetState& net, Client& client);

/// Sends a second waiting event to the other clients, on a temporary entity.
void send_extra_event(Level& level, Entity player, Client& client);

/// Calls `touch` on the triggers and items that a living player is in.
void touch_triggers(Level& level, Entity player, Client& client);

}  // namespace gentity
