#include "net/q3/pak_checksum.hpp"

#include <algorithm>
#include <string>

#include "net/q3/digests.hpp"

namespace gentity::net::q3 {

std::int32_t pak_checksum(std::span<const std::uint32_t> crcs, std::optional<std::int32_t> feed) {
  std::string bytes;
  const auto append = [&](std::uint32_t word) {
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift);
  };
  if (feed) append(static_cast<std::uint32_t>(*feed));
  std::ranges::for_each(crcs, append);
  const std::array<std::uint32_t, 4> words = md4(bytes);
  return static_cast<std::int32_t>(words[0] ^ words[1] ^ words[2] ^ words[3]);
}

}  // namespace gentity::net::q3
