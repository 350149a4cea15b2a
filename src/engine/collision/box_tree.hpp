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
class BoxTree {
 public:
  /// Returns the box's leaf, which stays the same until it is removed.
  std::uint32_t insert(std::uint32_t id, const Bounds& box, BoxTags tags);
  void move(std::uint32_t leaf, const Bounds& box, BoxTags tags);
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
        wanted = visit(node.key.id);
      } else {
        stack[depth++] = node.children[0];
        stack[depth++] = node.children[1];
      }
    }
  }

 private:
  static constexpr std::uint32_t none = 0xFFFFFFFF;
  static constexpr std::uint32_t key_bits = 96;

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
    std::array<std::uint32_t, 2> children{none, none};
    std::uint32_t parent = none;
    std::uint32_t fork_bit = key_bits;  ///< `key_bits` in a leaf.
  };

  std::uint32_t allocate();
  void attach(std::uint32_t leaf);
  void detach(std::uint32_t leaf);
  void replace_child(std::uint32_t parent, std::uint32_t old_child, std::uint32_t new_child);
  void refit_from(std::uint32_t fork);

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> unused_;
  std::uint32_t root_ = none;
};

}  // namespace gentity
