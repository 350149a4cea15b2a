// OpenArena 0.8.8, as a server meets it.
#pragma once

#include "server/protocol.hpp"

namespace gentity::server::openarena {

std::shared_ptr<const Protocol> make_protocol();

}  // namespace gentity::server::openarena
