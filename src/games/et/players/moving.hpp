// What the server decides about a player's move, and does about its outcome.
#pragma once

#include "games/et/movement/animations.hpp"
#include "games/et/movement/player_move.hpp"

namespace gentity::et {

/// The top of the box with which a wounded player is linked.
inline constexpr PerEdition<float> wounded_height{.v2_60 = 24, .legacy = 0};

inline constexpr int spectator_speed = 800;

void declare_moving(Registry& registry);

EtMoveOptions move_options(const Level& level, Entity player);

/// `damage` is an `EtMoveResult::fall_damage`.
void hurt_by_fall(Level& level, Entity player, int damage);

/// Plays an action that no client predicts, such as `use` or `revive`.
void animate(Level& level, Entity player, Action action);

/// Makes a player who has been struck down move as the wounded do, and plays their fall.
void collapse(Level& level, Entity player, const Hit& hit);

/// Under `legacy` a new life begins with 100 ms of the client's latest command, in which the player drops toward the
/// floor. This and the next are defined in command.cpp.
void play_first_move(Level& level, Entity player);

/// Plays the player's `Client::command` now, however late it is.
void play_command(Level& level, Entity player);

}  // namespace gentity::et
