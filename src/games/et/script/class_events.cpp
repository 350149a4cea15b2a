#include "games/et/script/class_events.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/definitions.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"

namespace gentity::et {
namespace {

std::vector<ClassEvent> common_events() {
  return {
      {.event = ScriptEvent::spawn, .help = "The entity has just been made. Later entities do not exist yet."},
      {.event = ScriptEvent::pain,
       .help = "Damage got through. With a number, only when the health falls below it.",
       .cause = ClassEvent::Cause::damage},
      {.event = ScriptEvent::death,
       .help = "Damage has left it with no health, and it still exists.",
       .cause = ClassEvent::Cause::damage},
  };
}

bool is_of(const ClassEvent& row, std::string_view classname, Edition edition) {
  if (!row.editions(edition)) return false;
  const auto names_class = [&](const ClassEvent& each) { return std::ranges::count(each.classes, classname) > 0; };
  if (!row.classes.empty()) return names_class(row);
  return std::ranges::none_of(class_events(), [&](const ClassEvent& other) {
    return other.event == row.event && other.editions(edition) && names_class(other);
  });
}

std::span<const ClassEvent> rows_of(const ModEvents* of_mods) {
  return of_mods != nullptr ? of_mods->rows : std::span<const ClassEvent>();
}

}  // namespace

std::span<const ClassEvent> class_events() {
  static const std::vector<ClassEvent> all = [] {
    std::vector<ClassEvent> rows;
    for (const auto list : {common_events, script_class_events, script_mover_events, trigger_events,
                            invisible_user_events, checkpoint_events, carried_objective_events, constructible_events,
                            explosive_events, objective_trigger_events}) {
      std::ranges::move(list(), std::back_inserter(rows));
    }
    return rows;
  }();
  return all;
}

void declare_event(Registry& registry, std::string_view classname, EventDeclaration declaration) {
  Definitions& definitions = registry.definitions();
  if (definitions.find_class(classname) == 0) {
    throw CallError(fmt::format("there is no class {}{}", in_quotes(classname),
                                did_you_mean(classname, definitions.map_classnames())));
  }
  if (!declaration.parameters.empty() && !takes_text(declaration.event)) {
    throw CallError(fmt::format("the event {} has no parameters", in_quotes(to_string(declaration.event))));
  }
  auto& table = definitions.table<ModEvents>();
  const auto keep = [&](std::string text) { return std::string_view(table.texts.emplace_back(std::move(text))); };
  ClassEvent row{.classes = {keep(std::string(classname))},
                 .event = declaration.event,
                 .help = keep(std::move(declaration.help)),
                 .editions = definition_of(declaration.event).editions};
  if (!declaration.parameters.empty()) row.parameters.clear();
  for (const std::string& parameter : declaration.parameters) row.parameters.push_back(keep(lowercase(parameter)));
  table.rows.push_back(std::move(row));
}

const ModEvents* mod_events_of(const Level& level) { return definitions_of(level).find_table<ModEvents>(); }

std::vector<const ClassEvent*> all_class_events(const ModEvents* of_mods) {
  std::vector<const ClassEvent*> all;
  for (const auto rows : {class_events(), rows_of(of_mods)}) {
    for (const ClassEvent& row : rows) all.push_back(&row);
  }
  return all;
}

std::vector<const ClassEvent*> events_of_class(std::string_view classname, Edition edition, const ModEvents* of_mods) {
  std::vector<const ClassEvent*> found = all_class_events(of_mods);
  std::erase_if(found, [&](const ClassEvent* row) { return !is_of(*row, classname, edition); });
  return found;
}

bool is_declared(std::string_view classname, Edition edition, ScriptEvent event, std::string_view parameter,
                 const ModEvents* of_mods) {
  const auto is_parameter = [&](std::string_view word) { return equal_ignoring_case(word, parameter); };
  const auto declares = [&](const ClassEvent& row) {
    return row.event == event && is_of(row, classname, edition) &&
           (!takes_text(event) || !row.parameter_key.empty() || std::ranges::any_of(row.parameters, is_parameter));
  };
  return std::ranges::any_of(class_events(), declares) || std::ranges::any_of(rows_of(of_mods), declares);
}

}  // namespace gentity::et
