// The constants of OpenArena 0.8.8's protocol. Its client calls it 71, but the bytes are those of Quake 3's 68.
#pragma once

#include <string_view>

#include "net/q3/limits.hpp"

namespace gentity::net::oa {

inline constexpr int protocol = 71;
inline constexpr std::string_view game_name = "Quake3Arena";
inline constexpr std::string_view base_game = "baseoa";  ///< The game's folder, and its name in the server info.

inline constexpr std::size_t longest_message = 16'380;  ///< In bytes, before it is cut into fragments.
/// How many reliable commands each side keeps, counting the last one acknowledged.
inline constexpr int commands_kept = 64;
inline constexpr std::size_t snapshot_entities = 256;
/// The client keeps entities in a ring. A base, the snapshots since and the new one may hold so many together.
inline constexpr std::size_t entities_kept = 7936;
inline constexpr int most_assets = 255;  ///< The limit on models, and separately on sounds.

/// The configstrings that the server writes itself, instead of copying them from the game.
namespace configstring {
inline constexpr int countdown = 5;  ///< The time of a coming restart.
inline constexpr int models = 32;
inline constexpr int sounds = 288;
}  // namespace configstring

}  // namespace gentity::net::oa
