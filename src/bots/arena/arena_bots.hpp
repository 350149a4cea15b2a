// OpenArena's bots.
#pragma once

#include "bots/brain.hpp"

namespace gentity::bots {

const GameBots& arena_bots();

}  // namespace gentity::bots
