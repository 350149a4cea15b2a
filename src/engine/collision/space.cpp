#include "engine/collision/space.hpp"

#include <algorithm>

#include "engine/collision/entity_box.hpp"
#include "engine/collision/prepared_sweep.hpp"

namespace gentity {
namespace {

// An entity's tags are its contents, then its roles, then what it can add to the contents of a point.
constexpr int roles_shift = 32;
constexpr BoxTags box_tag = BoxTags{1} << 40;
constexpr BoxTags model_tag = BoxTags{1} << 41;
constexpr BoxTags liquid_model_tag = BoxTags{1} << 42;

constexpr Contents obstacle_contents = mask::player_solid | mask::shot | contents::missile_clip;

BoxTags tags_of(QueryFilter wanted) { return wanted.contents | BoxTags{wanted.roles} << roles_shift; }

PlacedModel placed_model(const SharedState& state) { return {state.brush_model, state.origin, state.angles}; }

/// In Quake 3 every box is made of body: a corpse reports body, and a solid box does not stop `mask::solid`.
Contents box_contents_of(const SharedState& state, GameKind game) {
  return game == GameKind::et ? state.contents : contents::body;
}

auto overlapping(const Bounds& box) {
  return [corners = corners_of(box)](const Bounds& other) { return overlap(corners, corners_of(other)); };
}

/// The space that a long sweep passes through, which is far less than its bounds when it runs diagonally.
class SweptVolume {
 public:
  static constexpr float shortest = 256;

  SweptVolume(const Sweep& sweep, float fraction) : fraction_(fraction) {
    // Against a turned model the box turns too, and an entity may have moved a little since its link.
    const PreparedSweep probe = prepare_sweep(sweep);
    const float radius = length(vec3_of(probe.half_size)) + 2;
    const Bounds box = grown({center(sweep.box), center(sweep.box)}, radius);
    bounds_ = merged(box + sweep.start, box + point_at(sweep, fraction));
    box_ = box + sweep.start;
    for (int axis = 0; axis < 3; ++axis) {
      constexpr float least_move = 1e-20F;
      const float move = sweep.end[axis] - sweep.start[axis];
      inverse_move_[axis] = 1 / (std::fabs(move) > least_move ? move : least_move);
    }
  }

  [[nodiscard]] const Bounds& bounds() const { return bounds_; }

  [[nodiscard]] bool meets(const Bounds& other) const {
    const Vec3 low = scaled(other.mins - box_.maxs);
    const Vec3 high = scaled(other.maxs - box_.mins);
    const Vec3 entry = min(low, high);
    const Vec3 exit = max(low, high);
    return std::max({entry.x, entry.y, entry.z, 0.0F}) <= std::min({exit.x, exit.y, exit.z, fraction_}) &&
           overlap(bounds_, other);
  }

 private:
  [[nodiscard]] Vec3 scaled(Vec3 gap) const {
    return {gap.x * inverse_move_.x, gap.y * inverse_move_.y, gap.z * inverse_move_.z};
  }

