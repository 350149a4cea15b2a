#include "net/et/snapshot_solids.hpp"

#include <optional>

#include "gentity/trajectory.hpp"
#include "net/et/limits.hpp"

namespace gentity::net::et {
namespace {

/// A spline counts as standing at its base.
Trajectory path_from_wire(const WireEntity& wire, EntityField type) {
  constexpr int sine = 5;
  const int number = wire.get(type) - (wire.get(type) >= sine ? 1 : 0);
  const Time duration{wire.get(WireEntity::after(type, 2))};
  auto kind = static_cast<TrajectoryType>(number <= static_cast<int>(TrajectoryType::decelerate) ? number : 0);
  if (duration <= 0ms && (kind == TrajectoryType::sine || kind >= TrajectoryType::accelerate)) kind = {};
  return {kind, Time(wire.get(WireEntity::after(type, 1))), duration, wire.get_vector(WireEntity::after(type, 3)),
          wire.get_vector(WireEntity::after(type, 6))};
}

Bounds unpacked_box(int solid) {
  const auto wide = static_cast<float>(solid & 255);
  return {{-wide, -wide, -static_cast<float>(solid >> 8 & 255)},
          {wide, wide, static_cast<float>((solid >> 16 & 255) - 32)}};
}

bool stops_players(const WireEntity& wire) {
  constexpr int item = 2;
  constexpr int objective_trigger = 12;
  constexpr int passable = 0x2;
  const int type = wire.get(EntityField::type);
  const int solid = wire.get(EntityField::solid);
  if (solid == 0 || type == item || type == objective_trigger || type >= first_event_type) return false;
  return solid != solid_brush || (wire.get(EntityField::flags) & passable) == 0;
}

}  // namespace

void SnapshotSolids::set(std::span<const WireEntity> entities, Time moment) {
  using enum EntityField;
  constexpr int fake_brush = 0x10000;
  for (auto& [entity, shared] : solids_) space_.unlink(entity, shared);
  solids_.clear();
  for (const WireEntity& wire : entities) {
    if (!stops_players(wire)) continue;
    SharedState shared{.origin = path_from_wire(wire, pos_type).position(moment), .contents = contents::body};
    if (wire.get(solid) == solid_brush) {
      if (wire.get(model) < 1 || wire.get(model) >= model_count_) continue;
      shared.brush_model = wire.get(model);
      shared.angles = path_from_wire(wire, apos_type).angles(moment);
      shared.box = space_.world().model_bounds(shared.brush_model);
      shared.contents = mask::all & ~contents::trigger;
    } else if ((wire.get(flags) & fake_brush) != 0) {
      shared.box = {wire.get_vector(origin2_x), wire.get_vector(angles2_x)};
      shared.contents = wire.get(damage_flags) != 0 ? static_cast<Contents>(wire.get(damage_flags)) : contents::solid;
    } else {
      shared.box = unpacked_box(wire.get(solid));
    }
    solids_.emplace_back(handle_of(wire.number), shared);
  }
  for (auto& [entity, shared] : solids_) space_.link(entity, shared, 0);
}

}  // namespace gentity::net::et
