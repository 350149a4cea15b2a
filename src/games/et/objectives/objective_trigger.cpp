#include "games/et/objectives/objective_trigger.hpp"

#include <utility>

#include "engine/collision/space.hpp"
#include "engine/core/text.hpp"
#include "engine/level/classes/classes.hpp"
#include "engine/level/client.hpp"
#include "engine/level/diagnostics.hpp"
#include "engine/level/level_access.hpp"
#include "games/et/classes/editions.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/objectives/brush_models.hpp"
#include "games/et/objectives/building.hpp"
#include "games/et/objectives/constructible.hpp"
#include "games/et/objectives/explosive.hpp"
#include "games/et/objectives/trigger_strings.hpp"
#include "games/et/queries.hpp"
#include "games/et/script/class_events.hpp"
#include "games/et/shown/numbers.hpp"
#include "games/et/spawnflags.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

constexpr std::uint32_t any_owner = ObjectiveTrigger::of_the_axis | ObjectiveTrigger::allied;

void spawn_objective_trigger(Level& level, Entity self) {
  if (objective_name(level, self).empty())
    warn_fatal(level, self, "missing-key", "needs a `track`, the name that players see");
  if (has_flag(level, self, ObjectiveTrigger::shows_override) &&
      level.get<ObjectiveTrigger>(self).override_text.empty()) {
    warn_fatal(level, self, "missing-key", "needs 'override', since it has spawnflag 4");
  }
  set_up_trigger(level, self);
  publish_objective_trigger(level, self);
  if (!level.target(self).empty()) level.think(self, 3 * stock_frame_time);
}

void own_constructibles(Level& level, Entity self, ObjectiveTrigger& objective, std::span<const Entity> others) {
  level.get<Constructible>(objective.target).trigger = self;
  if (others.empty()) return;
  const Entity second = others.front();
  if (!is_constructible(level, second) || team_of(level, second) == team_of(level, objective.target)) {
    return warn_fatal(level, self, "wrong-target", "its second target must be a constructible of the other team");
  }
  objective.rival_target = second;
  level.get<Constructible>(second).trigger = self;
}

void bind_to_target(Level& level, Entity self) {
  const std::vector<Entity> targets = level.named(level.target(self));
  if (targets.empty()) {
    return warn_fatal(level, self, "missing-target", "nothing is named " + in_quotes(level.target(self)));
  }
  auto& objective = level.get<ObjectiveTrigger>(self);
  objective.target = targets.front();
  if (is_constructible(level, objective.target)) {
    own_constructibles(level, self, objective, std::span(targets).subspan(1));
  } else if (is_breakable(level, objective.target) && has_flag(level, self, any_owner)) {
    make_objective(level, objective.target, self);
  }
  update_indicators(level, self);
}

void free_indicators(Level& level, Entity self) {
  const auto& objective = level.get<ObjectiveTrigger>(self);
  level.free(objective.build_indicator);
  level.free(objective.blast_indicator);
}

EntityType indicator_type(const Level& level, Entity trigger, bool is_for_blast) {
  if (!trigger_index(level, trigger)) return EntityType::invisible;
  if (has_flag(level, trigger, ObjectiveTrigger::vehicle)) {
    return is_for_blast ? EntityType::vehicle_indicator : EntityType::broken_vehicle_indicator;
  }
  return is_for_blast ? EntityType::destroy_indicator : EntityType::build_indicator;
}

void keep_indicator(Level& level, Entity trigger, Entity& indicator, Symbol classname, bool wanted) {
  if (!wanted) return level.free(std::exchange(indicator, {}));
  if (level.alive(indicator)) return;
  const SharedState& place = level.shared(trigger);
  // Clients use the indicator's trajectory. The game leaves a `constructible_indicator`'s origin at zero.
  indicator = level.spawn(classname, classname.text == "explosive_indicator" ? place.origin : Vec3{});
  if (!level.alive(indicator)) return;
  NetState& net = level.net(indicator);
  net.type = indicator_type(level, trigger, classname.text == "explosive_indicator");
  fixed_number(level, indicator);
  net.pos.base = center(place.link.bounds);
  net.other = trigger;
  level.shared(indicator).server_flags |= server_flag::broadcast;
  level.link(indicator);
  if (has_flag(level, trigger, ObjectiveTrigger::vehicle)) level.attach(indicator, trigger);
}

bool can_be_built(const Level& level, Entity own, Entity rival) {
  const auto* site = level.find<Constructible>(own);
  const auto* rival_site = level.find<Constructible>(rival);
  return site != nullptr && !site->complete() && (rival_site == nullptr || rival_site->stages_built == 0);
}

bool wants_blast_indicator(const Level& level, Entity trigger, Entity target) {
  if (trigger == objective_trigger_of(level, target)) return true;
  return is_vulnerable_construction(level, target) &&
         (needs_demolition(level, target) ||
          (has_flag(level, target, Constructible::starts_built) && !level.get<Constructible>(target).worked_at));
}

}  // namespace

void ObjectiveTrigger::declare(Fields& fields) {
  fields.key("score", score, "Points for building or destroying its target.");
  fields.key("override", override_text, "What players within it are told, with spawnflag 4.");
  fields.key("shortname", short_name, "Its name on the command map.");
  fields.key("objflags", objective_flags, "Bits that clients use for its icon on the command map.");
  fields.key("customimage", icon, "The shader of that icon, for both teams.");
  fields.key("customaxisimage", axis_icon, "The same for the Axis alone.");
  fields.key("customalliesimage", allied_icon, "The same for the Allies alone.");
  fields.key("customalliedimage", allied_icon, "Another name for `customalliesimage`.");
  fields.state("bound_target", target, "The first entity of its target name, from 300 ms on.");
  fields.state("rival_target", rival_target, "The other team's constructible of that name.");
  fields.state("build_indicator", build_indicator, "Shows engineers where to build.");
  fields.state("blast_indicator", blast_indicator, "Shows engineers what to blow up.");
}

