#include "server/listen_address.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"

namespace gentity::server {
namespace {

/// Of `net_enabled`.
constexpr int ipv4_enabled = 1;
constexpr int ipv6_enabled = 2;

net::q3::Address own_address(const Context& context, const std::string& host, int port, bool is_v4) {
  try {
    return net::q3::Address::parse(host, static_cast<std::uint16_t>(port));
  } catch (const InputError&) {
    const std::vector<net::q3::Address> found = context.options.resolve(host, static_cast<std::uint16_t>(port));
    const auto first = std::ranges::find(found, is_v4, &net::q3::Address::is_v4);
    if (first != found.end()) return *first;
  }
  throw InputError(
      fmt::format("{}: {} is no address, and no name of one", is_v4 ? "net_ip" : "net_ip6", in_quotes(host)));
}

}  // namespace

net::q3::Address listen_address(const Context& context) {
  const ServerSettings& settings = context.cvars.server();
  if (const std::optional<std::string>& bind = context.options.bind) {
    return net::q3::Address::parse(*bind, static_cast<std::uint16_t>(settings.port));
  }
  const bool has_v4 = !settings.ip.empty() && (settings.families & ipv4_enabled) != 0;
  const bool has_v6 = !settings.ip6.empty() && (settings.families & ipv6_enabled) != 0;
  // There is one socket. On :: it takes IPv4 too, so that has to be as open.
  const bool v4_is_open = has_v4 && settings.ip == "0.0.0.0";
  if (v4_is_open && has_v6 && settings.ip6 == "::") return own_address(context, settings.ip6, settings.port, false);
  if (has_v4 && has_v6) context.warn("net_ip6 is ignored: gentity listens on one address, or on all of both kinds");
  if (has_v6 && !has_v4) {
    return own_address(context, settings.ip6, settings.port6 != 0 ? settings.port6 : settings.port, false);
  }
  return own_address(context, has_v4 ? settings.ip : "127.0.0.1", settings.port, true);
}

bool listens_to(const Context& context, const net::q3::Address& sender) {
  return !sender.is_v4() || context.address.is_v4() || context.options.bind ||
         (context.cvars.server().families & ipv4_enabled) != 0;
}

}  // namespace gentity::server
