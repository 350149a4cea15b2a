// Boxes in a binary tree that keeps near ones together. It splits by the bits of their Morton codes, so its depth is
// at most 64 in whatever order they come, and it is never rebuilt.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "gentity/math.hpp"

namespace gentity::net {

/// Each node is a tree.
class SpatialTree {
 public:
  struct Member {
    Bounds bounds;  ///< Finite, and not inside out.
    std::uint32_t slot = 0;
  };

  void insert(const Member& member);
  /// It must be there, with these bounds.
  void erase(const Member& member);

  [[nodiscard]] bool empty() const { return !children_ && members_.empty(); }
  /// The box round all members, and the lowest of their slots.
  [[nodiscard]] const Member& extent() const { return extent_; }
  /// Null for a leaf.
  [[nodiscard]] const std::array<SpatialTree, 2>* children() const { return children_.get(); }
  /// Only a leaf has any.
  [[nodiscard]] const std::vector<Member>& members() const { return members_; }

 private:
  void split_leaf();
  void refit();
  [[nodiscard]] SpatialTree& child_for(std::uint64_t key) const { return (*children_)[key >> bit_ & 1]; }

  Member extent_;
  int bit_ = 0;            ///< Of a key: the one that chooses the child.
  std::uint64_t key_ = 0;  ///< All members' keys agree with this above `bit_`.
  std::unique_ptr<std::array<SpatialTree, 2>> children_;
  std::vector<Member> members_;
};

/// The extent of both.
inline SpatialTree::Member merged(const SpatialTree::Member& a, const SpatialTree::Member& b) {
  return {{min(a.bounds.mins, b.bounds.mins), max(a.bounds.maxs, b.bounds.maxs)}, a.slot < b.slot ? a.slot : b.slot};
}

}  // namespace gentity::net
