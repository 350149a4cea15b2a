// How a level's gates stand at one moment, for one team.
#pragma once

#include <vector>

#include "gentity/level.hpp"
#include "nav/graph.hpp"

namespace gentity::nav {

/// A solid entity in a place that the graph does not know, such as a tank on its way. It blocks edges, and adds none.
struct StraySolid {
  Volume volume;
  Entity entity;

  friend bool operator==(const StraySolid& a, const StraySolid& b) { return a.volume == b.volume; }
};

/// All of a level that routes depend on. Equal states give equal answers, so a search over many levels can keep its
/// answers by state.
struct GateState {
  std::vector<bool> blocks;   ///< By gate: it is in the way, and the team cannot simply open it.
  std::vector<bool> present;  ///< By gate: it can be stood on, or used by the team.
  std::vector<StraySolid> strays;

  [[nodiscard]] std::uint64_t hash() const;
  friend bool operator==(const GateState&, const GateState&) = default;
};

/// A door or lift that returns by itself counts as being at rest.
GateState gate_state(const Graph& graph, const Level& level, Team team);

/// Whether the linked entity of a trigger's or a switch's gate is in place, and acts on players of this team.
bool acts_on(const Level& level, Entity entity, const Gate& gate, Team team);

/// The level's entity for a gate; null if it is gone.
Entity entity_of(const Level& level, const Gate& gate);

}  // namespace gentity::nav
