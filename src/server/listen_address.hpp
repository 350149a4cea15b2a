// Where a server listens.
#pragma once

#include "server/context.hpp"

namespace gentity::server {

/// The options' `bind`, or else what `net_ip` and `net_ip6` say, or else loopback. Its port is `net_port`, or for an
/// address from `net_ip6` any `net_port6`. Throws `InputError`.
net::q3::Address listen_address(const Context& context);

/// False for IPv4 if `net_enabled` leaves that out, which a socket on :: takes all the same.
[[nodiscard]] bool listens_to(const Context& context, const net::q3::Address& sender);

}  // namespace gentity::server
