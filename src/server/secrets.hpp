// What a client must not be able to guess.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "gentity/time.hpp"
#include "net/q3/address.hpp"

namespace gentity::server {

/// From the system's generator.
std::uint32_t random_number();

/// Takes as long for a near miss as for a wide one.
bool is_same_secret(std::string_view given, std::string_view secret);

/// Whether a client has given this password, which it sees as the wire has cleaned it. No text is an empty password.
bool is_password(std::string_view given, std::string_view password);

/// A challenge proves that a client receives what is sent to its address. It is a keyed hash of the address and the
/// time, so a flood of requests costs no memory and displaces nobody's.
class ChallengeIssuer {
 public:
  /// A challenge is good for between one and two of these.
  static constexpr Time period = 60s;

  ChallengeIssuer();

  [[nodiscard]] std::int32_t issue(const net::q3::Address& to, Time now) const;
  [[nodiscard]] bool accepts(const net::q3::Address& from, std::int32_t challenge, Time now) const;

 private:
  std::array<std::uint32_t, 8> key_{};
};

}  // namespace gentity::server
