#include "engine/core/target_names.hpp"

#include "engine/core/text.hpp"

namespace gentity {

std::uint32_t TargetNames::intern(std::string_view name) {
  if (const auto known = ids_.find(name); known != ids_.end()) return known->second;
  if (free_ids_.empty()) {
    free_ids_.push_back(spellings_.size());
    spellings_.emplace_back();
  }
  const std::uint32_t id = free_ids_.back();
  free_ids_.pop_back();
  Spelling& spelling = spellings_[id] = {std::string(name), &groups_[lowercase(name)]};
  ++spelling.group->spellings;
  ids_.emplace(spelling.text, id);
  return id;
}

const TargetNames::Slots* TargetNames::find_slots_named(std::string_view name) const {
  const auto found = groups_.find(lowercase(name));
  return found == groups_.end() ? nullptr : &found->second.slots_named;
}

void TargetNames::free_unused(const EntityPool& pool) {
  constexpr std::size_t slots_per_new_name = 8;
  std::vector<bool> used(spellings_.size());
  const std::uint32_t slots = std::max(pool.high_water_mark(), EntityPool::first_extra_slot);
  for (std::uint32_t slot = 0; slot < slots; ++slot) {
    if (pool.at(slot)) used[pool[slot].targetname] = used[pool[slot].target] = true;
  }
  for (std::uint32_t id = 1; id < spellings_.size(); ++id) {
    Spelling& spelling = spellings_[id];
    if (used[id] || spelling.group == nullptr) continue;
    ids_.erase(spelling.text);
    if (--spelling.group->spellings == 0) groups_.erase(lowercase(spelling.text));
    spelling = {};
    free_ids_.push_back(id);
  }
  recycle_at_ = size() + std::max({fewest_new_names, size(), slots / slots_per_new_name});
}

}  // namespace gentity
