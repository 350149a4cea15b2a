// Events, flags and sounds by the numbers of ET: Legacy, whose client leaves over an event that it does not know.
#pragma once

#include "gentity/event.hpp"
#include "net/et/states.hpp"

namespace gentity::net::et {

inline constexpr int last_surface = 9;
inline constexpr int last_material = 6;

struct WireEvent {
  int number = 0;  ///< 0 is no event.
  int parameter = 0;
};

/// No event if the client has nothing like it, or could not take the parameter.
WireEvent wire_event(Event event, int parameter);

/// From the bits of `entity_flag`.
std::uint32_t wire_flags(std::uint32_t flags);

/// From a `Level::sound_index` or a `built_in_sound`; 0 for one that clients cannot be told of.
int wire_sound(int sound);

/// From a `Weapon`; 0 for a number that is none.
int wire_weapon(int weapon);

}  // namespace gentity::net::et
