#include "net/snapshot/priority.hpp"

namespace gentity::net {

float priority_distance_of(const SendableEntity& sendable, const PlayerState& viewer) {
  if (sendable.entity == viewer.ground || sendable.entity == viewer.jump_pad) return -1;
  const Vec3 to_viewer = offset_from(sendable.bounds, eyes_of(viewer));
  const float distance = length(to_viewer);
  const float closing = dot(to_viewer, sendable.velocity);
  if (!(closing > 0)) return bounded(distance);

  // An incoming missile matters by how near it will pass, more than by where it is.
  constexpr float weight_of_distance = 0.125F;
  const Vec3 miss = to_viewer - sendable.velocity * (closing / dot(sendable.velocity, sendable.velocity));
  return bounded(std::lerp(length(miss), distance, weight_of_distance));
}

float priority_distance_of(const QueuedEvent& queued_event, const PlayerState& viewer) {
  return queued_event.broadcast ? 0 : bounded(length(queued_event.temp_entity.pos.base - viewer.origin));
}

void choose(CandidateLists& candidates, std::size_t capacity, std::vector<ChosenCandidate>& chosen) {
  chosen.clear();
  for (const SnapshotCandidate player : candidates[static_cast<std::size_t>(EntityCategory::player)]) {
    if (chosen.size() < capacity) chosen.push_back({EntityCategory::player, player.index});
  }
  constexpr std::array in_turn{EntityCategory::solid, EntityCategory::event, EntityCategory::missile,
                               EntityCategory::scenery};
  std::size_t rounds = 0;
  for (const EntityCategory category : in_turn) {
    std::vector<SnapshotCandidate>& list = candidates[static_cast<std::size_t>(category)];
    keep_best(list, capacity);
    std::sort(list.begin(), list.end());
    rounds = std::max(rounds, list.size());
  }
  for (std::size_t round = 0; round < rounds && chosen.size() < capacity; ++round) {
    for (const EntityCategory category : in_turn) {
      const std::vector<SnapshotCandidate>& list = candidates[static_cast<std::size_t>(category)];
      if (round < list.size() && chosen.size() < capacity) chosen.push_back({category, list[round].index});
    }
  }
}

}  // namespace gentity::net
