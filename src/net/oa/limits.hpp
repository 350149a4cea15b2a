// The fixed figures of OpenArena 0.8.8's protocol. Its client calls it 71, but the bytes are those of Quake 3's 68.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace gentity::net::oa {

inline constexpr int protocol = 71;
inline constexpr std::string_view game_name = "Quake3Arena";
inline constexpr std::uint16_t default_port = 27960;

inline constexpr std::size_t longest_message = 16'380;  ///< In bytes, before it is cut into fragments.
inline constexpr std::size_t longest_command = 1022;
inline constexpr std::size_t longest_info = 1023;
inline constexpr int commands_kept = 64;  ///< In each direction. The last one acknowledged is among them.
inline constexpr int snapshots_kept = 32;
inline constexpr int farthest_base = 28;  ///< In messages.
inline constexpr int most_moves = 32;     ///< In one message.

inline constexpr std::size_t snapshot_entities = 256;
inline constexpr std::uint16_t world_number = 1022;
inline constexpr std::uint16_t no_number = 1023;

/// The configstrings that are the server's to write, and not the game's.
namespace configstring {
inline constexpr int server_info = 0;
inline constexpr int system_info = 1;
inline constexpr int models = 32;
inline constexpr int sounds = 288;
inline constexpr int count = 1024;
}  // namespace configstring
inline constexpr int most_assets = 255;  ///< Of models, and of sounds.

}  // namespace gentity::net::oa
