// Digests that the protocols need.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace gentity::net::q3 {

/// The digest as four little-endian words. The games' checksums of paks are made of it; it keeps nothing secret.
std::array<std::uint32_t, 4> md4(std::string_view bytes);

/// 32 bits of BLAKE2s, which nobody can predict without the key.
std::uint32_t keyed_digest(std::span<const std::uint32_t, 8> key, std::string_view bytes);

/// Takes as long for a near miss as for a wide one.
bool equal_in_constant_time(std::string_view a, std::string_view b);

}  // namespace gentity::net::q3
