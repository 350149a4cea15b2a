// Which bots play which game.
#include "bots/arena/arena_bots.hpp"
#include "bots/et/et_tactics.hpp"

namespace gentity::bots {

const GameBots& bots_of(GameKind game) { return game == GameKind::et ? et_bots() : arena_bots(); }

}  // namespace gentity::bots
