#include "core/pool.hpp"

#include <stdexcept>

namespace gentity {
namespace {

/// While a level loads and settles no client is watching, so slots are reused at once.
constexpr Time settling_time = 2000ms;

}  // namespace

static_assert(sizeof(Record) == 192);

Pool::Pool(Time level_start, bool takes_cooling_slots)
    : cooling_from_(level_start + settling_time), takes_cooling_slots_(takes_cooling_slots) {
  reserve(first_extra_slot);
}

void Pool::end_cooling(Time now) {
  for (; !cooling_.empty() && cooling_.front().until <= now; cooling_.pop_front()) make_free(cooling_.front().slot);
}

void Pool::cool_again(std::uint32_t slot, Time now) {
  const auto cooling = std::ranges::find(cooling_, slot, &Cooling::slot);
  if (cooling == cooling_.end()) return;
  cooling_.erase(cooling);
  cooling_.push_back({slot, now + cooling_time});
}

std::uint32_t Pool::take_unused_slot() {
  if (mark_ == world_entity.slot) {
    if (takes_cooling_slots_ && !cooling_.empty()) {
      const auto lowest = std::ranges::min_element(cooling_, {}, &Cooling::slot);
      const std::uint32_t slot = lowest->slot;
      cooling_.erase(lowest);
      return slot;
    }
    mark_ = first_extra_slot;
  }
  if (mark_ == records_.capacity) reserve(mark_ + 1);
  return mark_++;
}

void Pool::reserve(std::uint32_t slots) {
  if (slots > slot_limit) throw std::length_error("too many entities");
  for (; records_.capacity < slots; records_.capacity += detail::RecordTable::page_size) {
    records_.pages.push_back(std::make_unique<detail::RecordTable::Page>());
  }
}

void Pool::Cooling::declare(Fields& fields) {
  fields.state("slot", slot);
  fields.state("until", until);
}

void Pool::declare(Fields& fields) {
  std::vector<std::uint32_t> generations(std::max(mark_, first_extra_slot));
  for (std::uint32_t slot = 0; slot < generations.size(); ++slot) generations[slot] = records_[slot].generation;
  std::vector<Cooling> cooling(cooling_.begin(), cooling_.end());

  fields.state("mark", mark_);
  fields.state("generations", generations);
  fields.state("cooling", cooling);

  reserve(std::max<std::size_t>(mark_, generations.size()));
  for (std::uint32_t slot = 0; slot < generations.size(); ++slot) records_[slot].generation = generations[slot];
  cooling_.assign(cooling.begin(), cooling.end());
}

void Pool::finish_restore() {
  count_ = 0;
  for (std::uint32_t slot = 0; slot < records_.capacity; ++slot) {
    const std::uint32_t generation = records_[slot].generation;
    const bool reserved = slot < max_clients || (slot >= world_entity.slot && slot < first_extra_slot);
    if (generation % 2 == 1) {
      ++count_;
    } else if (slot < mark_ && !reserved && generation != last_generation) {
      make_free(slot);
    }
  }
  for (const Cooling& cooling : cooling_) free_.erase(cooling.slot);
}

}  // namespace gentity
