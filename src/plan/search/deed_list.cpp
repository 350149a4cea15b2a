#include "plan/search/deed_list.hpp"

#include "engine/core/text.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/level_access.hpp"
#include "games/et/classes/door.hpp"
#include "games/et/objectives/constructible.hpp"
#include "games/et/objectives/objective_trigger.hpp"
#include "games/et/queries.hpp"
#include "games/et/remote_deeds.hpp"
#include "games/et/script/script_mover.hpp"
#include "gentity/et/objectives.hpp"
#include "gentity/et/team.hpp"
#include "plan/search/puppets.hpp"

namespace gentity::plan {
namespace {

constexpr std::array both_teams{et::allies, et::axis};

bool has_callback(const Level& level, Entity entity, Callback which) {
  return callback_id(record_of(level, entity), which) != 0;
}

/// The first action of the entity's block that `is_wanted`; null if there is none.
const IndexedScriptAction* find_action_of(const Level& level, const ScriptIndex& index, Entity entity,
                                          const auto& is_wanted) {
  const int block = block_of(level, index, entity);
  if (block == none) return nullptr;
  for (const int handler : index.handlers_of(block)) {
    for (const int action : index.handlers[handler].actions) {
      if (is_wanted(index.actions[action])) return &index.actions[action];
    }
  }
  return nullptr;
}

bool has_handler(const Level& level, const ScriptIndex& index, Entity entity, et::ScriptEvent event) {
  const int block = block_of(level, index, entity);
  return block != none && std::ranges::any_of(index.handlers_of(block), [&](int handler) {
           return index.handlers[handler].source->event == event;
         });
}

bool names_leader(const IndexedScriptAction& action) {
  return !action.summary.references.empty() && action.summary.references.front().kind == et::ReferenceKind::leader;
}

Team thief_of(const Level& level, Entity stand) {
  return level.classname(stand) == "team_CTF_redflag" ? et::allies : et::axis;
}

bool is_capture_zone(const Level& level, Entity entity) {
  return level.classname(entity).starts_with("trigger_flagonly");
}

void add_touches(const Level& level, const ScriptIndex& index, Entity entity, std::span<const Entity> stands,
                 std::vector<Deed>& deeds) {
  if (has_named_flag(level, entity, "botonly")) return;
  std::vector<DeedKind> kinds{DeedKind::touch};
  const bool is_volume =
      (level.shared(entity).contents & mask::player_solid) == 0 && level.shared(entity).brush_model != 0;
  if (level.classname(entity) == "trigger_multiple" ||
      (is_volume && !level.classname(entity).starts_with("trigger_"))) {
    const auto travels = [](const IndexedScriptAction& action) { return action.summary.moves || names_leader(action); };
    kinds = find_action_of(level, index, entity, travels) != nullptr ? std::vector{DeedKind::escort}
                                                                     : std::vector{DeedKind::touch, DeedKind::stand};
  }
  // A flag pole has spawnflags of the same names, which say whose flag it flies.
  const bool filters_teams = level.classname(entity) != "team_WOLF_checkpoint";
  const bool axis_only = filters_teams && has_named_flag(level, entity, "axis_only");
  const bool allies_only = filters_teams && !axis_only && has_named_flag(level, entity, "allies_only");
  for (const DeedKind kind : kinds) {
    for (const Team team : both_teams) {
      if (team == et::axis ? allies_only : axis_only) continue;
      if (!has_named_flag(level, entity, "objective_only")) {
        deeds.push_back({kind, team, entity});
        continue;
      }
      for (const Entity stand : stands) {
        if (thief_of(level, stand) == team) deeds.push_back({kind, team, entity, stand});
      }
    }
  }
}

void add_attacks(const Level& level, const ScriptIndex& index, Entity entity, std::vector<Deed>& deeds) {
  const auto* site = level.find<et::Constructible>(entity);
  const Entity trigger = site != nullptr ? site->trigger : et::objective_trigger_of(level, entity);
  const bool hears_of_dynamite =
      trigger && (has_handler(level, index, entity, et::ScriptEvent::defused) ||
                  has_handler(level, index, site != nullptr ? entity : trigger, et::ScriptEvent::dynamited));
  for (const Team team : both_teams) {
    deeds.push_back({DeedKind::destroy, team, entity});
    deeds.push_back({DeedKind::dynamite, team, entity, trigger});
    if (hears_of_dynamite) deeds.push_back({DeedKind::defuse, team, entity, trigger});
  }
}

void add_building(const Level& level, Entity construction, std::vector<Deed>& deeds) {
  for (const Entity trigger : level.entities()) {
    const auto* objective = level.find<et::ObjectiveTrigger>(trigger);
    if (objective == nullptr || (objective->target != construction && objective->rival_target != construction))
      continue;
    for (const DeedKind kind : {DeedKind::build, DeedKind::let_decay}) {
      deeds.push_back({kind, et::team_of(level, construction), construction, trigger});
    }
  }
}

/// A structure that a lighter weapon destroys gets the same events from dynamite, unless it is an explosive objective.
bool is_worth_dynamite(const Level& level, const Deed& deed, Entity player) {
  return et::yields_to_dynamite(level, deed.subject, deed.via, player) &&
         (et::objective_trigger_of(level, deed.subject) ||
          et::lightest_weapon_against(level, deed.subject, player) == Means::dynamite);
}

}  // namespace

int block_of(const Level& level, const ScriptIndex& index, Entity entity) {
  return index.number_of(et::script_status(level, entity).block);
}

std::vector<Entity> objective_stands(const Level& level) {
  std::vector<Entity> stands;
  for (const et::Objective& objective : et::objectives(level)) {
    if (objective.kind == et::ObjectiveKind::carried) stands.push_back(objective.entity);
  }
  return stands;
}

Entity vehicle_of(const Level& level, const ScriptIndex& index, Entity entity) {
  constexpr int longest_chain = 8;
  for (int link = 0; link < longest_chain; ++link) {
    const IndexedScriptAction* action = find_action_of(level, index, entity, names_leader);
    if (action == nullptr) break;
    const std::string& name = action->summary.references.front().name;
    std::vector<Entity> leaders = level.named(name);
    for (const Entity other : leaders.empty() ? level.entities() : std::vector<Entity>()) {
      if (equal_ignoring_case(et::script_name(level, other), name)) leaders.push_back(other);
    }
    if (leaders.empty()) break;
    entity = leaders.front();
  }
  return entity;
}

std::vector<Deed> deeds_on(const Level& level, const ScriptIndex& index, Entity entity,
                           std::span<const Entity> stands) {
  std::vector<Deed> deeds;
  if (std::ranges::count(stands, entity) > 0) {
    const Team thief = thief_of(level, entity);
    for (const DeedKind kind : {DeedKind::take, DeedKind::drop_and_leave, DeedKind::drop_and_retake}) {
      deeds.push_back({kind, thief, entity, kind == DeedKind::take ? Entity{} : entity});
    }
    deeds.push_back({DeedKind::recover, et::enemy_of(thief), entity, entity});
  } else if (is_capture_zone(level, entity)) {
    for (const Entity stand : stands) {
      const Team thief = thief_of(level, stand);
      if (has_named_flag(level, entity, thief == et::allies ? "red_flag" : "blue_flag")) {
        deeds.push_back({DeedKind::deliver, thief, entity, stand});
      }
    }
  } else if (et::takes_activate_key(level, entity)) {
    // Routes already lead through the doors that a team can open.
    if (!et::is_door(level, entity) || !level.target(entity).empty()) {
      for (const Team team : both_teams) deeds.push_back({DeedKind::activate, team, entity});
    }
  } else if (has_callback(level, entity, Callback::touch)) {
    add_touches(level, index, entity, stands, deeds);
  }
  if (et::is_constructible(level, entity)) add_building(level, entity, deeds);
  if (level.has(entity, Trait::damageable) || has_callback(level, entity, Callback::die))
    add_attacks(level, index, entity, deeds);
  if (et::is_vehicle_with_gun(level, entity) && has_handler(level, index, entity, et::ScriptEvent::mg42)) {
    for (const Team team : both_teams) deeds.push_back({DeedKind::mount, team, entity});
  }
  return deeds;
}

bool is_possible(const Level& level, const Deed& deed) {
  const Team harming = deed.kind == DeedKind::defuse ? et::enemy_of(deed.team) : deed.team;
  if (!is_possible_for(level, deed, puppet_of(level, harming))) return false;
  return deed.kind != DeedKind::take || (!carrier_of(level, deed.subject) && free_carrier(level, deed.team));
}

bool is_possible_for(const Level& level, const Deed& deed, Entity player) {
  if (!level.alive(deed.subject)) return false;
  const auto is_present = [&](Entity entity) {
    return level.alive(entity) && level.shared(entity).link.linked && et::is_in_play(level, entity);
  };
  switch (deed.kind) {
    case DeedKind::touch:
    case DeedKind::stand:
    case DeedKind::escort:
    case DeedKind::deliver: return is_touchable(level, deed.subject) && (!deed.via || carrier_of(level, deed.via));
    case DeedKind::activate: return is_present(deed.subject);
    case DeedKind::mount: return is_present(deed.subject) && level.health(deed.subject) > 0;
    case DeedKind::destroy:
      return et::lightest_weapon_against(level, deed.subject, player).value_or(Means::dynamite) != Means::dynamite;
    case DeedKind::dynamite: return is_worth_dynamite(level, deed, player);
    case DeedKind::defuse: return et::yields_to_dynamite(level, deed.subject, deed.via, player);
    case DeedKind::build:
    case DeedKind::let_decay:
      return level.alive(deed.via) && level.shared(deed.via).link.linked &&
             et::construction_to_build(level, deed.via, deed.team) == deed.subject;
    case DeedKind::take: return is_touchable(level, deed.subject) && et::is_on_stand(level, deed.subject);
    case DeedKind::drop_and_leave:
    case DeedKind::drop_and_retake:
    case DeedKind::recover: return static_cast<bool>(carrier_of(level, deed.via));
    default: return true;
  }
}

}  // namespace gentity::plan
