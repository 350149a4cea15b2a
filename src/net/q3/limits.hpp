// The constants that all of Quake 3's protocols share.
#pragma once

#include <cstddef>
#include <cstdint>

namespace gentity::net::q3 {

inline constexpr std::uint16_t default_port = 27960;

inline constexpr std::size_t longest_command = 1022;  ///< In bytes.
inline constexpr std::size_t longest_info = 1023;     ///< The size of an info string, in bytes.
inline constexpr int snapshots_kept = 32;             ///< How many snapshots a client keeps as delta bases.
inline constexpr int farthest_base = 28;              ///< How many messages old a delta base may be.
inline constexpr int most_moves = 32;                 ///< In one client message.

inline constexpr int number_width = 10;  ///< The size of an entity number, in bits.
inline constexpr std::uint16_t world_number = 1022;
inline constexpr std::uint16_t no_number = 1023;

namespace configstring {
inline constexpr int server_info = 0;
inline constexpr int system_info = 1;
inline constexpr int count = 1024;
inline constexpr std::size_t longest = 8191;       ///< That a client takes, in bytes.
inline constexpr std::size_t longest_sent = 8000;  ///< Leaves room for the words of the command round it.
inline constexpr std::size_t most_bytes = 16'000;  ///< Of all together, with a terminator for each.
}  // namespace configstring

}  // namespace gentity::net::q3
