// Knows which slots may have something to do in a frame, so that the rest cost nothing.
//
// It only promises to wake a slot no later than asked. Deadlines live in the entities, and a turn that finds nothing
// due asks again. So a timer is never cancelled, a far one can be coarse, and none of this needs saving.
#pragma once

#include <array>

#include "engine/core/pool.hpp"
#include "engine/core/slot_set.hpp"

namespace gentity {

class Scheduler {
 public:
  /// Gives a slot a turn. A slot at or before the one now running gets its turn in the next frame; a later one, in this
  /// frame.
  void wake(std::uint32_t slot) { awake_.insert(slot); }
  void let_sleep(std::uint32_t slot) { awake_.erase(slot); }
  /// The lowest awake slot from `from` on, or `SlotSet::none`.
  [[nodiscard]] std::uint32_t next_awake(std::uint32_t from) const { return awake_.next(from); }

  /// Wakes the slot in the first frame at or after `deadline`, if not before.
  void wake_by(std::uint32_t slot, Record& record, Time deadline, Time now) {
    if (deadline <= now) return wake(slot);
    if (record.wake_at > now && record.wake_at <= deadline) return;
    if (deadline - now < near_span) {
      record.wake_at = deadline;
      push(near_[deadline.count() % near_.size()], slot);
    } else {
      const auto tick = std::min<std::int64_t>(deadline / far_tick, now / far_tick + std::ssize(far_) - 1);
      record.wake_at = tick * far_tick;
      push(far_[tick % far_.size()], slot);
      ++far_timers_;
    }
  }

  /// Wakes the slots whose timers end after `from` and no later than `to`, which is at most a few seconds on.
  void advance(Time from, Time to, const EntityPool& pool);

  /// How many far timers are pending, including those whose entities were freed or have another deadline now.
  [[nodiscard]] std::size_t far_timers() const { return far_timers_; }

 private:
  static constexpr Time near_span = 8192ms;
  static constexpr Time far_tick = 4096ms;

  /// A bucket is a list of chunks, named by the index of the first. Chunk 0 is always full, and ends every list.
  using Bucket = std::uint32_t;
  struct alignas(64) Chunk {
    static constexpr std::uint32_t capacity = 14;
    Bucket next = 0;
    std::uint32_t count = capacity;
    std::array<std::uint32_t, capacity> slots{};
  };

  void push(Bucket& bucket, std::uint32_t slot) {
    if (chunks_[bucket].count == Chunk::capacity) {
      if (spare_ == 0) add_spare_chunk();
      const Bucket fresh = spare_;
      spare_ = chunks_[fresh].next;
      chunks_[fresh].next = bucket;
      chunks_[fresh].count = 0;
      bucket = fresh;
    }
    Chunk& chunk = chunks_[bucket];
    chunk.slots[chunk.count++] = slot;
  }

  void add_spare_chunk();
  /// Empties the bucket, and visits each slot that was in it.
  void drain(Bucket& bucket, const auto& visit);

  SlotSet awake_;
  std::array<Bucket, near_span.count()> near_{};  ///< One bucket per millisecond.
  std::array<Bucket, 4096> far_{};                ///< One bucket per `far_tick`: 4.7 hours in all.
  std::vector<Chunk> chunks_{1};
  Bucket spare_ = 0;
  std::size_t far_timers_ = 0;
};

}  // namespace gentity
