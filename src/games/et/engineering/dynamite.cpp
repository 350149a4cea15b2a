// Dynamite: thrown, armed with pliers, and 30 s later the end of an objective, unless it is defused.
#include <fmt/core.h>

#include "engine/level/callbacks.hpp"
#include "engine/level/classes/classes.hpp"
#include "games/et/classes/editions.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/damage.hpp"
#include "games/et/engineering/charge.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/log.hpp"
#include "games/et/objectives/constructible.hpp"
#include "games/et/objectives/explosive.hpp"
#include "games/et/objectives/notice.hpp"
#include "games/et/objectives/objective_trigger.hpp"
#include "games/et/players/readout.hpp"
#include "games/et/players/rewards.hpp"
#include "games/et/queries.hpp"
#include "games/et/remote_deeds.hpp"
#include "games/et/round.hpp"
#include "games/et/script/events.hpp"
#include "games/et/shown/popups.hpp"
#include "games/et/spawnflags.hpp"
#include "gentity/et/deeds.hpp"
#include "gentity/et/team.hpp"
#include "gentity/missile.hpp"

namespace gentity::et {
namespace {

constexpr ChargeType dynamite{"dynamite", Weapon::dynamite, Means::dynamite};
constexpr int defused_at = 248;
constexpr int points_for_planting = 5;
constexpr int points_for_defusing = 5;

/// An explosion removes other armed dynamite that is planted for the same purpose.
constexpr PerEdition<bool> dynamite_clears_its_like{.v2_60 = false, .legacy = true};

struct DynamiteFigures {
  static constexpr std::string_view figures_name = "dynamite";

  ChargeFigures charge{.splash = {400, 400}};
  ArmingFigures arming{.arming_step = 7};
  Time fuse = 30s;

