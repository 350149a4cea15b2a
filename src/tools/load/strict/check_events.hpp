// What ET: Legacy's client needs of an event.
#pragma once

#include "net/et/states.hpp"

namespace gentity::load {

inline constexpr int gib_event = 73;

/// `carrier` is the entity that has the event, or that is one. Throws `ClientFault`.
void check_event(int event, int parameter, const net::et::WireEntity& carrier);

}  // namespace gentity::load
