// Only this file includes LibTomCrypt.
#include "net/q3/digests.hpp"

#include <tomcrypt.h>

#include <bit>
#include <stdexcept>

namespace gentity::net::q3 {
namespace {

static_assert(std::endian::native == std::endian::little);

/// The library aborts at a null pointer, even for no bytes.
const unsigned char* bytes_to_digest(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.empty() ? "" : bytes.data());
}

void require_digest(int status) {
  if (status != CRYPT_OK) throw std::runtime_error("a digest cannot be computed");
}

}  // namespace

std::array<std::uint32_t, 4> md4(std::string_view bytes) {
  hash_state state;
  std::array<std::uint32_t, 4> digest{};
  require_digest(md4_init(&state));
  require_digest(md4_process(&state, bytes_to_digest(bytes), bytes.size()));
  require_digest(md4_done(&state, reinterpret_cast<unsigned char*>(digest.data())));
  return digest;
}

std::uint32_t keyed_digest(std::span<const std::uint32_t, 8> key, std::string_view bytes) {
  std::uint32_t digest = 0;
  unsigned long size = sizeof digest;
  require_digest(blake2smac_memory(reinterpret_cast<const unsigned char*>(key.data()), key.size_bytes(),
                                   bytes_to_digest(bytes), bytes.size(), reinterpret_cast<unsigned char*>(&digest),
                                   &size));
  return digest;
}

bool equal_in_constant_time(std::string_view a, std::string_view b) {
  return a.size() == b.size() && mem_neq(bytes_to_digest(a), bytes_to_digest(b), a.size()) == 0;
}

}  // namespace gentity::net::q3
