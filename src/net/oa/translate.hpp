// From the level's states to the wire's. Whatever a mod has done to them, nothing comes out that would stop the stock
// client: it quits over an unknown event, item, weapon, animation or kind of trajectory.
#pragma once

#include "net/oa/states.hpp"
#include "net/viewer.hpp"

namespace gentity::net::oa {

/// The wire's time has 32 bits, and is the level's time less the epoch.
struct WireClock {
  Time epoch{};
  Time now{};  ///< Of the level.

  [[nodiscard]] std::int32_t operator()(Time time) const;
};

bool client_knows(Event event);

/// All that is the same for every client. Nothing if the client cannot be shown it.
std::optional<WireEntity> translate(const Sendable& sendable, const WireClock& clock);
std::optional<WireEntity> translate(const Happening& happening, const WireClock& clock);

/// Adds what differs between clients: the entity's number, its event, and the numbers of those that it refers to.
void address(WireEntity& entity, const Shown& shown, const Viewer& viewer);

WirePlayer translate(const PlayerState& player, const Viewer& viewer, const WireClock& clock);

/// A standing player of this number.
WireEntity typical_player(int client);

}  // namespace gentity::net::oa
