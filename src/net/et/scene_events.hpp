// A W:ET level's events, in the form in which they wait for clients.
#pragma once

#include "gentity/level.hpp"
#include "net/snapshot/client_view.hpp"

namespace gentity::net::et {

/// Queues a temporary entity's event, unless that has been done.
void queue_temporary(SnapshotScene& scene, const Level& level, Entity entity);

/// Queues an event that was raised on an entity. Only the `allowed` clients can get it.
void queue_raised(SnapshotScene& scene, const Level& level, const RaisedEvent& raised, Range range, ClientMask allowed);

/// Queues what the map's emitters show in this frame.
void queue_emitted(SnapshotScene& scene, const Level& level);

}  // namespace gentity::net::et
