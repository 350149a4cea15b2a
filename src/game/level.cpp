// A level's beginning and end.
#include "gentity/level.hpp"

#include <fmt/core.h>

#include "game/level_state.hpp"
#include "game/map_data.hpp"
#include "game/mod_host.hpp"
#include "game/spawn.hpp"

namespace gentity {
namespace {

constexpr Time longest_frame = 1000ms;
constexpr Time latest_start{std::int64_t{1} << 60};

Clock start_clock(const LevelOptions& options) {
  if (options.frame_length < 1ms || options.frame_length > longest_frame) {
    throw InputError(
        fmt::format("a frame lasts from 1 to {} ms, not {}", longest_frame.count(), options.frame_length.count()));
  }
  if (options.start_time < 0ms || options.start_time > latest_start) throw InputError("the start time is out of range");
  return {.start = options.start_time,
          .now = options.start_time,
          .previous = options.start_time,
          .frame_length = options.frame_length};
}

/// Without what editors add and Lua makes nothing of, so that a level's hash does not depend on the editor.
void normalise(std::string& source) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  std::string plain;
  plain.reserve(source.size());
  for (std::size_t at = source.starts_with(byte_order_mark) ? byte_order_mark.size() : 0; at < source.size(); ++at) {
    // A line may end in any number of carriage returns, or in one alone.
    if (source[at] != '\r') {
      plain += source[at];
    } else if (source[at + 1] != '\n' && source[at + 1] != '\r') {
      plain += '\n';
    }
  }
  source = std::move(plain);
}

}  // namespace

void load_definitions(Setup& setup, std::vector<LuaMod> lua_mods) {
  setup.lua_mods = std::move(lua_mods);
  for (LuaMod& mod : setup.lua_mods) normalise(mod.source);
  setup.mod_host = nullptr;
  auto definitions = std::make_shared<Definitions>();
  Registry registry(*definitions);
  declare_foundations(registry);
  setup.rules->declare(registry);
  for (const Mod& mod : setup.mods) mod(registry);
  if (!setup.lua_mods.empty()) {
    if (setup.load_mods == nullptr) throw InputError("this build of gentity has no Lua");
    setup.mod_host = setup.load_mods(setup.lua_mods, setup.map.game(), registry);
  }
  setup.definitions = std::move(definitions);
}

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
