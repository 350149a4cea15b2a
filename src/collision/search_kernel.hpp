// The searches, written once for any implementation of eight lanes. `search_avx2.cpp` and `search_portable.cpp` each
// define `Floats` and its operations and then include this file. It includes nothing itself and exports nothing, so
// that no code compiled for one instruction set can reach a caller that runs on another.
#pragma once

namespace gentity {
namespace {

/// Up to this length on each axis, plain overlap with the swept box finds solids sooner than following the line does.
inline constexpr float longest_short_move = 128;
inline constexpr unsigned stack_size = max_tree_depth * lane_count;

struct Vectors {
  Floats x;
  Floats y;
  Floats z;
};

[[gnu::always_inline]] inline Vectors splat(const Vec3& v) { return {splat(v.x), splat(v.y), splat(v.z)}; }

// The sums below are grouped as each game's engine groups them, which makes the fractions equal to the last bit.

template <GameKind game>
[[gnu::always_inline]] inline Floats moved_dist(const SideBlock& block, const Vec3& half_size) {
  const Vectors half = splat(half_size);
  const Floats level = abs(load(block.normal[0])) * half.x + abs(load(block.normal[1])) * half.y;
  const Floats upright = abs(load(block.normal[2])) * half.z;
  return game == GameKind::et ? load(block.dist) + (level + upright) : (load(block.dist) + upright) + level;
}

template <GameKind game>
[[gnu::always_inline]] inline Floats distances(const SideBlock& block, Floats dist, const Vec3& from) {
  const Vectors point = splat(from);
  const Floats level = load(block.normal[0]) * point.x + load(block.normal[1]) * point.y;
  const Floats upright = load(block.normal[2]) * point.z;
  return game == GameKind::et ? (level + upright) - dist : level + (upright - dist);
}

inline const SideBlock* end_of(const SideBlock* solid) {
  return solid + (solid->side_count + lane_count - 1) / lane_count;
}

/// A ray is stopped by a facet only if it really crosses the surface, within every border.
template <GameKind game>
[[gnu::always_inline]] inline void shoot_facet(const SideBlock* facet, std::uint32_t index, const Probe& probe,
                                               float& limit, Contacts& contacts) {
  constexpr float never = 99999;
  const float start = first_lane(distances<game>(*facet, load(facet->dist), probe.start));
  const float end = first_lane(distances<game>(*facet, load(facet->dist), probe.end));
  if (!(start > 0 && end <= 0)) return;
  const float crossing = start / (start - end);

  const Floats zero = splat(0.0F);
  for (const SideBlock* block = facet; block != end_of(facet); ++block) {
    const Floats a = distances<game>(*block, load(block->dist), probe.start);
    const Floats b = distances<game>(*block, load(block->dist), probe.end);
    const Floats time = a / (a - b);
    const Floats crossed = select(time > zero, time, splat(never));
    const unsigned outside = bits(a > zero) | (bits(a == zero) & block->reversed);
    if (((outside & bits(crossed > splat(crossing))) | (~outside & bits(splat(crossing) > crossed))) != 0) return;
  }
  contacts.add({std::max(0.0F, (start - surface_gap) / (start - end)), crossing, index, 0, Contact::Kind::hit});
  limit = std::min(limit, crossing);
}

/// Lowers `limit` to the fraction of a hit, or below zero if the probe never leaves the solid.
template <GameKind game>
[[gnu::always_inline]] inline void sweep_solid(const SideBlock* blocks, std::uint32_t index, const Probe& probe,
                                               bool is_ray, float& limit, Contacts& contacts) {
  static constexpr Lanes<float> lane_numbers{0, 1, 2, 3, 4, 5, 6, 7};
  const SideBlock* solid = blocks + index;
  if (is_ray & solid->is_facet) {
    shoot_facet<game>(solid, index, probe, limit, contacts);
    return;
  }

  const Floats zero = splat(0.0F);
  const Floats gap = splat(surface_gap);
  Floats sides = load(lane_numbers);
  Floats entries = splat(-1.0F);
  Floats entry_sides = sides;
  Floats exits = splat(1.0F);
  unsigned ends_outside = 0;
  const SideBlock* block = solid;
  do {
    const Floats dist = moved_dist<game>(*block, probe.half_size);
    const Floats a = distances<game>(*block, dist, probe.start);
    const Floats b = distances<game>(*block, dist, probe.end);
    const auto entering = a > zero;
    if (bits(entering & (b >= min(a, gap))) != 0) return;

    const Floats time = select(entering, a - gap, a + gap) / (a - b);
    const Floats entry = select(entering, max(time, zero), entries);
    entry_sides = select(entry > entries, sides, entry_sides);
    entries = max(entry, entries);
    exits = select((b > zero) & (zero >= a), min(time, exits), exits);
    ends_outside |= bits(b > zero);
    sides = sides + splat(static_cast<float>(lane_count));
  } while (++block != end_of(solid));

  const Floats latest = greatest(entries);
  const float fraction = first_lane(latest);
  if (!(fraction >= 0)) {
    if (solid->is_facet) return;
    if (ends_outside != 0) {
      contacts.add({1, 1, index, 0, Contact::Kind::leaves});
    } else {
      contacts.add({0, 0, index, 0, Contact::Kind::stays});
      limit = -1;
    }
    return;
  }
  if (bits(latest >= exits) != 0) return;

  // Of sides that tie, the earliest decides.
  const Floats last_side = splat(static_cast<float>(solid->side_count - 1));
  const auto side = static_cast<std::uint32_t>(first_lane(least(select(entries == latest, entry_sides, last_side))));
  if (solid->is_facet) {
    if (side == solid->side_count - 1) return;
  } else if (!overlap(probe.swept_bounds(), grown(brush_bounds(*solid), surface_gap))) {
    return;  // The sides imply this test, but round differently.
  }
  contacts.add({fraction, fraction, index, side, Contact::Kind::hit});
  limit = std::min(limit, fraction);
}

/// Whether the probe's start is on or behind the sides of a solid; `first_sides` has a bit for those of the first
/// block that count.
template <GameKind game>
[[gnu::always_inline]] inline bool holds(const SideBlock* solid, const Probe& probe, unsigned first_sides) {
  unsigned counted = first_sides;
  for (const SideBlock* block = solid; block != end_of(solid); ++block) {
    if ((bits(distances<game>(*block, moved_dist<game>(*block, probe.half_size), probe.start) > splat(0.0F)) & counted) != 0) {
      return false;
    }
    counted = ~0U;
  }
  return true;
}

/// Lists, a batch at a time, the solids whose padded bounds overlap a box.
class Gatherer {
 public:
  [[gnu::always_inline]] Gatherer(const Solids& solids, std::uint32_t root) : nodes_(solids.nodes.data()) {
    stack_[0] = root;
  }

