#include "core/names.hpp"

#include "core/text.hpp"

namespace gentity {

std::uint32_t Names::intern(std::string_view name) {
  if (const auto known = ids_.find(name); known != ids_.end()) return known->second;
  const std::uint32_t id = spellings_.size();
  spellings_.push_back({std::string(name), &bearers_[lowercase(name)]});
  ids_.emplace(spellings_.back().text, id);
  return id;
}

const Names::Slots* Names::find_bearers(std::string_view name) const {
  const auto found = bearers_.find(lowercase(name));
  return found == bearers_.end() ? nullptr : &found->second;
}

}  // namespace gentity
