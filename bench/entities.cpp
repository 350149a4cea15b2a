// The pool and scheduler beside EnTT with a timer heap, and what sleeping entities cost.
//
// gentity runs through its public `Level`. The target is against EnTT holding the same point entity, used through its
// registry. A second column shows EnTT at its leanest: only a position and a timer, in storages looked up once.
#include <benchmark/benchmark.h>
#include <entt/entity/registry.hpp>
#include <fmt/core.h>

#include <map>
#include <queue>
#include <random>

#include "gentity/gentity.hpp"
#include "support/map_text.hpp"
#include "support/memory.hpp"

namespace gentity {
namespace {

constexpr Time frame_length = 50ms;
/// With deadlines spread evenly over this, 1% are due in each frame.
constexpr Time think_period = 100 * frame_length;
constexpr std::array<std::int64_t, 3> sizes{1'000, 100'000, 1'000'000};

void tick(Level& level, Entity self) { level.think(self, think_period); }

class Gentity {
 public:
  using Handle = Entity;
  static constexpr const char* name = "gentity";

  // Past the level's first seconds, so that freed slots cool as they do in play.
  Gentity() { level_.run(3s); }

  Entity spawn(Vec3 origin, Time delay) {
    const Entity entity = level_.spawn("ticker", origin);
    level_.think(entity, delay);
    return entity;
  }
  void free(Entity entity) { level_.free(entity); }
  [[nodiscard]] float height(Entity entity) const { return level_.alive(entity) ? level_.shared(entity).origin.z : 0; }
  void frame() { level_.frame(); }

 private:
  Level level_ = open_level(Map::from_source(test::MapText().text(), "bench.map", GameKind::arena),
                            {.mods = {[](Registry& registry) { registry.add({.name = "ticker", .think = tick}); }}});
};

template <bool lean>
class Entt {
 public:
  using Handle = entt::entity;
  static constexpr const char* name = lean ? "lean" : "entt";

  Handle spawn(Vec3 origin, Time delay) {
    const Handle entity = registry_.create();
    storage<Place>().emplace(entity).origin = origin;
    if constexpr (!lean) storage<Identity>().emplace(entity);
    storage<Timer>().emplace(entity, Time{}, [](Entt& world, Handle self) { world.think(self, think_period); });
    think(entity, delay);
    return entity;
  }
  void free(Handle entity) { registry_.destroy(entity); }
  float height(Handle entity) {
    if constexpr (lean) return places_.contains(entity) ? places_.get(entity).origin.z : 0;
    return registry_.valid(entity) ? registry_.get<Place>(entity).origin.z : 0;
  }

  void frame() {
    now_ += frame_length;
    auto& timers = storage<Timer>();
    while (!heap_.empty() && heap_.top().first <= now_) {
      const auto [due, entity] = heap_.top();
      heap_.pop();
      if (timers.contains(entity) && timers.get(entity).due == due) timers.get(entity).think(*this, entity);
    }
  }

 private:
  struct Position {
    Vec3 origin;
  };
  using Place = std::conditional_t<lean, Position, SharedState>;
  /// The rest of what every gentity entity has.
  struct Identity {
    std::array<std::uint16_t, 8> callbacks{};
    std::uint32_t classname = 0, spawnflags = 0, traits = 0, health = 0, targetname = 0, target = 0;
  };
  struct Timer {
    Time due;
    void (*think)(Entt&, Handle);
  };
  using Deadline = std::pair<Time, Handle>;

  template <class T>
  entt::storage_for_t<T>& storage() {
    if constexpr (!lean) {
      return registry_.storage<T>();
    } else if constexpr (std::is_same_v<T, Timer>) {
      return timers_;
    } else {
      return places_;
    }
  }

  void think(Handle entity, Time delay) { heap_.emplace(storage<Timer>().get(entity).due = now_ + delay, entity); }

