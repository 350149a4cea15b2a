// The constants of protocol 84, as ET: Legacy 2.85 speaks it.
#pragma once

#include <string_view>

#include "net/q3/limits.hpp"

namespace gentity::net::et {

inline constexpr int protocol = 84;
inline constexpr std::string_view game_name = "et";      ///< `gamename` in the answer to `getinfo`.
inline constexpr std::string_view mod_name = "legacy";   ///< The mod's folder: `fs_game`.
inline constexpr std::string_view base_game = "etmain";  ///< The folder of the retail paks and of maps.

inline constexpr std::size_t longest_message = 32'700;  ///< In bytes, before it is cut into fragments.
/// How many reliable commands each side keeps, counting the last one acknowledged.
inline constexpr int commands_kept = 256;
inline constexpr std::size_t most_tokens = 256;  ///< In one command. The client loses the rest.
inline constexpr std::size_t snapshot_entities = 512;
/// The client keeps entities in a ring. A base, the snapshots since and the new one may hold so many together.
inline constexpr std::size_t entities_kept = 1920;
inline constexpr int moves_kept = 128;  ///< For prediction.

// The highest index of each kind. All count from 1.
inline constexpr int most_models = 255;
inline constexpr int most_sounds = 241;
inline constexpr int most_shaders = 31;
inline constexpr int most_skins = 63;
inline constexpr int built_in_sounds = 14;  ///< Fields and events carry a sound's index plus this.

// The highest value that the client can take in a field.
inline constexpr int last_weapon = 55;
inline constexpr int last_item = 80;
inline constexpr int last_animation = 208;
inline constexpr int last_means_of_death = 66;
inline constexpr int last_trigger = 17;  ///< The index of an objective trigger.

inline constexpr int animation_toggle = 512;  ///< Flips when an animation starts again.
inline constexpr int first_event_type = 62;   ///< An entity that is only an event has this type plus the event.
inline constexpr int event_ring = 4;          ///< How many events an entity or a player state holds.
inline constexpr int solid_brush = 0xffffff;  ///< In `solid`: the shape is that of the inline model.

}  // namespace gentity::net::et
