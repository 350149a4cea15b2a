#include "engine/core/slot_set.hpp"

namespace gentity {

void SlotSet::grow(std::uint32_t slot) {
  groups_.resize(slot / 64 / 64 + 1);
  words_.resize(groups_.size() * 64);
  regions_.resize(groups_.size() / 64 + 1);
}

}  // namespace gentity
