#include "games/et/objectives/trigger_strings.hpp"

#include <fmt/core.h>

#include "games/et/objectives/objective_trigger.hpp"
#include "games/et/queries.hpp"
#include "games/et/shown/lists.hpp"
#include "games/et/shown/map_strings.hpp"
#include "games/et/shown/numbers.hpp"

namespace gentity::et {
namespace {

std::string describe_trigger(Level& level, Entity trigger) {
  const auto& objective = level.get<ObjectiveTrigger>(trigger);
  std::string info = fmt::format(R"(\e\{}\o\{})", fixed_number(level, trigger), objective.objective_flags);
  for (const auto& [key, own] : {std::pair("cix", &objective.axis_icon), {"cia", &objective.allied_icon}}) {
    if (const int shader = shader_index(level, objective.icon.empty() ? *own : objective.icon)) {
      info += fmt::format(R"(\{}\{})", key, shader);
    }
  }
  info += fmt::format(R"(\s\{})", level.spawnflags(trigger));
  if (!objective.short_name.empty()) info += R"(\n\)" + as_info_value(objective.short_name);
  const Vec3 point = trigger_point(level, trigger);
  return info + fmt::format(R"(\x\{}\y\{}\z\{})", to_int(point.x), to_int(point.y), to_int(point.z));
}

}  // namespace

void publish_objective_trigger(Level& level, Entity trigger) {
  if (level.find<ObjectiveTrigger>(trigger) == nullptr) return;
  std::vector<Entity>& triggers = shown_lists(level).objective_triggers;
  if (!trigger_index(level, trigger)) {
    if (std::ssize(triggers) >= configstring::objective_triggers.count) return;
    if (fixed_number(level, trigger) == no_fixed_number) return;
    triggers.push_back(trigger);
  }
  const int index = trigger_index(level, trigger).value_or(0);
  set_configstring(level, configstring::objective_tracks[index], as_info_value(objective_name(level, trigger)));
  set_configstring(level, configstring::objective_triggers[index], describe_trigger(level, trigger));
  level.net(trigger).type = EntityType::objective_trigger;
  level.net(trigger).team = static_cast<std::uint8_t>(index);
  level.shared(trigger).server_flags &= ~server_flag::no_client;
}

std::span<const Entity> published_triggers(const Level& level) {
  const std::span<const Entity> triggers = shown_lists(level).objective_triggers;
  return triggers.first(std::min<std::size_t>(triggers.size(), configstring::objective_triggers.count));
}

std::optional<int> trigger_index(const Level& level, Entity trigger) {
  const std::span<const Entity> triggers = published_triggers(level);
  const auto found = std::ranges::find(triggers, trigger);
  if (found == triggers.end()) return std::nullopt;
  return static_cast<int>(found - triggers.begin());
}

Vec3 trigger_point(const Level& level, Entity trigger) {
  const SharedState& shared = level.shared(trigger);
  return shared.origin != Vec3{} ? shared.origin : center(shared.box);
}

}  // namespace gentity::et
