#include "replay/recorded_event.hpp"

#include "game/client.hpp"

namespace gentity::replay {

RecordedEvent recorded(const LogEvent& event, std::string_view name) {
  return {.time = event.time,
          .id = event.id,
          .cause = event.cause,
          .kind = std::string(event.kind),
          .entity = event.entity,
          .classname = std::string(event.classname),
          .name = std::string(name),
          .origin = event.origin,
          .text = std::string(event.text)};
}

std::string_view name_of(const Level& level, Entity entity) {
  if (!level.alive(entity)) return {};
  const auto* client = entity.slot < max_clients ? level.find<Client>(entity) : nullptr;
  return client != nullptr ? client->name : level.targetname(entity);
}

}  // namespace gentity::replay
