// Which bots play which game.
#include "bots/arena/arena_bots.hpp"

namespace gentity::bots {

const GameBots& bots_of(GameKind game) {
  if (game != GameKind::arena) throw InputError("there are no bots for this game");
  return arena_bots();
}

}  // namespace gentity::bots