  [[nodiscard]] bool done() const { return depth_ == 0; }

  [[gnu::always_inline]] std::span<const std::uint32_t> next(const Bounds& box, Contents mask) {
    const Vectors mins = splat(box.mins);
    const Vectors maxs = splat(box.maxs);
    std::size_t depth = depth_;
    std::size_t count = 0;
    do {
      const TreeNode& node = nodes_[stack_[--depth]];
      const unsigned met = bits(((maxs.x >= load(node.mins[0])) & (load(node.maxs[0]) >= mins.x)) &
                                ((maxs.y >= load(node.mins[1])) & (load(node.maxs[1]) >= mins.y)) &
                                ((maxs.z >= load(node.mins[2])) & (load(node.maxs[2]) >= mins.z))) &
                           sharing_bits(node.contents, mask);
      const unsigned are_solids = top_bits(node.children);
      depth += pack(node.children, met & ~are_solids, &stack_[depth]);
      count += pack(node.children, met & are_solids, &found_[count]);
    } while (depth != 0 && count <= found_.size() - lane_count);
    depth_ = depth;
    return {found_.data(), count};
  }

 private:
  const TreeNode* nodes_;
  std::size_t depth_ = 1;
  std::array<std::uint32_t, 128> found_;
  std::array<std::uint32_t, stack_size> stack_;
};

template <GameKind game>
[[gnu::always_inline]] inline void search_nearby(const Solids& solids, std::uint32_t root, const Probe& probe,
                                                 Contacts& contacts) {
  const bool is_ray = probe.is_ray();
  float limit = 1;
  for (Gatherer gatherer(solids, root); !gatherer.done();) {
    for (const std::uint32_t child : gatherer.next(probe.swept_bounds(), probe.mask)) {
      sweep_solid<game>(solids.blocks.data(), child & ~TreeNode::solid_bit, probe, is_ray, limit, contacts);
    }
  }
}

/// When a probe is within the boxes of a node, on one axis.
class Slab {
 public:
  [[gnu::always_inline]] Slab(const Probe& probe, int axis) {
    constexpr float least_move = 1e-20F;
    const float move = probe.end[axis] - probe.start[axis];
    const float lead = std::copysign(probe.half_size[axis], move);
    front_ = splat(probe.start[axis] + lead);
    rear_ = splat(probe.start[axis] - lead);
    pace_ = splat(1 / std::copysign(std::max(std::fabs(move), least_move), move));
    const std::size_t low = offsetof(TreeNode, mins) + axis * sizeof(Lanes<float>);
    const std::size_t high = offsetof(TreeNode, maxs) + axis * sizeof(Lanes<float>);
    near_ = low + (high - low) * static_cast<std::size_t>(std::signbit(move));
    far_ = low + high - near_;
  }

