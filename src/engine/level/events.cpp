// What entities show and sound to clients.
#include "engine/level/level_state.hpp"
#include "engine/level/turn.hpp"

namespace gentity {

void Level::add_event(Entity entity, Event event, int parameter) {
  NetState& shown = net(entity);
  PlayerState* player = player_state(entity);
  const bool in_own_ring = player != nullptr && rules_of(*this).constants.players_have_one_event_ring;
  if (in_own_ring) {
    player->events.raise(event, parameter);
  } else if (player != nullptr) {
    player->external_event.raise(event, parameter);
  } else {
    shown.event.raise(event, parameter);
    shown.recent_events.raise(event, parameter);
  }
  state_->outbox.raise({.entity = entity, .event = event, .predicted = in_own_ring, .parameter = parameter});
  shown.event_time = now();
  Record& raiser = record(entity);
  raiser.traits |= mark::has_event;
  state_->scheduler.wake_by(entity.slot, raiser, now() + event_lifetime + 1ms, now());
}

Entity Level::temp_entity(Vec3 origin, Event event, int parameter) {
  const Entity entity = spawn("tempEntity", truncated(origin));
  if (!alive(entity)) return {};
  NetState& shown = net(entity);
  shown.type = EntityType::temporary;
  shown.carried.event = event;
  shown.event.parameter = parameter;
  shown.event_time = now();
  Record& carrier = record(entity);
  carrier.traits |= bit(Trait::free_after_event);
  state_->scheduler.wake_by(entity.slot, carrier, now() + event_lifetime + 1ms, now());
  link(entity);
  return entity;
}

int Level::model_index(std::string_view path) { return state_->outbox.models.index(path); }

int Level::sound_index(std::string_view path) { return state_->outbox.sounds.index(path); }

}  // namespace gentity
