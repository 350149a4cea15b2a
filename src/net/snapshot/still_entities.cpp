#include "net/snapshot/still_entities.hpp"

#include <bit>
#include <limits>
#include <queue>
#include <span>
#include <tuple>

namespace gentity::net {
namespace {

/// One form for all footprints that must have the same audience.
PvsFootprint normalized(PvsFootprint footprint) {
  const auto [first_area, second_area] = std::minmax(footprint.first_area, footprint.second_area);
  PvsFootprint normal{.first_area = first_area, .second_area = second_area};
  if (footprint.overflow_cluster != 0) {
    normal.overflow_cluster = 1;
    return normal;
  }
  const std::span clusters = std::span(footprint.clusters).first(footprint.cluster_count);
  std::ranges::sort(clusters);
  normal.cluster_count =
      static_cast<int>(std::ranges::unique_copy(clusters, normal.clusters.begin()).out - normal.clusters.begin());
  return normal;
}

/// The best candidates so far. It prunes only now and then, so it admits some that are no longer among them.
class NearestList {
 public:
  NearestList(std::size_t count, std::vector<SnapshotCandidate>& found) : count_(count), found_(found) {}

  [[nodiscard]] bool admits(SnapshotCandidate candidate) const { return candidate < limit_; }
  /// It may take some that are as near as its limit, since testing the distance alone needs no branch.
  void offer(const std::vector<SpatialTree::Member>& members, const auto& rank) {
    std::size_t size = found_.size();
    found_.resize(size + members.size());
    for (const SpatialTree::Member& member : members) {
      const SnapshotCandidate candidate = rank(member);
      found_[size] = candidate;
      size += candidate.priority_distance <= limit_.priority_distance ? 1 : 0;
    }
    found_.resize(size);
    if (found_.size() <= count_ + count_ / 2) return;
    keep_best(found_, count_);
    limit_ = *std::max_element(found_.begin(), found_.end());
  }

 private:
  std::size_t count_;
  std::vector<SnapshotCandidate>& found_;
  SnapshotCandidate limit_{std::numeric_limits<float>::infinity()};
};

}  // namespace

bool StillEntities::GroupKey::operator<(const GroupKey& other) const {
  const auto members = [](const GroupKey& key) {
    const PvsFootprint& reach = key.footprint;
    return std::tie(key.category, reach.clusters, reach.cluster_count, reach.overflow_cluster, reach.first_area,
                    reach.second_area);
  };
  return members(*this) < members(other);
}

void StillEntities::put(const SendableEntity& sendable, const Visibility& visibility) {
  const std::uint32_t slot = sendable.entity.slot;
  Entry& entry = grown_to(entries_, slot);
  if (find(slot) == nullptr || entry.sendable.bounds != sendable.bounds ||
      entry.sendable.category != sendable.category) {
    erase(slot);
    entry.group = groups_.try_emplace({sendable.category, normalized(visibility.footprint_of(sendable.bounds))}).first;
    entry.group->second.tree.insert({sendable.bounds, slot});
    ++entry.group->second.size;
    slots_.insert(slot);
  }
  entry.sendable = sendable;
}

void StillEntities::erase(std::uint32_t slot) {
  if (find(slot) == nullptr) return;
  Entry& entry = entries_[slot];
  entry.group->second.tree.erase({entry.sendable.bounds, slot});
  if (--entry.group->second.size == 0) groups_.erase(entry.group);
  slots_.erase(slot);
  entry = {};
}

void StillEntities::find_audiences(ClientVisibility& visibility) {
  for (std::vector<Batch>& batches : batches_) batches.clear();
  visible_counts_ = {};
  if (groups_.empty()) return;

  // For each byte of an audience, how many entities have each value there. That takes 8 sums for a group, not 64.
  std::vector<std::array<std::size_t, 256>> counts(sizeof(ClientMask));
  for (auto& [key, group] : groups_) {
    group.audience = visibility.audience_of(key.footprint);
    if (group.audience == 0) continue;
    for (std::size_t byte = 0; byte < counts.size(); ++byte)
      counts[byte][group.audience >> 8 * byte & 255] += group.size;
    std::vector<Batch>& batches = batches_[static_cast<std::size_t>(key.category)];
    if (batches.empty() || batches.back().size == Batch::capacity) batches.push_back({group.tree.extent()});
    Batch& batch = batches.back();
    batch.extent = merged(batch.extent, group.tree.extent());
    batch.audience |= group.audience;
    batch.trees[batch.size++] = {group.audience, &group.tree};
  }
  for (std::size_t byte = 0; byte < counts.size(); ++byte) {
    for (unsigned value = 1; value < 256; ++value) {
      for (unsigned left = value; left != 0 && counts[byte][value] != 0; left &= left - 1) {
        visible_counts_[8 * byte + std::countr_zero(left)] += counts[byte][value];
      }
    }
  }
}

bool StillEntities::is_visible(Entity entity, int client) const {
  const SendableEntity* sendable = find(entity.slot);
  return sendable != nullptr && sendable->entity == entity &&
         (entries_[entity.slot].group->second.audience & client_bit(client)) != 0;
}

/// Opens batches and nodes, the nearest first, until none can hold anything better than what has been found.
void StillEntities::find_nearest(EntityCategory category, int client, Vec3 eyes, std::size_t count,
                                 std::vector<SnapshotCandidate>& found) const {
  struct Unopened {
    SnapshotCandidate best;  ///< Nothing in it is better.
    const SpatialTree* tree = nullptr;
    const Batch* batch = nullptr;

    bool operator<(const Unopened& other) const { return other.best < best; }
  };
  found.clear();
  if (count == 0) return;
  NearestList nearest(count, found);
  std::priority_queue<Unopened> unopened;
  const auto rank = [&](const SpatialTree::Member& member) {
    return SnapshotCandidate{bounded(length(offset_from(member.bounds, eyes))), member.slot};
  };
  const auto consider = [&](const SpatialTree& tree) {
    const SnapshotCandidate best = rank(tree.extent());
    if (!nearest.admits(best)) return;
    unopened.push({best, &tree});
    if (tree.children() != nullptr) prefetch_bytes(tree.children(), sizeof(*tree.children()));
    prefetch_bytes(tree.members().data(), std::span(tree.members()).size_bytes());
  };

  for (const Batch& batch : batches_[static_cast<std::size_t>(category)]) {
    if ((batch.audience & client_bit(client)) != 0) unopened.push({rank(batch.extent), nullptr, &batch});
  }
  while (!unopened.empty() && nearest.admits(unopened.top().best)) {
    const Unopened next = unopened.top();
    unopened.pop();
    if (next.batch != nullptr) {
      for (const auto& [audience, tree] : std::span(next.batch->trees).first(next.batch->size)) {
        if ((audience & client_bit(client)) != 0) consider(*tree);
      }
    } else if (next.tree->children() != nullptr) {
      for (const SpatialTree& child : *next.tree->children()) consider(child);
    } else {
      nearest.offer(next.tree->members(), rank);
    }
  }
}

}  // namespace gentity::net
