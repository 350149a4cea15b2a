// Fetches entities into the cache shortly before their turns.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "engine/core/pool.hpp"

namespace gentity {

/// Runs a few slots ahead of a pass over the level. An entity is fetched in three stages, since each piece says where
/// the next is. This changes nothing but speed, so it does not matter that turns wake and free what lies ahead.
class EntityPrefetcher {
 public:
  /// Whether the level is large enough to gain from prefetching. A smaller level stays in the cache anyway.
  static bool pays_for(const EntityPool& pool) { return pool.high_water_mark() > 4096; }

  /// Call it before each turn. `next(from)` is the pass's next slot from there on, or `SlotSet::none`.
  void step(const EntityPool& pool, std::uint32_t current, const auto& next) {
    do {
      ahead_ = ahead_ == SlotSet::none ? ahead_ : next(std::max(ahead_, current) + 1);
      if (ahead_ == SlotSet::none) return;
      fetch(&pool[ahead_], sizeof(Record));
      const Record* first = std::exchange(started_[steps_ % lead], &pool[ahead_]);
      const Record* second = std::exchange(continued_[steps_++ % lead], first);
      if (first != nullptr && first->net != nullptr) fetch(first->net, offsetof(NetState, event_time) + sizeof(Time));
      if (first != nullptr && first->parts != nullptr) fetch(first->parts, 2 * cache_line);
      if (second != nullptr && second->parts != nullptr && second->parts->next != nullptr) {
        fetch(second->parts->next, 2 * cache_line);
      }
    } while (steps_ < 3 * lead);
  }

 private:
  static constexpr std::size_t cache_line = 64;
  /// The turns that pass between one stage of an entity and the next.
  static constexpr std::size_t lead = 4;

  [[gnu::always_inline]] static void fetch(const void* start, std::size_t size) {
    const char* bytes = static_cast<const char*>(start);
#pragma GCC unroll 4
    for (std::size_t offset = 0; offset < size; offset += cache_line) __builtin_prefetch(bytes + offset);
  }

  std::uint32_t ahead_ = 0;
  std::size_t steps_ = 0;
  std::array<const Record*, lead> started_{};    ///< Entities whose records are being fetched.
  std::array<const Record*, lead> continued_{};  ///< Those whose networked and first private parts are.
};

}  // namespace gentity
