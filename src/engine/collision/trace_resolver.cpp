#include "engine/collision/trace_resolver.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

namespace gentity {

void TraceResolver::settle_several(std::span<SolidContact> contacts, Trace& trace) const {
  float least_fraction = 1;
  float least_crossing = 1;
  bool leaves = false;
  bool stays = false;
  bool slivers = false;
  for (const SolidContact& contact : contacts) {
    least_fraction = std::min(least_fraction, contact.fraction);
    least_crossing = std::min(least_crossing, contact.crossing);
    leaves |= contact.kind == SolidContact::Kind::leaves;
    stays |= contact.kind == SolidContact::Kind::stays;
    slivers |= is_sliver(contact);
  }
  if (slivers) {
    replay(contacts, least_fraction, trace);
    return;
  }

  // A solid that the probe leaves goes unnoticed only if a hit at 0 comes first. A far hit shows only in the plane that
  // it leaves behind for a stuck probe.
  const bool start_is_in_doubt = leaves && least_fraction == 0;
  if (leaves && !start_is_in_doubt) trace.start_solid = true;
  std::size_t kept = 0;
  for (const SolidContact& contact : contacts) {
    const bool matters =
        contact.kind == SolidContact::Kind::leaves ? start_is_in_doubt : stays || contact.fraction <= least_crossing;
    contacts[kept] = contact;
    kept += matters ? 1 : 0;
  }
  contacts = contacts.first(kept);
  if (contacts.empty()) return;

  const auto is_rival = [&](const SolidContact& other) {
    return other.kind == SolidContact::Kind::leaves ? !stays : !alike(contacts.front(), other);
  };
  if (contacts.front().kind == SolidContact::Kind::leaves || std::ranges::any_of(contacts.subspan(1), is_rival)) {
    replay(contacts, least_fraction, trace);
  } else {
    apply(contacts.front(), trace);
  }
}

bool TraceResolver::alike(const SolidContact& a, const SolidContact& b) const {
  const SideBlock* first = &solids.blocks[a.solid];
  const SideBlock* second = &solids.blocks[b.solid];
  if (a.kind != b.kind || a.fraction != b.fraction || first->contents != second->contents) return false;
  return a.kind != SolidContact::Kind::hit ||
         (first->is_facet == second->is_facet && plane_of(first, a.side) == plane_of(second, b.side) &&
          surface_flags_of(first, a.side) == surface_flags_of(second, b.side));
}

void TraceResolver::find_ranks(std::span<SolidContact> contacts, float least_fraction) const {
  // Nothing tested after a final contact can change the result, so ranking those first cuts the other walks short.
  const auto is_final = [&](const SolidContact& contact) {
    return contact.crossing == least_fraction && !is_sliver(contact);
  };
  std::partition(contacts.begin(), contacts.end(), is_final);

  const BspTestOrder::Traversal walk(*order, probe, stationary);
  BspTestOrder::Rank decided = BspTestOrder::never;
  BspTestOrder::FirstTest arrival;
  std::optional<std::uint32_t> last_source;  // A patch's facets tend to come together.
  for (SolidContact& contact : contacts) {
    const std::uint32_t source = solids.blocks[contact.solid].source;
    if (source != last_source) arrival = walk.first_test_of(source, decided);
    last_source = source;
    contact.rank = arrival.rank;
    contact.reached_at = arrival.fraction;
    if (is_final(contact)) decided = std::min(decided, contact.rank);
  }
}

void TraceResolver::replay(std::span<SolidContact> contacts, float least_fraction, Trace& trace) const {
  if (order != nullptr) {
    find_ranks(contacts, least_fraction);
  } else {
    for (SolidContact& contact : contacts) contact.rank = 0;
  }
  std::ranges::sort(contacts, {}, [](const SolidContact& contact) { return std::tie(contact.rank, contact.solid); });
  for (const SolidContact& contact : contacts) {
    if (order != nullptr && is_sliver(contact) && contact.reached_at >= trace.fraction) continue;
    apply(contact, trace);
    if (trace.fraction == 0) break;
  }
}

}  // namespace gentity
