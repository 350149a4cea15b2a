#include "tools/explore/wording.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "games/et/objectives/objective_trigger.hpp"
#include "games/et/script/script_mover.hpp"
#include "gentity/et/objectives.hpp"
#include "gentity/et/team.hpp"
#include "plan/search/deed_list.hpp"

namespace gentity::explore {
namespace {

using plan::DeedKind;

std::string with_article(std::string_view name) {
  std::string plain = without_colours(name);
  for (const std::string_view article : {"the ", "a ", "an "}) {
    if (lowercase(plain).starts_with(article)) return plain.replace(0, article.size(), article);
  }
  return "the " + plain;
}

/// Whether building the construction repairs a vehicle.
bool is_repair(const plan::Model& model, const plan::Deed& deed) {
  const Level& level = model.start();
  return level.alive(deed.via) && ((level.spawnflags(deed.via) & et::ObjectiveTrigger::vehicle) != 0 ||
                                   plan::vehicle_of(level, model.index, deed.via) != deed.via);
}

std::string public_name_of(const plan::Model& model, Entity entity) {
  const Level& level = model.start();
  const auto* mover = level.find<et::ScriptMover>(entity);
  for (const et::Objective& objective : et::objectives(level)) {
    const bool is_its_repair = mover != nullptr && level.alive(objective.trigger) &&
                               plan::vehicle_of(level, model.index, objective.trigger) == entity;
    if (objective.entity != entity && objective.trigger != entity && !is_its_repair) continue;
    if (objective.kind == et::ObjectiveKind::checkpoint) return "the flag " + in_quotes(objective.name);
    if (!objective.name.empty()) return with_article(objective.name);
  }
  if (mover != nullptr && !mover->description.empty()) return with_article(mover->description);
  return {};
}

}  // namespace

std::string_view team_title(Team team) { return team == et::allies ? "the Allies" : "the Axis"; }

std::string as_minutes(Time span) {
  return fmt::format("{}:{:02}", span / std::chrono::minutes(1), span % std::chrono::minutes(1) / 1s);
}

std::string capitalized(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

Vec3 middle_of(const Level& level, Entity entity) {
  return center(level.shared(entity).box) + level.shared(entity).origin;
}

std::string name_of(const plan::Model& model, Entity entity) {
  const Level& level = model.start();
  if (!level.alive(entity)) return "an entity that is made during play";
  if (std::string name = public_name_of(model, entity); !name.empty()) return name;
  const std::string_view classname = level.classname(entity);
  for (const std::string_view name : {et::script_name(level, entity), level.targetname(entity)}) {
    if (name.empty()) continue;
    return fmt::format("the {} {}", classname.starts_with("trigger_flagonly") ? "drop-off" : printable(classname),
                       in_quotes(name));
  }
  if (classname.starts_with("trigger_flagonly")) return "the drop-off at " + to_string(middle_of(level, entity));
  if (!level.target(entity).empty())
    return fmt::format("the {} for {}", printable(classname), in_quotes(level.target(entity)));
  return fmt::format("the {} at {}", printable(classname), to_string(middle_of(level, entity)));
}

std::string describe(const plan::Model& model, const plan::Deed& deed) {
  const Level& level = model.start();
  const bool follows_vehicle =
      (deed.kind == DeedKind::escort || deed.kind == DeedKind::leave) && level.alive(deed.subject);
  const std::string what =
      name_of(model, follows_vehicle ? plan::vehicle_of(level, model.index, deed.subject) : deed.subject);
  const std::string_view who = team_title(deed.team);
  const auto does = [&](std::string_view verb) { return fmt::format("{} {} {}", who, verb, what); };
  const bool is_flag = level.alive(deed.subject) && level.classname(deed.subject) == "team_WOLF_checkpoint";
  switch (deed.kind) {
    case DeedKind::touch: return does(is_flag ? "capture" : "touch");
    case DeedKind::stand: return does("stand in");
    case DeedKind::escort: return does("escort");
    case DeedKind::activate: return does("activate");
    case DeedKind::destroy: return does("destroy");
    case DeedKind::dynamite: return does("dynamite");
    case DeedKind::build: return does(is_repair(model, deed) ? "repair" : "build");
    case DeedKind::take: return does("steal");
    case DeedKind::deliver: return fmt::format("{} deliver {} to {}", who, name_of(model, deed.via), what);
    case DeedKind::wait:
      return deed.subject == world_entity ? "time passes" : fmt::format("the timer of {} runs out", what);
    case DeedKind::mount: return does("mount the gun of");
    case DeedKind::defuse: return does("defuse dynamite at");
    case DeedKind::let_decay: return does("begin") + " and let it decay";
    case DeedKind::drop_and_leave: return does("drop") + ", and it goes back by itself";
    case DeedKind::drop_and_retake: return does("drop") + " and take it again";
    case DeedKind::recover: return fmt::format("{} kill the carrier and return {}", who, what);
    case DeedKind::clock: return "the time limit is reached";
    case DeedKind::leave: return does("leave");
  }
  return {};
}

std::string describe(const plan::Model& model, const plan::Window& window) {
  const plan::IndexedScriptAction& action = model.index.actions[window.action];
  return fmt::format("while {} {} at line {}",
                     in_quotes(model.index.script.blocks[model.index.handlers[action.handler].block].name),
                     action.summary.moves ? "moves" : "waits", action.line());
}

std::string describe(const plan::Model& model, const plan::Step& step) {
  if (!step.race) return describe(model, step.deed);
  return fmt::format("{} and, {}, {}", describe(model, step.deed), describe(model, step.race->window),
                     describe(model, step.race->deed));
}

std::string describe_handler(const plan::Model& model, int handler) {
  const plan::IndexedHandler& own = model.index.handlers[handler];
  std::string header(to_string(own.source->event));
  if (!own.source->parameter.empty()) header += ' ' + own.source->parameter;
  return fmt::format("{} of {}", in_quotes(header), in_quotes(model.index.script.blocks[own.block].name));
}

}  // namespace gentity::explore
