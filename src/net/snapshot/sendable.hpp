// An entity as the scene has it, and as a candidate for a snapshot.
#pragma once

#include <algorithm>
#include <vector>

#include "gentity/net_state.hpp"
#include "net/snapshot/client_visibility.hpp"

namespace gentity::net {

/// When more is visible than fits, each kind has a share of the snapshot.
enum class EntityCategory : std::uint8_t { player, solid, event, missile, scenery };
inline constexpr std::size_t category_count = 5;

/// From where an entity or event can be perceived.
enum class Range : std::uint8_t { by_server_flags, everywhere, in_view };

/// An entity that a client would draw, hear or collide with.
struct SendableEntity {
  Entity entity;
  const NetState* net = nullptr;
  const SharedState* shared = nullptr;
  Bounds bounds;
  Vec3 velocity;  ///< Of a missile.
  EntityCategory category = EntityCategory::scenery;
  Range range = Range::by_server_flags;
  std::uint16_t fixed_number = 0;  ///< If not 0, its number for every client.
  ClientMask essential_to = 0;     ///< These clients get it before all but the players.
};

struct SnapshotCandidate {
  float priority_distance = 0;  ///< The lower, the more it matters. About a distance.
  std::uint32_t index = 0;      ///< An entity's slot; for an event, the caller's own.

  friend bool operator<(SnapshotCandidate a, SnapshotCandidate b) {
    return a.priority_distance != b.priority_distance ? a.priority_distance < b.priority_distance : a.index < b.index;
  }
};

/// Makes a distance fit for ordering, even one that is not finite.
inline float bounded(float distance) {
  constexpr float farthest = 1e9F;
  return distance < farthest ? distance : farthest;
}

/// To a point, from the nearest point of the box.
inline Vec3 offset_from(const Bounds& box, Vec3 point) { return point - min(max(point, box.mins), box.maxs); }

/// Keeps the best `count`, in no order.
inline void keep_best(std::vector<SnapshotCandidate>& candidates, std::size_t count) {
  if (candidates.size() <= count) return;
  std::nth_element(candidates.begin(), candidates.begin() + static_cast<std::ptrdiff_t>(count), candidates.end());
  candidates.resize(count);
}

/// Starts to bring all of it into the cache. Among a million entities, waiting for memory is most of a snapshot's cost.
inline void prefetch_bytes(const void* start, std::size_t size) {
  constexpr std::size_t cache_line = 64;
  const auto* bytes = static_cast<const char*>(start);
  for (std::size_t offset = 0; offset < size; offset += cache_line) __builtin_prefetch(bytes + offset);
  if (size != 0) __builtin_prefetch(bytes + size - 1);
}

/// The element, after the list has been made long enough.
template <class T, class Allocator>
T& grown_to(std::vector<T, Allocator>& list, std::size_t index) {
  if (index >= list.size()) list.resize(index + 1);
  return list[index];
}

}  // namespace gentity::net