void declare_objectives(Registry& registry) {
  declare_brush_models(registry);
  declare_constructibles(registry);
  declare_building(registry);
  declare_explosives(registry);
  registry.add({.name = "trigger_objective_info",
                .help = "Names a place. Engineers build its target from within it, or plant dynamite within it.",
                .shape = Shape::brush,
                .parts = {part<ObjectiveTrigger>, part<TrackKeys>},
                .spawnflags = {{ObjectiveTrigger::of_the_axis, "axis_objective", "The Axis defend it."},
                               {ObjectiveTrigger::allied, "allied_objective", "The Allies defend it."},
                               {ObjectiveTrigger::shows_override, "message_override", "Shows `override` instead."},
                               {ObjectiveTrigger::vehicle, "tank", "It rides on a vehicle."},
                               {16, "is_objective", "Has an objective's icon on the command map."},
                               {32, "is_healthammocabinet", "Has the cabinets' icon."},
                               {64, "is_commandpost", "Has the command post's icon."},
                               {ObjectiveTrigger::keeps_dynamite_secret, "no_dynamite_notice",
                                "Dynamite here is not announced, and does not destroy its target."}},
                .spawn = spawn_objective_trigger,
                .free = free_indicators,
                .think = bind_to_target});
  registry.add({.name = "constructible_indicator", .help = "Shows where to build.", .shape = Shape::runtime});
  registry.add({.name = "explosive_indicator", .help = "Shows what to blow up.", .shape = Shape::runtime});
}

std::string_view objective_name(const Level& level, Entity trigger) {
  const auto* track = level.find<TrackKeys>(trigger);
  return track != nullptr ? std::string_view(track->name) : std::string_view();
}

bool is_defended_by(const Level& level, Entity trigger, Team team) {
  return has_flag(level, trigger, team == axis ? ObjectiveTrigger::of_the_axis : ObjectiveTrigger::allied);
}

std::vector<Entity> explosive_objectives_in(const Level& level, const Bounds& box) {
  std::vector<Entity> triggers = level.entities_in(box, contents::trigger);
  std::erase_if(triggers, [&](Entity trigger) {
    const auto* objective = level.find<ObjectiveTrigger>(trigger);
    return objective == nullptr || !has_flag(level, trigger, any_owner) ||
           (objective->target && !is_breakable(level, objective->target));
  });
  return triggers;
}

Entity construction_trigger_at(const Level& level, Entity player) {
  const Bounds body = level.shared(player).box + player_state_of(level, player).origin;
  Entity last;
  for (const Entity trigger : level.entities_in(body, contents::trigger)) {
    const auto* objective = level.find<ObjectiveTrigger>(trigger);
    if (objective == nullptr || !is_constructible(level, objective->target)) continue;
    if (space_of(level).in_contact(body, level.shared(trigger))) last = trigger;
  }
  return last;
}

void assign_first_triggers(Level& level) {
  for (const Entity trigger : level.entities()) {
    if (level.find<ObjectiveTrigger>(trigger) == nullptr) continue;
    publish_objective_trigger(level, trigger);
    for (const Entity target : level.named(level.target(trigger))) {
      auto* site = level.find<Constructible>(target);
      if (site != nullptr && !site->first_trigger) site->first_trigger = trigger;
    }
  }
}

void indicate_standing_construction(Level& level, Entity constructible) {
  const Entity trigger = level.get<Constructible>(constructible).first_trigger;
  if (auto* objective = level.find<ObjectiveTrigger>(trigger)) {
    keep_indicator(level, trigger, objective->blast_indicator, "explosive_indicator", true);
  }
}

void update_indicators(Level& level, Entity trigger) {
  auto* objective = level.find<ObjectiveTrigger>(trigger);
  if (objective == nullptr) return;
  const Entity first = objective->target;
  const Entity second = objective->rival_target;
  keep_indicator(level, trigger, objective->build_indicator, "constructible_indicator",
                 state_of(level, trigger) != EntityState::invisible &&
                     (can_be_built(level, first, second) || can_be_built(level, second, first)));
  keep_indicator(level, trigger, objective->blast_indicator, "explosive_indicator",
                 wants_blast_indicator(level, trigger, first) || wants_blast_indicator(level, trigger, second));
}

std::vector<ClassEvent> objective_trigger_events() {
  const auto of_explosive = [](ScriptEvent event, std::string_view help, Editions editions) {
    return ClassEvent{.classes = {"trigger_objective_info"},
                      .event = event,
                      .help = help,
                      .editions = editions,
                      .cause = ClassEvent::Cause::explosive_target};
  };
  return {
      of_explosive(ScriptEvent::dynamited, "The enemy arms dynamite in it, and its target is a `func_explosive`.",
                   both_editions),
      of_explosive(ScriptEvent::destroyed, "That dynamite has fired its targets.", objective_trigger_hears_of_loss),
      of_explosive(ScriptEvent::death, "Its `func_explosive` is used, and has another script name.",
                   objective_trigger_hears_of_loss),
  };
}

}  // namespace gentity::et
