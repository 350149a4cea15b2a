// What clients and the log are told of how the players are doing: `scores`, `tinfo` and `respawn`.
#pragma once

#include "gentity/level.hpp"

namespace gentity::arena {

void declare_scoreboard(Registry& registry);

/// Sends the `scores` command: players by rank, then spectators. It holds some 27 of them; the reader is always one.
void send_scores_to(Level& level, Entity reader);
/// Has everyone sent the scores as this frame ends. In a crowd, a copy for each change would overflow their commands.
void note_scores_changed(Level& level);
/// Call this once a death is scored and its `respawn_time` is set. The victim and their followers get the scores.
void report_death(Level& level, Entity victim);
/// Ends the countdown that `report_death` began on the player's screen.
void report_spawn(Level& level, Entity player);

/// Call this once a frame. It sends the scores if they are due, and each second the team overlay.
void send_due_reports(Level& level);

/// Logs the `score:` lines that follow the end of a match.
void log_final_scores(Level& level);

}  // namespace gentity::arena
