// A bounding-volume tree over any number of moving boxes.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "gentity/math.hpp"

namespace gentity {

/// Bits that a box is filed under. A search names the ones it wants, and skips boxes that have none of them.
using BoxTags = std::uint64_t;

/// Boxes are sorted by size, then along a Z-order curve, then by id, and the tree forks at the first bit in which two
/// keys differ. So it needs no balancing, and is no deeper than a key is long, even with every box in one place.
///
/// A box that has moved is filed under a larger one, which reaches ahead of it. Moves within that leave the tree alone.
class BoxTree {
 public:
  /// Returns the box's leaf, which stays the same until it is removed.
  std::uint32_t insert(std::uint32_t id, const Bounds& box, BoxTags tags);
  void move(std::uint32_t leaf, const Bounds& box, BoxTags tags) {
    Leaf& moved = leaves_[leaf];
    if (tags == moved.tags && encloses(moved.filed, box) && encloses(grown(box, most_slack), moved.filed)) {
      moved.box = box;
    } else {
      refile(moved, box, tags);
    }
  }
  void remove(std::uint32_t leaf);
  [[nodiscard]] bool empty() const { return root_ == none; }

  /// As `BoxIndex::search`.
  template <class Region, class Visitor>
  void search(const Region& meets, BoxTags wanted, Visitor&& visit) const {
    std::array<std::uint32_t, key_bits + 2> stack;
    stack[0] = root_;
    for (std::size_t depth = empty() ? 0 : 1; depth != 0 && wanted != 0;) {
      const Node& node = nodes_[stack[--depth]];
      if ((node.tags & wanted) == 0 || !meets(node.box)) continue;
      if (node.fork_bit == key_bits) {
        if (meets(leaves_[node.children[0]].box)) wanted = visit(node.key.id);
      } else {
        stack[depth++] = node.children[0];
        stack[depth++] = node.children[1];
      }
    }
  }

 private:
  static constexpr std::uint32_t none = 0xFFFFFFFF;
  static constexpr std::uint32_t key_bits = 96;

  /// How far a filed box may reach past the true one.
  static constexpr float most_slack = 128;

  /// Bits are counted from the top of `place`.
  struct Key {
    std::uint64_t place = 0;
    std::uint32_t id = 0;

    [[nodiscard]] unsigned bit(std::uint32_t index) const;
    [[nodiscard]] std::uint32_t first_difference(const Key& other) const;
  };

  struct Node {
    Bounds box;
    BoxTags tags = 0;
    Key key;  ///< All keys below this node equal this one in the bits before `fork_bit`.
    std::array<std::uint32_t, 2> children{none, none};  ///< In a leaf's node, the first is the leaf.
    std::uint32_t parent = none;
    std::uint32_t fork_bit = key_bits;  ///< `key_bits` in a leaf's node.
  };

  /// All that a small move reads and writes, in one cache line.
  struct alignas(64) Leaf {
    Bounds box;
    Bounds filed;  ///< This and the tags are copies of the node's.
    BoxTags tags = 0;
    std::uint32_t node = none;
  };

  static bool encloses(const Bounds& outer, const Bounds& inner) {
    return outer.mins.x <= inner.mins.x && outer.mins.y <= inner.mins.y && outer.mins.z <= inner.mins.z &&
           outer.maxs.x >= inner.maxs.x && outer.maxs.y >= inner.maxs.y && outer.maxs.z >= inner.maxs.z;
  }

  void refile(Leaf& leaf, const Bounds& box, BoxTags tags);
  void attach(std::uint32_t leaf);
  void detach(std::uint32_t leaf);
  void replace_child(std::uint32_t parent, std::uint32_t old_child, std::uint32_t new_child);
  void refit_from(std::uint32_t fork);

  std::vector<Node> nodes_;
  std::vector<Leaf> leaves_;
  std::vector<std::uint32_t> unused_nodes_;
  std::vector<std::uint32_t> unused_leaves_;
  std::uint32_t root_ = none;
};

}  // namespace gentity
