// Dynamite: thrown, armed with pliers, and 30 s later the end of an objective, unless it is defused.
#include <fmt/core.h>

#include "et/damage.hpp"
#include "et/engineering/charge.hpp"
#include "et/objectives/constructible.hpp"
#include "et/objectives/explosive.hpp"
#include "et/objectives/notice.hpp"
#include "et/objectives/objective_trigger.hpp"
#include "et/player.hpp"
#include "et/round.hpp"
#include "et/script/events.hpp"
#include "et/spawnflags.hpp"
#include "et/team.hpp"
#include "game/classes/classes.hpp"
#include "gentity/missile.hpp"

namespace gentity::et {
namespace {

constexpr ChargeKind dynamite{"dynamite", Weapon::dynamite, dynamite_box, 400, Means::dynamite};
constexpr auto blast_radius = static_cast<float>(dynamite.strength);
constexpr Time fuse = 30s;
constexpr int arming_step = 7;
constexpr int defused_at = 248;
constexpr int points_for_planting = 5;
constexpr int points_for_defusing = 5;
constexpr float skill_for_defusing = 6;

std::vector<Entity> objectives_at(const Level& level, Entity self) {
  return explosive_objectives_in(level, dynamite.box + level.shared(self).origin);
}

bool is_secret(const Level& level, Entity trigger) {
  return has_flag(level, trigger, ObjectiveTrigger::keeps_dynamite_secret);
}

bool would_reach(const Level& level, Entity self, Entity target) {
  const Blast blast{
      .center = blast_origin_of(level, self), .damage = blast_radius, .radius = blast_radius, .means = dynamite.means};
  return share_of_blast(level, blast, target).has_value();
}

std::vector<Entity> constructions_in_reach(const Level& level, Entity self) {
  const Vec3 origin = blast_origin_of(level, self);
  std::vector<Entity> found = level.entities_in(grown({origin, origin}, blast_radius), 0, role::hurtable);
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

void destroy_objectives(Level& level, Entity self, const std::vector<Entity>& triggers) {
  const Team defenders = enemy_of(team_of(level, self));
  const Entity planter = level.get<Missile>(self).parent;
  for (const Entity trigger : triggers) {
    const auto* objective = level.find<ObjectiveTrigger>(trigger);
    if (objective == nullptr || !is_defended_by(level, trigger, defenders)) continue;
    if (!needs_demolition(level, objective->target)) continue;
    add_score(level, planter, objective->score);
    reward_destruction(level, objective->target, planter, dynamite.means);
    level.fire_targets(trigger, self);
    if (level.alive(trigger)) level.think(trigger, remove_self, settling_frame);
  }
}

void detonate(Level& level, Entity self) {
  auto& charge = level.get<Charge>(self);
  charge.armed_at.reset();
  const std::vector<Entity> triggers = charge.marked ? objectives_at(level, self) : std::vector<Entity>();
  blow_up_charge(level, self);
  if (level.alive(self)) destroy_objectives(level, self, triggers);
}

/// `told` is the entity whose script hears of it.
void mark(Level& level, Entity self, Entity trigger, Entity told) {
  level.get<Charge>(self).marked = true;
  announce(level, self, fmt::format("Dynamite planted near {}!", objective_name(level, trigger)));
  raise_event(level, told, ScriptEvent::dynamited);
}

void arm(Level& level, Entity self, Entity engineer) {
  level.get<Charge>(self) = {.progress = first_progress, .armed_at = level.now()};
  level.get<Missile>(self).parent = engineer;
  level.net(self).time = level.now();
  log_deed(level, "armed", self, engineer);
  level.think(self, detonate, fuse);

  const Team defenders = enemy_of(team_of(level, self));
  if (const std::vector<Entity> triggers = objectives_at(level, self); !triggers.empty()) {
    const Entity first = triggers.front();
    if (!is_defended_by(level, first, defenders) || is_secret(level, first)) return;
    add_score(level, engineer, points_for_planting);
    return mark(level, self, first, first);
  }
  for (const Entity construction : constructions_in_reach(level, self)) {
    const Entity trigger = trigger_of(level, construction);
    if (team_of(level, construction) == defenders && needs_demolition(level, construction) && level.alive(trigger)) {
      return mark(level, self, trigger, construction);
    }
  }
}

/// What hears of a defusing, with its trigger.
struct Saved {
  Entity structure;
  Entity trigger;
  bool defended = false;  ///< By the defuser's team.
};

std::vector<Saved> saved_by_defusing(const Level& level, Entity self, Team team) {
  std::vector<Saved> saved;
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

void defuse(Level& level, Entity self, Entity engineer) {
  level.get<Charge>(self).armed_at.reset();
  level.shared(self).contents = 0;
  level.link(self);
  log_deed(level, "defused", self, engineer);
  level.think(self, remove_self, settling_frame);
  const Team team = team_of(level, engineer);
  if (team == team_of(level, self)) return;

  const std::vector<Saved> saved = saved_by_defusing(level, self, team);
  if (std::ranges::any_of(saved, &Saved::defended)) {
    add_score(level, engineer, points_for_defusing);
    add_skill_points(level, engineer, Skill::engineering, skill_for_defusing);
  }
  for (const Saved& one : saved) {
    if (level.alive(one.trigger) && level.alive(self)) {
      announce(level, self, fmt::format("Dynamite defused near {}!", objective_name(level, one.trigger)));
    }
    raise_event(level, one.structure, ScriptEvent::defused);
  }
}

bool is_armed_dynamite(const Level& level, Entity entity) {
  const auto* charge = level.find<Charge>(entity);
  return charge != nullptr && charge->armed_at && level.get<Missile>(entity).means == dynamite.means;
}

}  // namespace

void declare_dynamite(Registry& registry) {
  registry.add("dynamite_explodes", detonate);
  registry.add({.name = std::string(dynamite.classname),
                .help = "Explodes 30 s after an engineer has armed it.",
                .shape = Shape::runtime,
                .parts = {part<Charge>, part<Allegiance>}});
}

Entity throw_dynamite(Level& level, Entity player, const Launch& toss) {
  const Entity self = toss_charge(level, player, dynamite, toss);
  if (!self) return {};
  level.shared(self).server_flags |= server_flag::broadcast;
  sink_if_left(level, self);
  return self;
}

void work_on_dynamite(Level& level, Entity self, Entity engineer) {
  if (const auto& charge = level.get<Charge>(self); charge.armed_at) {
    if (!can_be_defused(level, charge)) return;
    if (advance(level, self, engineer, defusing_step, defused_at)) defuse(level, self, engineer);
    return;
  }
  const Team team = team_of(level, engineer);
  if (team != team_of(level, self)) return;
  if (threatens_only_friends(level, self, team)) {
    notify(level, engineer, "You cannot arm dynamite near a friendly objective!");
    return level.free(self);
  }
  if (advance(level, self, engineer, arming_step, full_progress)) arm(level, self, engineer);
}

bool withstands_dynamite(const Level& level, Entity target, Entity inflictor) {
  if (!is_constructible(level, target)) return static_cast<bool>(objective_trigger_of(level, target));
  const auto* charge = level.find<Charge>(inflictor);
  return charge == nullptr || !charge->marked;
}

int count_dynamite_at(Level& level, Entity target) {
  const bool by_trigger = is_breakable(level, target);
  const Entity place = by_trigger ? objective_trigger_of(level, target) : target;
  if (!level.alive(place)) return 0;
  const SharedState& shared = level.shared(place);
  const Bounds area = by_trigger ? shared.link.bounds : grown(shared.box + shared.origin, blast_radius);
  return static_cast<int>(std::ranges::count_if(level.entities_in(area, contents::corpse), [&](Entity entity) {
    return is_armed_dynamite(level, entity) && (by_trigger || would_reach(level, entity, target));
  }));
}

}  // namespace gentity::et
