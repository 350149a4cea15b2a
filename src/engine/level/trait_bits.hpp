// The bits of `Record::traits`.
#pragma once

#include "gentity/level.hpp"

namespace gentity {

/// The level's own bits in `Record::traits`.
namespace mark {
inline constexpr std::uint32_t has_event = 1 << 16;
inline constexpr std::uint32_t has_motion = 1 << 17;
inline constexpr std::uint32_t attached = 1 << 18;
inline constexpr std::uint32_t moved = 1 << 19;  ///< The entity moved in its latest turn.
inline constexpr std::uint32_t team_slave = 1 << 20;
inline constexpr std::uint32_t scripted = 1 << 21;
inline constexpr std::uint32_t suspended = 1 << 22;
/// The bits that a save holds. The marks after it differ between a level that lets entities sleep and one that does
/// not, or last only for a call.
inline constexpr std::uint32_t saved = (1 << 24) - 1;
inline constexpr std::uint32_t resting = 1 << 24;  ///< A sleeping missile.
inline constexpr std::uint32_t ran_early = 1 << 25;
inline constexpr std::uint32_t firing = 1 << 26;
inline constexpr std::uint32_t freeing = 1 << 27;
// These two remember that a search of the entity's parts found nothing, which would cost a cache miss for each part.
inline constexpr std::uint32_t leads_no_team = 1 << 28;
inline constexpr std::uint32_t unsteered = 1 << 29;  ///< `Rules::steer` has nothing to do. The game sets and clears it.
}  // namespace mark

constexpr std::uint32_t bit(Trait trait) { return static_cast<std::uint32_t>(trait); }

}  // namespace gentity