  void declare(FigureList& list) {
    list.weapon(name_of(dynamite.weapon));
    list.add("fuse", fuse, "From its arming to the blast, in ms.");
    charge.declare(list);
    arming.declare(list);
  }
};

float blast_radius(const Level& level) {
  return static_cast<float>(figures<DynamiteFigures>(level).charge.splash.radius);
}

std::vector<Entity> objectives_at(const Level& level, Entity self) {
  return explosive_objectives_in(level, dynamite_box + level.shared(self).origin);
}

bool is_secret(const Level& level, Entity trigger) {
  return has_flag(level, trigger, ObjectiveTrigger::keeps_dynamite_secret);
}

bool would_reach(const Level& level, Entity self, Entity target) {
  const float radius = blast_radius(level);
  const Blast blast{
      .center = blast_origin_of(level, self), .damage = radius, .radius = radius, .means = dynamite.means};
  return blast_damage_to(level, blast, target).has_value();
}

std::vector<Entity> constructions_in_reach(const Level& level, Entity self) {
  const Vec3 origin = blast_origin_of(level, self);
  std::vector<Entity> found = level.entities_in(grown({origin, origin}, blast_radius(level)), 0, role::hurtable);
  std::erase_if(found, [&](Entity entity) {
    return !is_vulnerable_construction(level, entity) || !would_reach(level, self, entity);
  });
  return found;
}

Entity trigger_of(const Level& level, Entity construction) { return level.get<Constructible>(construction).trigger; }

bool is_vehicle(const Level& level, Entity construction) {
  const Entity trigger = trigger_of(level, construction);
  return level.alive(trigger) && has_flag(level, trigger, ObjectiveTrigger::vehicle);
}

bool threatens_only_friends(const Level& level, Entity self, Team team) {
  bool friendly = false;
  for (const Entity trigger : objectives_at(level, self)) {
    if (is_defended_by(level, trigger, enemy_of(team))) return false;
    friendly = true;
  }
  return friendly || std::ranges::any_of(constructions_in_reach(level, self), [&](Entity construction) {
           return team_of(level, construction) == team && !is_vehicle(level, construction);
         });
}

/// Whether dynamite of the inflictor's team, inside the trigger, destroys the trigger's objective.
bool yields_to(const Level& level, Entity trigger, Entity inflictor) {
  const auto* objective = level.find<ObjectiveTrigger>(trigger);
  return objective != nullptr && is_defended_by(level, trigger, enemy_of(team_of(level, inflictor))) &&
         needs_demolition(level, objective->target);
}

void destroy_objectives(Level& level, Entity self, Entity planter, const std::vector<Entity>& triggers) {
  for (const Entity trigger : triggers) {
    if (!yields_to(level, trigger, self)) continue;
    const auto* objective = level.find<ObjectiveTrigger>(trigger);
    add_objective_points(level, planter, objective->score);
    reward_destruction(level, objective->target, planter, dynamite.means);
    level.fire_targets(trigger, self);
    if (objective_trigger_hears_of_loss(level)) raise_event(level, trigger, ScriptEvent::destroyed);
    if (level.alive(trigger)) level.think(trigger, remove_self, stock_frame_time);
  }
}

bool is_armed_dynamite(const Level& level, Entity entity) {
  const auto* charge = level.find<Charge>(entity);
  return charge != nullptr && charge->armed_at && level.get<Missile>(entity).means == dynamite.means;
}

void clear_other_dynamite(Level& level, Entity self) {
  constexpr float reach = 566;
  // Each stage of a construction takes a charge of its own.
  const auto has_stages_left = [&](Entity site) { return level.get<Constructible>(site).stages_built > 1; };
  if (std::ranges::any_of(constructions_in_reach(level, self), has_stages_left)) return;
  const Vec3 origin = level.shared(self).origin;
  const Entity objective = level.get<Charge>(self).objective;
  for (const Entity other : level.entities_in(grown({origin, origin}, reach), contents::corpse)) {
    if (is_armed_dynamite(level, other) && level.get<Charge>(other).objective == objective) level.free(other);
  }
}

void detonate_dynamite(Level& level, Entity self) {
  auto& charge = level.get<Charge>(self);
  charge.armed_at.reset();
  if (dynamite_clears_its_like(level)) clear_other_dynamite(level, self);
  const std::vector<Entity> triggers = charge.marked ? objectives_at(level, self) : std::vector<Entity>();
  blow_up_charge(level, self);
  if (level.alive(self)) destroy_objectives(level, self, level.get<Missile>(self).parent, triggers);
}

/// Tells everyone that the engineer has planted or defused the dynamite at an objective. Clients word that themselves.
void report_dynamite(Level& level, Entity self, Entity trigger, Entity engineer, bool defused) {
  const std::string_view verb = defused ? "defused" : "planted";
  const std::string_view name = objective_name(level, trigger);
  const Team team = team_of(level, engineer);
  popup_dynamite(level, trigger, team, defused);
  log_popup(level, team, verb, name);
  log_deed(level, defused ? "Dynamite_Diffuse" : "Dynamite_Plant", engineer, name);
  const CallScope aside(level);
  level.log("announce", self, fmt::format("Dynamite {} near {}!", verb, name));
}

/// Marks the dynamite as planted at an objective, announces that, and raises `dynamited` in the script of `told`.
void mark(Level& level, Entity self, Entity trigger, Entity told) {
  auto& charge = level.get<Charge>(self);
  charge.marked = true;
  charge.objective = trigger;
  report_dynamite(level, self, trigger, level.get<Missile>(self).parent, false);
  raise_dynamite_event(level, told, ScriptEvent::dynamited, team_of(level, self));
}

void arm_dynamite(Level& level, Entity self, Entity engineer) {
  level.get<Charge>(self) = {.progress = first_progress, .armed_at = level.now()};
  level.get<Missile>(self).parent = engineer;
  level.net(self).other = engineer;
  level.add<NetExtras>(self).effect1 = level.now().count();
  log_done_by(level, "armed", self, engineer);
  const Time fuse = figures<DynamiteFigures>(level).fuse;
  level.think(self, detonate_dynamite, fuse);
  center_print(level, engineer, fmt::format("Dynamite is now armed with a {} second timer!", fuse / 1s), 1);
  show_job_done(level, engineer);

  const Team defenders = enemy_of(team_of(level, self));
  if (const std::vector<Entity> triggers = objectives_at(level, self); !triggers.empty()) {
    const Entity first = triggers.front();
    if (!is_defended_by(level, first, defenders) || is_secret(level, first)) return;
    add_objective_points(level, engineer, points_for_planting);
    return mark(level, self, first, first);
  }
  for (const Entity construction : constructions_in_reach(level, self)) {
    const Entity trigger = trigger_of(level, construction);
    if (team_of(level, construction) == defenders && needs_demolition(level, construction) && level.alive(trigger)) {
      return mark(level, self, trigger, construction);
    }
  }
}

/// An objective whose script is told that dynamite was defused, and its trigger.
struct DefusedObjective {
  Entity structure;
  Entity trigger;
  bool defended = false;  ///< The defuser's team defends it.
};

std::vector<DefusedObjective> saved_by_defusing(const Level& level, Entity self, Team team) {
  std::vector<DefusedObjective> saved;
  const std::vector<Entity> triggers = objectives_at(level, self);
  for (const Entity trigger : triggers) {
    if (is_secret(level, trigger)) continue;
    saved.push_back({level.get<ObjectiveTrigger>(trigger).target, trigger, is_defended_by(level, trigger, team)});
  }
  if (!triggers.empty()) return saved;
  for (const Entity construction : constructions_in_reach(level, self)) {
    if (!needs_demolition(level, construction)) continue;
    return {{construction, trigger_of(level, construction), team_of(level, construction) == team}};
  }
  return saved;
}

void defuse_dynamite(Level& level, Entity self, Entity engineer) {
  level.get<Charge>(self).armed_at.reset();
  level.shared(self).contents = 0;
  level.link(self);
  log_done_by(level, "defused", self, engineer);
  level.think(self, remove_self, stock_frame_time);
  center_print(level, engineer, "Dynamite defused", 1);
  show_job_done(level, engineer);
  const Team team = team_of(level, engineer);
  if (team == team_of(level, self)) return;

  const std::vector<DefusedObjective> saved = saved_by_defusing(level, self, team);
  if (std::ranges::any_of(saved, &DefusedObjective::defended)) {
    add_objective_points(level, engineer, points_for_defusing);
    earn(level, engineer, reward::dynamite_defused);
  }
  for (const DefusedObjective& one : saved) {
    if (level.alive(one.trigger) && level.alive(self)) report_dynamite(level, self, one.trigger, engineer, true);
    raise_dynamite_event(level, one.structure, ScriptEvent::defused, team);
  }
}

}  // namespace

void declare_dynamite(Registry& registry) {
  declare_figures<DynamiteFigures>(registry);
  registry.add("dynamite_explodes", detonate_dynamite);
  registry.add({.name = std::string(dynamite.classname),
                .help = "Explodes 30 s after an engineer has armed it.",
                .shape = Shape::runtime,
                .parts = {part<Charge>, part<TeamOwner>}});
}

Entity throw_dynamite(Level& level, Entity player, const ThrowStart& toss) {
  const auto& tuned = figures<DynamiteFigures>(level);
  const Entity self = toss_charge(level, player, dynamite, tuned.charge.splash, toss);
  if (!self) return {};
  center_print(level, player, "Dynamite is set, but NOT armed!");
  sink_if_left(level, self, tuned.arming);
  return self;
}

void work_on_dynamite(Level& level, Entity self, Entity engineer) {
  const auto& tuned = figures<DynamiteFigures>(level);
  if (const auto& charge = level.get<Charge>(self); charge.armed_at) {
    if (!can_be_defused(level, charge, tuned.arming)) return;
    center_print(level, engineer, "Defusing dynamite...", 1);
    if (!advance(level, self, engineer, tuned.charge.defusing_step, defused_at)) return;
    defuse_dynamite(level, self, engineer);
    return raise_deed(level, DeedKind::defuse, engineer, self);
  }
  const Team team = team_of(level, engineer);
  if (team != team_of(level, self)) return;
  if (threatens_only_friends(level, self, team)) {
    notify(level, engineer, "You cannot arm dynamite near a friendly objective!");
    return level.free(self);
  }
  if (!advance(level, self, engineer, tuned.arming.arming_step, full_progress)) {
    return center_print(level, engineer, "Arming dynamite...", 1);
  }
  arm_dynamite(level, self, engineer);
  raise_deed(level, DeedKind::plant, engineer, self);
}

void raise_dynamite_event(Level& level, Entity told, ScriptEvent event, Team doer) {
  raise_event(level, told, event, dynamite_events_name_team(level) ? side_name(doer) : "");
}

Time dynamite_fuse(const Level& level) { return figures<DynamiteFigures>(level).fuse; }

bool withstands_dynamite(const Level& level, Entity target, Entity inflictor) {
  const auto* charge = level.find<Charge>(inflictor);
  if (is_constructible(level, target)) return charge != nullptr && !charge->marked;
  const Entity trigger = objective_trigger_of(level, target);
  return trigger && (charge != nullptr || !yields_to(level, trigger, inflictor) || !is_in_play(level, trigger));
}

bool dynamite_objective(Level& level, Entity target, const Hit& hit) {
  const Entity trigger = objective_trigger_of(level, target);
  if (trigger) destroy_objectives(level, hit.inflictor, hit.attacker, {trigger});
  return static_cast<bool>(trigger);
}

int count_dynamite_at(Level& level, Entity target) {
  const bool by_trigger = is_breakable(level, target);
  const Entity place = by_trigger ? objective_trigger_of(level, target) : target;
  if (!level.alive(place)) return 0;
  const SharedState& shared = level.shared(place);
  const Bounds area = by_trigger ? shared.link.bounds : grown(shared.box + shared.origin, blast_radius(level));
  return static_cast<int>(std::ranges::count_if(level.entities_in(area, contents::corpse), [&](Entity entity) {
    return is_armed_dynamite(level, entity) && (by_trigger || would_reach(level, entity, target));
  }));
}

}  // namespace gentity::et
