#include "game/spawn.hpp"

#include <fmt/core.h>

#include "game/callbacks.hpp"
#include "game/missile.hpp"

namespace gentity {
namespace {

[[gnu::cold]] void report_cap(Level& level) {
  constexpr std::size_t classes_named = 3;
  // A refusal must stay cheap, so the pool is counted only for the first.
  if (!level.state().reports.seen.insert("entity-cap").second) return;

  std::map<std::string_view, int> counts;
  for (const Entity entity : level.entities()) ++counts[level.classname(entity)];
  std::vector<std::pair<std::string_view, int>> ranked(counts.begin(), counts.end());
  std::ranges::sort(ranked, {}, [](const auto& entry) { return std::pair(-entry.second, entry.first); });
  ranked.resize(std::min(ranked.size(), classes_named));

  std::string most;
  for (const auto& [name, count] : ranked) most += fmt::format("{}{} {}", most.empty() ? "" : ", ", count, name);
  level.warn({}, "entity-cap",
             fmt::format("a spawn failed at the cap of {} entities; the most numerous are {}",
                         level.state().max_entities, most));
}

/// For a class that is unknown or needs a model, which the map's route reports.
[[gnu::cold]] Entity spawn_by_keys(Level& level, std::string_view classname, Vec3 origin) {
  const std::array<KeyValue, 2> keys{
      {{"classname", std::string(classname)}, {"origin", fmt::format("{} {} {}", origin.x, origin.y, origin.z)}}};
  return level.spawn_from_keys(keys);
}

/// The log's event and the entity's own callback.
void say_farewell(Level& level, Entity entity, Record& record) {
  if (callback_id(record, Callback::free) == 0) {
    const Nested nested(level.state());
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
  LevelState& state = level.state();
  if ((record.traits & mark::freeing) != 0) return;
  if (callback_id(record, Callback::free) != 0 || state.journal.on()) say_farewell(level, entity, record);
  if (record.shared.link.linked) level.unlink(entity);
  if ((record.traits & bit(Trait::never_free)) != 0) return;

  if (record.motion == Motion::missile) forget_missile(state, entity);
  if (record.targetname != 0) state.names.bearers(record.targetname).erase(entity.slot);
  if (record.net != nullptr) state.networked.erase(entity.slot);
  if (record.net != nullptr || record.parts != nullptr) state.parts.retire(record);
  state.pool.release(entity.slot, state.clock.now);
}

}  // namespace

Entity allocate(Level& level) {
  LevelState& state = level.state();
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

void announce_and_spawn(Level& level, Entity entity) {
  LevelState& state = level.state();
  const Think set_up = state.definitions.class_at(state.pool[entity.slot].class_index).spawn;
  if (set_up == nullptr && !state.journal.on()) return;
  if (too_deep(level, entity)) return level.free(entity);
  const Nested nested(state);
  level.log("spawn", entity);
  state.journal.credit_motion(entity);
  if (set_up != nullptr) set_up(level, entity);
}

// Flattened, because a level may spawn millions and most of the steps do nothing for most classes.
[[gnu::flatten]] Entity Level::spawn(Symbol classname, Vec3 origin) {
  LevelState& state = *state_;
  const std::uint16_t class_index = state.definitions.find_class(classname);
  if (class_index == 0 || state.definitions.class_at(class_index).shape == Shape::brush) {
    return spawn_by_keys(*this, classname.text, origin);
  }
  const Entity entity = allocate(*this);
  if (!entity) return {};
  state.pool[entity.slot].shared.origin = origin;
  give_class(state, entity, class_index);
  announce_and_spawn(*this, entity);
  return entity;
}

void destroy(Level& level, Entity entity) { destroy_record(level, entity, record_of(level, entity)); }

void Level::free(Entity entity) {
  Record* found = records_->find(entity);
  if (found != nullptr && entity.slot >= max_clients && entity != world_entity) destroy_record(*this, entity, *found);
}

std::size_t Level::entity_count() const { return state_->pool.count() - 1; }

}  // namespace gentity
