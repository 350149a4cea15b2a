// One life of a player:
//
//   standing --no health left--> wounded --gives up, or is finished off--> limbo --the team's wave--> a new life
//       ^-------- a syringe --------'
#pragma once

#include "engine/level/client.hpp"
#include "games/et/player.hpp"
#include "games/et/players/rewards.hpp"

namespace gentity::et {

enum class LifeStage : std::uint8_t { standing, wounded, limbo };

inline constexpr Time air_supply = 12s;

/// The state of one life of a player. Each spawn resets it, as it does the `Inventory` and the `Stance`.
struct PlayerLife {
  static constexpr std::string_view part_name = "life";

  LifeStage stage = LifeStage::standing;
  Time fell_at{};
  Time fall_ends_at{};                   ///< When the animation of the fall ends.
  std::array<int, 2> fall_animations{};  ///< Of the legs and the torso, which the body keeps.
  Vec3 view_when_felled;
  int revives = 0;  ///< A revive keeps this and the next.
  bool has_helmet = true;
  int usual_max_health = 0;  ///< What the team and the skills last gave.
  Time adrenaline_until{};
  Time burnt_at{};  ///< When a flame last touched the player.
  Entity burnt_by;
  std::optional<Time> next_burn;  ///< When the fire next hurts; set only while the player burns.
  Time air_until{};
  int drowning_damage = 2;  ///< Grows each time that drowning hurts.
  int second_ms = 0;        ///< Command time toward the next once-a-second change of health.
  bool felled_by_own_team = false;
  CombatRecord combat;

  void declare(Fields& fields);
};

void declare_player(Registry& registry);

/// The `die` callback of players.
void fall_wounded(Level& level, Entity self, const Hit& hit);

/// Starts a new life at one of the team's spots.
void spawn_player(Level& level, Entity player);

/// Ends spawn protection and the wait before a change of weapon. A player whom an input has placed is meant to take
/// part at once.
void end_spawn_period(Level& level, Entity player);

/// Blows the player's body apart, leaving nothing to hit or to see.
void gib(Level& level, Entity player, const Hit& hit);
/// Shows the pieces of a player or a body that the hit has blown apart.
void show_gibs(Level& level, Entity victim, const Hit& hit);

enum class SuicideCause : std::uint8_t { own_wish, team_change };

/// Kills the player and sends them straight to limbo, whatever protects them.
void commit_suicide(Level& level, Entity player, SuicideCause cause = SuicideCause::own_wish);

void teleport_player(Level& level, Entity player, Vec3 origin, Vec3 angles);

/// A wounded player stands up where they lie, with the weapons and charge that they had. The medic may be null.
void revive(Level& level, Entity patient, Entity medic);

/// Sends a wounded player to limbo. Unless they were gibbed, their body and their main weapon stay behind.
void enter_limbo(Level& level, Entity player);

/// Sends a player to limbo without a death, as a round restarts.
void wait_in_limbo(Level& level, Entity player);

/// For a player who leaves their team or the game: frees their gun, drops their objective and removes their charges.
void withdraw(Level& level, Entity player);

/// Derives the networked part from the player state.
void show(Level& level, Entity player, Client& client);

/// A spectator, or a player in limbo, looks through the eyes of the next player they may watch, if there is one.
void follow_next(Level& level, Entity watcher);
bool may_follow(const Level& level, Entity watcher, Entity subject);

/// Plays the player's `Client::command`.
void run_player_command(Level& level, Entity player);

/// Ends the frame for every player: drowning, respawn waves, and the update of what clients are sent.
void end_player_frames(Level& level);

}  // namespace gentity::et
