#include "engine/core/pool.hpp"

#include <stdexcept>

#include "engine/core/save_validation.hpp"
#include "platform/process.hpp"

namespace gentity {
namespace {

constexpr std::size_t page_size = detail::RecordTable::page_size;

/// While a level loads and settles no client is watching, so slots are reused at once.
constexpr Time settling_time = 2000ms;

}  // namespace

static_assert(sizeof(Record) == 192 && std::is_trivially_destructible_v<Record>);

EntityPool::EntityPool(Time level_start, bool takes_cooling_slots, std::uint32_t client_slots)
    : client_slots_(client_slots),
      cooling_from_(level_start + settling_time),
      takes_cooling_slots_(takes_cooling_slots) {
  reserve(first_extra_slot);
}

void EntityPool::end_cooling(Time now) {
  for (; !cooling_.empty() && cooling_.front().until <= now; cooling_.pop_front()) make_free(cooling_.front().slot);
}

void EntityPool::cool_again(std::uint32_t slot, Time now) {
  const auto cooling = std::ranges::find(cooling_, slot, &Cooling::slot);
  if (cooling == cooling_.end()) return;
  cooling_.erase(cooling);
  cooling_.push_back({slot, now + cooling_time});
}

std::uint32_t EntityPool::take_unused_slot() {
  if (high_water_mark_ == world_entity.slot) {
    if (takes_cooling_slots_ && !cooling_.empty()) {
      const auto lowest = std::ranges::min_element(cooling_, {}, &Cooling::slot);
      const std::uint32_t slot = lowest->slot;
      cooling_.erase(lowest);
      return slot;
    }
    high_water_mark_ = first_extra_slot;
  }
  if (high_water_mark_ == records_.capacity) reserve(high_water_mark_ + 1);
  return high_water_mark_++;
}

void EntityPool::reserve(std::uint32_t slots) {
  if (slots > slot_limit) throw std::length_error("too many entities");
  for (; records_.capacity < slots; records_.capacity += page_size) {
    if (unused_.empty()) add_slab();
    std::uninitialized_value_construct_n(unused_.data(), page_size);
    records_.pages.push_back(unused_.data());
    unused_ = unused_.subspan(page_size);
  }
}

// A large level keeps its records in huge memory pages. Otherwise nearly every lookup would miss the TLB.
void EntityPool::add_slab() {
  constexpr std::size_t small_level_pages = 4;
  constexpr std::size_t pages_in_whole_huge_pages = 32;
  const bool large = records_.pages.size() >= small_level_pages;
  const std::size_t count = page_size * (large ? pages_in_whole_huge_pages : 1);
  void* slab =
      slabs_.emplace_back(allocate_aligned(count * sizeof(Record), large ? huge_page_bytes : alignof(Record))).get();
  unused_ = {static_cast<Record*>(slab), count};
}

void EntityPool::FreeSlab::operator()(void* slab) const { free_aligned(slab); }

void EntityPool::Cooling::declare(Fields& fields) {
  fields.state("slot", slot);
  fields.state("until", until);
}

void EntityPool::declare(Fields& fields) {
  std::vector<std::uint32_t> generations(std::max(high_water_mark_, first_extra_slot));
  for (std::uint32_t slot = 0; slot < generations.size(); ++slot) generations[slot] = records_[slot].generation;
  std::vector<Cooling> cooling(cooling_.begin(), cooling_.end());

  fields.state("mark", high_water_mark_);
  fields.state("generations", generations);
  fields.state("cooling", cooling);

  require_valid_save(high_water_mark_ >= client_slots_ && high_water_mark_ != world_entity.slot + 1, "pool");
  require_valid_save(
      generations.size() == std::max(high_water_mark_, first_extra_slot) && high_water_mark_ <= slot_limit, "pool");
  reserve(generations.size());
  for (std::uint32_t slot = 0; slot < generations.size(); ++slot) records_[slot].generation = generations[slot];
  cooling_.assign(cooling.begin(), cooling.end());
}

void EntityPool::finish_restore() {
  count_ = 0;
  for (std::uint32_t slot = 0; slot < records_.capacity; ++slot) {
    const std::uint32_t generation = records_[slot].generation;
    const bool reserved = is_client_slot(slot) || (slot >= world_entity.slot && slot < first_extra_slot);
    if (generation % 2 == 1) {
      const bool is_usable = reserved ? is_client_slot(slot) || slot == world_entity.slot : slot < high_water_mark_;
      require_valid_save(is_usable && generation < last_generation, "pool");
      ++count_;
    } else if (slot < high_water_mark_ && !reserved && generation != last_generation) {
      make_free(slot);
    }
  }
  require_valid_save(at(world_entity.slot) == world_entity, "world");
  for (const Cooling& cooling : cooling_) {
    require_valid_save(cooling.slot < first_extra_slot && free_.next(cooling.slot) == cooling.slot, "pool");
    free_.erase(cooling.slot);
  }
}

}  // namespace gentity
