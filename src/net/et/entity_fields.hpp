// The fields that entities and events have in common.
#pragma once

#include "gentity/net_state.hpp"
#include "net/et/events.hpp"
#include "net/q3/wire_clock.hpp"

namespace gentity::net::et {

constexpr int up_to_or_zero(std::int64_t value, int last) {
  return value >= 0 && value <= last ? static_cast<int>(value) : 0;
}

/// Sets the field to 0 unless it is from 0 to `last`.
void limit(WireEntity& wire, EntityField field, int last);

/// Each member in the field of its name, but for the type, the models, the weapon and whatever names an entity.
WireEntity plain_fields(const NetState& net, const NetExtras& extras, const q3::WireClock& clock);

/// With 0 for what is not finite.
void set_finite(WireEntity& wire, EntityField x, Vec3 vector);

}  // namespace gentity::net::et
