// What goes into a snapshot when more is visible than fits.
#pragma once

#include <array>
#include <vector>

#include "net/snapshot/scene.hpp"

namespace gentity::net {

using CandidateLists = std::array<std::vector<SnapshotCandidate>, category_count>;

float priority_distance_of(const SendableEntity& sendable, const PlayerState& viewer);
float priority_distance_of(const QueuedEvent& queued_event, const PlayerState& viewer);

struct ChosenCandidate {
  EntityCategory category = EntityCategory::scenery;
  std::uint32_t index = 0;
};

/// At most `capacity`, the most important first. All players come first. The other kinds then take turns, each with its
/// nearest, so that no crowd of one kind hides another.
void choose(CandidateLists& candidates, std::size_t capacity, std::vector<ChosenCandidate>& chosen);

}  // namespace gentity::net
