#include "games/et/script/event_table.hpp"

#include <algorithm>
#include <array>

#include "engine/core/text.hpp"

namespace gentity::et {
namespace {

constexpr auto event_table = [] {
  using enum ScriptEvent;
  using enum EventParameter;
  std::array<EventDefinition, script_event_names.size()> table{};
  for (std::size_t i = 0; i < table.size(); ++i) table.at(i) = {static_cast<ScriptEvent>(i), script_event_names.at(i)};
  const auto row = [&](ScriptEvent event) -> EventDefinition& { return table.at(static_cast<std::size_t>(event)); };
  for (const ScriptEvent event : {trigger, activate, buildstart, built, decayed, destroyed, mg42}) {
    row(event).parameter = text;
  }
  row(pain).parameter = health;
  row(exploded).editions = only_legacy;
  return table;
}();
static_assert(event_table.size() == static_cast<std::size_t>(ScriptEvent::exploded) + 1);

}  // namespace

std::span<const EventDefinition> event_definitions() { return event_table; }

const EventDefinition& definition_of(ScriptEvent event) { return event_table.at(static_cast<std::size_t>(event)); }

std::optional<ScriptEvent> find_event(std::string_view name) {
  const auto* found = std::ranges::find(event_table, lowercase(name), &EventDefinition::name);
  if (found == event_table.end()) return std::nullopt;
  return found->event;
}

std::vector<std::string> event_names() {
  std::vector<std::string> names;
  names.reserve(event_table.size());
  for (const EventDefinition& definition : event_table) names.emplace_back(definition.name);
  return names;
}

}  // namespace gentity::et
