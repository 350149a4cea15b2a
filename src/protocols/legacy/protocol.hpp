// ET: Legacy 2.85, as a server meets it.
#pragma once

#include "server/protocol.hpp"

namespace gentity::server::legacy {

std::shared_ptr<const Protocol> make_protocol();

}  // namespace gentity::server::legacy
