#include "plan/search/idle_run.hpp"

#include <utility>

#include "engine/level/event_logger.hpp"
#include "engine/level/level_access.hpp"
#include "games/et/queries.hpp"
#include "games/et/remote_deeds.hpp"
#include "plan/search/deed_list.hpp"

namespace gentity::plan {
namespace {

/// The map may still be setting itself up for this long.
constexpr Time setting_up = 10s;
/// The gaps between looks at the level. They are uneven, so that no loop looks the same at each.
constexpr auto gaps_between_looks =
    std::to_array<Time>({0ms, 7150ms, 11'350ms, 9850ms, 17'250ms, 13'050ms, 19'450ms, 14'650ms, 18'950ms});
/// What changes between this many looks keeps changing.
constexpr int restless_changes = 3;

std::vector<bool> at_least(const std::vector<int>& counts, int least) {
  std::vector<bool> flags(counts.size());
  for (std::size_t i = 0; i < counts.size(); ++i) flags[i] = std::abs(counts[i]) >= least;
  return flags;
}

}  // namespace

std::int32_t value_of(const Level& level, const IndexedAccumulator& accumulator, Entity owner) {
  return accumulator.block == none ? et::global_accumulator(level, accumulator.index)
                                   : et::script_status(level, owner).accumulators.at(accumulator.index);
}

IdleRun run_idle(const Level& start, const ScriptIndex& index) {
  Level level = start.clone();
  level.run(setting_up);
  std::vector<int> runs(index.actions.size());
  std::vector<int> thinks(slots_used(start));
  event_logger_of(level) = EventLogger([&](const LogEvent& event) {
    if (event.kind == "action" && index.action_at(event.line) != none) ++runs[index.action_at(event.line)];
    if (event.kind == "think" && event.entity.slot < thinks.size()) ++thinks[event.entity.slot];
  });

  const std::vector<Entity> entities = start.entities();
  std::vector<std::uint64_t> digests(thinks.size());
  std::vector<int> changes(thinks.size());
  std::vector<std::int64_t> values(index.accumulators.size());
  std::vector<int> steps(index.accumulators.size());
  for (const Time gap : gaps_between_looks) {
    level.run(gap);
    std::vector<std::int64_t> now(values.size());
    const auto look_at_accumulators = [&](int block, Entity owner) {
      for (const int number : index.accumulators_of(block)) {
        const IndexedAccumulator& accumulator = index.accumulators[number];
        now[number] +=
            std::clamp<std::int64_t>(value_of(level, accumulator, owner), accumulator.least, accumulator.most);
      }
    };
    look_at_accumulators(none, {});
    for (const Entity entity : entities) {
      const std::uint64_t digest = et::digest_without_script(level, entity);
      if (std::exchange(digests[entity.slot], digest) != digest && gap > 0ms) ++changes[entity.slot];
      if (const int block = block_of(level, index, entity); block != none) look_at_accumulators(block, entity);
    }
    for (std::size_t number = 0; gap > 0ms && number < now.size(); ++number) {
      if (now[number] != values[number]) steps[number] += now[number] > values[number] ? 1 : -1;
    }
    values = std::move(now);
  }
  return {at_least(runs, 2), at_least(steps, restless_changes), at_least(thinks, 2),
          at_least(changes, restless_changes)};
}

}  // namespace gentity::plan
