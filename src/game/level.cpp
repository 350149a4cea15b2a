// A level's beginning and end.
#include "gentity/level.hpp"

#include <fmt/core.h>

#include "game/level_state.hpp"
#include "game/map_data.hpp"
#include "game/setup.hpp"
#include "game/spawn.hpp"

namespace gentity {
namespace {

constexpr Time latest_start{std::int64_t{1} << 60};

Clock start_clock(const LevelOptions& options) {
  if (options.frame_length < 1ms || options.frame_length > Clock::longest_frame) {
    throw InputError(fmt::format("a frame lasts from 1 to {} ms, not {}", Clock::longest_frame.count(),
                                 options.frame_length.count()));
  }
  if (options.start_time < 0ms || options.start_time > latest_start) throw InputError("the start time is out of range");
  return {.start = options.start_time,
          .now = options.start_time,
          .previous = options.start_time,
          .frame_length = options.frame_length};
}

}  // namespace

LevelState::LevelState(Setup fixed, const Clock& start_clock)
    : setup(std::move(fixed)),
      clock(start_clock),
      pool(clock.start, rules.figures.takes_cooling_slots),
      space(setup.map.data().world()) {}

LevelState::~LevelState() {
  for (std::uint32_t slot = 0; slot < pool.records().capacity; ++slot) parts.retire(pool[slot]);
}

Level make_level(const Map& map, std::shared_ptr<const Rules> rules, const LevelOptions& options, ModLoader load_mods) {
  Setup setup{
      .map = map, .rules = std::move(rules), .mods = options.mods, .load_mods = load_mods, .sleep = options.sleep};
  load_definitions(setup, options.lua_mods);
  auto state = std::make_unique<LevelState>(std::move(setup), start_clock(options));
  state->max_entities = options.max_entities;
  state->random = Random(options.seed);
  state->journal = Journal(options.event_log);
  state->input_log = options.input_log;

  Level level(std::move(state));
  spawn_map(level, options.settings);
  return level;
}

Level::Level(std::unique_ptr<LevelState> state) : state_(std::move(state)), records_(&state_->pool.records()) {}
Level::Level(Level&& other) noexcept = default;
Level& Level::operator=(Level&& other) noexcept = default;
Level::~Level() = default;

Time Level::now() const { return state_->clock.now; }
bool Level::paused() const { return state_->clock.paused; }
const Map& Level::map() const { return state_->setup.map; }
Random& Level::random() { return state_->random; }

}  // namespace gentity
