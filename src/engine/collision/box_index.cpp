#include "engine/collision/box_index.hpp"

#include <algorithm>

#include "gentity/entity.hpp"

namespace gentity {

static_assert(max_clients < BoxSieve::capacity);

void BoxIndex::put(std::uint32_t id, const Bounds& box, BoxTags tags) {
  if (!overlap(box, box)) {
    remove(id);
    return;
  }
  if (id >= locations_.size()) locations_.resize(std::size_t{id} + 1, absent);
  tags_seen_ |= tags;
  std::uint32_t& home = locations_[id];
  if (home == absent) {
    home = add(id, box, tags);
  } else if (home >= BoxSieve::capacity) {
    tree_.move(home - BoxSieve::capacity, box, tags);
  }
  if (home < BoxSieve::capacity) {
    entries_[home] = {box, tags, id};
    sieve_.move(home, box);
  }
}

std::uint32_t BoxIndex::add(std::uint32_t id, const Bounds& box, BoxTags tags) {
  ++count_;
  for (std::uint32_t word = 0; word < taken_.size(); ++word) {
    const std::uint32_t bit = std::countr_one(taken_[word]);
    if (bit == 64) continue;
    taken_[word] |= std::uint64_t{1} << bit;
    const std::uint32_t entry = word * 64 + bit;
    if (entry == entries_.size()) entries_.emplace_back();
    return entry;
  }
  if (id >= max_clients) return BoxSieve::capacity + tree_.insert(id, box, tags);

  // Players move most, and every mover searches for them, so another box makes way.
  const auto evicted = std::ranges::find_if(entries_, [](const SieveEntry& entry) { return entry.id >= max_clients; });
  locations_[evicted->id] = BoxSieve::capacity + tree_.insert(evicted->id, evicted->box, evicted->tags);
  return static_cast<std::uint32_t>(evicted - entries_.begin());
}

void BoxIndex::remove(std::uint32_t id) {
  if (id >= locations_.size() || locations_[id] == absent) return;
  const std::uint32_t home = locations_[id];
  locations_[id] = absent;
  if (home < BoxSieve::capacity) {
    taken_[home / 64] &= ~(std::uint64_t{1} << home % 64);
  } else {
    tree_.remove(home - BoxSieve::capacity);
  }
  if (--count_ == 0) tags_seen_ = 0;
}

void BoxIndex::find(const Bounds& box, std::vector<std::uint32_t>& ids) const {
  const auto meets = [&](const Bounds& other) { return overlap(box, other); };
  search(box, meets, any_tags, no_id, [&](std::uint32_t id) {
    ids.push_back(id);
    return any_tags;
  });
}

}  // namespace gentity
