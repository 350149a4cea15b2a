// A level's view of its map: the fixed world, the entities linked into it, and the area portals they hold open.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "engine/collision/area_portals.hpp"
#include "engine/collision/box_index.hpp"
#include "engine/collision/query_order.hpp"
#include "engine/collision/world.hpp"
#include "gentity/shared_state.hpp"

namespace gentity {

/// The radius around the origin that holds the box however it turns.
inline float turning_radius(const Bounds& box) { return length(max(abs(box.mins), abs(box.maxs))); }

/// Whom a trace ignores: this entity, what it owns, and what has the same owner.
struct PassEntity {
  Entity entity;
  Entity owner;
};

/// A box query finds the entities that were linked with any of these contents or roles.
struct QueryFilter {
  Contents contents = 0;
  Roles roles = 0;
};

class CollisionSpace {
 public:
  explicit CollisionSpace(const CollisionWorld& world);

  [[nodiscard]] const CollisionWorld& world() const { return *world_; }

  /// Fills in `state.link`. The state must stay at its address until it is unlinked: exact tests read it live.
  /// An entity with neither contents nor roles, such as a missile, enters no index and costs searches nothing.
  void link(Entity entity, SharedState& state, Roles roles) {
    const bool was_indexed = is_indexed(state.link);
    const bool is_turned = state.brush_model != 0 && state.angles != Vec3{};
    const Bounds box = is_turned ? grown({}, turning_radius(state.box)) : state.box;
    state.link = {grown(box + state.origin, 1), ++link_count_, state.contents, roles, true};
    if (was_indexed || is_indexed(state.link)) reindex(entity, state);
  }
  void unlink(Entity entity, SharedState& state);
  /// Indexes a linked entity by `state.link` as it stands: after a restore, or a change of roles.
  void reindex(Entity entity, const SharedState& state);

  [[nodiscard]] Trace trace(const Sweep& sweep, PassEntity pass = {}) const;
  /// Traces against this one entity, linked or not, if it has any of the sweep's contents. The result's entity is left
  /// null.
  [[nodiscard]] Trace trace_against(const Sweep& sweep, const SharedState& state) const;
  /// A box entity adds `contents::body` and a brush entity its brushes' contents, whatever the entity's own are.
  /// Reports only the contents in `mask`; asking for just `mask::liquid` is much quicker than asking for all.
  [[nodiscard]] Contents point_contents(Vec3 point, Entity pass = {}, Contents mask = mask::all) const;
  /// Whether a world-space box touches the entity's own brushes or box.
  [[nodiscard]] bool in_contact(const Bounds& box, const SharedState& state) const;

  /// Replaces `found` with the wanted entities whose linked bounds overlap or touch `box`, in the original's order.
  void query(const Bounds& box, QueryFilter wanted, std::vector<Entity>& found) const;
  [[nodiscard]] bool any(const Bounds& box, QueryFilter wanted) const;

  /// Opens or closes the portal between the two areas that an entity's linked bounds reach, if there are two.
  void adjust_portal(const SharedState& state, bool open);
  [[nodiscard]] bool areas_connected(int first_area, int second_area) const;
  /// Whether the points are potentially visible to each other, and their areas connected.
  [[nodiscard]] bool in_sight(Vec3 from, Vec3 to) const;

  // What a save must carry, beside each entity's `link`.
  [[nodiscard]] std::uint64_t link_count() const { return link_count_; }
  [[nodiscard]] std::vector<OpenPortal> open_portals() const;
  void restore(std::uint64_t link_count, const std::vector<OpenPortal>& portals);

 private:
  struct Member {
    const SharedState* state = nullptr;
    std::uint32_t generation = 0;
  };

  static bool is_indexed(const Link& link) { return link.linked && (link.contents | link.roles) != 0; }

  [[nodiscard]] Entity entity_in(std::uint32_t slot) const { return {slot, members_[slot].generation}; }
  /// `BoxIndex::no_id` for a null or stale handle.
  [[nodiscard]] std::uint32_t slot_of(Entity entity) const;
  [[nodiscard]] std::pair<QueryOrder::Rank, std::uint32_t> place_in_order(std::uint32_t slot) const;
  [[nodiscard]] bool comes_before(Entity first, Entity second) const;
  [[nodiscard]] Trace trace_entity(const Sweep& sweep, const SharedState& state, Contents box_contents) const;
  void clip_to_entity(const Sweep& sweep, PassEntity pass, std::uint32_t slot, Trace& trace) const;

  template <class Region, class Visitor>
  void search(const Bounds& bounds, const Region& meets, BoxTags wanted, Entity skipped, Visitor&& visit) const;

  const CollisionWorld* world_;
  QueryOrder order_;
  /// The entities that can stop a trace, and the rest. They are kept apart so that items and triggers cost traces
  /// nothing.
  BoxIndex obstacles_;
  BoxIndex others_;
  std::vector<Member> members_;   ///< By slot; meaningful for the entities in either index.
  std::vector<bool> has_liquid_;  ///< By model.
  AreaPortals portals_;
  std::uint64_t link_count_ = 0;
};

}  // namespace gentity
