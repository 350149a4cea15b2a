// The rules of collision in their slowest and plainest form, for the property tests to hold the real thing against.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "engine/collision/facets.hpp"
#include "gentity/shared_state.hpp"

namespace gentity::test {

/// Tests every brush and then every facet of a geometry, in order.
class PlainWorld {
 public:
  explicit PlainWorld(const Geometry& geometry) {
    for (const Brush& brush : geometry.brushes) {
      const auto first = geometry.sides.begin() + brush.sides.first;
      solids_.push_back({{first, first + brush.sides.count}, brush.contents, false});
    }
    for (const Patch& patch : geometry.patches) {
      for (const Facet& facet : make_facets(patch)) {
        Solid& solid = solids_.emplace_back(Solid{{}, patch.contents, true});
        for (const FacetSide& side : std::span(facet.sides).first(facet.side_count)) {
          solid.sides.push_back({side.plane, patch.surface_flags});
        }
      }
    }
  }

  /// Leaves the end and the entity unset. Rays must not meet facets, which have rules of their own for them.
  [[nodiscard]] Trace trace(const Sweep& sweep) const {
    Trace trace;
    for (const Solid& solid : solids_) {
      if ((solid.contents & sweep.mask) != 0 && trace.fraction > 0) clip(solid, sweep, trace);
    }
    return trace;
  }

 private:
  struct Solid {
    std::vector<BrushSide> sides;
    Contents contents = 0;
    bool is_facet = false;
  };

  static float distance(const Plane& plane, const Bounds& box, Vec3 origin) {
    const Vec3 n = plane.normal;
    const Vec3 p = origin + center(box);
    const Vec3 h = box.maxs - center(box);
    const float moved = (plane.dist + std::fabs(n.z) * h.z) + (std::fabs(n.x) * h.x + std::fabs(n.y) * h.y);
    return (n.x * p.x + n.y * p.y) + (n.z * p.z - moved);
  }

  static void clip(const Solid& solid, const Sweep& sweep, Trace& trace) {
    constexpr float gap = 0.125F;
    float entry = -1;
    float exit = 1;
    bool ends_outside = false;
    const BrushSide* entered = nullptr;
    for (const BrushSide& side : solid.sides) {
      const float a = distance(side.plane, sweep.box, sweep.start);
      const float b = distance(side.plane, sweep.box, sweep.end);
      ends_outside |= b > 0;
      if (a > 0 && (b >= gap || b >= a)) return;
      if (a <= 0 && b <= 0) continue;
      if (a < b) {
        exit = std::min(exit, (a + gap) / (a - b));
      } else if (const float time = std::max(0.0F, (a - gap) / (a - b)); time > entry) {
        entry = time;
        entered = &side;
      }
    }
    if (entered == nullptr) {
      if (solid.is_facet && sweep.start != sweep.end) return;
      trace.start_solid = true;
      if (ends_outside) return;
      trace.all_solid = true;
      trace.fraction = 0;
      trace.contents = solid.contents;
    } else if (entry < exit && entry < trace.fraction && (!solid.is_facet || entered != &solid.sides.back())) {
      trace.fraction = entry;
      trace.plane = entered->plane;
      trace.surface_flags = entered->surface_flags;
      trace.contents = solid.contents;
    }
  }

  std::vector<Solid> solids_;
};

/// Keeps a list of entities in each cell, as the engine does.
class PlainCells {
 public:
  explicit PlainCells(const Bounds& world, int depth = 0) {
    if (depth == 4) return;
    axis_ = world.maxs.x - world.mins.x > world.maxs.y - world.mins.y ? 0 : 1;
    divider_ = (world.mins[axis_] + world.maxs[axis_]) / 2;
    Bounds high = world;
    Bounds low = world;
    high.mins[axis_] = low.maxs[axis_] = divider_;
    halves_ = {PlainCells(high, depth + 1), PlainCells(low, depth + 1)};
  }

  void link(Entity entity, const Link& link) {
    if (!halves_.empty() && link.bounds.mins[axis_] > divider_) {
      halves_[0].link(entity, link);
    } else if (!halves_.empty() && link.bounds.maxs[axis_] < divider_) {
      halves_[1].link(entity, link);
    } else {
      own_.insert(own_.begin(), {entity, link});
    }
  }

  void unlink(Entity entity) {
    std::erase_if(own_, [&](const auto& member) { return member.first == entity; });
    for (PlainCells& half : halves_) half.unlink(entity);
  }

  void query(const Bounds& box, Contents wanted, std::vector<Entity>& found) const {
    for (const auto& [entity, link] : own_) {
      if ((link.contents & wanted) != 0 && overlap(box, link.bounds)) found.push_back(entity);
    }
    if (halves_.empty()) return;
    if (box.maxs[axis_] > divider_) halves_[0].query(box, wanted, found);
    if (box.mins[axis_] < divider_) halves_[1].query(box, wanted, found);
  }

 private:
  int axis_ = 0;
  float divider_ = 0;
  std::vector<PlainCells> halves_;
  std::vector<std::pair<Entity, Link>> own_;
};

}  // namespace gentity::test
