// Telling of a job: to the player who has it in hand, and in the event log.
#pragma once

#include "game/callbacks.hpp"

namespace gentity::et {

/// Shows the text in the middle of one player's screen, and logs it as `notice`, which causes nothing further.
inline void notify(Level& level, Entity player, std::string_view text) {
  const PlayerState* state = level.player_state(player);
  if (state == nullptr) return;
  const Nested aside(level.state());
  level.log("notice", player, text);
  outbox_of(level).send(state->client, "cp " + quoted_argument(text));
}

/// Logs what was done to an entity, and by whom, as the cause of what follows.
inline void log_deed(Level& level, std::string_view kind, Entity subject, Entity doer, std::string_view detail = {}) {
  if (!level.logging()) return;
  std::string text(detail);
  if (level.alive(doer) && doer != world_entity) text += (text.empty() ? "by " : " by ") + label(level, doer);
  level.log(kind, subject, text);
}

}  // namespace gentity::et