  entt::registry registry_;
  entt::storage_for_t<Place>& places_ = registry_.storage<Place>();
  entt::storage_for_t<Timer>& timers_ = registry_.storage<Timer>();
  std::priority_queue<Deadline, std::vector<Deadline>, std::greater<>> heap_;
  Time now_{};
};

template <class T>
std::vector<T> shuffled(std::vector<T> list) {
  std::ranges::shuffle(list, std::mt19937(1));
  return list;
}

std::vector<Time> spread_delays(std::int64_t count) {
  std::vector<Time> delays;
  delays.reserve(count);
  for (std::int64_t i = 0; i < count; ++i) delays.push_back(1ms + think_period * i / count);
  return shuffled(std::move(delays));
}

template <class World>
void populate(World& world, const std::vector<Time>& delays, std::vector<typename World::Handle>& handles) {
  handles.resize(delays.size());
  for (std::size_t i = 0; i < delays.size(); ++i) handles[i] = world.spawn({0, 0, 1}, delays[i]);
}

double cpu_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

/// All are spawned with a think pending, and then all freed. The timers run out afterwards, off the clock.
template <class World>
void spawn_and_free(benchmark::State& state) {
  World world;
  const std::vector<Time> delays = spread_delays(state.range());
  std::vector<typename World::Handle> handles;
  const auto round = [&] {
    const double begin = cpu_seconds();
    populate(world, delays, handles);
    for (const auto handle : handles) world.free(handle);
    const double taken = cpu_seconds() - begin;
    for (Time waited{}; waited < think_period; waited += frame_length) world.frame();
    return taken;
  };
  round();
  for ([[maybe_unused]] auto iteration : state) state.SetIterationTime(round());
  state.counters["operations"] = static_cast<double>(state.range());
}

/// Each handle, in random order, is checked and its position read.
template <class World>
void look_up(benchmark::State& state) {
  World world;
  std::vector<typename World::Handle> handles;
  populate(world, spread_delays(state.range()), handles);
  handles = shuffled(std::move(handles));
  for ([[maybe_unused]] auto iteration : state) {
    for (const auto handle : handles) benchmark::DoNotOptimize(world.height(handle));
  }
  state.counters["operations"] = static_cast<double>(state.range());
}

template <class World>
void think_frame(benchmark::State& state) {
  World world;
  std::vector<typename World::Handle> handles;
  populate(world, spread_delays(state.range()), handles);
  for (Time waited{}; waited < think_period; waited += frame_length) world.frame();
  for ([[maybe_unused]] auto iteration : state) world.frame();
  state.counters["operations"] = 1;
}

/// Each entity has a think pending, a day away.
void sleeping_frame(benchmark::State& state) {
  Gentity world;
  const std::size_t before = test::heap_bytes();
  for (std::int64_t i = 0; i < state.range(); ++i) world.spawn({}, std::chrono::days(1));
  state.counters["bytes"] = static_cast<double>(test::heap_bytes() - before) / static_cast<double>(state.range());
  for ([[maybe_unused]] auto iteration : state) world.frame();
  state.counters["operations"] = 1;
}

/// Keeps the fastest repetition of each benchmark, in nanoseconds per operation.
class Collector final : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      const bool timed_by_hand = !run.run_name.time_type.empty();
      const double taken =
          (timed_by_hand ? run.GetAdjustedRealTime() : run.GetAdjustedCPUTime()) / run.counters.at("operations");
      double& best = ns.try_emplace({run.run_name.function_name, std::stoll(run.run_name.args)}, taken).first->second;
      best = std::min(best, taken);
      if (run.counters.contains("bytes")) bytes_per_entity = run.counters.at("bytes");
    }
  }

  std::map<std::pair<std::string, std::int64_t>, double> ns;
  double bytes_per_entity = 0;
};

benchmark::internal::Benchmark* add(const std::string& name, void (*function)(benchmark::State&), std::int64_t size) {
  return benchmark::RegisterBenchmark(name.c_str(), function)->Arg(size)->Repetitions(3);
}

template <class World>
void add_contest(std::int64_t size) {
  const std::string prefix = std::string(World::name) + ' ';
  add(prefix + "spawn and free", spawn_and_free<World>, size)->UseManualTime()->MinTime(0.05);
  add(prefix + "handle lookup", look_up<World>, size)->MinTime(0.05);
  add(prefix + "frame, 1% due", think_frame<World>, size)->MinTime(0.05);
}

void report(const Collector& results) {
  fmt::print("{:<16}{:>10}{:>13}{:>13}{:>18}{:>14}{:>8}\n", "work", "entities", "gentity ns", "EnTT ns",
             "ratio (target: 2)", "lean EnTT ns", "ratio");
  for (const std::string work : {"spawn and free", "handle lookup", "frame, 1% due"}) {
    for (const std::int64_t size : sizes) {
      const double theirs = results.ns.at({"entt " + work, size});
      const double ours = results.ns.at({"gentity " + work, size});
      const double lean = results.ns.at({"lean " + work, size});
      fmt::print("{:<16}{:>10}{:>13.2f}{:>13.2f}{:>18.2f}{:>14.2f}{:>8.2f}\n", work, size, ours, theirs, theirs / ours,
                 lean, lean / ours);
    }
  }
  const double few = results.ns.at({"sleeping", sizes.front()});
  const double many = results.ns.at({"sleeping", sizes.back()});
  fmt::print("a frame with {} sleeping: {:.0f} ns; with {}: {:.0f} ns; ratio {:.2f} (target: at most 2)\n",
             sizes.front(), few, sizes.back(), many, many / few);
  fmt::print("a sleeping point entity: {:.0f} bytes (target: at most 256)\n", results.bytes_per_entity);
}

}  // namespace
}  // namespace gentity

int main() {
  using namespace gentity;
  for (const std::int64_t size : sizes) {
    add_contest<Entt<false>>(size);
    add_contest<Entt<true>>(size);
    add_contest<Gentity>(size);
  }
  for (const std::int64_t size : {sizes.front(), sizes.back()})
    add("sleeping", sleeping_frame, size)->Iterations(100'000);
  Collector results;
  benchmark::RunSpecifiedBenchmarks(&results);
  report(results);
}
