// Having clients draw an entity on a tag of another's model.
#pragma once

#include "games/et/shown/lists.hpp"

namespace gentity::et {

/// Writes the configstring for an entity that a script has attached, or for a player who mounts a vehicle's gun. If
/// there is no room, clients are sent the child's position instead.
void publish_attachment(Level& level, Entity child, Entity parent, std::string_view tag);

/// The entity on whose tag clients can draw this one now; null if there is none. Following these never leads in a
/// circle.
Entity shown_parent(const Level& level, Entity child);

/// The wagon in front that clients can make this one follow now; null if there is none. Likewise without circles.
Entity shown_leader(const Level& level, Entity wagon);

}  // namespace gentity::et
