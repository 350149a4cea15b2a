#include "tools/explore/proof.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/text.hpp"
#include "engine/level/rules.hpp"
#include "games/et/remote_deeds.hpp"
#include "tools/explore/spawn_findings.hpp"
#include "tools/explore/test_writer.hpp"
#include "tools/test/runner.hpp"

namespace gentity::explore {
namespace {

using plan::DeedKind;

constexpr int most_replays_of_a_race = 3;
/// A replay may take this share of the budget.
constexpr int replays_in_a_budget = 4;
constexpr Time longest_replayed_round = std::chrono::minutes(600);
/// Racing dynamite is timed to explode this long after its window has opened.
constexpr Time into_the_window = 100ms;

/// What one run of a test left behind.
struct Replay {
  map_test::TestResult result;
  std::optional<replay::Recording> recording;
  std::optional<plan::Snapshot> end;
  std::vector<Diagnostic> spawn_faults;
  SpawnState spawns;
  std::optional<Time> round_end;
  std::vector<Time> blamed_line_runs;
  std::vector<Time> window_openings;
  std::vector<Time> armings;
};

struct Trial {
  const ProofRequest& request;
  TestPlan plan;
  RaceTiming timing;
  Proof proof;
  bool is_over = false;

  [[nodiscard]] const NarratedStep* race() const {
    const auto found =
        std::ranges::find_if(plan.steps, [](const NarratedStep& step) { return step.racing && step.step.race; });
    return found != plan.steps.end() ? &*found : nullptr;
  }
};

Trial prepare(Context& context, const ProofRequest& request) {
  const Case& shown = request.shown;
  plan::Path path = shown.path;
  std::ranges::copy(shown.attempts, std::back_inserter(path));
  Trial trial{
      request,
      {.title = request.title, .shown = &shown, .steps = narrate(context, path), .seed = context.options.level.seed}};
  std::vector<NarratedStep>& steps = trial.plan.steps;
  const Level& end = context.graph.workers.own().level();
  const Entity target = shown.claim == Claim::no_way ? shown.deed.place() : shown.deed.subject;
  if (!path.empty() && end.alive(target)) trial.plan.target = lua_reference(end, target);
  if (path.empty() && context.model.start().alive(target))
    trial.plan.target = lua_reference(context.model.start(), target);

  const auto has_way = [](const NarratedStep& step) {
    return step.first.has_way && (!step.racing || step.racing->has_way);
  };
  const auto attempts = steps.begin() + std::min(std::ssize(shown.path), std::ssize(steps));
  const std::span<const NarratedStep> deeds(steps.begin(), attempts);
  trial.proof.on_foot =
      context.graph.reach != nullptr && deeds.size() == shown.path.size() && std::ranges::all_of(deeds, has_way);
  trial.proof.walkthrough = {.name = request.name, .deeds = deed_texts(context.model, deeds)};
  for (const NarratedStep& step : deeds) {
    trial.proof.least_time += step.first.walk + step.duration;
    const auto is_blamed = [&](int action) {
      return context.model.index.actions[action].line() == request.finding.line;
    };
    if (std::ranges::any_of(step.trace.actions, is_blamed)) trial.plan.blamed_line = request.finding.line;
  }
  steps.erase(std::find_if_not(attempts, steps.end(), has_way), steps.end());

  // A test's players take turns and wait for their charge bars, so they need much longer than the least time.
  const Time limit = context.model.time_limit();
  trial.plan.lifts_time_limit =
      limit > 0ms && !shown.by_clock && (shown.claim != Claim::win || 3 * trial.proof.least_time > limit);
  return trial;
}

Replay play(const Context& context, const Trial& trial, const std::string& test) {
  const ExploreOptions& options = context.options;
  const NarratedStep* race = trial.race();
  const int window_line =
      race != nullptr && race->step.race ? context.model.index.actions[race->step.race->window.action].line() : 0;
  Replay replay;
  map_test::TestRunOptions run{.map = options.origin.argument,
                               .loaded_map = context.model.map,
                               .map_options = {.data_folders = options.origin.data_folders},
                               .mods = options.level.mods,
                               .lua_mods = options.level.lua_mods,
                               .settings = options.level.settings,
                               .walk = true,
                               .most_level_time = longest_replayed_round,
                               .most_real_time = options.budget / replays_in_a_budget,
                               .record_failures = false};
  run.event_log = [&](const LogEvent& event) {
    if (event.kind == "armed") replay.armings.push_back(event.time);
    if (event.line == 0 || event.kind != "action") return;
    if (event.line == trial.request.finding.line) replay.blamed_line_runs.push_back(event.time);
    if (event.line == window_line) replay.window_openings.push_back(event.time);
  };
  run.after_test = [&](const Level& level, const replay::Recording& recording) {
    replay.recording = recording;
    replay.end.emplace(level);
    replay.spawn_faults = find_spawn_faults(level);
    replay.spawns = spawn_state_of(level);
    if (const auto outcome = rules_of(level).outcome(level)) replay.round_end = outcome->time;
  };
  map_test::TestRunner(std::move(run)).run_text(test, trial.request.name + ".lua", [&](map_test::TestResult result) {
    replay.result = std::move(result);
  });
  return replay;
}

bool has_same_fault(std::span<const Diagnostic> found, const Diagnostic& fault) {
  return std::ranges::any_of(
      found, [&](const Diagnostic& other) { return other.rule == fault.rule && other.message == fault.message; });
}

/// Why the replay does not show what the case claims; empty if it does.
std::string fault_of_replay(Context& context, const Trial& trial, const Replay& replay) {
  const Case& shown = trial.request.shown;
  if (shown.claim == Claim::script_fault && has_same_fault(replay.result.warnings, trial.request.finding)) return {};
  if (const std::optional<map_test::TestFailure>& failure = replay.result.failure) {
    return failure->expected.empty() ? failure->diagnostic.message
                                     : fmt::format("expected {}: {}", failure->expected, failure->diagnostic.message);
  }
  if (!replay.end) return "the test did not run";
  if (shown.claim == Claim::script_fault) return "the fault did not come up";
  if (shown.claim == Claim::spawn_fault)
    return has_same_fault(replay.spawn_faults, trial.request.finding) ? "" : "the spawns were in order";
  if (shown.claim == Claim::spawn_change) return replay.spawns == shown.spawns ? "" : "the spawns ended otherwise";
  if (shown.claim != Claim::dead_end && shown.claim != Claim::no_way_to_win) return {};
  const plan::Plan win = context.planner.find(
      {.start = context.graph.add_root(*replay.end),
       .team = shown.team,
       .slice = context.model.win_slice(),
       .is_goal = [&](const plan::StateEdge& edge) { return context.graph.nodes()[edge.to].winner == shown.team; },
       .on_foot = shown.claim == Claim::no_way_to_win});
  if (win.status == plan::Plan::Status::impossible) return {};
  return win.status == plan::Plan::Status::found ? "the round could still be won afterwards"
                                                 : "the search from where it ended was cut short";
}

Time moment_of(const Replay& replay) {
  const auto is_marker = [](const std::string& line) { return line.starts_with(moment_marker); };
  const auto marker = std::ranges::find_if(replay.result.printed, is_marker);
  const Time done = marker != replay.result.printed.end() ? Time(leading_int(marker->substr(moment_marker.size())))
                                                          : replay.round_end.value_or(replay.result.level_time);
  const auto later = std::ranges::upper_bound(replay.blamed_line_runs, done);
  return later != replay.blamed_line_runs.begin() ? *std::prev(later) : done;
}

/// Chooses another timing for a race that the players missed. Returns false if there is none to try.
bool retime(const Context& context, Trial& trial, const Replay& replay) {
  const NarratedStep* race = trial.race();
  if (race == nullptr || !race->racing || !race->can_prepare) return false;
  if (race->racing->deed.kind != DeedKind::dynamite) return std::exchange(trial.timing.prepares, false);
  const auto plants = std::count_if(std::as_const(trial.plan.steps).data(), race, [](const NarratedStep& step) {
    return step.first.deed.kind == DeedKind::dynamite || step.first.deed.kind == DeedKind::defuse;
  });
  if (plants >= std::ssize(replay.armings)) return false;
  const bool plants_first = race->step.race && race->step.race->window.opens < race->racing->least_duration;
  const Time armed = replay.armings[plants];
  const auto opening =
      plants_first ? std::ranges::lower_bound(replay.window_openings, armed) : replay.window_openings.begin();
  if (opening == replay.window_openings.end()) return false;
  const Time lateness = armed + et::dynamite_fuse(context.model.start()) - *opening - into_the_window;
  // A test's waits are rounded up, and the shortest is none at all.
  constexpr Time rounding = 200ms;
  trial.timing.head_start += plants_first ? lateness - (trial.timing.head_start == 0ms ? rounding : 0ms) : -lateness;
  return true;
}

}  // namespace

std::vector<Proof> prove(Context& context, std::span<const ProofRequest> requests) {
  std::vector<Trial> trials;
  for (const ProofRequest& request : requests) trials.push_back(prepare(context, request));
  for (int round = 0; round < most_replays_of_a_race; ++round) {
    std::vector<std::string> tests(trials.size());
    std::vector<std::optional<Replay>> replays(trials.size());
    context.graph.workers.run(trials.size(), [&](plan::Simulator& /*unused*/, std::size_t number) {
      const Trial& trial = trials[number];
      if (trial.is_over) return;
      tests[number] = write_test(context.model, trial.plan, trial.timing);
      if (context.options.replays && trial.proof.on_foot && !context.graph.workers.is_out_of_time()) {
        replays[number] = play(context, trial, tests[number]);
      }
    });
    for (std::size_t number = 0; number < trials.size(); ++number) {
      Trial& trial = trials[number];
      Walkthrough& walkthrough = trial.proof.walkthrough;
      std::optional<Replay>& replay = replays[number];
      if (std::exchange(trial.is_over, true) || (!replay && round > 0)) continue;
      walkthrough.test = fmt::format("{}\n{}\n{}", test_file_start, context.options.test_heading, tests[number]);
      if (!replay) {
        walkthrough.replay_failure = !context.options.replays || context.graph.reach == nullptr ? "replays are off"
                                     : !trial.proof.on_foot ? "a deed has no way on foot"
                                                            : "the time ran out";
        continue;
      }
      walkthrough.replay_failure = fault_of_replay(context, trial, *replay);
      walkthrough.replayed = walkthrough.replay_failure.empty();
      walkthrough.test_passes = walkthrough.replayed && !replay->result.failure;
      walkthrough.moment = moment_of(*replay);
      walkthrough.recording = std::move(replay->recording);
      trial.is_over = walkthrough.replayed || !retime(context, trial, *replay);
    }
  }
  std::vector<Proof> proofs;
  proofs.reserve(trials.size());
  for (Trial& trial : trials) proofs.push_back(std::move(trial.proof));
  return proofs;
}

}  // namespace gentity::explore
