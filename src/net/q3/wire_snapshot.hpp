// What a client is shown of one frame, in any protocol's states.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace gentity::net::q3 {

struct SnapshotHeader {
  std::uint32_t sequence = 0;  ///< Of the message that held it.
  std::int32_t time = 0;
  int flags = 0;
  std::string hidden_areas;  ///< A bit for each.

  friend bool operator==(const SnapshotHeader&, const SnapshotHeader&) = default;
};

template <class PlayerFields, class EntityFields>
struct WireSnapshot : SnapshotHeader {
  using Player = PlayerFields;
  using Entity = EntityFields;

  Player player;
  std::vector<Entity> entities;  ///< By rising number.

  friend bool operator==(const WireSnapshot&, const WireSnapshot&) = default;
};

}  // namespace gentity::net::q3
