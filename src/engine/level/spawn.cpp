#include "engine/level/spawn.hpp"

#include <fmt/core.h>

#include "engine/level/callbacks.hpp"
#include "engine/level/level_state.hpp"
#include "engine/level/missile.hpp"
#include "engine/level/mod_host.hpp"

namespace gentity {
namespace {

[[gnu::cold]] void report_cap(Level& level) {
  constexpr std::size_t classes_named = 3;
  // A refusal must stay cheap, so the entities are counted only at the first one.
  if (!level_state(level).reports.seen.insert("entity-cap").second) return;

  std::map<std::string_view, int> counts;
  for (const Entity entity : level.entities()) ++counts[level.classname(entity)];
  std::vector<std::pair<std::string_view, int>> ranked(counts.begin(), counts.end());
  std::ranges::sort(ranked, {}, [](const auto& entry) { return std::pair(-entry.second, entry.first); });
  ranked.resize(std::min(ranked.size(), classes_named));

  std::string most;
  for (const auto& [name, count] : ranked) most += fmt::format("{}{} {}", most.empty() ? "" : ", ", count, name);
  level.warn({}, "entity-cap",
             fmt::format("a spawn failed at the cap of {} entities; the most numerous are {}",
                         level_state(level).max_entities, most));
}

/// Spawns a class that is unknown or needs a brush model, since `spawn_from_keys` reports both faults.
[[gnu::cold]] Entity spawn_by_keys(Level& level, std::string_view classname, Vec3 origin) {
  const std::array<KeyValue, 2> keys{
      {{"classname", std::string(classname)}, {"origin", fmt::format("{} {} {}", origin.x, origin.y, origin.z)}}};
  return level.spawn_from_keys(keys);
}

/// Logs that an entity is being freed, and calls its `free` callback.
void log_and_call_free(Level& level, Entity entity, Record& record) {
  if (callback_id(record, Callback::free) == 0) {
    const CallScope nested(level);
    return level.log("free", entity);
  }
  struct Unmark {
    Record& marked;
    ~Unmark() { marked.traits &= ~mark::freeing; }
  } const unmark{record};
  record.traits |= mark::freeing;
  call(level, Callback::free, entity);
}

inline void destroy_record(Level& level, Entity entity, Record& record) {
  LevelState& state = level_state(level);
  if ((record.traits & mark::freeing) != 0) return;
  if (callback_id(record, Callback::free) != 0 || state.event_logger.on()) log_and_call_free(level, entity, record);
  if (record.shared.link.linked) level.unlink(entity);
  if ((record.traits & bit(Trait::never_free)) != 0) return;

  if (record.motion == MotionKind::missile) forget_missile(state, entity);
  if (record.targetname != 0) state.names.slots_named(record.targetname).erase(entity.slot);
  if (record.net != nullptr) state.networked.erase(entity.slot);
  if (record.net != nullptr || record.parts != nullptr) state.parts.retire(record);
  state.pool.release(entity.slot, state.clock.now);
}

/// Logs the spawn, runs `now`, and leaves `later` for `run_late_spawns`. Either may be null.
void log_and_run_spawn(Level& level, Entity entity, Think now, Think later) {
  LevelState& state = level_state(level);
  if (too_deep(level, entity)) return level.free(entity);
  const CallScope nested(level);
  level.log("spawn", entity);
  state.event_logger.credit_motion(entity);
  if (later != nullptr) state.late_spawns.push_back({entity, later, state.event_logger.cause});
  if (now == nullptr) return;
  now(level, entity);
  // A spawn from outside any frame or input has nothing after it that would run the late spawns.
  if (state.depth == 1) run_late_spawns(level);
}

}  // namespace

Entity allocate_entity(Level& level) {
  LevelState& state = level_state(level);
  if (state.max_entities != 0 && level.entity_count() >= state.max_entities) {
    report_cap(level);
    return {};
  }
  return state.pool.allocate(state.clock.now);
}

void give_class(LevelState& state, Entity entity, std::uint16_t class_index) {
  const ClassDefinition& definition = state.definitions.class_at(class_index);
  Record& record = state.pool[entity.slot];
  record.class_index = class_index;
  record.callbacks = definition.callbacks;
  for (const std::uint16_t type : definition.part_indices) state.parts.add(record, type);
}

void run_spawn_function(Level& level, Entity entity) {
  LevelState& state = level_state(level);
  const ClassDefinition& definition = state.definitions.class_at(state.pool[entity.slot].class_index);
  if (definition.spawn == nullptr && !state.event_logger.on()) return;
  // A player is fully set up before this is called, so its spawn function need not wait.
  const bool waits = definition.spawns_late && state.depth > 0 && !state.pool.is_client_slot(entity.slot);
  log_and_run_spawn(level, entity, waits ? nullptr : definition.spawn, waits ? definition.spawn : nullptr);
}

Entity spawn_unfinished(Level& level, Symbol classname, Vec3 origin) {
  LevelState& state = level_state(level);
  const std::uint16_t class_index = state.definitions.find_class(classname);
  const ModHost* host = mod_host_of(level);
  const auto halves = host != nullptr && state.depth > 0 ? host->wrapped_spawn(level, class_index) : std::nullopt;
  if (!halves) return level.spawn(classname, origin);
  const Entity entity = allocate_entity(level);
  if (!entity) return {};
  state.pool[entity.slot].shared.origin = origin;
  give_class(state, entity, class_index);
  log_and_run_spawn(level, entity, halves->games, halves->mods);
  return entity;
}

[[gnu::noinline]] std::size_t late_spawn_count(const Level& level) { return level_state(level).late_spawns.size(); }

void run_late_spawns(Level& level, std::size_t first) {
  LevelState& state = level_state(level);
  const std::size_t end = state.late_spawns.size();
  for (std::size_t next = first; next < end; ++next) {
    const LateSpawn late = state.late_spawns[next];
    state.late_spawns[next].spawn = nullptr;
    if (!level.alive(late.entity) || too_deep(level, late.entity)) continue;
    const CallScope nested(level);
    state.event_logger.cause = late.cause;
    try {
      late.spawn(level, late.entity);
    } catch (const CallError& error) {
      report_call_error(level, late.entity, error);
    }
    run_late_spawns(level, end);
  }
  state.late_spawns.resize(first);
}

void run_when_set_up(Level& level, Entity entity, Think function) {
  constexpr int most_in_a_row = 4;
  LevelState& state = level_state(level);
  if (entity.slot < max_clients) {
    int begun = 0;
    for (const LateSpawn& late : state.late_spawns) {
      if (late.entity != entity) continue;
      if (late.spawn == function) return;
      begun += late.spawn == nullptr ? 1 : 0;
    }
    if (begun >= most_in_a_row) return level.warn(entity, "spawn-loop", "a 'player_spawn' hook keeps respawning them");
  }
  state.late_spawns.push_back({entity, function, state.event_logger.cause});
}

void run_late_spawns_if_outermost(Level& level) {
  if (level_state(level).depth == 0) run_late_spawns(level);
}

// Flattened, because a level may spawn millions and most of the steps do nothing for most classes.
[[gnu::flatten]] Entity Level::spawn(Symbol classname, Vec3 origin) {
  LevelState& state = *state_;
  const std::uint16_t class_index = state.definitions.find_class(classname);
  if (class_index == 0 || state.definitions.class_at(class_index).shape == Shape::brush) {
    return spawn_by_keys(*this, classname.text, origin);
  }
  const Entity entity = allocate_entity(*this);
  if (!entity) return {};
  state.pool[entity.slot].shared.origin = origin;
  give_class(state, entity, class_index);
  run_spawn_function(*this, entity);
  return entity;
}

void destroy_entity(Level& level, Entity entity) { destroy_record(level, entity, record_of(level, entity)); }

void Level::free(Entity entity) {
  Record* found = records_->find(entity);
  if (found != nullptr && !state_->pool.is_client_slot(entity.slot) && entity != world_entity)
    destroy_record(*this, entity, *found);
}

std::size_t Level::entity_count() const { return state_->pool.count() - 1; }

}  // namespace gentity
