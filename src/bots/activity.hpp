// What a bot is doing, in a word.
#pragma once

#include <cstdint>
#include <string_view>

namespace gentity::bots {

enum class Activity : std::uint8_t {
  out,         ///< Dead, wounded, spectating, frozen, or in the intermission.
  idle,        ///< Free to move, with nowhere to go or no way there.
  travelling,  ///< On its way.
  waiting,     ///< For a lift, a door or a train, or riding one.
  fighting,    ///< It sees an enemy and deals with them.
  working,     ///< It builds, plants, heals, or shoots an objective.
  guarding,    ///< It holds a place, or stays by someone whom it escorts.
};

std::string_view to_string(Activity activity);

}  // namespace gentity::bots
