// Finds which of many moving boxes overlap another box.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "engine/collision/box_sieve.hpp"
#include "engine/collision/box_tree.hpp"
#include "gentity/math.hpp"

namespace gentity {

/// The first few hundred boxes are in a sieve, which is all that an ordinary level needs; any more go into a tree.
class BoxIndex {
 public:
  static constexpr BoxTags any_tags = ~BoxTags{0};
  static constexpr std::uint32_t no_id = 0xFFFFFFFF;

  BoxIndex() : BoxIndex(grown({}, 8192)) {}
  /// `extent` is where most boxes will be. It affects only speed.
  explicit BoxIndex(const Bounds& extent) : sieve_(extent) {}

  /// Adds a box, or moves the one with this id. Ids are entity slots. A box that is inside out or has a NaN overlaps
  /// nothing, and is not kept.
  void put(std::uint32_t id, const Bounds& box, BoxTags tags = any_tags);
  /// Does nothing if the id is absent.
  void remove(std::uint32_t id);
  [[nodiscard]] bool empty() const { return count_ == 0; }
  /// If false, no box has any of these tags.
  [[nodiscard]] bool may_have(BoxTags tags) const { return (tags_seen_ & tags) != 0; }

  /// Appends the ids of the boxes that overlap or touch `box`, in no particular order.
  void find(const Bounds& box, std::vector<std::uint32_t>& ids) const;

  /// Calls `visit(id)`, in no particular order, for each box but `skipped` that has a wanted tag and that `meets(box)`
  /// accepts. `meets` must accept only what overlaps `bounds`, and any box around one that it accepts. `visit` returns
  /// the tags that are still wanted, so 0 ends the search.
  template <class Region, class Visitor>
  [[gnu::always_inline]] void search(const Bounds& bounds, const Region& meets, BoxTags wanted, std::uint32_t skipped,
                                     Visitor&& visit) const {
    if (may_have(wanted)) finish_search(begin_search(corners_of(bounds)), meets, wanted, skipped, visit);
  }

  /// The two halves of `search`. The first waits on memory, but no branch depends on what it reads, so it overlaps with
  /// what the caller does before the second. No box may change in between.
  [[nodiscard, gnu::always_inline]] BoxSieve::Row begin_search(const Corners& bounds) const {
    return sieve_.near(bounds, taken_);
  }
  template <class Region, class Visitor>
  [[gnu::always_inline]] void finish_search(const BoxSieve::Row& near, const Region& meets, BoxTags wanted,
                                            std::uint32_t skipped, Visitor&& visit) const {
    // The searcher's own box is nearly always the only one near, so it is dropped before any branch depends on it.
    const std::uint32_t own = skipped < locations_.size() ? locations_[skipped] : absent;
    for (std::size_t word = 0; word * 64 < entries_.size(); ++word) {
      const std::uint64_t own_bit = static_cast<std::uint64_t>(own / 64 == word) << own % 64;
      for (std::uint64_t bits = near[word] & ~own_bit; bits != 0; bits &= bits - 1) {
        const SieveEntry& entry = entries_[word * 64 + std::countr_zero(bits)];
        if ((entry.tags & wanted) != 0 && meets(entry.box)) wanted = visit(entry.id);
      }
    }
    if (tree_.empty()) return;
    tree_.search(meets, wanted, [&](std::uint32_t id) { return id == skipped ? wanted : wanted = visit(id); });
  }

 private:
  static constexpr std::uint32_t absent = 0xFFFFFFFF;

  struct SieveEntry {
    Bounds box;
    BoxTags tags = 0;
    std::uint32_t id = 0;
  };

  std::uint32_t add(std::uint32_t id, const Bounds& box, BoxTags tags);

  BoxSieve sieve_;
  BoxSieve::Row taken_{};
  std::vector<SieveEntry> entries_;
  BoxTree tree_;
  std::vector<std::uint32_t> locations_;  ///< By id: an entry, or the sieve's capacity plus a leaf of the tree.
  std::size_t count_ = 0;
  BoxTags tags_seen_ = 0;  ///< The tags of all boxes put in since the index was last empty.
};

}  // namespace gentity
