// The numbers by which servers and clients compare their archives.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

namespace gentity::net::q3 {

/// The games' checksum of an archive whose members have these CRCs. With a feed it is the one of the pure check.
std::int32_t pak_checksum(std::span<const std::uint32_t> crcs, std::optional<std::int32_t> feed = {});

}  // namespace gentity::net::q3
