// Which protocol an operator probably means, before any config has run.
#pragma once

#include "server/options.hpp"

namespace gentity::server {

/// Those that the options allow. One whose mod `fs_game` names, or whose folders are in a path that the options name,
/// comes first.
std::vector<const Protocol*> protocols_to_try(const ServerOptions& options);

}  // namespace gentity::server
