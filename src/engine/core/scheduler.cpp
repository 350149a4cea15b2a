#include "engine/core/scheduler.hpp"

namespace gentity {

void Scheduler::drain(Bucket& bucket, const auto& visit) {
  while (bucket != 0) {
    Chunk& chunk = chunks_[bucket];
    for (std::uint32_t i = 0; i < chunk.count; ++i) visit(chunk.slots[i]);
    const Bucket rest = chunk.next;
    chunk.next = spare_;
    spare_ = bucket;
    bucket = rest;
  }
}

void Scheduler::advance(Time from, Time to, const EntityPool& pool) {
  const auto end_timer = [&](std::uint32_t slot) {
    // In a large level the turns would otherwise wait for memory one after another.
    __builtin_prefetch(&pool[slot]);
    wake(slot);
  };
  const auto end_far_timer = [&](std::uint32_t slot) {
    --far_timers_;
    end_timer(slot);
  };
  for (auto time = static_cast<std::size_t>(from.count()) + 1; time <= static_cast<std::size_t>(to.count()); ++time) {
    Bucket& bucket = near_[time % near_.size()];
    if (bucket != 0) drain(bucket, end_timer);
  }
  for (auto tick = from / far_tick + 1; tick <= to / far_tick; ++tick) drain(far_[tick % far_.size()], end_far_timer);

  // A slot needs only one timer, and stale ones would pile up for hours. So when there are too many, all far timers end
  // early, and each slot's turn sets the one that it still needs.
  constexpr std::size_t most_far_timers_per_slot = 4;
  if (far_timers_ <= most_far_timers_per_slot * pool.records().capacity) return;
  for (Bucket& bucket : far_) {
    drain(bucket, [&](std::uint32_t slot) {
      pool[slot].wake_at = 0ms;
      end_far_timer(slot);
    });
  }
}

void Scheduler::add_spare_chunk() {
  spare_ = chunks_.size();
  chunks_.emplace_back();
}

}  // namespace gentity
