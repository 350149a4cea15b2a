#include "games/et/objectives/objective_list.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/text.hpp"
#include "engine/level/callbacks.hpp"
#include "games/et/edition.hpp"
#include "games/et/objectives/constructible.hpp"
#include "games/et/queries.hpp"
#include "games/et/round.hpp"
#include "games/et/shown/map_strings.hpp"

namespace gentity::et {
namespace {

std::optional<Objective> describe_structure(const Level& level, Entity entity) {
  if (const auto* site = level.find<Constructible>(entity)) {
    return Objective{.entity = entity,
                     .name = std::string(objective_name(level, site->trigger)),
                     .team = team_of(level, entity),
                     .trigger = site->trigger,
                     .stages = site->stage_count(),
                     .stages_built = site->stages_built};
  }
  const Entity trigger = objective_trigger_of(level, entity);
  if (!level.alive(trigger)) return std::nullopt;
  const bool of_axis = is_defended_by(level, trigger, axis);
  const bool of_allies = is_defended_by(level, trigger, allies);
  return Objective{.entity = entity,
                   .kind = ObjectiveKind::demolition,
                   .name = std::string(objective_name(level, trigger)),
                   .team = of_axis == of_allies ? Team::free : (of_axis ? axis : allies),
                   .trigger = trigger};
}

void require_objective_number(std::string_view what, int number) {
  if (number >= 1 && number <= most_objectives) return;
  throw CallError(fmt::format("{} must be from 1 to {}, but is {}", what, most_objectives, number));
}

}  // namespace

std::vector<Objective> objectives(const Level& level) {
  std::vector<Objective> all;
  for (const Entity entity : level.entities()) {
    for (const auto describe : {describe_structure, describe_carried_objective, describe_checkpoint}) {
      std::optional<Objective> found = describe(level, entity);
      if (!found) continue;
      if (found->name.empty()) found->name = script_name(level, entity);
      all.push_back(std::move(*found));
    }
  }
  return all;
}

int objective_count(const Level& level) {
  const auto* round = level.find<RoundState>(world_entity);
  return round != nullptr ? round->objective_count.value_or(0) : 0;
}

void set_objective_count(Level& level, int count) {
  require_et(level);
  require_objective_number("count", count);
  round_of(level).objective_count = count;
}

ObjectiveStatus objective_status(const Level& level, int number, Team team) {
  require_side(level, team);
  require_objective_number("number", number);
  return round_of(level).side(team).objectives.at(number - 1);
}

void set_objective_status(Level& level, int number, Team team, ObjectiveStatus status) {
  require_side(level, team);
  require_objective_number("number", number);
  const CallScope aside(level);
  show_objective_status(level, game_manager(level), number, team, status);
}

void show_objective_status(Level& level, Entity by, int number, Team team, ObjectiveStatus status) {
  const std::string_view word = objective_status_names.at(static_cast<std::size_t>(status));
  const ObjectiveStatus earlier = std::exchange(round_of(level).side(team).objectives.at(number - 1), status);
  set_info_key(level, configstring::objective_status, fmt::format("{}{}", team == allies ? 'a' : 'x', number),
               std::to_string(static_cast<int>(status)));
  if (earlier == status) return;
  level.log("objective", by, fmt::format("{} {} for the {}", number, word, side_name(team)));
}

std::string objective_title(const Level& level, Entity entity) {
  if (level.map().game() != GameKind::et) return {};
  for (const Objective& objective : objectives(level)) {
    if ((objective.entity != entity && objective.trigger != entity) || objective.name.empty()) continue;
    return lowercase(objective.name).starts_with("the ") ? objective.name : "the " + objective.name;
  }
  return {};
}

}  // namespace gentity::et
