// One life of a player:
//
//   standing --no health left--> wounded --gives up, or is finished off--> limbo --the team's wave--> a new life
//       ^-------- a syringe --------'
#pragma once

#include "et/player.hpp"
#include "game/client.hpp"

namespace gentity::et {

enum class LifeStage : std::uint8_t { standing, wounded, limbo };

inline constexpr Time air_supply = 12s;

/// What is wiped at each spawn, beside the `Arms` and the `Stance`.
struct Life {
  static constexpr std::string_view part_name = "life";

  LifeStage stage = LifeStage::standing;
  Time fell_at{};
  Time adrenaline_until{};
  Time burnt_at{};
  Time air_until{};
  int drowning_damage = 2;  ///< Grows before each gulp.
  int second_ms = 0;        ///< Of commands, toward the next change of health.
  bool has_helmet = true;

  void declare(Fields& fields);
};

void declare_player(Registry& registry);

/// Starts a new life at one of the team's spots.
void spawn_player(Level& level, Entity player);

/// Nothing is left to hit or to see.
void gib(Level& level, Entity player);

/// Straight to limbo, whatever protects them.
void commit_suicide(Level& level, Entity player);

void teleport_player(Level& level, Entity player, Vec3 origin, Vec3 angles);

/// A wounded player stands up where they lie, with the weapons and charge that they had.
void revive(Level& level, Entity patient, Entity medic);

/// For a wounded player. Their main weapon is dropped, and a body stays behind unless they were blown apart.
void enter_limbo(Level& level, Entity player);

/// Whatever a player who leaves their team, or the game, has out in the level.
void withdraw(Level& level, Entity player);

/// Derives the networked part from the player state.
void show(Level& level, Entity player, Client& client);

/// A spectator, or a player in limbo, looks through the eyes of the next player they may watch, if there is one.
void follow_next(Level& level, Entity watcher);
bool may_follow(const Level& level, Entity watcher, Entity subject);

/// A part of the world. Each team's waves are out of step with the clock by an offset, drawn when first needed.
struct Waves {
  static constexpr std::string_view part_name = "waves";

  std::optional<Time> axis_offset;
  std::optional<Time> allied_offset;

  void declare(Fields& fields) {
    fields.state("axis_offset", axis_offset);
    fields.state("allied_offset", allied_offset);
  }
};

/// Plays `Client::command`; see turn.cpp.
void run_player_command(Level& level, Entity player);

/// At the end of a frame: drowning, waves, and what clients are shown; see end_frame.cpp.
void show_players(Level& level);

}  // namespace gentity::et
