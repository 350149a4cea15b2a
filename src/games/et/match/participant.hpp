// A player's part in the match: readiness, votes and lives.
#pragma once

#include "engine/level/match/vote.hpp"
#include "gentity/et/match.hpp"

namespace gentity::et {

/// A part of a player. A restart keeps only `muted` and `referee`.
struct Participant {
  static constexpr std::string_view part_name = "participant";

  bool muted = false;
  bool referee = false;
  Team team = Team::spectator;  ///< As the match last saw it, by which a change is noticed.
  bool ready = false;           ///< For play to begin, or for the intermission to end.
  bool has_played = false;      ///< Has had a life in this round, on either side.
  std::optional<int> respawns;  ///< Left in this round. Nothing without a limit.
  int waves_to_sit_out = 0;
  int votes_called = 0;
  std::vector<int> map_votes;  ///< Places on the ballot for the next map.

  void declare(Fields& fields);
};

inline Participant& participant_of(Level& level, Entity player) { return level.add<Participant>(player); }
/// Defaults for what is not a player.
const Participant& participant_of(const Level& level, Entity player);

inline bool is_muted(const Level& level, Entity player) { return participant_of(level, player).muted; }
/// In the open vote, or for the next map.
bool has_voted(const Level& level, Entity player);

inline int waves_to_sit_out(const Level& level, Entity player) {
  return participant_of(level, player).waves_to_sit_out;
}
/// Whether the player is in limbo for the rest of the round: their lives are used up, or it is last man standing.
bool is_out_of_lives(const Level& level, Entity player);

/// The players of one team, or with `Team::free` of both, in client order.
std::vector<Entity> players_on(const Level& level, Team team = Team::free);
/// The same without the bots, who do not vote and are not waited for.
std::vector<Entity> humans_on(const Level& level, Team team = Team::free);

int count_ready(const Level& level, const std::vector<Entity>& players);
/// This percentage of a number of players, rounded up.
constexpr int share_of_players(int percent, std::ptrdiff_t players) {
  return static_cast<int>((std::clamp(percent, 0, 100) * players + 99) / 100);
}

/// What tells a player from others over a reconnect: their `cl_guid`, or without one their name.
std::string identity_of(const Level& level, Entity player);

}  // namespace gentity::et
