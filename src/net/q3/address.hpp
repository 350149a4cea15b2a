// Where a datagram comes from or goes to.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gentity::net::q3 {

struct Address {
  using Host = std::array<std::uint8_t, 16>;

  Host host{};  ///< IPv6, with IPv4 as ::ffff:a.b.c.d.
  std::uint16_t port = 0;

  /// Takes only numeric addresses, so that nothing is looked up. Throws `InputError`.
  static Address parse(std::string_view host, std::uint16_t port);
  /// Looks a name up, which may block for seconds. Empty if the name is unknown.
  static std::vector<Address> resolve(std::string_view host, std::uint16_t port);

  [[nodiscard]] bool is_v4() const;
  [[nodiscard]] bool is_loopback() const;
  [[nodiscard]] std::string host_text() const;
  friend auto operator<=>(const Address&, const Address&) = default;
};

/// "127.0.0.1:27960" or "[::1]:27960".
std::string to_string(const Address& address);

}  // namespace gentity::net::q3
