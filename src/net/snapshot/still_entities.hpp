// The entities that a scene keeps from frame to frame, since they lie still and are seen by the map's visibility alone.
//
// Those of one category that reach the same clusters and areas form a group, which has one audience and one tree. So a
// frame's cost grows with the groups, which the map bounds, and with what fits in a snapshot.
#pragma once

#include <map>

#include "engine/core/slot_set.hpp"
#include "net/snapshot/sendable.hpp"
#include "net/snapshot/spatial_tree.hpp"
#include "platform/huge_page_allocator.hpp"

namespace gentity::net {

class StillEntities {
 public:
  /// In place of whatever is in its slot. Its bounds must suit a `SpatialTree`.
  void put(const SendableEntity& sendable, const Visibility& visibility);
  void erase(std::uint32_t slot);
  /// Works out who sees what. Call it after any change, and before the searches.
  void find_audiences(ClientVisibility& visibility);

  [[nodiscard]] const SlotSet& slots() const { return slots_; }
  /// Null if the slot has none.
  [[nodiscard]] const SendableEntity* find(std::uint32_t slot) const {
    return slot < entries_.size() && entries_[slot].sendable.entity ? &entries_[slot].sendable : nullptr;
  }
  void prefetch_entry(std::uint32_t slot) const {
    if (slot < entries_.size()) prefetch_bytes(&entries_[slot].sendable, sizeof(SendableEntity));
  }
  /// False for an entity that is not here.
  [[nodiscard]] bool is_visible(Entity entity, int client) const;
  [[nodiscard]] std::size_t visible_count(int client) const { return visible_counts_[client]; }
  /// Gives `found` the nearest `count` that the client can see, and up to half as many more, in no order. Of two as
  /// near, the lower slot wins.
  void find_nearest(EntityCategory category, int client, Vec3 eyes, std::size_t count,
                    std::vector<SnapshotCandidate>& found) const;

 private:
  struct GroupKey {
    EntityCategory category = EntityCategory::scenery;
    PvsFootprint footprint;

    bool operator<(const GroupKey& other) const;
  };
  struct Group {
    SpatialTree tree;
    std::size_t size = 0;
    ClientMask audience = 0;
  };
  using Groups = std::map<GroupKey, Group>;
  struct Entry {
    SendableEntity sendable;
    Groups::iterator group;
  };
  /// Some groups that someone sees. Neighbours in `groups_` share clusters, so a search passes over most of these.
  struct Batch {
    static constexpr std::size_t capacity = 32;

    SpatialTree::Member extent;
    ClientMask audience = 0;
    std::size_t size = 0;
    std::array<std::pair<ClientMask, const SpatialTree*>, capacity> trees{};
  };

  Groups groups_;
  SlotSet slots_;
  std::vector<Entry, HugePageAllocator<Entry>> entries_;  ///< By slot.
  std::array<std::vector<Batch>, category_count> batches_;
  std::array<std::size_t, max_clients> visible_counts_{};
};

}  // namespace gentity::net
