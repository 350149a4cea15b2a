#include "replay/recorded_event.hpp"

#include "engine/level/client.hpp"
#include "engine/level/rules.hpp"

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
          .text = std::string(event.text),
          .line = event.line};
}

EventKey key_of(const LogEvent& event) {
  return EventKey(event.entity.slot, event.entity.generation, event.kind, event.text, event.line);
}

std::string_view name_of(const Level& level, Entity entity) {
  if (!level.alive(entity)) return {};
  const auto* client = entity.slot < max_clients ? level.find<Client>(entity) : nullptr;
  if (client != nullptr) return client->name;
  const std::string_view targetname = level.targetname(entity);
  return targetname.empty() ? rules_of(level).script_name(level, entity) : targetname;
}

}  // namespace gentity::replay
