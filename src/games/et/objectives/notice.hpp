// Messages about building and demolition, for the player at work.
#pragma once

#include "engine/core/outbox.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/level_access.hpp"

namespace gentity::et {

/// Shows the text in the middle of one player's screen, and logs it as `notice`, which causes nothing further.
inline void notify(Level& level, Entity player, std::string_view text) {
  const PlayerState* state = level.player_state(player);
  if (state == nullptr) return;
  const CallScope aside(level);
  level.log("notice", player, text);
  outbox_of(level).send(state->client, "cp " + quoted_argument(text));
}

}  // namespace gentity::et
