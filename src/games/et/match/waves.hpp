// When a player in limbo comes back: the teams' waves, and limited lives.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// A part of the world. Each team's waves are out of step with the round's clock by an offset of whole seconds.
struct RespawnWaves {
  static constexpr std::string_view part_name = "waves";

  std::optional<Time> axis_offset;
  std::optional<Time> allied_offset;

  void declare(Fields& fields) {
    fields.state("axis_offset", axis_offset);
    fields.state("allied_offset", allied_offset);
  }
};

/// Chooses the round's offsets.
void draw_wave_offsets(Level& level);
Time wave_offset(const Level& level, Team team);

/// Call this at the end of each frame for each player in limbo, and spawn them if it returns true. It has then taken
/// one of their lives.
bool take_respawn(Level& level, Entity player);

/// Each player's lives in a round; 0 for no limit.
int lives_limit(const Level& level, Team team);
/// Gives a player who has come to a team their share of its lives. A change of team never adds to what is left.
void grant_lives(Level& level, Entity player);
/// Ends the round if a whole team is out of lives.
void check_elimination(Level& level);

}  // namespace gentity::et
