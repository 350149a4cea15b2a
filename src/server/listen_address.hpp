// Where a server listens.
#pragma once

#include "server/context.hpp"

namespace gentity::server {

/// The options' `bind`, or else what `net_ip` and `net_ip6` say, or else loopback. Its port is `net_port`, or for an
/// address from `net_ip6` any `net_port6`. Throws `InputError`.
net::q3::Address listen_address(const Context& context);

}  // namespace gentity::server