  float fraction_;
  Bounds box_;  ///< The swept box at the start of the move.
  Bounds bounds_;
  Vec3 inverse_move_;
};

}  // namespace

CollisionSpace::CollisionSpace(const CollisionWorld& world)
    : world_(&world),
      order_(world.model_bounds(0)),
      obstacles_(world.model_bounds(0)),
      others_(world.model_bounds(0)),
      has_liquid_(world.model_count()) {
  for (int model = 1; model < world.model_count(); ++model) {
    has_liquid_[model] = (world.model_contents(model) & mask::liquid) != 0;
  }
}

void CollisionSpace::unlink(Entity entity, SharedState& state) {
  const bool was_indexed = is_indexed(state.link);
  state.link.linked = false;
  if (was_indexed) reindex(entity, state);
}

void CollisionSpace::reindex(Entity entity, const SharedState& state) {
  const Link& link = state.link;
  if (!is_indexed(link)) {
    obstacles_.remove(entity.slot);
    others_.remove(entity.slot);
    return;
  }
  if (entity.slot >= members_.size()) members_.resize(std::size_t{entity.slot} + 1);
  members_[entity.slot] = {&state, entity.generation};

  BoxTags tags = tags_of({link.contents, link.roles}) | (state.brush_model == 0 ? box_tag : model_tag);
  const auto model = static_cast<std::size_t>(state.brush_model);
  if (model < has_liquid_.size() && has_liquid_[model]) tags |= liquid_model_tag;
  const bool is_obstacle = (link.contents & obstacle_contents) != 0;
  (is_obstacle ? others_ : obstacles_).remove(entity.slot);
  (is_obstacle ? obstacles_ : others_).put(entity.slot, link.bounds, tags);
}

std::uint32_t CollisionSpace::slot_of(Entity entity) const {
  return entity && entity.slot < members_.size() && entity_in(entity.slot) == entity ? entity.slot : BoxIndex::no_id;
}

template <class Region, class Visitor>
[[gnu::always_inline]] inline void CollisionSpace::search(const Bounds& bounds, const Region& meets, BoxTags wanted,
                                                          Entity skipped, Visitor&& visit) const {
  const std::uint32_t skipped_slot = slot_of(skipped);
  for (const BoxIndex* index : {&obstacles_, &others_}) {
    index->search(bounds, meets, wanted, skipped_slot, [&](std::uint32_t slot) { return wanted = visit(slot); });
  }
}

// Ranks are equal only after restoring a damaged save. The slot then decides.
std::pair<QueryOrder::Rank, std::uint32_t> CollisionSpace::place_in_order(std::uint32_t slot) const {
  return {order_.rank_of(members_[slot].state->link), slot};
}

bool CollisionSpace::comes_before(Entity first, Entity second) const {
  return place_in_order(first.slot) < place_in_order(second.slot);
}

Trace CollisionSpace::trace_entity(const Sweep& sweep, const SharedState& state, Contents box_contents) const {
  return state.brush_model != 0 ? world_->trace(sweep, placed_model(state))
                                : trace_entity_box(sweep, state, box_contents, world_->game());
}

Trace CollisionSpace::trace_against(const Sweep& sweep, const SharedState& state) const {
  if ((state.contents & sweep.mask) == 0) return {.end = sweep.end};
  return trace_entity(sweep, state, box_contents_of(state, world_->game()));
}

void CollisionSpace::clip_to_entity(const Sweep& sweep, PassEntity pass, std::uint32_t slot, Trace& trace) const {
  const SharedState& state = *members_[slot].state;
  if ((state.contents & sweep.mask) == 0) return;
  if (pass.entity && state.owner && (state.owner == pass.entity || state.owner == pass.owner)) return;

  const Trace own = trace_entity(sweep, state, box_contents_of(state, world_->game()));
  const bool start_solid = trace.start_solid || own.start_solid;
  const bool all_solid = trace.all_solid || own.all_solid;
  // The world wins a tie; among entities, the one that the engine would have tested first.
  const bool ties = own.fraction == trace.fraction && trace.entity && trace.entity != world_entity;
  if (own.fraction < trace.fraction || (ties && comes_before(entity_in(slot), trace.entity))) {
    trace = own;
    trace.entity = entity_in(slot);
  }
  trace.start_solid = start_solid;
  trace.all_solid = all_solid;
}

Trace CollisionSpace::trace(const Sweep& sweep, PassEntity pass) const {
  const FourFloats start = four_of(sweep.start);
  const FourFloats end = four_of(sweep.end);
  const Corners box = corners_of(sweep.box);
  const FourFloats margin{1, 1, 1, 0};
  const Corners whole_move{min(start, end) + box.low - margin, max(start, end) + box.high + margin};
  const BoxSieve::Row near = obstacles_.begin_search(whole_move);
  Trace trace = world_->trace(sweep);
  if (trace.fraction == 0) return trace;

  const auto clip = [&](std::uint32_t slot) {
    clip_to_entity(sweep, pass, slot, trace);
    return BoxTags{sweep.mask};
  };
  const auto is_near = [&](const Bounds& other) { return overlap(whole_move, corners_of(other)); };
  const Vec3 move = sweep.end - sweep.start;
  if (dot(move, move) < SweptVolume::shortest * SweptVolume::shortest) {
    const std::uint32_t passed = slot_of(pass.entity);
    obstacles_.finish_search(near, is_near, sweep.mask, passed, clip);
    if (others_.may_have(sweep.mask)) {
      others_.finish_search(others_.begin_search(whole_move), is_near, sweep.mask, passed, clip);
    }
  } else {
    const SweptVolume swept(sweep, trace.fraction);
    const auto meets = [&](const Bounds& other) { return swept.meets(other) && is_near(other); };
    search(swept.bounds(), meets, sweep.mask, pass.entity, clip);
  }
  return trace;
}

Contents CollisionSpace::point_contents(Vec3 point, Entity pass, Contents mask) const {
  Contents found = world_->point_contents(point, mask);
  const auto still_wanted = [&] {
    const Contents missing = mask & ~found;
    return ((missing & contents::body) != 0 ? box_tag : 0) | ((missing & ~mask::liquid) != 0 ? model_tag : 0) |
           (missing != 0 ? liquid_model_tag : 0);
  };
  const Bounds spot{point, point};
  search(spot, overlapping(spot), still_wanted(), pass, [&](std::uint32_t slot) {
    const SharedState& state = *members_[slot].state;
    if (state.brush_model != 0) {
      found |= world_->point_contents(point, placed_model(state)) & mask;
    } else if (overlap(state.box, spot + -state.origin)) {
      found |= contents::body & mask;
    }
    return still_wanted();
  });
  return found;
}

bool CollisionSpace::in_contact(const Bounds& box, const SharedState& state) const {
  return trace_entity({.box = box, .mask = mask::all}, state, contents::body).start_solid;
}

void CollisionSpace::query(const Bounds& box, QueryFilter wanted, std::vector<Entity>& found) const {
  found.clear();
  search(box, overlapping(box), tags_of(wanted), {}, [&](std::uint32_t slot) {
    found.push_back(entity_in(slot));
    return tags_of(wanted);
  });
  if (found.size() < 2) return;
  std::vector<std::pair<QueryOrder::Rank, std::uint32_t>> places(found.size());
  std::ranges::transform(found, places.begin(), [this](Entity entity) { return place_in_order(entity.slot); });
  std::ranges::sort(places);
  std::ranges::transform(places, found.begin(), [this](const auto& place) { return entity_in(place.second); });
}

bool CollisionSpace::any(const Bounds& box, QueryFilter wanted) const {
  bool found = false;
  search(box, overlapping(box), tags_of(wanted), {}, [&](std::uint32_t) {
    found = true;
    return BoxTags{0};
  });
  return found;
}

void CollisionSpace::adjust_portal(const SharedState& state, bool open) {
  const PvsFootprint footprint = world_->visibility().footprint_of(state.link.bounds);
  portals_.adjust(footprint.first_area, footprint.second_area, open ? 1 : -1);
}

bool CollisionSpace::areas_connected(int first_area, int second_area) const {
  return portals_.connected(first_area, second_area);
}

bool CollisionSpace::in_sight(Vec3 from, Vec3 to) const {
  const Visibility& visibility = world_->visibility();
  const LeafLocation viewer = visibility.place_of(from);
  const LeafLocation target = visibility.place_of(to);
  return visibility.sees(viewer.cluster, target.cluster) && areas_connected(viewer.area, target.area);
}

std::vector<OpenPortal> CollisionSpace::open_portals() const { return portals_.open(); }

void CollisionSpace::restore(std::uint64_t link_count, const std::vector<OpenPortal>& portals) {
  link_count_ = link_count;
  portals_ = {};
  for (const OpenPortal& portal : portals) portals_.adjust(portal.first_area, portal.second_area, portal.count);
}

}  // namespace gentity
