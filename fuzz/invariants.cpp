#include "fuzz/invariants.hpp"

#include <fmt/core.h>

#include "engine/level/callbacks.hpp"
#include "engine/level/level_state.hpp"
#include "fuzz/target.hpp"

namespace gentity::fuzz {
namespace {

bool has(const SlotSet& set, std::uint32_t slot) { return set.next(slot) == slot; }

bool is_indexed(const Link& link) {
  return link.linked && (link.contents | link.roles) != 0 && overlap(link.bounds, link.bounds);
}

/// Only some entities think, and only those are looked at: for the rest, the sleep oracle is the check.
bool will_wake_to_think(const LevelState& state, std::uint32_t slot) {
  const Record& record = state.pool[slot];
  if (!state.setup.sleep || record.next_think == 0ms || record.motion == MotionKind::client) return true;
  if ((record.traits & (mark::team_slave | mark::suspended)) != 0) return true;
  return state.scheduler.next_awake(slot) == slot ||
         (record.wake_at > state.clock.now && record.wake_at <= record.next_think);
}

void check_entity(const Level& level, Entity entity) {
  const LevelState& state = level_state(level);
  const Record& record = state.pool[entity.slot];
  const auto expect = [&](bool kept, std::string_view promise) {
    if (!kept) require(false, fmt::format("{} {}", entity_label(level, entity), promise));
  };
  expect(level.alive(entity) && entity.slot < state.pool.high_water_mark(), "is in the pool");
  expect(record.class_index != 0, "has a class");
  expect((record.traits & (mark::ran_early | mark::firing | mark::freeing)) == 0, "bears no mark of a finished call");
  expect(record.motion == MotionKind::none || record.net != nullptr, "has a networked part if it moves");
  expect(has(state.networked, entity.slot) == (record.net != nullptr), "is listed as networked if it is");
  expect(record.targetname == 0 || state.names.slots_named(record.targetname).contains(entity.slot),
         "is found by name");
  expect(will_wake_to_think(state, entity.slot), "wakes in time for its think");
}

void check_names(const Level& level, std::span<const Entity> entities) {
  const LevelState& state = level_state(level);
  std::set<const TargetNames::Slots*> seen;
  for (const Entity entity : entities) {
    for (const std::uint32_t name : {state.pool[entity.slot].targetname, state.pool[entity.slot].target}) {
      const TargetNames::Slots& slots_named = state.names.slots_named(name);
      if (!seen.insert(&slots_named).second) continue;
      for (const std::uint32_t slot : slots_named) {
        require(state.pool.at(slot) && &state.names.slots_named(state.pool[slot].targetname) == &slots_named,
                "a name finds only the living who bear it");
      }
    }
  }
}

void check_space(const Level& level, std::span<const Entity> entities) {
  constexpr Roles any_role = role::hurtable | role::pushable;
  std::vector<Entity> found = level.entities_in(grown({}, std::numeric_limits<float>::infinity()), mask::all, any_role);
  std::ranges::sort(found, {}, &Entity::slot);
  std::vector<Entity> linked;
  std::ranges::copy_if(entities, std::back_inserter(linked),
                       [&](Entity entity) { return is_indexed(level.shared(entity).link); });
  require(found == linked, "a search of all space finds just what is linked");

  // Each entity's turn to be looked for at its own place comes every few frames, since all at once would be quadratic.
  constexpr std::size_t stride = 8;
  for (std::size_t i = clock_of(level).frames % stride; i < linked.size(); i += stride) {
    const std::vector<Entity> near = level.entities_in(level.shared(linked[i]).link.bounds, mask::all, any_role);
    require(std::ranges::count(near, linked[i]) == 1, "an entity is found where it was linked");
  }
}

}  // namespace

void check_invariants(const Level& level) {
  const LevelState& state = level_state(level);
  const std::vector<Entity> entities = level.entities();
  require(level.alive(world_entity), "the world lasts");
  require(entities.size() == level.entity_count(), "the pool counts its entities");
  require(state.depth == 0 && state.chain.stack.empty() && state.chain.postponed.empty(), "no call is left open");
  for (int client = 0; client < max_clients; ++client) {
    require((state.joined >> client & 1) == (level.player(client) ? 1 : 0), "those who have joined have players");
  }
  for (std::uint32_t slot = state.networked.next(0); slot != SlotSet::none; slot = state.networked.next(slot + 1)) {
    require(static_cast<bool>(state.pool.at(slot)), "only the living are listed as networked");
  }
  for (const Entity entity : entities) check_entity(level, entity);
  check_names(level, entities);
  check_space(level, entities);
}

void check_restore(Level& level) {
  const std::string save = level.save();
  try {
    level.restore(save);
  } catch (const InputError& refusal) {
    require(false, fmt::format("a level takes its own save, but {}", refusal.what()));
  }
  require(level.save() == save, "a restored level equals the one that was saved");
}

}  // namespace gentity::fuzz