  [[nodiscard, gnu::always_inline]] Floats entry(const TreeNode& node) const {
    return (at(node, near_) - front_) * pace_;
  }
  [[nodiscard, gnu::always_inline]] Floats exit(const TreeNode& node) const { return (at(node, far_) - rear_) * pace_; }

 private:
  [[gnu::always_inline]] static Floats at(const TreeNode& node, std::size_t offset) {
    return load(*reinterpret_cast<const Lanes<float>*>(reinterpret_cast<const char*>(&node) + offset));
  }

  Floats front_;
  Floats rear_;
  Floats pace_;
  std::size_t near_;  ///< Byte offsets into a node, which spare the inner loop a choice.
  std::size_t far_;
};

/// Follows the line, nearest child first, and skips what starts after the nearest hit. Gives up, returning false, in
/// a solid that the probe never leaves.
template <GameKind game>
inline bool search_along(const Solids& solids, std::uint32_t root, const Probe& probe, Contacts& contacts) {
  const Slab x(probe, 0);
  const Slab y(probe, 1);
  const Slab z(probe, 2);
  const bool is_ray = probe.is_ray();
  std::array<std::uint32_t, stack_size> children;
  std::array<float, stack_size> entries;
  children[0] = root;
  entries[0] = 0;
  float limit = 1;
  for (std::size_t depth = 1; depth != 0;) {
    if (entries[--depth] > limit) continue;
    const std::uint32_t child = children[depth];
    if ((child & TreeNode::solid_bit) != 0) {
      sweep_solid<game>(solids.blocks.data(), child & ~TreeNode::solid_bit, probe, is_ray, limit, contacts);
      continue;
    }
    const TreeNode& node = solids.nodes[child];
    const Floats entry = max(max(x.entry(node), y.entry(node)), max(z.entry(node), splat(0.0F)));
    const Floats exit = min(min(x.exit(node), y.exit(node)), min(z.exit(node), splat(limit)));
    depth += pack_latest_first(node, entry, exit >= entry, probe.mask, &children[depth], &entries[depth]);
  }
  return limit >= 0;
}

template <GameKind game>
inline void search_moving(const Solids& solids, std::uint32_t root, const Probe& probe, Contacts& contacts) {
  const Vec3 move = gentity::abs(probe.end - probe.start);
  if (std::max({move.x, move.y, move.z}) > longest_short_move) {
    if (search_along<game>(solids, root, probe, contacts)) return;
    // A stuck probe reports the plane of whatever the engine hit before it noticed, however far away.
    contacts.clear();
  }
  search_nearby<game>(solids, root, probe, contacts);
}

template <GameKind game>
inline void search_stationary(const Solids& solids, std::uint32_t root, const Probe& probe, Contacts& contacts) {
  const Bounds box = probe.swept_bounds();
  for (Gatherer gatherer(solids, root); !gatherer.done();) {
    for (const std::uint32_t child : gatherer.next(box, probe.mask)) {
      const std::uint32_t index = child & ~TreeNode::solid_bit;
      const SideBlock* solid = &solids.blocks[index];
      const bool inside = solid->is_facet
                              ? !probe.is_ray() && holds<game>(solid, probe, ~0U)
                              : overlap(box, brush_bounds(*solid)) && holds<game>(solid, probe, ~0U << axial_sides);
      if (inside) contacts.add({0, 0, index, 0, Contact::Kind::stays});
    }
  }
}

template <GameKind game>
inline void search_point(const Solids& solids, std::uint32_t root, const Probe& probe, Contacts& contacts) {
  for (Gatherer gatherer(solids, root); !gatherer.done();) {
    for (const std::uint32_t child : gatherer.next({probe.start, probe.start}, probe.mask)) {
      const std::uint32_t index = child & ~TreeNode::solid_bit;
      const SideBlock* solid = &solids.blocks[index];
      if (!solid->is_facet && holds<game>(solid, probe, ~0U)) contacts.add({0, 0, index, 0, Contact::Kind::stays});
    }
  }
}

template <GameKind game>
inline constexpr Search search_of{search_moving<game>, search_stationary<game>, search_point<game>};

}  // namespace
}  // namespace gentity
