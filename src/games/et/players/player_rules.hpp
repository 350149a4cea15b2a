#pragma once

#include "engine/level/player_rules.hpp"

namespace gentity::et {

/// W:ET's half of gentity/player.hpp.
std::shared_ptr<const PlayerRules> make_player_rules();

}  // namespace gentity::et
