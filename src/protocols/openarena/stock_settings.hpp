// The settings and commands of OpenArena's stock server that differ here: other defaults, and those without effect.
#pragma once

#include "server/protocol.hpp"

namespace gentity::server::openarena {

void add_stock_settings(ProtocolFacts& facts);

}  // namespace gentity::server::openarena
