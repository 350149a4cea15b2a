#include "engine/level/player_events.hpp"

#include <algorithm>
#include <vector>

#include "engine/core/outbox.hpp"
#include "engine/level/client.hpp"

namespace gentity {

PlayerEvents::PlayerEvents(Level& level, Entity player)
    : level_(level),
      player_(player),
      first_(player_state_of(level, player).events.sequence),
      earlier_(std::ssize(outbox_of(level).pending_events())) {}

void PlayerEvents::announce() const {
  const PlayerState* state = level_.player_state(player_);
  if (state == nullptr || state->events.sequence <= first_) return;
  const EventRing& ring = state->events;
  Outbox& outbox = outbox_of(level_);
  // What `Level::add_event` has put in the ring is in the outbox already.
  std::vector<RaisedEvent> added(outbox.pending_events().begin() + earlier_, outbox.pending_events().end());
  for (int number = std::max<int>(first_, ring.sequence - std::ssize(ring.events)); number < ring.sequence; ++number) {
    const auto same = std::ranges::find_if(added, [&](const RaisedEvent& raised) {
      return raised.predicted && raised.entity == player_ && raised.event == ring.event(number);
    });
    if (same != added.end()) {
      added.erase(same);
    } else {
      outbox.raise({player_, ring.event(number), true, ring.parameter(number)});
    }
  }
}

}  // namespace gentity
