// How long `explore` takes on each W:ET map, and how many seeded mistakes it finds.
//
//   bench_mistakes [SEED [COUNT [MAP [KIND]]]]
//
// For each map and kind of mistake, mutants are made until COUNT of them play differently, by default 1; with 0 there
// are only the times. MAP and KIND choose those whose names contain that text.
#include <fmt/core.h>

#include <cstdio>
#include <mutex>

#include "engine/core/text.hpp"
#include "engine/level/map_data.hpp"
#include "gentity/gentity.hpp"
#include "mistakes/mutations.hpp"
#include "nav/graph_cache.hpp"
#include "platform/worker_pool.hpp"
#include "tools/check/baseline.hpp"
#include "tools/check/corpus.hpp"
#include "tools/explore/explore.hpp"

namespace gentity::mistakes {
namespace {

constexpr int walkthroughs_of_a_map = 6;
/// For each mutant that is to count, this many are tried at most.
constexpr int most_tries = 4;

struct Arguments {
  std::uint32_t seed = 1;
  int count = 1;
  std::string map;
  std::string kind;
};

struct Subject {
  Map map;
  check::Baseline known;  ///< The findings of the unchanged map.
  std::optional<Walkthroughs> walkthroughs;
};

struct Tally {
  int made = 0;
  int different = 0;  ///< How many play differently.
  int found = 0;      ///< How many of those get a new warning or error.
};

double seconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Explores each map as it is, alone and with its graph built, and prints its time and its errors.
std::vector<Subject> time_maps(const std::string& filter) {
  std::vector<std::string> files = test::has_reference_data() ? test::et_files(".pk3") : std::vector<std::string>();
  files.push_back(test::source_file("assets/maps/crossing.map"));
  std::vector<Subject> subjects;
  std::vector<double> times;
  fmt::print("{:<20}{:>9}{:>9}{:>8}{:>10}{:>10}{:>9}\n", "map", "graph s", "search s", "states", "handlers", "complete",
             "on foot");
  for (const std::string& file : files) {
    if (lowercase(std::filesystem::path(file).filename().native()).find(filter) == std::string::npos) continue;
    const Map map = Map::load(file);
    const double graph_time = seconds_of([&] { nav::graph_for(open_level(map)); });
    explore::Exploration found;
    times.push_back(seconds_of([&] { found = explore::explore_map(map); }));
    const bool on_foot = std::ranges::any_of(found.wins, [](const auto& win) { return !win.by_clock && win.on_foot; });
    fmt::print("{:<20}{:>9.2f}{:>9.2f}{:>8}{:>10}{:>10}{:>9}\n", map.name(), graph_time, times.back(), found.states,
               fmt::format("{}/{}", found.handlers_reached, found.handlers_total), found.complete ? "yes" : "no",
               on_foot ? "won" : "no win");
    for (const Diagnostic& finding : diagnostics_of(found)) {
      if (finding.severity == Severity::error) fmt::print("  {}\n", to_string(finding));
    }
    std::fflush(stdout);
    subjects.push_back({map, check::Baseline(diagnostics_of(found))});
  }
  if (times.empty()) throw InputError("no map's name contains " + in_quotes(filter));
  std::ranges::sort(times);
  fmt::print("the median is {:.2f} s, and the longest {:.2f} s\n\n", times[times.size() / 2], times.back());
  return subjects;
}

/// The first way in which a walk-through plays differently on the mutant; empty if none does.
std::string_view judge(const Subject& subject, const Mutant& mutant) {
  const Walkthroughs& walkthroughs = *subject.walkthroughs;
  if (mutant.probe) {
    const Outcome before = walkthroughs.play(subject.map, {*mutant.probe});
    return before.done == std::vector{true} ? difference(before, walkthroughs.play(mutant.map, {*mutant.probe})) : "";
  }
  for (const auto& [steps, outcome] : walkthroughs.all()) {
    if (mutant.line != 0 && !outcome.lines.contains(mutant.line)) continue;
    if (const std::string_view what = difference(outcome, walkthroughs.play(mutant.map, steps)); !what.empty())
      return what;
  }
  return "";
}

/// The rules of the warnings and errors that the unchanged map does not have.
std::set<std::string> new_rules(const Subject& subject, const Map& changed) {
  std::vector<Diagnostic> findings = diagnostics_of(explore::explore_map(changed, {.threads = 1}));
  check::Baseline(subject.known).remove_known(findings);
  std::set<std::string> rules;
  for (const Diagnostic& finding : findings) {
    if (finding.severity != Severity::note) rules.insert(finding.rule);
  }
  return rules;
}

class Study {
 public:
  explicit Study(Arguments arguments) : arguments_(std::move(arguments)) {}

