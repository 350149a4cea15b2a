#include "net/et/scene_events.hpp"

#include "engine/level/level_access.hpp"
#include "games/et/script/animation.hpp"
#include "games/et/shown/appearance.hpp"
#include "games/et/shown/lists.hpp"
#include "games/et/shown/speakers.hpp"
#include "net/et/events.hpp"
#include "net/et/limits.hpp"

namespace gentity::net::et {
namespace {

/// Turns an effect that a mod may show in either game, and that this client lacks, into the nearest that it has.
void adapt_effect(QueuedEvent& queued_event) {
  constexpr int flesh = 3;
  constexpr int pieces = 20;
  NetState& net = queued_event.temp_entity;
  Event& event = net.carried.event;
  if (event == Event::rail_trail || event == Event::lightning_bolt) {
    net.angles = event == Event::rail_trail ? Vec3{255, 0, 0} : Vec3{128, 128, 255};
    event = Event::debug_line;
  } else if (event == Event::teleport_in || event == Event::teleport_out) {
    event = Event::electric_sparks;
    queued_event.extras.density = pieces;
  } else if (event == Event::gib && !net.other) {
    event = Event::shards;
    queued_event.extras.density = flesh;
    net.frame = pieces;
  }
}

/// Whether the client reads more of the event than any entity can be trusted to have right.
bool needs_own_entity(Event event) {
  using enum Event;
  return event == obituary || event == bullet || event == gib || event == debris || event == popup ||
         event == corpse_gone || event == revive || event == mortar_lost || event == rubble || event == effect ||
         event == shards || event == smoke_puff;
}

/// An event that reads the entity's weapon or material would misread that of a model, which is a frame's length.
bool can_ride_on(const NetState& net, Event event) {
  if (event == Event::explode) return net.type == EntityType::explosive;
  const bool is_sound = event == Event::general_sound || event == Event::sound_with_volume ||
                        event == Event::global_sound || event == Event::break_sound;
  if (needs_own_entity(event)) return false;
  return !gentity::et::is_animated_by_clients(net) || net.weapon <= (is_sound ? last_weapon : 0);
}

void queue(SnapshotScene& scene, const Level& level, QueuedEvent& queued_event, Entity carrier, Range range,
           ClientMask allowed) {
  const NetState& net = queued_event.temp_entity;
  if (!queued_event.source) adapt_effect(queued_event);
  const Event event = net.carried.event;
  if (wire_event(event, net.event.parameter).number == 0) return;
  queued_event.broadcast = event == Event::global_sound || event == Event::script_speaker;
  queued_event.needs_subject = event == Event::gib || event == Event::corpse_gone;
  scene.queue_event(queued_event, carrier, level.shared(carrier), range, allowed);
}

/// The entity as it is now, standing still, with this event as its own.
QueuedEvent event_of(const Level& level, Entity entity, Event event, int parameter) {
  const gentity::et::Appearance shown = gentity::et::appearance_of(level, entity);
  const SharedState& shared = level.shared(entity);
  QueuedEvent queued_event{.temp_entity = shown.net, .extras = shown.extras};
  NetState& net = queued_event.temp_entity;
  net.type = EntityType::temporary;
  net.carried.event = event;
  net.event.parameter = parameter;
  net.origin = shared.brush_model != 0 ? center(shared.link.bounds) : shared.origin;
  net.pos = {.base = net.origin};
  net.apos = {.base = net.apos.base};
  net.constant_light = 0;
  if (event != Event::missile_hit) net.other = {};
  net.other2 = {};
  return queued_event;
}

ClientMask clients_within(const SnapshotScene& scene, Vec3 point, float radius) {
  ClientMask clients = 0;
  for (int client = 0; client < max_clients; ++client) {
    const PlayerState* player = scene.player(client);
    if (player != nullptr && length(player->origin - point) <= radius) clients |= scene.watchers_of(client);
  }
  return clients;
}

void queue_speaker(SnapshotScene& scene, const Level& level, int parameter) {
  const gentity::et::SpeakerOrder order = gentity::et::unpack_speaker_order(parameter);
  const auto speakers = gentity::et::speakers_of(level);
  if (order.speaker < 0 || order.speaker >= std::ssize(speakers)) return;
  QueuedEvent queued_event{.temp_entity = {.type = EntityType::temporary,
                                           .pos = {.base = truncated(speakers[order.speaker].origin)},
                                           .carried = {.event = Event::script_speaker}},
                           .extras = {.other_number = order.speaker, .other_number2 = static_cast<int>(order.change)}};
  queue(scene, level, queued_event, world_entity, Range::everywhere, all_clients);
}

}  // namespace

void queue_temporary(SnapshotScene& scene, const Level& level, Entity entity) {
  if (!scene.is_new_temporary(entity)) return;
  const gentity::et::Appearance shown = gentity::et::appearance_of(level, entity);
  QueuedEvent queued_event{.temp_entity = shown.net, .extras = shown.extras};
  const bool is_shake = shown.net.carried.event == Event::screen_shake;
  queue(
      scene, level, queued_event, entity, Range::by_server_flags,
      is_shake ? clients_within(scene, shown.net.pos.base, static_cast<float>(shown.extras.fire_start)) : all_clients);
}

void queue_raised(SnapshotScene& scene, const Level& level, const RaisedEvent& raised, Range range,
                  ClientMask allowed) {
  if (raised.event == Event::script_speaker) return queue_speaker(scene, level, raised.parameter);
  const NetState* net = level.find_net(raised.entity);
  if (net == nullptr || !may_be_sent(level.shared(raised.entity))) return;

  const bool has_volume = net->type == EntityType::speaker && raised.event == Event::general_sound;
  const Event event = has_volume ? Event::sound_with_volume : raised.event;
  QueuedEvent queued_event = event_of(level, raised.entity, event, raised.parameter);
  if (event == Event::gib) queued_event.temp_entity.other = raised.entity;
  if (can_ride_on(*net, event)) {
    queued_event.source = raised.entity;
    queued_event.predicted = raised.predicted;
  }
  queue(scene, level, queued_event, raised.entity, event == Event::global_sound ? Range::everywhere : range, allowed);
}

void queue_emitted(SnapshotScene& scene, const Level& level) {
  const LevelClock& clock = clock_of(level);
  for (const gentity::et::Emitter& emitter : gentity::et::shown_lists(level).emitters) {
    if (level.find_net(emitter.entity) == nullptr || !may_be_sent(level.shared(emitter.entity))) continue;
    if (emitter.period <= 0ms || clock.now / emitter.period == clock.previous / emitter.period) continue;
    QueuedEvent queued_event = event_of(level, emitter.entity, emitter.event, 0);
    queue(scene, level, queued_event, emitter.entity, Range::by_server_flags, all_clients);
  }
}

}  // namespace gentity::net::et
