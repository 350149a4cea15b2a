// The spawnflags of the games' classes that decide a finding.
#pragma once

#include <cstdint>

namespace gentity::check::flag {

inline constexpr std::uint32_t starts_on = 1;  ///< Of a `target_speaker`, `func_timer` or `target_laser`.
inline constexpr std::uint32_t speaker_seen_from_target = 16;
inline constexpr std::uint32_t print_is_private = 4;
inline constexpr std::uint32_t model_is_animated = 2;
inline constexpr std::uint32_t spawn_starts_active = 2;
inline constexpr std::uint32_t checkpoint_controls_spawns = 1;
inline constexpr std::uint32_t checkpoint_must_be_held = 2;

}  // namespace gentity::check::flag
