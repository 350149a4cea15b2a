#include "core/scheduler.hpp"

namespace gentity {

void Scheduler::advance(Time from, Time to, const Pool& pool) {
  for (auto time = static_cast<std::size_t>(from.count()) + 1; time <= static_cast<std::size_t>(to.count()); ++time) {
    Bucket& bucket = near_[time % near_.size()];
    if (bucket != 0) drain(bucket, pool);
  }
  for (auto tick = from / far_tick + 1; tick <= to / far_tick; ++tick) drain(far_[tick % far_.size()], pool);
}

void Scheduler::add_spare_chunk() {
  spare_ = chunks_.size();
  chunks_.emplace_back();
}

void Scheduler::drain(Bucket& bucket, const Pool& pool) {
  while (bucket != 0) {
    Chunk& chunk = chunks_[bucket];
    for (std::uint32_t i = 0; i < chunk.count; ++i) {
      // In a large level the turns would otherwise wait for memory one after another.
      __builtin_prefetch(&pool[chunk.slots[i]]);
      wake(chunk.slots[i]);
    }
    const Bucket rest = chunk.next;
    chunk.next = spare_;
    spare_ = bucket;
    bucket = rest;
  }
}

}  // namespace gentity
