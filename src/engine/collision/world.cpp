#include "engine/collision/world.hpp"

#include "engine/collision/solid_grid.hpp"
#include "engine/collision/trace_resolver.hpp"

namespace gentity {
namespace {

std::vector<bool> sources_in_world(const Geometry& geometry, const BspTestOrder& order) {
  std::vector<bool> in_world(geometry.brushes.size() + geometry.patches.size());
  for (std::uint32_t source = 0; source < in_world.size(); ++source) {
    in_world[source] = order.empty() || order.is_listed(source);
  }
  return in_world;
}

Trace stuck_at(Vec3 start, Entity entity) {
  return {.fraction = 0, .end = start, .entity = entity, .start_solid = true, .all_solid = true};
}

SearchFunctions search_for(GameKind game, SweptShape shape, InstructionSet instructions) {
  return instructions == InstructionSet::portable ? portable_search(game, shape) : fastest_search(game, shape);
}

/// A capsule's probe is the box that just holds it, so its radius is the half size in x.
[[gnu::always_inline]] inline PreparedSweep shaped_probe_of(const Sweep& sweep) {
  PreparedSweep probe = prepare_sweep(sweep);
  if (sweep.capsule) [[unlikely]]
    probe.half_size = min(__builtin_shufflevector(probe.half_size, probe.half_size, 2, 2, 2, 3),
                          __builtin_shufflevector(probe.half_size, probe.half_size, 0, 0, 2, 3));
  return probe;
}

/// Maps between the world's space and a model's own.
class ModelTransform {
 public:
  explicit ModelTransform(const PlacedModel& placed) : origin_(placed.origin), turned_(placed.angles != Vec3{}) {
    if (turned_) axes_ = axes_of(placed.angles);
  }

  [[nodiscard]] Vec3 point_to_model(Vec3 point) const {
    const Vec3 offset = point - origin_;
    return turned_ ? Vec3{dot(offset, axes_.forward), -dot(offset, axes_.right), dot(offset, axes_.up)} : offset;
  }

  [[nodiscard]] Vec3 direction_to_world(Vec3 direction) const {
    return turned_ ? axes_.forward * direction.x - axes_.right * direction.y + axes_.up * direction.z : direction;
  }

 private:
  Vec3 origin_;
  bool turned_;
  Axes axes_;
};

}  // namespace

struct CollisionWorld::Data {
  Data(const Geometry& geometry, GameKind game_kind, InstructionSet instructions)
      : box_search(search_for(game_kind, SweptShape::box, instructions)),
        capsule_search(search_for(game_kind, SweptShape::capsule, instructions)),
        game(game_kind),
        order(geometry, game),
        solids(make_solids(geometry, game_kind, sources_in_world(geometry, order))),
        grid(solids, geometry.models[0].bounds),
        visibility(geometry.tree),
        models(geometry.models) {}

  [[nodiscard]] bool has(int model) const { return model >= 0 && model < std::ssize(models); }

  /// Only the world's own model is listed in the BSP tree.
  [[nodiscard]] const BspTestOrder* order_of(int model) const {
    return model == 0 && !order.empty() ? &order : nullptr;
  }

  [[nodiscard]] ModelSolids scope_of(int model) const {
    return {solids.blocks.data(), solids.nodes.data(), solids.trees[model].root, model == 0 ? &grid : nullptr};
  }

  [[gnu::always_inline]] void trace(int model, const PreparedSweep& probe, bool capsule, FourFloats move,
                                    Trace& trace) const {
    const SearchFunctions& search = capsule ? capsule_search : box_search;
    const ModelSolids scope = scope_of(model);
    const bool stationary = is_zero(move);
    SolidContacts contacts;
    if (bits(abs(move) > longest_short_move) != 0) {
      search.long_move(scope, probe, contacts);
    } else if (stationary) {
      search.stationary(scope, probe, contacts);
    } else {
      search.short_move(scope, probe, contacts);
    }
    if (contacts.all().empty()) return;
    TraceResolver{solids, probe, order_of(model), game, stationary}.settle(contacts.all(), trace);
  }

  [[nodiscard]] Contents point_contents(int model, Vec3 point, Contents mask) const {
    const PreparedSweep probe{.start = four_of(point), .end = four_of(point), .mask = mask};
    if ((solids.trees[model].contents & mask) == 0 || !is_computable(probe)) return 0;
    SolidContacts contacts;
    box_search.point(scope_of(model), probe, contacts);
    Contents found = 0;
    for (const SolidContact& contact : contacts.all()) {
      const SideBlock& brush = solids.blocks[contact.solid];
      if ((brush.contents & mask & ~found) == 0) continue;
      // A point on a brush's face may belong to the leaf on the other side, where the engine does not see the brush.
      if (order_of(model) == nullptr || order.is_listed_at(brush.source, point)) found |= brush.contents & mask;
    }
    return found;
  }

  SearchFunctions box_search;
  SearchFunctions capsule_search;
  GameKind game;
  BspTestOrder order;
  MapSolids solids;
  SolidGrid grid;
  Visibility visibility;
  std::vector<BrushModel> models;
};

CollisionWorld::CollisionWorld(const Geometry& geometry, GameKind game, InstructionSet instructions)
    : data_(std::make_unique<Data>(geometry, game, instructions)) {}

CollisionWorld::~CollisionWorld() = default;

Trace CollisionWorld::trace(const Sweep& sweep) const {
  const PreparedSweep probe = shaped_probe_of(sweep);
  Trace trace;
  if (!is_computable(probe)) [[unlikely]] {
    trace = stuck_at(sweep.start, world_entity);
    return trace;
  }
  data_->trace(0, probe, sweep.capsule, four_of(sweep.end) - four_of(sweep.start), trace);
  trace.end = point_at(sweep, trace.fraction);
  if (trace.fraction != 1) trace.entity = world_entity;
  return trace;
}

Trace CollisionWorld::trace(const Sweep& sweep, const PlacedModel& placed) const {
  const ModelTransform space(placed);
  PreparedSweep probe = shaped_probe_of(sweep);
  probe.start = four_of(space.point_to_model(vec3_of(probe.start)));
  probe.end = four_of(space.point_to_model(vec3_of(probe.end)));
  Trace trace;
  if (data_->has(placed.model) && is_computable(probe))
    data_->trace(placed.model, probe, sweep.capsule, probe.end - probe.start, trace);
  trace.end = point_at(sweep, trace.fraction);
  if (trace.fraction < 1) trace.plane.normal = space.direction_to_world(trace.plane.normal);
  return trace;
}

Contents CollisionWorld::point_contents(Vec3 point, Contents mask) const {
  // Every move asks for liquids, and mostly far from any.
  if ((mask & ~mask::liquid) == 0 && !data_->grid.may_have_liquid(four_of(point))) return 0;
  return data_->point_contents(0, point, mask);
}

Contents CollisionWorld::point_contents(Vec3 point, const PlacedModel& placed) const {
  if (!data_->has(placed.model)) return 0;
  return data_->point_contents(placed.model, ModelTransform(placed).point_to_model(point), mask::all);
}

int CollisionWorld::model_count() const { return static_cast<int>(data_->models.size()); }

Bounds CollisionWorld::model_bounds(int model) const {
  return data_->has(model) ? grown(data_->models[model].bounds, 1) : Bounds{};
}

Contents CollisionWorld::model_contents(int model) const {
  return data_->has(model) ? data_->solids.trees[model].contents : 0;
}

GameKind CollisionWorld::game() const { return data_->game; }

const Visibility& CollisionWorld::visibility() const { return data_->visibility; }

}  // namespace gentity
