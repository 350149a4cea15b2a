// Two levels get the same random inputs. One lets entities sleep and is often restored from its save; the other visits
// every entity, keeps an event log and is never restored. They must stay equal, and sound.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <bit>

#include "app/demo.hpp"
#include "chaos/mischief.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/level_state.hpp"
#include "fuzz/invariants.hpp"
#include "fuzz/target.hpp"
#include "gentity/gentity.hpp"

namespace gentity::test {
namespace {

constexpr int frames = 200;
constexpr int inputs_per_frame = 3;

/// What happened over all seeds, to show that the test does what it says.
struct Tally {
  std::set<std::string, std::less<>> classes;
  std::map<std::string, int, std::less<>> events;
  int restores = 0;
  int paused_frames = 0;
};

class Chaos {
 public:
  Chaos(const Map& map, std::uint32_t seed, Tally& tally)
      : random_(seed), tally_(tally), tested_(open(map, seed, true)), oracle_(open(map, seed, false)) {}

  void play_frame() {
    for (int i = 0; i < inputs_per_frame; ++i) apply(random_input(tested_, random_));
    for (int client = 0; client < std::ssize(held_); ++client) {
      if (tested_.player(client)) apply(input::Move{client, command_of(client)});
    }
    if (random_.pick(16) == 0) {
      fuzz::check_restore(tested_);
      ++tally_.restores;
    }
    tally_.paused_frames += tested_.paused() ? 1 : 0;
    for (Level* level : {&tested_, &oracle_}) level->frame();
    fuzz::check_invariants(tested_);
    fuzz::require(tested_.hash() == oracle_.hash(), "sleep, restores and the event log change nothing");
  }

 private:
  Level open(const Map& map, std::uint32_t seed, bool is_tested) {
    LevelOptions options{.seed = seed, .frame_length = seed % 3 == 0 ? 50ms : 200ms, .mods = {declare_imp}};
    // At the cap, every spawn that the game makes for itself may fail.
    options.max_entities = seed % 2 == 0 ? 70 : 250;
    options.sleep = is_tested;
    if (map.game() == GameKind::arena) options.settings = {{"g_gametype", seed % 4 < 2 ? "0" : "4"}};
    if (!is_tested) options.event_log = [this](const LogEvent& event) { note(event); };
    return open_level(map, options);
  }

  void note(const LogEvent& event) {
    if (event.kind == "spawn") tally_.classes.emplace(event.classname);
    ++tally_.events[std::string(event.kind)];
  }

  /// Keys are held for a while, and mostly ask for a weapon that the player has, or nobody would get to fire.
  Command command_of(int client) {
    Command& held = held_.at(client);
    if (random_.pick(8) == 0) {
      held = random_command(tested_, random_);
      const std::uint64_t owned = tested_.player_state(tested_.player(client))->weapons;
      if (owned >> held.weapon != 0) held.weapon += std::countr_zero(owned >> held.weapon);
    }
    held.time = tested_.next_frame_time();
    return held;
  }

  void apply(const Input& input) {
    const auto refusal_by = [&](Level& level) -> std::string {
      try {
        level.apply(input);
        return {};
      } catch (const InputError& refusal) {
        return refusal.what();
      }
    };
    fuzz::require(refusal_by(tested_) == refusal_by(oracle_), "both levels refuse the same inputs");
  }

  Random random_;
  Tally& tally_;
  Level tested_;
  Level oracle_;
  std::array<Command, 4> held_{};
};

/// GENTITY_CHAOS_SEEDS is "FIRST LAST".
std::pair<int, int> seeds() {
  const char* given = std::getenv("GENTITY_CHAOS_SEEDS");
  const Vec3 range = leading_vector(given != nullptr ? given : "1 6");
  return {to_int(range.x), to_int(range.y)};
}

void run_chaos(GameKind game) {
  const Map map = demo_map(game);
  Tally tally;
  for (auto [seed, last] = seeds(); seed <= last; ++seed) {
    // A sanitizer ends the program at once, so the seed is told beforehand.
    fmt::print(stderr, "seed {}\n", seed);
    Chaos chaos(map, seed, tally);
    int frame = 0;
    EXPECT_NO_THROW(for (; frame < frames; ++frame) chaos.play_frame()) << "seed " << seed << ", frame " << frame;
  }
  const std::size_t declared = definitions_of(open_level(map)).classes().size();
  fmt::print(stderr, "spawned {} of {} classes\n", tally.classes.size() - 1, declared);
  EXPECT_GT(tally.classes.size(), declared * 3 / 4);
  for (const char* kind : {"think", "touch", "use", "pain", "die", "free", "explode", "leave"}) {
    EXPECT_GT(tally.events[kind], 0) << kind;
  }
  EXPECT_GT(tally.restores, 0);
  EXPECT_GT(tally.paused_frames, 0);
}

TEST(Chaos, ArenaLevelsStaySound) { run_chaos(GameKind::arena); }
TEST(Chaos, EnemyTerritoryLevelsStaySound) { run_chaos(GameKind::et); }

void count_and_think_again(Level& level, Entity self) {
  level.set_health(self, level.health(self) + 1);
  level.think(self, 0ms);
}

TEST(Sleep, ARestingMissileThinksAsOftenAsOneThatIsAwake) {
  const auto thinks = [](bool sleep) {
    const Mod mod = [](Registry& registry) { registry.add({.name = "stone", .think = count_and_think_again}); };
    Level level = open_level(demo_map(GameKind::arena), LevelOptions{.mods = {mod}, .sleep = sleep});
    const Entity stone = level.spawn("stone");
    launch(level, stone, {}, {.base = {0, 300, 50}});
    level.think(stone, 500ms);
    level.run(1s);
    return level.health(stone);
  };
  EXPECT_GT(thinks(false), 0);
  EXPECT_EQ(thinks(true), thinks(false));
}

TEST(Invariants, NoticeAnIndexThatIsOutOfStep) {
  const std::array<std::function<void(LevelState&, Record&, Entity)>, 4> faults{
      [](LevelState& state, Record& record, Entity cart) {
        state.names.slots_named(record.targetname).erase(cart.slot);
      },
      [](LevelState& state, Record&, Entity cart) { state.networked.erase(cart.slot); },
      [](LevelState&, Record& record, Entity) { record.shared.link.linked = false; },
      [](LevelState& state, Record& record, Entity cart) {
        state.scheduler.let_sleep(cart.slot);
        record.next_think = state.clock.now + 1ms;
      }};
  for (const auto& spoil : faults) {
    Level level = open_level(demo_map());
    level.run(2s);
    fuzz::check_invariants(level);
    const Entity cart = level.named("cart").at(0);
    spoil(level_state(level), record_of(level, cart), cart);
    EXPECT_THROW(fuzz::check_invariants(level), std::logic_error);
  }
}

}  // namespace
}  // namespace gentity::test