  void prepare(Subject& subject) {
    subject.walkthroughs.emplace(subject.map, arguments_.seed, walkthroughs_of_a_map);
    const std::vector<Walkthrough>& all = subject.walkthroughs->all();
    // If moving the lines gave a new finding, a mutant would count as found for no reason.
    const GameFile& script = subject.map.data().script->file();
    const std::set<std::string> noise =
        new_rules(subject, subject.map.with_script("\n\n\n" + script.bytes, script.name));
    const std::scoped_lock lock(mutex_);
    false_alarms_ += noise.size();
    fmt::print("{}: {} of {} walk-throughs end in a win{}{}\n", subject.map.name(),
               std::ranges::count_if(all, [](const auto& each) { return !each.outcome.winner.empty(); }), all.size(),
               noise.empty() ? "" : "; moving its lines gives ", joined(noise, ", "));
  }

  void try_kind(const Subject& subject, const MutationKind& kind) {
    const std::string key = subject.map.name() + std::string(kind.name);
    std::seed_seq name_seed(key.begin(), key.end());
    std::mt19937 random(std::mt19937(name_seed)() + arguments_.seed);
    std::set<std::string> made;
    for (int tries = 0, counted = 0; counted < arguments_.count && tries < most_tries * arguments_.count; ++tries) {
      const std::optional<Mutant> mutant = kind.make(random);
      if (!mutant || !made.insert(mutant->what).second) continue;
      const std::string_view symptom = judge(subject, *mutant);
      counted += symptom.empty() ? 0 : 1;
      const std::set<std::string> rules = symptom.empty() ? std::set<std::string>() : new_rules(subject, mutant->map);

      const std::scoped_lock lock(mutex_);
      for (Tally* tally : {&by_kind_[kind.name], &by_symptom_[symptom], &total_}) {
        ++tally->made;
        tally->different += symptom.empty() ? 0 : 1;
        tally->found += rules.empty() ? 0 : 1;
      }
      if (symptom.empty()) continue;
      fmt::print("{} {}, {}: {}; it changes {}{}{}\n", rules.empty() ? "MISSED" : "found ", subject.map.name(),
                 kind.name, printable(mutant->what), symptom, rules.empty() ? "" : ": ", joined(rules, ", "));
      std::fflush(stdout);
    }
  }

  void report() {
    const auto row = [](std::string_view name, const Tally& tally) {
      fmt::print("{:<26}{:>8}{:>11}{:>8}{:>8.1f}\n", name, tally.made, tally.different, tally.found,
                 100.0 * tally.found / std::max(tally.different, 1));
    };
    by_symptom_.erase("");
    for (const auto& [title, tallies] : {std::pair("kind", &by_kind_), std::pair("what changes", &by_symptom_)}) {
      fmt::print("\n{:<26}{:>8}{:>11}{:>8}{:>8}\n", title, "made", "different", "found", "%");
      for (const auto& [name, tally] : *tallies) row(name, tally);
    }
    fmt::print("\n");
    row("all", total_);
    fmt::print("moving a script's lines gave {} new findings\n", false_alarms_);
  }

 private:
  Arguments arguments_;
  std::mutex mutex_;
  std::map<std::string_view, Tally> by_kind_;
  std::map<std::string_view, Tally> by_symptom_;
  Tally total_;
  std::size_t false_alarms_ = 0;
};

void run(const Arguments& arguments) {
  std::vector<Subject> subjects = time_maps(arguments.map);
  if (arguments.count == 0) return;
  Study study(arguments);
  WorkerPool pool(thread_count());
  pool.run(subjects.size(), [&](std::size_t index, unsigned /*worker*/) { study.prepare(subjects[index]); });
  std::vector<std::pair<const Subject*, MutationKind>> tasks;
  for (const Subject& subject : subjects) {
    for (const MutationKind& kind : mutation_kinds(subject.map, *subject.walkthroughs)) {
      if (kind.name.find(arguments.kind) != std::string::npos) tasks.emplace_back(&subject, kind);
    }
  }
  pool.run(tasks.size(),
           [&](std::size_t index, unsigned /*worker*/) { study.try_kind(*tasks[index].first, tasks[index].second); });
  study.report();
}

}  // namespace
}  // namespace gentity::mistakes

int main(int argc, char** argv) {
  try {
    gentity::mistakes::run({argc > 1 ? static_cast<std::uint32_t>(std::stoul(argv[1])) : 1,
                            argc > 2 ? std::stoi(argv[2]) : 1, argc > 3 ? argv[3] : "", argc > 4 ? argv[4] : ""});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "bench_mistakes: %s\n", error.what());
    return 2;
  }
}
