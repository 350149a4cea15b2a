#include "net/importance.hpp"

namespace gentity::net {
namespace {

constexpr float farthest = 1e9F;

/// Also for bounds that are not finite, which would break the ordering.
float bounded(float distance) { return distance < farthest ? distance : farthest; }

}  // namespace

float remoteness_of(const Sendable& sendable, const PlayerState& viewer) {
  if (sendable.entity == viewer.ground || sendable.entity == viewer.jump_pad) return -1;
  const Vec3 eyes = eyes_of(viewer);
  const Vec3 to_viewer = eyes - min(max(eyes, sendable.bounds.mins), sendable.bounds.maxs);
  const float distance = length(to_viewer);
  const float closing = dot(to_viewer, sendable.velocity);
  if (!(closing > 0)) return bounded(distance);

  // An incoming missile matters by how near it will pass, more than by where it is.
  constexpr float weight_of_distance = 0.125F;
  const Vec3 miss = to_viewer - sendable.velocity * (closing / dot(sendable.velocity, sendable.velocity));
  return bounded(std::lerp(length(miss), distance, weight_of_distance));
}

float remoteness_of(const Happening& happening, const PlayerState& viewer) {
  return happening.broadcast ? 0 : bounded(length(happening.picture.pos.base - viewer.origin));
}

void keep_best(std::vector<Candidate>& candidates, std::size_t count) {
  if (candidates.size() <= count) return;
  std::nth_element(candidates.begin(), candidates.begin() + static_cast<std::ptrdiff_t>(count), candidates.end());
  candidates.resize(count);
}

void choose(Candidates& candidates, std::size_t capacity, std::vector<Choice>& chosen) {
  chosen.clear();
  for (const Candidate player : candidates[static_cast<std::size_t>(Kind::player)]) {
    if (chosen.size() < capacity) chosen.push_back({Kind::player, player.index});
  }
  constexpr std::array in_turn{Kind::solid, Kind::event, Kind::missile, Kind::scenery};
  std::size_t rounds = 0;
  for (const Kind kind : in_turn) {
    std::vector<Candidate>& list = candidates[static_cast<std::size_t>(kind)];
    keep_best(list, capacity);
    std::sort(list.begin(), list.end());
    rounds = std::max(rounds, list.size());
  }
  for (std::size_t round = 0; round < rounds && chosen.size() < capacity; ++round) {
    for (const Kind kind : in_turn) {
      const std::vector<Candidate>& list = candidates[static_cast<std::size_t>(kind)];
      if (round < list.size() && chosen.size() < capacity) chosen.push_back({kind, list[round].index});
    }
  }
}

}  // namespace gentity::net
