// From the level's states to the wire's. Whatever a mod has done to them, nothing comes out that would stop the stock
// client: it quits over an unknown event, item, weapon, animation or kind of trajectory.
#pragma once

#include "net/oa/states.hpp"
#include "net/q3/wire_clock.hpp"
#include "net/snapshot/client_view.hpp"

namespace gentity::net::oa {

bool client_knows(Event event);

/// All that is the same for every client. Nothing if the client cannot be shown it.
std::optional<WireEntity> translate(const SendableEntity& sendable, const q3::WireClock& clock);
std::optional<WireEntity> translate(const QueuedEvent& queued_event, const q3::WireClock& clock);

/// Adds what differs between clients: the entity's number, its event, and the numbers of those that it refers to.
void set_client_fields(WireEntity& entity, const SnapshotEntity& shown, const ClientView& view);

WirePlayer translate(const PlayerState& player, const ClientView& view, const q3::WireClock& clock);

/// A standing player of this number.
WireEntity typical_player(int client);

}  // namespace gentity::net::oa
