// What goes into a snapshot when more is visible than fits.
#pragma once

#include <array>
#include <vector>

#include "net/scene.hpp"

namespace gentity::net {

struct Candidate {
  float remoteness = 0;     ///< The lower, the more it matters. About a distance.
  std::uint32_t index = 0;  ///< The caller's own.

  friend bool operator<(Candidate a, Candidate b) {
    return a.remoteness != b.remoteness ? a.remoteness < b.remoteness : a.index < b.index;
  }
};

using Candidates = std::array<std::vector<Candidate>, kind_count>;

float remoteness_of(const Sendable& sendable, const PlayerState& viewer);
float remoteness_of(const Happening& happening, const PlayerState& viewer);

/// Keeps the best `count`, in no order.
void keep_best(std::vector<Candidate>& candidates, std::size_t count);

struct Choice {
  Kind kind = Kind::scenery;
  std::uint32_t index = 0;
};

/// At most `capacity`, the most important first. All players come first. The other kinds then take turns, each with its
/// nearest, so that no crowd of one kind hides another.
void choose(Candidates& candidates, std::size_t capacity, std::vector<Choice>& chosen);

}  // namespace gentity::net
