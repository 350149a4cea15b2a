// The game's own list of addresses: `g_banIPs`, `g_filterBan`, `addip` and its kin.
#pragma once

#include "server/console.hpp"

namespace gentity::server {

[[nodiscard]] bool ip_filter_refuses(const ServerSettings& settings, const net::q3::Address& address);
/// Names the words of `g_banIPs` that are no patterns.
void warn_of_ip_filter(const Context& context);

/// Once the configs have run. Many of them set `g_banIPs`, which must not lift what `addip` has saved.
void restore_saved_ip_patterns(Console& console, const Context& context);

/// Both must outlast the console's last command.
void add_ip_filter_commands(Console& console, Context& context);

}  // namespace gentity::server
