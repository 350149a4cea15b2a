#include "net/snapshot/spatial_tree.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace gentity::net {
namespace {

constexpr std::size_t leaf_capacity = 32;

/// One of 65,536 cells of 2 units, with its bits spread to every third place.
std::uint64_t spread_cell(float coordinate) {
  auto bits = static_cast<std::uint64_t>(std::clamp(coordinate / 2 + 32'768, 0.0F, 65'535.0F));
  bits = (bits | bits << 16) & 0x0000'ff00'00ff;
  bits = (bits | bits << 8) & 0x00f0'0f00'f00f;
  bits = (bits | bits << 4) & 0x0c30'c30c'30c3;
  return (bits | bits << 2) & 0x2492'4924'9249;
}

/// The slot parts the members of a pile.
std::uint64_t key_of(const SpatialTree::Member& member) {
  const Vec3 middle = center(member.bounds);
  return (spread_cell(middle.x) << 2 | spread_cell(middle.y) << 1 | spread_cell(middle.z)) << 16 |
         (member.slot & 0xffff);
}

int highest_bit(std::uint64_t bits) { return static_cast<int>(std::bit_width(bits)) - 1; }

}  // namespace

void SpatialTree::insert(const Member& member) {
  const std::uint64_t key = key_of(member);
  SpatialTree* node = this;
  for (; node->children_; node = &node->child_for(key)) {
    if (const int bit = highest_bit(key ^ node->key_); bit > node->bit_) {
      SpatialTree sibling = std::exchange(*node, {});
      node->extent_ = sibling.extent_;
      node->bit_ = bit;
      node->key_ = key;
      node->children_ = std::make_unique<std::array<SpatialTree, 2>>();
      node->child_for(~key) = std::move(sibling);
    }
    node->extent_ = merged(node->extent_, member);
  }
  node->extent_ = node->members_.empty() ? member : merged(node->extent_, member);
  node->members_.push_back(member);
  if (node->members_.size() >= leaf_capacity) node->split_leaf();
}

void SpatialTree::split_leaf() {
  key_ = key_of(members_.front());
  std::uint64_t differences = 0;
  for (const Member& member : members_) differences |= key_of(member) ^ key_;
  if (differences == 0) return;
  bit_ = highest_bit(differences);
  children_ = std::make_unique<std::array<SpatialTree, 2>>();
  for (const Member& member : std::exchange(members_, {})) child_for(key_of(member)).members_.push_back(member);
  for (SpatialTree& child : *children_) child.refit();
}

void SpatialTree::erase(const Member& member) {
  if (children_) {
    const std::uint64_t key = key_of(member);
    child_for(key).erase(member);
    if (child_for(key).empty()) *this = std::exchange(child_for(~key), {});
  } else {
    *std::ranges::find(members_, member.slot, &Member::slot) = members_.back();
    members_.pop_back();
  }
  if (!empty()) refit();
}

void SpatialTree::refit() {
  extent_ = children_ ? merged(children_->front().extent_, children_->back().extent_) : members_.front();
  for (const Member& member : members_) extent_ = merged(extent_, member);
}

}  // namespace gentity::net
