// What a player's client is told about the thing under the crosshair.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

/// The icon beside the crosshair, with ET: Legacy's numbers.
enum class Hint : std::uint8_t {
  none,
  suppressed,  ///< The client does not guess one either.
  use = 3,
  door,
  rotating_door,
  locked_door,
  locked_rotating_door,
  fixed_gun,
  breakable,
  needs_dynamite,
  chair,
  health = 13,
  back_stab = 15,
  ladder,
  button,
  water,
  weapon = 25,
  ammunition,
  objective = 28,
  holdable,
  repair = 38,
  pliers,
  revive,
  dynamite,
  construction,
  uniform,
  landmine,
  needs_tank,
  needs_satchel,
  restricted = 48,
  faulty,
  done,
  not_yet,
};

inline constexpr int nobody_identified = 255;

/// A part of a player. Each spawn resets it.
struct Readout {
  static constexpr std::string_view part_name = "readout";

  Hint hint = Hint::none;
  int hint_value = 0;  ///< Fills a bar, from 0 to 255.
  int identified = 0;  ///< The team mate or disguised enemy that the client aims at, or `nobody_identified`.
  int identified_health = 0;

  std::optional<Time> hinted_at;
  std::optional<Time> job_done_at;
  std::optional<Time> mine_seen_at;
  int mine_sightings = 0;

  void declare(Fields& fields);
};

/// Before each command of a player who is standing or wounded.
void identify_target(Level& level, Entity player, const Command& command);
/// After each such command. It looks again only when more than 100 ms have passed.
void update_hint(Level& level, Entity player);
/// For a spectator, or a player in limbo.
void clear_readout(Level& level, Entity player);

/// The player has finished a job with the pliers, or taken a uniform.
void show_job_done(Level& level, Entity player);
/// The player has seen a mine, which has been seen this often.
void show_mine_sighting(Level& level, Entity player, int sightings);

}  // namespace gentity::et
