// The members of `Model` that say when two levels are the same state.
#include "engine/level/digest.hpp"
#include "engine/level/rules.hpp"
#include "games/et/queries.hpp"
#include "games/et/remote_deeds.hpp"
#include "gentity/player.hpp"
#include "plan/search/model.hpp"

namespace gentity::plan {
namespace {

/// Where a counter stands among the numbers that it is compared with.
std::uint64_t rank_among_tests(const IndexedAccumulator& accumulator, std::int32_t value) {
  return static_cast<std::uint64_t>(
      std::ranges::count_if(accumulator.compared, [&](int limit) { return limit <= value; }));
}

}  // namespace

std::uint64_t Model::accumulators_key(const Level& level, int block, Entity owner) const {
  const std::vector<int>& numbers = index.accumulators_of(block);
  if (numbers.empty()) return 0;
  const et::Accumulators values =
      block == none ? et::global_accumulators(level) : et::script_status(level, owner).accumulators;
  std::uint64_t key = 0;
  for (const int number : numbers) {
    const IndexedAccumulator& accumulator = index.accumulators[number];
    const std::int32_t value = values.at(accumulator.index);
    key = mixed(key, idle_.clocks[number] ? rank_among_tests(accumulator, value) : accumulator.class_of(value));
  }
  return key;
}

std::uint64_t Model::clock_key(const Level& level) const {
  std::uint64_t key = 0;
  for (std::size_t number = 0; number < index.accumulators.size(); ++number) {
    if (!idle_.clocks[number]) continue;
    const IndexedAccumulator& accumulator = index.accumulators[number];
    for (const Entity owner :
         accumulator.block == none ? std::vector{world_entity} : dependencies.owners_of(accumulator.block)) {
      key = mixed(key, rank_among_tests(accumulator, value_of(level, accumulator, owner)));
    }
  }
  return key;
}

std::uint64_t Model::key_of(const Level& level, Entity entity) const {
  if (!level.alive(entity)) return 0;
  std::uint64_t key = et::digest_without_script(level, entity);
  if (entity == world_entity) return mixed(key, accumulators_key(level, none, {}));
  key = mixed(key, level.next_think(entity) != 0ms && !ignores_think_of(entity) ? 1 : 0);
  const et::ScriptStatus status = et::script_status(level, entity);
  if (status.block == nullptr) return key;
  key = mixed(key, accumulators_key(level, index.number_of(status.block), entity));
  const int action = status.action != nullptr ? index.action_at(status.action->line) : none;
  if (action == none || is_ignored(action)) return key;
  // Of a loop of short waits it matters only that it runs.
  const std::optional<Time> due = rules_of(level).script_deadline(level, entity);
  const bool is_parked = !due || *due - level.now() > long_wait || index.actions[action].polls;
  return mixed(key, is_parked ? static_cast<std::uint64_t>(action) + 2 : 1);
}

std::uint64_t Model::key(const Level& level) const {
  std::uint64_t key = key_of(level, world_entity);
  for (const Entity entity : watched_) key = mixed(key, key_of(level, entity));
  // Sums make it the same whichever slot a player or a new entity has.
  for (const Entity player : players(level)) key += entity_digest(level, player);
  for (const Entity entity : later_mod_entities(level)) key += entity_digest(level, entity);
  return key;
}

}  // namespace gentity::plan
