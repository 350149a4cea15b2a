// The protocols that gentity has, for `ServerOptions::protocols`.
#pragma once

#include <memory>
#include <vector>

#include "gentity/game_kind.hpp"

namespace gentity::server {

class Protocol;

std::vector<std::shared_ptr<const Protocol>> all_protocols();
std::shared_ptr<const Protocol> protocol_for(GameKind game);

}  // namespace gentity::server
