// From the level's entities and events to the wire's. Whatever a mod or a map has written, nothing comes out that
// would stop ET: Legacy's client, which checks few of the indices that it is sent.
#pragma once

#include "net/et/events.hpp"
#include "net/q3/wire_clock.hpp"
#include "net/snapshot/client_view.hpp"

namespace gentity::net::et {

ViewRules view_rules();

/// All that is the same for every client. Nothing if the client cannot be shown it. `fill_scene` has made the scene.
std::optional<WireEntity> translate(const SendableEntity& sendable, const SnapshotScene& scene,
                                    const q3::WireClock& clock);
std::optional<WireEntity> translate(const QueuedEvent& queued_event, const SnapshotScene& scene,
                                    const q3::WireClock& clock);

/// Adds what differs between clients: the entity's number, its events, and the numbers of those that it refers to.
void set_client_fields(WireEntity& entity, const SnapshotEntity& shown, const ClientView& view);

/// A standing player of this number.
WireEntity typical_player(int client);

}  // namespace gentity::net::et
