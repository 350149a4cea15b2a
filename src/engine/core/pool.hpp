// Hands out slots. Below the original's limit it picks the slots that the original would, so that entity numbers and
// the order of turns equal the stock server's. Where the original would abort, it goes on from 1024.
#pragma once

#include <deque>
#include <memory>
#include <span>

#include "engine/core/slot_set.hpp"
#include "gentity/detail/record.hpp"
#include "gentity/fields.hpp"

namespace gentity {

using detail::Callback;
using detail::MotionKind;
using detail::Record;

class EntityPool {
 public:
  /// The first slot that the original does not have.
  static constexpr std::uint32_t first_extra_slot = 1024;
  /// 48 GiB of records; a bound that keeps slot arithmetic from overflowing.
  static constexpr std::uint32_t slot_limit = 1U << 28;

  /// A freed slot is "cooling" until it may be reused. W:ET takes a cooling slot when its pool is full; Quake 3 never
  /// does.
  EntityPool(Time level_start, bool takes_cooling_slots, std::uint32_t client_slots = max_clients);

  /// Whether the slot is one of the first, which are kept for players.
  [[nodiscard]] bool is_client_slot(std::uint32_t slot) const { return slot < client_slots_; }

  [[nodiscard]] const detail::RecordTable& records() const { return records_; }
  [[nodiscard]] detail::RecordTable& records() { return records_; }
  Record& operator[](std::uint32_t slot) const { return records_[slot]; }
  [[nodiscard]] Record* find(Entity entity) const { return records_.find(entity); }
  /// Null if the slot is empty.
  [[nodiscard]] Entity at(std::uint32_t slot) const {
    return slot < records_.capacity && records_[slot].generation % 2 == 1 ? Entity{slot, records_[slot].generation}
                                                                          : Entity{};
  }
  /// No slot from here on has been used, apart from the world's.
  [[nodiscard]] std::uint32_t high_water_mark() const { return high_water_mark_; }
  /// The number of live entities, including the world.
  [[nodiscard]] std::size_t count() const { return count_; }

  /// A new entity with a zeroed record.
  Entity allocate(Time now) {
    if (!cooling_.empty()) end_cooling(now);
    std::uint32_t slot = free_.next(lowest_free_);
    if (slot == SlotSet::none) {
      slot = take_unused_slot();
    } else {
      free_.erase(slot);
    }
    lowest_free_ = slot + 1;
    // Spawns come in bursts, and take ascending slots.
    if (const std::uint32_t soon = slot + 8; soon < records_.capacity) {
      for (std::size_t line = 0; line < sizeof(Record); line += alignof(Record)) {
        __builtin_prefetch(reinterpret_cast<const char*>(&records_[soon]) + line, 1);
      }
    }
    return occupy(slot);
  }

  /// As `allocate`, in a given empty slot: a client's, or the world's.
  Entity occupy(std::uint32_t slot) {
    Record& record = records_[slot];
    clear(record);
    ++count_;
    return {slot, ++record.generation};
  }

  void release(std::uint32_t slot, Time now) {
    --count_;
    // A slot whose generations have run out is retired, so that no handle ever comes back to life.
    if (++records_[slot].generation == last_generation || is_client_slot(slot)) return;
    if (slot < first_extra_slot && now > cooling_from_) {
      cooling_.push_back({slot, now + cooling_time});
    } else {
      make_free(slot);
    }
  }

  /// Restarts the delay before a freed slot is reused, as when the original frees an entity twice.
  void cool_again(std::uint32_t slot, Time now);

  /// Declares which slots are taken and cooling, and their generations, but not the records' contents.
  void declare(Fields& fields);
  /// Rebuilds the free list and the count after `declare` has read a save.
  void finish_restore();

 private:
  static constexpr std::uint32_t last_generation = 0xFFFFFFFE;
  /// A freed slot is not reused for this long, so that clients do not take its next entity for the same one.
  static constexpr Time cooling_time = 1000ms;

  struct Cooling {
    std::uint32_t slot = 0;
    Time until{};

    void declare(Fields& fields);
  };

  /// Resets a record member by member, which compiles to a few vector stores where assigning a whole `Record{}` does
  /// not.
  static void clear(Record& record) {
    record.traits = 0;
    record.next_think = 0ms;
    record.callbacks = {};
    record.shared.origin = record.shared.angles = {};
    record.shared.box = record.shared.link.bounds = {};
    record.shared.owner = {};
    record.shared.contents = record.shared.link.contents = 0;
    record.shared.brush_model = 0;
    record.shared.server_flags = 0;
    record.shared.single_client = record.shared.link.roles = 0;
    record.shared.link.order = 0;
    record.shared.link.linked = false;
    record.spawnflags = record.targetname = record.target = 0;
    record.motion = MotionKind::none;
    record.health = 0;
    record.map_index = -1;
  }

  void make_free(std::uint32_t slot) {
    free_.insert(slot);
    lowest_free_ = std::min(lowest_free_, slot);
  }

  void end_cooling(Time now);
  std::uint32_t take_unused_slot();
  void reserve(std::uint32_t slots);
  void add_slab();

  struct FreeSlab {
    void operator()(void* slab) const;
  };

  std::vector<std::unique_ptr<void, FreeSlab>> slabs_;  ///< The memory of the pages.
  std::span<Record> unused_;                            ///< The part of the latest slab that is in no page yet.
  detail::RecordTable records_;
  std::uint32_t client_slots_;
  std::uint32_t high_water_mark_ = client_slots_;
  std::size_t count_ = 0;
  SlotSet free_;
  std::uint32_t lowest_free_ = 0;  ///< No free slot is below this.
  std::deque<Cooling> cooling_;    ///< In order of freeing.
  Time cooling_from_;
  bool takes_cooling_slots_;
};

}  // namespace gentity
