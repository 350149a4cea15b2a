// A level's beginning and end.
#include "gentity/level.hpp"

#include <fmt/core.h>

#include "engine/level/host_link.hpp"
#include "engine/level/level_state.hpp"
#include "engine/level/map_data.hpp"
#include "engine/level/setup.hpp"
#include "engine/level/spawn.hpp"

namespace gentity {
namespace {

constexpr Time latest_start{std::int64_t{1} << 60};

LevelClock start_clock(const LevelOptions& options) {
  if (options.frame_length < 1ms || options.frame_length > LevelClock::longest_frame) {
    throw InputError(fmt::format("a frame lasts from 1 to {} ms, not {}", LevelClock::longest_frame.count(),
                                 options.frame_length.count()));
  }
  if (options.start_time < 0ms || options.start_time > latest_start) throw InputError("the start time is out of range");
  return {.start = options.start_time,
          .now = options.start_time,
          .previous = options.start_time,
          .frame_length = options.frame_length};
}

}  // namespace

LevelState::LevelState(LevelSetup fixed, const LevelClock& start_clock)
    : setup(std::move(fixed)),
      clock(start_clock),
      pool(clock.start, rules.constants.takes_cooling_slots, rules.constants.client_slots),
      space(setup.map.data().world()) {}

LevelState::~LevelState() {
  for (std::uint32_t slot = 0; slot < pool.records().capacity; ++slot) parts.retire(pool[slot]);
}

Level make_level(const Map& map, std::shared_ptr<const Rules> rules, const LevelOptions& options, ModLoader load_mods) {
  LevelSetup setup{
      .map = map, .rules = std::move(rules), .mods = options.mods, .load_mods = load_mods, .sleep = options.sleep};
  load_definitions(setup, options.lua_mods);
  auto state = std::make_unique<LevelState>(std::move(setup), start_clock(options));
  state->max_entities = options.max_entities;
  state->random = Random(options.seed);
  state->event_logger = EventLogger(options.event_log);
  state->input_log = options.input_log;
  state->host_link = std::make_shared<HostLink>(options.storage, options.server);

  Level level = detail::LevelAccess::make(std::move(state));
  spawn_map(level, options.settings);
  // The answers are not logged: no input comes before the loading, and a recording begins with a save of its result.
  host_link_of(level).end_step(nullptr);
  return level;
}

Level make_level_like(const Level& model, std::vector<KeyValue> settings) {
  const LevelSetup& setup = level_state(model).setup;
  return make_level(setup.map, setup.rules,
                    {.settings = std::move(settings), .mods = setup.mods, .lua_mods = setup.lua_mods}, setup.load_mods);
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
