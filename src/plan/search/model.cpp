#include "plan/search/model.hpp"

#include <fmt/core.h>

#include <numeric>

#include "engine/core/definitions.hpp"
#include "engine/core/text.hpp"
#include "engine/level/event_logger.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/map_data.hpp"
#include "engine/level/rules.hpp"
#include "games/et/classes/spawn_spots.hpp"
#include "games/et/queries.hpp"
#include "games/et/remote_deeds.hpp"
#include "games/et/round.hpp"
#include "gentity/et/team.hpp"
#include "gentity/gentity.hpp"
#include "plan/search/deed_list.hpp"
#include "plan/search/puppets.hpp"

namespace gentity::plan {
namespace {

/// By now every trigger has found its target.
constexpr Time start_up_time = 1s;

/// Whether standing in the trigger can do more than stepping into it, because something counts the touches.
bool counts_touches(const Model& model, Entity trigger) {
  return std::ranges::any_of(model.index.actions, [&](const IndexedScriptAction& action) {
    return action.is_write() && action.summary.accumulator->operation == et::AccumOperation::inc &&
           model.dependencies.has_entity(model.dependencies.slice({&action.handler, 1}), trigger);
  });
}

}  // namespace

Model::Model(const Map& given, const LevelOptions& options)
    : map(given),
      index(map),
      start_(open_start(options)),
      dependencies(start_, index, deeds_),
      idle_(run_idle(start_, index)) {
  find_mod_classes();
  std::erase_if(deeds_, [&](const Deed& deed) {
    return deed.kind == DeedKind::stand && !is_of_mod(start_, deed.subject) && !counts_touches(*this, deed.subject);
  });
  find_slices();

  is_watched_.resize(slots_used(start_));
  for (const Deed& deed : deeds_) is_watched_[deed.subject.slot] = true;
  for (const Entity entity : start_.entities()) {
    const bool can_change = is_watched_[entity.slot] || !start_.targetname(entity).empty() ||
                            !start_.target(entity).empty() || block_of(start_, index, entity) != none ||
                            is_of_mod(start_, entity);
    is_watched_[entity.slot] =
        can_change && (!idle_.restless[entity.slot] || dependencies.has_entity(win_slice_, entity));
    if (is_watched_[entity.slot]) watched_.push_back(entity);
  }
}

Level Model::open_start(const LevelOptions& options) {
  const auto note_line = [this](const LogEvent& event) {
    if (event.kind == "script") start_handlers_.push_back(index.handler_at(event.line));
    if (event.kind == "action") start_actions_.push_back(index.action_at(event.line));
  };
  Level level = open_level(map, {.seed = options.seed,
                                 .settings = options.settings,
                                 .mods = options.mods,
                                 .lua_mods = options.lua_mods,
                                 .event_log = note_line});
  level.run(start_up_time);

  Level later = level.clone();
  later.run(long_wait);
  time_limit_ = et::time_limit(later);

  const std::vector<Entity> stands = objective_stands(level);
  for (const Entity entity : level.entities())
    std::ranges::copy(deeds_on(level, index, entity, stands), std::back_inserter(deeds_));
  add_puppets(level, deeds_);
  level.frame();
  event_logger_of(level) = EventLogger(nullptr);
  std::erase(start_handlers_, none);
  std::erase(start_actions_, none);
  std::erase_if(deeds_, [&](const Deed& deed) { return !level.alive(deed.subject); });
  return level;
}

void Model::find_mod_classes() {
  if (cpp_mods_of(start_).empty() && lua_mods_of(start_).empty()) return;
  const Level plain = open_level(map);
  const Definitions& stock = definitions_of(plain);
  mod_classes_.push_back(false);
  for (const ClassDefinition& own : definitions_of(start_).classes()) {
    const std::uint16_t number = stock.find_class(own.name);
    const ClassDefinition& other = stock.class_at(number);
    mod_classes_.push_back(own.name != "player" &&
                           (number == 0 || own.spawn != other.spawn || own.touch != other.touch ||
                            own.use != other.use || own.die != other.die));
  }
}

bool Model::is_of_mod(const Level& level, Entity entity) const {
  return !mod_classes_.empty() && mod_classes_.at(record_of(level, entity).class_index);
}

void Model::find_slices() {
  // What a mod's class does cannot be read beforehand, so it counts as affecting everything.
  std::vector<Entity> of_mods = start_.entities();
  std::erase_if(of_mods, [&](Entity entity) { return !is_of_mod(start_, entity); });

  std::vector<int> choosing_spawns;
  for (const IndexedScriptAction& action : index.actions) {
    if (action.name() == "wm_endround" || action.name() == "wm_setwinner") deciding_handlers_.push_back(action.handler);
    if (action.name() == "setautospawn") choosing_spawns.push_back(action.handler);
  }
  win_slice_ = dependencies.slice(deciding_handlers_, of_mods);

  std::vector<Entity> spawns = et::spawn_spots(start_, et::axis);
  std::ranges::copy(et::spawn_spots(start_, et::allies), std::back_inserter(spawns));
  std::ranges::copy_if(start_.entities(), std::back_inserter(spawns),
                       [&](Entity entity) { return start_.find<et::SpawnArea>(entity) != nullptr; });
  spawn_slice_ = dependencies.slice(choosing_spawns, spawns);

  std::vector<int> all(index.handlers.size());
  std::iota(all.begin(), all.end(), 0);
  const Slice scripted = dependencies.slice(all, of_mods);
  std::ranges::copy_if(deeds_, std::back_inserter(scripted_deeds_),
                       [&](const Deed& deed) { return covers(scripted, deed); });
  std::ranges::copy_if(all, std::back_inserter(clock_handlers_), [&](int handler) {
    return equal_ignoring_case(index.handlers[handler].source->parameter, "timelimit_hit");
  });
}

bool Model::covers(const Slice& slice, const Deed& deed) const {
  if (deed.kind == DeedKind::clock) {
    return std::ranges::any_of(clock_handlers_, [&](int handler) { return Dependencies::has_handler(slice, handler); });
  }
  return dependencies.has_entity(slice, deed.subject) || is_of_mod(start_, deed.subject);
}

bool Model::is_watched(Entity entity) const {
  return dependencies.is_original(entity) && entity && is_watched_[entity.slot];
}

bool Model::ignores_think_of(Entity entity) const {
  return dependencies.is_original(entity) && idle_.repeated_thinks[entity.slot] &&
         !dependencies.has_entity(win_slice_, entity);
}

std::vector<Entity> Model::later_mod_entities(const Level& level) const {
  std::vector<Entity> entities = mod_classes_.empty() ? std::vector<Entity>() : level.entities();
  std::erase_if(entities, [&](Entity entity) {
    return dependencies.is_original(entity) || !is_of_mod(level, entity) ||
           record_of(level, entity).motion == MotionKind::missile;
  });
  return entities;
}

std::vector<Deed> Model::possible_deeds(const Level& level) const {
  if (rules_of(level).outcome(level)) return {};
  std::vector<Deed> possible = deeds_;
  for (const Entity entity : later_mod_entities(level)) {
    std::ranges::copy(deeds_on(level, index, entity, {}), std::back_inserter(possible));
  }
  std::erase_if(possible, [&](const Deed& deed) { return !is_possible(level, deed); });
  for (const Entity entity : watched_) {
    if (long_timer_of(level, entity)) possible.push_back({.subject = entity});
  }
  possible.push_back({.kind = DeedKind::clock, .subject = world_entity});
  return possible;
}

std::optional<Time> Model::long_timer_of(const Level& level, Entity entity) const {
  if (!level.alive(entity)) return std::nullopt;
  if (const et::ScriptAction* action = et::script_status(level, entity).action) {
    const std::optional<Time> due = rules_of(level).script_deadline(level, entity);
    if (due && *due - level.now() > long_wait && !is_ignored(index.action_at(action->line))) return due;
  }
  const Time think = level.next_think(entity);
  if (think - level.now() > long_wait && et::is_in_play(level, entity) && !ignores_think_of(entity)) return think;
  return std::nullopt;
}

std::vector<std::string> Model::gaps_in(const Slice& slice) const {
  std::vector<std::string> gaps;
  for (const IndexedScriptAction& action : index.actions) {
    if (!Dependencies::has_handler(slice, action.handler) || !action.is_write()) continue;
    const IndexedAccumulator& accumulator = index.accumulators[action.accumulator];
    if (value_after(*action.summary.accumulator, 0) || (accumulator.compared.empty() && accumulator.tested_bits == 0))
      continue;
    gaps.push_back(fmt::format(
        "Only one outcome of line {} was tried, which gives an accumulator a random number or a count of dynamite.",
        action.line()));
  }
  const std::vector<Entity> axis_spots = et::spawn_spots(start_, et::axis);
  const std::vector<Entity> allied_spots = et::spawn_spots(start_, et::allies);
  for (const Entity entity : watched_) {
    const int position = record_of(start_, entity).map_index;
    if (position < 0 || !dependencies.has_entity(slice, entity)) continue;
    const MapEntity& source = map.data().entities().at(position);
    if (start_.classname(entity) == "target_relay" && has_named_flag(start_, entity, "random")) {
      gaps.push_back(fmt::format("Only one choice of entity {}, a random target_relay, was tried.", source.index));
    }
    if (leading_int(value_of(source, "numPlayers")) > 1) {
      gaps.push_back(fmt::format("Entity {} needs several players at once, which was not tried.", source.index));
    }
    const auto is_affected = [&](Entity target) { return dependencies.has_entity(slice, target); };
    if (std::ranges::count(axis_spots, entity) + std::ranges::count(allied_spots, entity) > 0 &&
        !start_.target(entity).empty() && std::ranges::any_of(start_.named(start_.target(entity)), is_affected)) {
      gaps.push_back(fmt::format("Entity {}, a spawn spot, fires its targets as players spawn, which was not tried.",
                                 source.index));
    }
  }
  return gaps;
}

}  // namespace gentity::plan
