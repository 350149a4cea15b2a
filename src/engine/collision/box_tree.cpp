#include "engine/collision/box_tree.hpp"

#include <algorithm>
#include <bit>

namespace gentity {
namespace {

constexpr int coordinate_bits = 20;
// A box keeps its place in the tree while it stays within a cube of 2^5 units.
constexpr int loose_bits = 3 * 5;

/// Moves bit n to bit 3n.
std::uint64_t spread_bits(std::uint64_t value) {
  value = (value | value << 32) & 0x001F00000000FFFF;
  value = (value | value << 16) & 0x001F0000FF0000FF;
  value = (value | value << 8) & 0x100F00F00F00F00F;
  value = (value | value << 4) & 0x10C30C30C30C30C3;
  return (value | value << 2) & 0x1249249249249249;
}

/// Large boxes are kept apart from small ones, whose subtrees they would otherwise swell.
std::uint64_t size_class(const Bounds& box) {
  constexpr int small = 128;
  const Vec3 size = box.maxs - box.mins;
  const auto multiple = static_cast<unsigned>(std::max(0, to_int(std::max({size.x, size.y, size.z})) / small));
  return (std::bit_width(multiple) + 1) / 2;
}

std::uint64_t morton_key(const Bounds& box) {
  constexpr int middle = 1 << (coordinate_bits - 1);
  std::uint64_t place = size_class(box) << 3 * coordinate_bits;
  for (int axis = 0; axis < 3; ++axis) {
    place |= spread_bits(std::clamp(to_int(center(box)[axis]), -middle, middle - 1) + middle) << axis;
  }
  return place;
}

/// The box with room to move in: a margin all round, and the way ahead if it goes on as it came from `before`.
Bounds with_room(const Bounds& box, const Bounds& before) {
  constexpr float margin = 8;
  constexpr float steps_ahead = 24;
  constexpr float farthest = 96;
  const Vec3 step = center(box) - center(before);
  const float longest = std::max({std::fabs(step.x), std::fabs(step.y), std::fabs(step.z)});
  // A longer step is a jump, which says nothing of the next.
  const bool is_gradual = longest > 0 && length(step) < farthest;
  if (!is_gradual) return grown(box, margin);
  return grown(merged(box, box + step * std::min(steps_ahead, farthest / longest)), margin);
}

/// The index of an item that is free for use.
template <class Item>
std::uint32_t allocate_in(std::vector<Item>& items, std::vector<std::uint32_t>& unused) {
  if (unused.empty()) {
    items.emplace_back();
    return static_cast<std::uint32_t>(items.size() - 1);
  }
  const std::uint32_t index = unused.back();
  unused.pop_back();
  return index;
}

}  // namespace

unsigned BoxTree::Key::bit(std::uint32_t index) const {
  return (index < 64 ? place >> (63 - index) : id >> (key_bits - 1 - index)) & 1;
}

std::uint32_t BoxTree::Key::first_difference(const Key& other) const {
  return place != other.place ? std::countl_zero(place ^ other.place) : 64 + std::countl_zero(id ^ other.id);
}

std::uint32_t BoxTree::insert(std::uint32_t id, const Bounds& box, BoxTags tags) {
  const std::uint32_t leaf = allocate_in(leaves_, unused_leaves_);
  const std::uint32_t node = allocate_in(nodes_, unused_nodes_);
  leaves_[leaf] = {box, box, tags, node};
  nodes_[node] = {.box = box, .tags = tags, .key = {morton_key(box), id}, .children = {leaf, none}};
  attach(node);
  return leaf;
}

void BoxTree::refile(Leaf& leaf, const Bounds& box, BoxTags tags) {
  leaf = {box, box == leaf.box ? box : with_room(box, leaf.box), tags, leaf.node};
  Node& node = nodes_[leaf.node];
  node.box = leaf.filed;
  node.tags = tags;
  const std::uint64_t place = morton_key(box);
  if ((place ^ node.key.place) >> loose_bits == 0) {
    refit_from(node.parent);
    return;
  }
  node.key.place = place;
  detach(leaf.node);
  attach(leaf.node);
}

void BoxTree::remove(std::uint32_t leaf) {
  detach(leaves_[leaf].node);
  unused_nodes_.push_back(leaves_[leaf].node);
  unused_leaves_.push_back(leaf);
}

void BoxTree::attach(std::uint32_t leaf) {
  if (empty()) {
    replace_child(none, none, leaf);
    return;
  }
  const Key key = nodes_[leaf].key;
  std::uint32_t sibling = root_;
  while (key.first_difference(nodes_[sibling].key) >= nodes_[sibling].fork_bit) {
    sibling = nodes_[sibling].children[key.bit(nodes_[sibling].fork_bit)];
  }

  const std::uint32_t fork = allocate_in(nodes_, unused_nodes_);
  const std::uint32_t bit = key.first_difference(nodes_[sibling].key);
  // The new fork starts with the sibling's box and tags, so that refitting goes on upward only if the leaf adds
  // something.
  nodes_[fork] = {.box = nodes_[sibling].box, .tags = nodes_[sibling].tags, .key = key, .fork_bit = bit};
  nodes_[fork].children[key.bit(bit)] = leaf;
  nodes_[fork].children[1 - key.bit(bit)] = sibling;
  replace_child(nodes_[sibling].parent, sibling, fork);
  nodes_[sibling].parent = fork;
  nodes_[leaf].parent = fork;
  refit_from(fork);
}

void BoxTree::detach(std::uint32_t leaf) {
  const std::uint32_t fork = nodes_[leaf].parent;
  if (fork == none) {
    root_ = none;
    return;
  }
  const auto [first, second] = nodes_[fork].children;
  replace_child(nodes_[fork].parent, fork, first == leaf ? second : first);
  refit_from(nodes_[fork].parent);
  unused_nodes_.push_back(fork);
}

void BoxTree::replace_child(std::uint32_t parent, std::uint32_t old_child, std::uint32_t new_child) {
  nodes_[new_child].parent = parent;
  if (parent == none) {
    root_ = new_child;
  } else {
    nodes_[parent].children[nodes_[parent].children[0] == old_child ? 0 : 1] = new_child;
  }
}

void BoxTree::refit_from(std::uint32_t fork) {
  for (; fork != none; fork = nodes_[fork].parent) {
    Node& node = nodes_[fork];
    const Node& first = nodes_[node.children[0]];
    const Node& second = nodes_[node.children[1]];
    const Bounds box = merged(first.box, second.box);
    const BoxTags tags = first.tags | second.tags;
    if (box == node.box && tags == node.tags) return;
    node.box = box;
    node.tags = tags;
  }
}

}  // namespace gentity
