// What bots know of a map before they play it. It is immutable, and shared between levels and threads.
#pragma once

#include <atomic>
#include <memory>

#include "nav/walk_grid.hpp"

namespace gentity::bots {

struct Terrain {
  explicit Terrain(std::shared_ptr<const nav::Graph> built) : graph(std::move(built)), grid(*graph) {}

  std::shared_ptr<const nav::Graph> graph;
  nav::WalkGrid grid;
};

/// The base of what one game works out beforehand, such as the ways to items or a plan of attack.
struct GameKnowledge {
  virtual ~GameKnowledge() = default;
};

struct Knowledge {
  std::shared_ptr<const Terrain> terrain;
  std::shared_ptr<const GameKnowledge> game;  ///< Null while a server still works it out.
};

/// Set from another thread when the knowledge is no longer wanted.
using Cancelled = std::atomic<bool>;

}  // namespace gentity::bots
