#include "server/secrets.hpp"

#include <fmt/core.h>
#include <openssl/crypto.h>
#include <openssl/hmac.h>

#include <cstring>
#include <random>

namespace gentity::server {

std::uint32_t random_number() { return std::random_device("/dev/urandom")(); }

bool is_same_secret(std::string_view given, std::string_view secret) {
  return given.size() == secret.size() && CRYPTO_memcmp(given.data(), secret.data(), secret.size()) == 0;
}

ChallengeIssuer::ChallengeIssuer() { std::ranges::generate(key_, random_number); }

std::int32_t ChallengeIssuer::issue(const net::q3::Address& to, Time now) const {
  const std::string message = fmt::format("{} {}", to_string(to), now / period);
  std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
  if (HMAC(EVP_sha256(), key_.data(), sizeof key_, reinterpret_cast<const unsigned char*>(message.data()),
           message.size(), digest.data(), nullptr) == nullptr) {
    throw std::runtime_error("OpenSSL cannot compute a challenge");
  }
  std::int32_t challenge = 0;
  std::memcpy(&challenge, digest.data(), sizeof challenge);
  return challenge;
}

bool ChallengeIssuer::accepts(const net::q3::Address& from, std::int32_t challenge, Time now) const {
  return challenge == issue(from, now) || challenge == issue(from, now - period);
}

}  // namespace gentity::server
