// The searches, written once for any implementation of eight lanes. `search_avx2.cpp` and `search_portable.cpp` each
// define `EightFloats` and `Bytes` and their operations and then include this file. It includes nothing itself and
// exports nothing, so that no code compiled for one instruction set can reach a caller that runs on another.
#pragma once

namespace gentity {
namespace {

inline constexpr unsigned stack_size = max_tree_depth * lane_count;

/// The shape that is swept, and which game's order of arithmetic is followed.
enum class SweepForm : std::uint8_t { arena_box, et_box, capsule };

struct LaneVectors {
  EightFloats x;
  EightFloats y;
  EightFloats z;
};

[[gnu::always_inline]] inline LaneVectors splat(const FourFloats& point) {
  return {splat(point[0]), splat(point[1]), splat(point[2])};
}

// The sums below are grouped as each game's engine groups them, which makes the fractions equal to the last bit.

template <SweepForm form>
[[gnu::always_inline]] inline EightFloats moved_dist(const SideBlock& block, const FourFloats& half_size) {
  const LaneVectors half = splat(half_size);
  if constexpr (form == SweepForm::capsule) return load(block.dist) + half.x;
  const EightFloats level = abs(load(block.normal[0])) * half.x + abs(load(block.normal[1])) * half.y;
  const EightFloats upright = abs(load(block.normal[2])) * half.z;
  return form != SweepForm::arena_box ? load(block.dist) + (level + upright) : (load(block.dist) + upright) + level;
}

template <SweepForm form>
[[gnu::always_inline]] inline EightFloats distances(const SideBlock& block, EightFloats dist, const FourFloats& from) {
  const LaneVectors point = splat(from);
  const EightFloats level = load(block.normal[0]) * point.x + load(block.normal[1]) * point.y;
  const EightFloats upright = load(block.normal[2]) * point.z;
  return form != SweepForm::arena_box ? (level + upright) - dist : level + (upright - dist);
}

/// As `distances`, for a shape. A capsule is measured from the centre of the sphere that is deeper behind each side.
template <SweepForm form>
[[gnu::always_inline]] inline EightFloats shape_distances(const SideBlock& block, const PreparedSweep& probe,
                                                          const FourFloats& from) {
  const EightFloats dist = moved_dist<form>(block, probe.half_size);
  if constexpr (form == SweepForm::capsule) {
    const float offset = probe.half_size[2] - probe.half_size[0];
    const EightFloats level = load(block.normal[0]) * splat(from[0]) + load(block.normal[1]) * splat(from[1]);
    const EightFloats rise = load(block.normal[2]);
    return (level + rise * select(rise > splat(0.0F), splat(from[2] - offset), splat(from[2] + offset))) - dist;
  } else {
    return distances<form>(block, dist, from);
  }
}

inline const SideBlock* end_of(const SideBlock* solid) {
  return solid + (solid->side_count + lane_count - 1) / lane_count;
}

/// Whether all that the probe sweeps is more than `margin` clear of a brush's bounds.
[[gnu::always_inline]] inline bool is_clear_of_bounds(const SideBlock& brush, const PreparedSweep& probe,
                                                      float margin) {
  constexpr unsigned bounding = (1U << axial_sides) - 1;
  return (bits(interleaved(-probe.high(), probe.low()) > load(brush.dist) + splat(margin)) & bounding) != 0;
}

/// A ray is stopped by a facet only if it really crosses the surface, within every border.
template <SweepForm form>
[[gnu::always_inline]] inline void shoot_facet(const SideBlock* facet, std::uint32_t index, const PreparedSweep& probe,
                                               float& limit, SolidContacts& contacts) {
  constexpr float never = 99999;
  const float start = first_lane(distances<form>(*facet, load(facet->dist), probe.start));
  const float end = first_lane(distances<form>(*facet, load(facet->dist), probe.end));
  if (const bool crosses = start > 0 && end <= 0; !crosses) return;
  const float crossing = start / (start - end);

  const EightFloats zero = splat(0.0F);
  for (const SideBlock* block = facet; block != end_of(facet); ++block) {
    const EightFloats a = distances<form>(*block, load(block->dist), probe.start);
    const EightFloats b = distances<form>(*block, load(block->dist), probe.end);
    const EightFloats time = a / (a - b);
    const EightFloats crossed = select(time > zero, time, splat(never));
    const unsigned outside = bits(a > zero) | (bits(a == zero) & block->reversed);
    if (((outside & bits(crossed > splat(crossing))) | (~outside & bits(splat(crossing) > crossed))) != 0) return;
  }
  contacts.add(SolidContact::Kind::hit, index, 0, std::max(0.0F, (start - surface_gap) / (start - end)), crossing);
  limit = std::min(limit, crossing);
}

/// What the sides of one block do to a probe that may enter the solid.
struct BlockClip {
  EightFloats entries;  ///< -1 for a side that the probe starts behind.
  EightFloats exits;    ///< 1 for a side that it does not leave by.
  unsigned ends_outside;
};

/// Clips a probe to the sides of one block. False if the probe stays clear of one of the sides.
template <SweepForm form>
[[gnu::always_inline]] inline bool clip(const SideBlock& block, const PreparedSweep& probe, BlockClip& clipping) {
  const EightFloats zero = splat(0.0F);
  const EightFloats gap = splat(surface_gap);
  const EightFloats a = shape_distances<form>(block, probe, probe.start);
  const EightFloats b = shape_distances<form>(block, probe, probe.end);
  const auto entering = a > zero;
  if (bits(entering & (b >= min(a, gap))) != 0) return false;

  const EightFloats time = select(entering, a - gap, a + gap) / (a - b);
  clipping.entries = select(entering, max(time, zero), splat(-1.0F));
  clipping.exits = select((b > zero) & (zero >= a), min(time, splat(1.0F)), splat(1.0F));
  clipping.ends_outside = bits(b > zero);
  return true;
}

/// Adds the contact of a probe with one solid. Lowers `limit` to the fraction of a hit, or below zero if the probe
/// never leaves the solid.
template <SweepForm form>
[[gnu::always_inline]] inline void sweep_solid(const SideBlock* blocks, std::uint32_t index, const PreparedSweep& probe,
                                               bool is_ray, float& limit, SolidContacts& contacts) {
  const SideBlock* solid = blocks + index;
  if (solid->is_facet && is_ray) {
    shoot_facet<form>(solid, index, probe, limit, contacts);
    return;
  }

  BlockClip all;
  if (!clip<form>(*solid, probe, all)) return;
  EightFloats entry = greatest(all.entries);
  // Of sides that tie, the earliest decides.
  std::uint32_t side = __builtin_ctz(bits(all.entries == entry));
  for (std::uint32_t first_side = lane_count; first_side < solid->side_count; first_side += lane_count) {
    BlockClip more;
    if (!clip<form>(solid[first_side / lane_count], probe, more)) return;
    const EightFloats latest = greatest(more.entries);
    const std::uint32_t latest_side = first_side + __builtin_ctz(bits(more.entries == latest));
    side = first_lane(latest) > first_lane(entry) ? latest_side : side;
    entry = max(latest, entry);
    all.exits = min(more.exits, all.exits);
    all.ends_outside |= more.ends_outside;
  }

  const float fraction = first_lane(entry);
  if (fraction < 0) {
    if (solid->is_facet) return;
    contacts.add_holder(index, all.ends_outside == 0);
    if (all.ends_outside == 0 && !solid->is_sliver) limit = -1;
    return;
  }
  if (bits(entry >= all.exits) != 0) return;
  // A facet is open from behind. A brush's sides imply the test of its bounds, but round differently.
  if (solid->is_facet ? side == solid->side_count - 1 : is_clear_of_bounds(*solid, probe, surface_gap)) return;
  contacts.add(SolidContact::Kind::hit, index, side, fraction, fraction);
  if (!solid->is_sliver) limit = std::min(limit, fraction);
}

/// Whether the probe's start is on or behind the sides of a solid; `first_sides` has a bit for those of the first
/// block that count.
template <SweepForm form>
[[gnu::always_inline]] inline bool holds(const SideBlock* solid, const PreparedSweep& probe, unsigned first_sides) {
  unsigned counted = first_sides;
  for (const SideBlock* block = solid; block != end_of(solid); ++block) {
    if ((bits(shape_distances<form>(*block, probe, probe.start) > splat(0.0F)) & counted) != 0) {
      return false;
    }
    counted = ~0U;
  }
  return true;
}

/// Calls `take(solid)` for each solid whose padded bounds overlap what the probe sweeps.
template <class Taker>
[[gnu::noinline]] void gather_from_tree(const ModelSolids& scope, const PreparedSweep& probe, const Taker& take) {
  // Nodes are taken in the order found, so that the processor can work on several at once. Should the queue grow
  // long it turns into a stack, whose size has a bound.
  constexpr std::size_t longest_queue = 64;
  std::array<std::uint32_t, longest_queue + stack_size> waiting;
  std::array<std::uint32_t, 128> found;
  std::size_t head = 0;
  std::size_t tail = 0;
  for (std::uint32_t next = scope.root;;) {
    const LaneVectors mins = splat(probe.low());
    const LaneVectors maxs = splat(probe.high());
    std::size_t count = 0;
    bool done = false;
    while (count <= found.size() - lane_count) {
      const TreeNode& node = scope.nodes[next];
      const unsigned met =
          bits(((maxs.x >= load(node.mins[0])) & (load(node.maxs[0]) >= mins.x)) &
               ((maxs.y >= load(node.mins[1])) & (load(node.maxs[1]) >= mins.y)) &
               ((maxs.z >= load(node.mins[2])) & (load(node.maxs[2]) >= mins.z)) & sharing(node.contents, probe.mask));
      const unsigned are_solids = top_bits(node.children);
      const unsigned inner = met & ~are_solids;
      count += pack(node.children, met & are_solids, &found[count]);
      done = (inner | (tail - head)) == 0;
      if (done) break;
      tail += pack(node.children, inner, &waiting[tail]);
      if (tail < longest_queue) [[likely]] {
        next = waiting[head++];
      } else {
        next = waiting[--tail];
      }
    }
    for (std::size_t i = 0; i < count; ++i) take(found[i] & ~TreeNode::solid_bit);
    if (done) return;
  }
}

/// A bit for each of 32 solids of a list, from `first` on, that has one of the kinds and overlaps the list's box.
[[gnu::always_inline]] inline std::uint32_t sift(const SolidGrid::List& list, std::size_t first, Bytes kinds) {
  const auto row = [&](std::size_t number) { return load(list.rows + first + number * list.length); };
  const Bytes too_high =
      (row(0) > spread<0>(list.high)) | (row(1) > spread<1>(list.high)) | (row(2) > spread<2>(list.high));
  const Bytes too_low =
      (spread<0>(list.low) > row(3)) | (spread<1>(list.low) > row(4)) | (spread<2>(list.low) > row(5));
  return ~bits(too_high | too_low | ((row(6) & kinds) == Bytes{}));
}

/// As `gather_from_tree`, but it may also take solids that are up to a step of the grid away.
template <class Taker>
[[gnu::always_inline]] inline void gather(const ModelSolids& scope, const PreparedSweep& probe, const Taker& take) {
  if (scope.grid == nullptr) return gather_from_tree(scope, probe, take);
  const SolidGrid::List list = scope.grid->list_for(probe.low(), probe.high());
  if (!list.serves) return gather_from_tree(scope, probe, take);

  __builtin_prefetch(list.solids);
  const Bytes kinds = spread<0>(FourInts{static_cast<std::int32_t>(bits(sharing(SolidGrid::kinds, probe.mask)))});
  std::size_t first = 0;
  do {
    const std::size_t left = list.length - first;
    const std::uint64_t listed = left < SolidGrid::read_size ? (std::uint64_t{1} << left) - 1 : ~std::uint64_t{0};
    constexpr unsigned half = SolidGrid::read_size / 2;
    const std::uint64_t sifted = sift(list, first, kinds) | std::uint64_t{sift(list, first + half, kinds)} << half;
    for (std::uint64_t met = sifted & listed; met != 0; met &= met - 1) {
      const std::uint32_t solid = list.solids[first + __builtin_ctzll(met)];
      if ((scope.blocks[solid].contents & probe.mask) != 0) take(solid);
    }
    first += SolidGrid::read_size;
  } while (first < list.length);
}

template <SweepForm form>
inline void search_short_move(const ModelSolids& scope, const PreparedSweep& probe, SolidContacts& contacts) {
  const bool is_ray = probe.is_ray();
  gather(scope, probe, [&, is_ray](std::uint32_t solid) __attribute__((always_inline)) {
    float unused_limit = 1;
    sweep_solid<form>(scope.blocks, solid, probe, is_ray, unused_limit, contacts);
  });
}

/// The fractions at which a probe enters and leaves the boxes of a node, on one axis.
class AxisSlab {
 public:
  [[gnu::always_inline]] AxisSlab(const PreparedSweep& probe, int axis) {
    constexpr float least_move = 1e-20F;
    const FourFloats move = probe.end - probe.start;
    const FourFloats lead = signed_as(gentity::abs(probe.half_size), move);
    front_ = splat((probe.start + lead)[axis]);
    rear_ = splat((probe.start - lead)[axis]);
    inverse_move_ = splat((1 / signed_as(gentity::max(gentity::abs(move), FourFloats{} + least_move), move))[axis]);
    const std::size_t low = offsetof(TreeNode, mins) + axis * sizeof(Lanes<float>);
    const std::size_t high = offsetof(TreeNode, maxs) + axis * sizeof(Lanes<float>);
    near_ = low + (high - low) * (gentity::bits(std::bit_cast<FourInts>(move)) >> axis & 1);
    far_ = low + high - near_;
  }

