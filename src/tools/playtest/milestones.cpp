#include "tools/playtest/milestones.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/text.hpp"
#include "engine/level/rules.hpp"
#include "games/et/objectives/constructible.hpp"
#include "gentity/et/objectives.hpp"
#include "gentity/player.hpp"

namespace gentity::playtest {
namespace {

/// Empty for an entity that is no objective.
std::string objective_name(const Level& level, Entity entity) {
  for (const et::Objective& objective : et::objectives(level)) {
    if (objective.entity == entity)
      return objective.name.empty() ? std::string(level.classname(entity)) : objective.name;
  }
  return {};
}

}  // namespace

std::string team_item_name(const Level& level, Entity item) {
  std::string name = lowercase(level.classname(item));
  name.erase(0, name.rfind('_') + 1);
  // A point's class also says who holds it, which is no part of its name.
  if (level.classname(item).starts_with("team_DD_point")) return name.starts_with("pointa") ? "point A" : "point B";
  if (name.starts_with("point")) return "point";
  for (const std::string_view colour : {"red", "blue", "neutral"}) {
    if (name.starts_with(colour)) name.insert(colour.size(), " ");
  }
  return name;
}

std::string plain_text(std::string_view text) { return printable(as_utf8(without_colours(text))); }

void MilestoneLog::add(std::string_view name, Time time, bool is_announcement) {
  std::string plain = plain_text(name);
  if (milestones_.size() == most_milestones || std::ranges::count(milestones_, plain, &Milestone::name) > 0) return;
  milestones_.push_back({std::move(plain), time, is_announcement});
}

void MilestoneLog::add(const Level& level, const LogEvent& event) {
  const std::string_view kind = event.kind;
  const auto add_deed = [&](std::string_view name, std::string_view deed) {
    if (!name.empty()) add(fmt::format("{}: {}", name, deed), event.time);
  };
  if (kind == "steal") {
    add_deed(event.text, "stolen");
  } else if (kind == "deliver") {
    add_deed(event.text, "delivered");
  } else if (kind == "capture") {
    add_deed(objective_name(level, event.entity), fmt::format("taken by the {}", event.text));
  } else if (kind == "destroyed") {
    add_deed(objective_name(level, event.entity), "destroyed");
  } else if (kind == "built") {
    const auto* site = level.find<et::Constructible>(event.entity);
    const int stage = site != nullptr ? site->stages_built + 1 : 1;
    add_deed(objective_name(level, event.entity), stage > 1 ? fmt::format("built to stage {}", stage) : "built");
  } else if (kind == "announce" && level.alive(event.entity) &&
             !rules_of(level).script_name(level, event.entity).empty()) {
    add(event.text, event.time, true);
  }
}

}  // namespace gentity::playtest
