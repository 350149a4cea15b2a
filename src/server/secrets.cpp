#include "server/secrets.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "net/q3/digests.hpp"
#include "net/q3/text.hpp"
#include "platform/process.hpp"

namespace gentity::server {

std::uint32_t random_number() { return system_random(); }

bool is_same_secret(std::string_view given, std::string_view secret) {
  return net::q3::equal_in_constant_time(given, secret);
}

bool is_password(std::string_view given, std::string_view password) {
  return !given.empty() && is_same_secret(given, net::q3::cleaned(password));
}

ChallengeIssuer::ChallengeIssuer() { std::ranges::generate(key_, random_number); }

std::int32_t ChallengeIssuer::issue(const net::q3::Address& to, Time now) const {
  return static_cast<std::int32_t>(net::q3::keyed_digest(key_, fmt::format("{} {}", to_string(to), now / period)));
}

bool ChallengeIssuer::accepts(const net::q3::Address& from, std::int32_t challenge, Time now) const {
  return challenge == issue(from, now) || challenge == issue(from, now - period);
}

}  // namespace gentity::server