  [[nodiscard, gnu::always_inline]] EightFloats entry(const TreeNode& node) const {
    return (at(node, near_) - front_) * inverse_move_;
  }
  [[nodiscard, gnu::always_inline]] EightFloats exit(const TreeNode& node) const {
    return (at(node, far_) - rear_) * inverse_move_;
  }

 private:
  [[gnu::always_inline]] static EightFloats at(const TreeNode& node, std::size_t offset) {
    return load(*reinterpret_cast<const Lanes<float>*>(reinterpret_cast<const char*>(&node) + offset));
  }

  EightFloats front_;
  EightFloats rear_;
  EightFloats inverse_move_;
  std::size_t near_;  ///< Byte offsets into a node, which spare the inner loop a choice.
  std::size_t far_;
};

/// Follows the line, nearest child first, and skips what starts after the nearest hit.
template <SweepForm form>
inline void search_long_move(const ModelSolids& scope, const PreparedSweep& probe, SolidContacts& contacts) {
  const AxisSlab x(probe, 0);
  const AxisSlab y(probe, 1);
  const AxisSlab z(probe, 2);
  const bool is_ray = probe.is_ray();
  std::array<std::uint32_t, stack_size> children;
  std::array<float, stack_size> entries;
  float limit = 1;
  std::size_t depth = 0;
  for (std::uint32_t child = scope.root;;) {
    if ((child & TreeNode::solid_bit) != 0) {
      sweep_solid<form>(scope.blocks, child & ~TreeNode::solid_bit, probe, is_ray, limit, contacts);
    } else {
      const TreeNode& node = scope.nodes[child];
      const EightFloats entry = max(max(x.entry(node), y.entry(node)), max(z.entry(node), splat(0.0F)));
      const EightFloats exit = min(min(x.exit(node), y.exit(node)), min(z.exit(node), splat(limit)));
      const Mask met = (exit >= entry) & sharing(node.contents, probe.mask);
      if (bits(met) != 0) {
        depth += pack_latest_first(node.children, entry, met, &children[depth], &entries[depth]) - 1;
        // The same as the one just packed last, but known sooner.
        child = node.children[earliest_lane(entry, met)];
        continue;
      }
    }
    while (depth != 0 && entries[depth - 1] > limit) --depth;
    if (depth == 0) break;
    child = children[--depth];
  }
  if (limit >= 0) return;
  // A stuck probe reports the plane of whatever the engine hit before it noticed, however far away.
  contacts.clear();
  search_short_move<form>(scope, probe, contacts);
}

template <SweepForm form>
inline void search_stationary(const ModelSolids& scope, const PreparedSweep& probe, SolidContacts& contacts) {
  gather(scope, probe, [&](std::uint32_t index) {
    const SideBlock* solid = &scope.blocks[index];
    const bool inside = solid->is_facet
                            ? !probe.is_ray() && holds<form>(solid, probe, ~0U)
                            : !is_clear_of_bounds(*solid, probe, 0) && holds<form>(solid, probe, ~0U << axial_sides);
    if (inside) contacts.add_holder(index, true);
  });
}

template <SweepForm form>
inline void search_point(const ModelSolids& scope, const PreparedSweep& probe, SolidContacts& contacts) {
  gather(scope, probe, [&](std::uint32_t index) {
    const SideBlock* solid = &scope.blocks[index];
    if (!solid->is_facet && holds<form>(solid, probe, ~0U)) contacts.add_holder(index, true);
  });
}

template <SweepForm form>
inline constexpr SearchFunctions search_of{search_short_move<form>, search_long_move<form>, search_stationary<form>,
                                           search_point<form>};

}  // namespace
}  // namespace gentity
