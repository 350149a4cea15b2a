#include "tools/playtest/playtest.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <mutex>
#include <numeric>

#include "engine/core/game_names.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/map_data.hpp"
#include "engine/level/version.hpp"
#include "gentity/game_type.hpp"
#include "plan/playthrough.hpp"
#include "platform/worker_pool.hpp"
#include "tools/playtest/floor_plan.hpp"
#include "tools/playtest/match_end.hpp"
#include "tools/playtest/play_observer.hpp"
#include "tools/playtest/time_keeper.hpp"

namespace gentity::playtest {
namespace {

constexpr int frames_between_reports = 100;

InputScript script_for(const PlaytestOptions& options, std::uint32_t seed) {
  InputScript script{.seed = seed};
  for (const KeyValue& setting : options.settings) script.settings.push_back({setting});
  return script;
}

Setup setup_of(const Level& level, const PlaytestOptions& options) {
  const Map& map = level.map();
  Setup setup{.map = as_utf8(map.name()),
              .map_hash = fmt::format("{:016x}", map.data().hash),
              .game = std::string(name_of(map.game())),
              .edition = std::string(map.game() == GameKind::et ? name_of(map.edition()) : ""),
              .game_type = as_utf8(game_type(level).title),
              .bots = describe(level, options.lineup),
              .longest_match = options.seconds.value_or(0ms),
              .program = fmt::format("gentity {}, simulation {}", options.program_version, simulation_version)};
  if (game_type(level).teams) setup.teams = {team_name(level, Team::red), team_name(level, Team::blue)};
  for (const auto& [name, value] : given_settings(level))
    setup.settings.push_back(as_utf8(fmt::format("{}={}", name, value)));
  for (const LuaMod& mod : options.lua_mods) {
    setup.mods.push_back(
        fmt::format("{} {:016x}", as_utf8(mod.name), XXH3_64bits(mod.source.data(), mod.source.size())));
  }
  return setup;
}

class Playtest {
 public:
  Playtest(const Map& map, const PlaytestOptions& options)
      : map_(map), options_(options), threads_(thread_count(options.threads, options.matches)), shares_(threads_) {}

  Results play() {
    Level model = open(script_for(options_, 1), nullptr);
    check_lineup(model, options_.lineup);
    results_.setup = setup_of(model, options_);
    results_.matches.resize(options_.matches);
    knowledge_ = knowledge_for(model);
    if (options_.draws_floor_plan) {
      results_.floor_plan = draw_floor_plan(model);
      model.run(plan::settling_time);
      results_.landmarks = landmarks_of(model);
    }
    WorkerPool(threads_).run(results_.matches.size(), [this](std::size_t index, unsigned worker) {
      Tallies tallies;
      play_match(index, worker, tallies);
      const std::scoped_lock lock(mutex_);
      results_.tallies.add(tallies);
      ++done_;
      shares_[worker] = 0;
    });
    return std::move(results_);
  }

 private:
  [[nodiscard]] Level open(const InputScript& script, EventLog log) const {
    return open_level(map_, script,
                      {.mods = options_.mods, .lua_mods = options_.lua_mods, .event_log = std::move(log)});
  }

  void play_match(std::size_t index, unsigned worker, Tallies& tallies) {
    const InputScript script = script_for(options_, options_.first_seed + static_cast<std::uint32_t>(index));
    MatchResult& match = results_.matches[index];
    match.seed = static_cast<int>(script.seed);
    PlayObserver observer(match, tallies);
    Level level = open(script, observer.event_log(map_.game()));
    observer.attach(level);
    LineupPlayer players(options_.lineup, script, knowledge_);
    TimeKeeper time_keeper;
    while (!match_outcome(level) && !level.paused()) {
      const Time stop = stop_time(level, options_.seconds);
      if (level.next_frame_time() > stop) break;
      if (clock_of(level).frames % frames_between_reports == 0) report(worker, level.now(), stop);
      players.play(level);
      level.frame();
      observer.end_frame();
      time_keeper.end_frame(level, players.bots());
    }
    observer.finish();
    time_keeper.finish(match, tallies);
    const GameOutcome outcome = final_outcome(level);
    match.winner = plain_text(outcome.winner);
    match.won_by = plain_text(outcome.reason);
    match.length = level.now();
    match.hash = fmt::format("{:016x}", level.hash());
  }

  void report(unsigned worker, Time now, Time stop) {
    if (!options_.progress) return;
    const std::scoped_lock lock(mutex_);
    shares_[worker] = static_cast<double>(now.count()) / static_cast<double>(std::max(stop, 1ms).count());
    options_.progress(std::accumulate(shares_.begin(), shares_.end(), static_cast<double>(done_)) / options_.matches,
                      done_);
  }

  const Map& map_;
  const PlaytestOptions& options_;
  unsigned threads_;
  std::shared_ptr<const bots::Knowledge> knowledge_;

  std::mutex mutex_;  ///< For all below, but for each match's own place in the results.
  Results results_;
  std::vector<double> shares_;  ///< How far each worker's match has come.
  int done_ = 0;
};

}  // namespace

Results play_matches(const Map& map, const PlaytestOptions& options) {
  if (options.matches < 1 || options.matches > most_matches) {
    throw InputError(fmt::format("a playtest has from 1 to {} matches", most_matches));
  }
  if (std::uint64_t{options.first_seed} + options.matches - 1 > input_limits::largest_seed) {
    throw InputError(fmt::format("the last match's seed would be above {}", input_limits::largest_seed));
  }
  return Playtest(map, options).play();
}

}  // namespace gentity::playtest
