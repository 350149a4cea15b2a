// Each client numbers entities for itself. One that a text or a field names to all needs the same number everywhere.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

inline constexpr int first_fixed_number = 800;
inline constexpr int fixed_number_count = 222;
inline constexpr int no_fixed_number = 1023;

/// The entity's number for every client, which it gets now if it has none, and keeps while it lives. A player's is
/// their client's. `no_fixed_number` for a dead handle, or if all are taken.
int fixed_number(Level& level, Entity entity);
/// The same, but it gives no new number.
int find_fixed_number(const Level& level, Entity entity);

}  // namespace gentity::et
