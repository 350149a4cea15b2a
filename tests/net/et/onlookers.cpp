#include "net/et/onlookers.hpp"

#include <utility>

#include "engine/level/level_access.hpp"
#include "games/et/configstrings.hpp"
#include "net/et/fill_scene.hpp"
#include "net/et/limits.hpp"

namespace gentity::net::et {
void add_played_events(const SentEntities& before, SentFrame& frame) {
  for (const auto& [number, entity] : frame.entities) {
    const auto earlier = before.find(number);
    if (entity.get(EntityField::type) >= first_event_type) {
      if (earlier == before.end()) {
        frame.events.push_back({false, number, entity.get(EntityField::type) - first_event_type,
                                entity.get(EntityField::event_parameter)});
      }
    } else if (earlier != before.end()) {
      const int count =
          (entity.get(EntityField::event_sequence) - earlier->second.get(EntityField::event_sequence)) & 255;
      for (int back = std::min(count, event_ring); back > 0; --back) {
        const int place = (entity.get(EntityField::event_sequence) - back) & 3;
        frame.events.push_back({false, number, entity.get(WireEntity::after(EntityField::event_0, place)),
                                entity.get(WireEntity::after(EntityField::event_parameter_0, place))});
      }
    }
  }
}

SentEntities translate_all(const std::vector<SnapshotEntity>& chosen, const SnapshotScene& scene,
                           const ClientView& view) {
  const q3::WireClock clock{.now = scene.now()};
  SentEntities entities;
  for (const SnapshotEntity& shown : chosen) {
    std::optional<WireEntity> wire = shown.sendable != nullptr ? translate(*shown.sendable, scene, clock)
                                                               : translate(*shown.queued_event, scene, clock);
    if (!wire) continue;
    set_client_fields(*wire, shown, view);
    if (!entities.emplace(shown.number, *wire).second) throw std::logic_error("two entities have one number");
  }
  return entities;
}

void Onlookers::look(const Level& level) {
  for (int client = 0; client < max_clients; ++client) {
    if (!level.player(client) || clients_.contains(client)) continue;
    Onlooker fresh{.view = ClientView(client, q3::world_number, view_rules()), .watched = client};
    clients_.emplace(client, std::move(fresh)).first->second.view.reset(scene_);
  }
  fill_scene(scene_, level, true);
  ++sequence_;
  for (auto& [client, onlooker] : clients_) {
    if (level.player(client)) send_snapshot(level, client, onlooker);
  }
}

void Onlookers::send_snapshot(const Level& level, int client, Onlooker& onlooker) {
  const SentFrame before = std::exchange(onlooker.frame, {});
  SentFrame& frame = onlooker.frame;
  const std::vector<SnapshotEntity>& chosen = onlooker.view.build(scene_, {capacity_, capacity_});
  frame.entities = translate_all(chosen, scene_, onlooker.view);
  onlooker.view.sent(sequence_, chosen.size());
  onlooker.view.acknowledge(sequence_, level.now());
  add_played_events(before.entities, frame);

  const PlayerState& state = *scene_.player(client);
  const EventRing& ring = state.events;
  int first = std::exchange(onlooker.own_events, ring.sequence);
  // A client plays nothing of one whom it has just begun to follow.
  if (std::exchange(onlooker.watched, state.client) != state.client) first = ring.sequence;
  for (int number = std::max(first, ring.sequence - event_ring); number < ring.sequence; ++number) {
    const WireEvent event = wire_event(ring.event(number), ring.parameter(number));
    if (event.number != 0) frame.events.push_back({true, state.client, event.number, event.parameter});
  }
  for (const ServerCommand& command : outbox_of(level).commands()) {
    if (command.client == client || command.client == ServerCommand::everyone) frame.commands.push_back(command.text);
  }
}

SentStrings configstrings_of(const Level& level) {
  namespace cs = gentity::et::configstring;
  const Outbox& outbox = outbox_of(level);
  SentStrings strings;
  for (int index = 0; index < std::ssize(outbox.configstrings()); ++index) {
    if (!outbox.configstring(index).empty()) strings[index] = outbox.configstring(index);
  }
  for (const auto& [run, list] : {std::pair(cs::models, &outbox.models), {cs::sounds, &outbox.sounds}}) {
    for (int i = 0; i < std::ssize(list->paths()); ++i) strings[run[i + 1]] = list->paths()[i];
  }
  return strings;
}

}  // namespace gentity::net::et
