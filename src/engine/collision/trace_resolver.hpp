// Decides a trace from the solids that it meets.
#pragma once

#include <span>

#include "engine/collision/bsp_test_order.hpp"
#include "engine/collision/search.hpp"

namespace gentity {

/// The engine tests solids one after another, and stops when the fraction reaches 0. The order seldom matters, so it
/// is worked out only when it does.
struct TraceResolver {
  const MapSolids& solids;
  const PreparedSweep& probe;
  const BspTestOrder* order;  ///< If null, solids count in the file's order: brushes, then patches.
  GameKind game;
  bool stationary;

  /// Fills in all of `trace` but its end and entity. The trace must have met nothing so far. Overwrites the contacts.
  [[gnu::always_inline]] void settle(std::span<SolidContact> contacts, Trace& trace) const {
    if (contacts.size() == 1 && !is_sliver(contacts.front())) {
      apply(contacts.front(), trace);
    } else {
      settle_several(contacts, trace);
    }
  }

 private:
  [[nodiscard]] bool is_sliver(const SolidContact& contact) const { return solids.blocks[contact.solid].is_sliver; }

  void apply(const SolidContact& contact, Trace& trace) const {
    const SideBlock* solid = &solids.blocks[contact.solid];
    if (contact.kind == SolidContact::Kind::hit) {
      if (contact.fraction >= trace.fraction || contact.crossing > trace.fraction) return;
      trace.fraction = contact.fraction;
      trace.plane = plane_of(solid, contact.side);
      if (solid->is_facet) trace.plane.dist += dot(abs(trace.plane.normal), vec3_of(probe.half_size));
      trace.surface_flags = surface_flags_of(solid, contact.side);
      trace.contents = solid->contents;
      return;
    }
    trace.start_solid = true;
    if (contact.kind == SolidContact::Kind::leaves) return;
    trace.all_solid = true;
    trace.fraction = 0;
    if (stationary || game != GameKind::et) trace.contents = solid->contents;
  }

  void settle_several(std::span<SolidContact> contacts, Trace& trace) const;
  [[nodiscard]] bool alike(const SolidContact& a, const SolidContact& b) const;
  void find_ranks(std::span<SolidContact> contacts, float least_fraction) const;
  void replay(std::span<SolidContact> contacts, float least_fraction, Trace& trace) const;
};

}  // namespace gentity
