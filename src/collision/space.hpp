// A level's view of its map: the fixed world, the entities linked into it, and the area portals they hold open.
#pragma once

#include <cstdint>
#include <vector>

#include "collision/world.hpp"
#include "gentity/shared_state.hpp"

namespace gentity {

/// Whom a trace ignores: this entity, what it owns, and what has the same owner.
struct Pass {
  Entity entity;
  Entity owner;
};

/// A search finds the entities that were linked with any of these contents or roles.
struct Wanted {
  Contents contents = 0;
  Roles roles = 0;
};

/// Two areas, and how many doors between them stand open.
struct OpenPortal {
  int first_area = 0;
  int second_area = 0;
  int count = 0;
};

class Space {
 public:
  explicit Space(const World& world);

  [[nodiscard]] const World& world() const;

  /// Fills in `state.link`. The state must stay at its address until it is unlinked: exact tests read it live.
  /// An entity with neither contents nor roles, such as a missile, enters no index and costs searches nothing.
  void link(Entity entity, SharedState& state, Roles roles);
  void unlink(Entity entity, SharedState& state);
  /// Indexes a linked entity by `state.link` as it stands: after a restore, or a change of roles.
  void reindex(Entity entity, const SharedState& state);

  [[nodiscard]] Trace trace(const Sweep& sweep, Pass pass = {}) const;
  [[nodiscard]] Contents point_contents(Vec3 point, Entity pass = {}) const;
  /// Whether a world-space box touches the entity's own brushes or box.
  [[nodiscard]] bool in_contact(const Bounds& box, const SharedState& state) const;

  /// Replaces `found` with the wanted entities whose linked bounds overlap or touch `box`, in the original's order.
  void query(const Bounds& box, Wanted wanted, std::vector<Entity>& found) const;
  [[nodiscard]] bool any(const Bounds& box, Wanted wanted) const;

  /// Opens or closes the portal between the two areas that an entity's linked bounds reach, if there are two.
  void adjust_portal(const SharedState& state, bool open);
  /// Whether the points are potentially visible to each other, and their areas connected.
  [[nodiscard]] bool in_sight(Vec3 from, Vec3 to) const;

  // What a save must carry, beside each entity's `link`.
  [[nodiscard]] std::uint64_t link_count() const;
  [[nodiscard]] std::vector<OpenPortal> open_portals() const;
  void restore(std::uint64_t link_count, const std::vector<OpenPortal>& portals);
};

}  // namespace gentity
