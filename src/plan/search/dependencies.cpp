#include "plan/search/dependencies.hpp"

#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/teams.hpp"
#include "games/et/objectives/constructible.hpp"
#include "games/et/objectives/objective_trigger.hpp"
#include "gentity/et/objectives.hpp"
#include "plan/search/deed_list.hpp"

namespace gentity::plan {

void merge_slices(Slice& slice, const Slice& more) {
  slice.resize(std::max(slice.size(), more.size()));
  for (std::size_t vertex = 0; vertex < more.size(); ++vertex) {
    if (more[vertex]) slice[vertex] = true;
  }
}

Dependencies::Dependencies(const Level& level, const ScriptIndex& index, std::span<const Deed> deeds)
    : first_accumulator_(static_cast<int>(index.handlers.size())),
      first_entity_(first_accumulator_ + static_cast<int>(index.accumulators.size())),
      originals_(slots_used(level)),
      owners_(index.script.blocks.size()),
      causes_(first_entity_ + originals_.size()),
      discarders_(causes_.size()) {
  const std::vector<Entity> entities = level.entities();
  for (const Entity entity : entities) {
    originals_.at(entity.slot) = entity;
    if (const int block = block_of(level, index, entity); block != none) owners_[block].push_back(entity);
  }
  for (const Entity entity : entities) add_entity(level, entity);
  for (int handler = 0; handler < std::ssize(index.handlers); ++handler) add_handler(level, index, handler, deeds);
  for (const IndexedScriptAction& action : index.actions) add_action(level, index, action);
  for (const Deed& deed : deeds) {
    if (!deed.is_by_carrier()) continue;
    depend(vertex_of(deed.subject), deed.via);
    if (deed.kind == DeedKind::deliver) depend(vertex_of(deed.via), deed.subject);
  }
}

void Dependencies::depend(int vertex, Entity on) {
  if (on && is_original(on)) causes_[vertex].push_back(vertex_of(on));
}

void Dependencies::add_entity(const Level& level, Entity entity) {
  const bool is_objective = level.find<et::ObjectiveTrigger>(entity) != nullptr;
  for (const Entity target : level.target(entity).empty() ? std::vector<Entity>() : level.named(level.target(entity))) {
    depend(vertex_of(target), entity);
    if (is_objective) depend(vertex_of(entity), target);
  }
  if (const Entity master = team_master(level, entity); master != entity) {
    depend(vertex_of(entity), master);
    depend(vertex_of(master), entity);
  }
  const auto* track = et::is_constructible(level, entity) ? level.find<et::TrackKeys>(entity) : nullptr;
  if (track == nullptr || track->name.empty()) return;
  for (const Entity other : level.entities()) {
    const auto* shared = level.find<et::TrackKeys>(other);
    if (shared != nullptr && equal_ignoring_case(shared->name, track->name)) depend(vertex_of(other), entity);
  }
}

void Dependencies::add_handler(const Level& level, const ScriptIndex& index, int number, std::span<const Deed> deeds) {
  const IndexedHandler& handler = index.handlers[number];
  const std::vector<Entity>& owners = owners_[handler.block];
  if (owners.empty()) return;
  for (const Entity owner : owners) depend(number, owner);
  for (const int caller : handler.callers) causes_[number].push_back(index.actions[caller].handler);

  // A handler that waits is discarded by any other of its entity that waits, and so is one that calls such a handler.
  const auto calls_own_block = [&](int action) {
    return std::ranges::any_of(index.actions[action].callees,
                               [&](int callee) { return index.handlers[callee].block == handler.block; });
  };
  if (handler.can_wait || std::ranges::any_of(handler.actions, calls_own_block)) {
    for (const int other : index.handlers_of(handler.block)) {
      if (index.handlers[other].can_wait) discarders_[number].push_back(other);
    }
  }

  // The game tells its manager what happens to every carried objective.
  const std::string parameter = lowercase(handler.source->parameter);
  if (handler.source->event != et::ScriptEvent::trigger || std::ranges::count(owners, et::game_manager(level)) == 0)
    return;
  if (!parameter.empty() && parameter.find("_object_") == std::string::npos) return;
  for (const Deed& deed : deeds) {
    if (deed.kind == DeedKind::take) depend(number, deed.subject);
  }
}

void Dependencies::add_action(const Level& level, const ScriptIndex& index, const IndexedScriptAction& action) {
  const std::vector<Entity>& owners = owners_[index.handlers[action.handler].block];
  if (owners.empty()) return;
  if (action.is_write()) {
    causes_[first_accumulator_ + action.accumulator].push_back(action.handler);
  } else if (action.accumulator != none) {
    causes_[action.handler].push_back(first_accumulator_ + action.accumulator);
  }
  if (!action.changed_name().empty()) {
    for (const Entity changed : level.named(action.changed_name()))
      causes_[vertex_of(changed)].push_back(action.handler);
  }
  if (!action.changes_self) return;
  for (const Entity owner : owners) {
    causes_[vertex_of(owner)].push_back(action.handler);
    if (action.name() == "attachtotag" || action.name() == "attatchtotrain")
      depend(vertex_of(owner), vehicle_of(level, index, owner));
  }
}

Slice Dependencies::slice(std::span<const int> handlers, std::span<const Entity> entities) const {
  std::vector<int> open(handlers.begin(), handlers.end());
  for (const Entity entity : entities) {
    if (entity && is_original(entity)) open.push_back(vertex_of(entity));
  }
  return causes_of(std::move(open), true);
}

Slice Dependencies::slice_without_discards(std::span<const int> handlers) const {
  return causes_of({handlers.begin(), handlers.end()}, false);
}

Slice Dependencies::causes_of(std::vector<int> open, bool with_discards) const {
  Slice slice(causes_.size());
  while (!open.empty()) {
    const int vertex = open.back();
    open.pop_back();
    if (slice[vertex]) continue;
    slice[vertex] = true;
    open.insert(open.end(), causes_[vertex].begin(), causes_[vertex].end());
    if (with_discards) open.insert(open.end(), discarders_[vertex].begin(), discarders_[vertex].end());
  }
  return slice;
}

}  // namespace gentity::plan
