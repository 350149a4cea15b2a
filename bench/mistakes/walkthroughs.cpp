#include "walkthroughs.hpp"

#include <algorithm>
#include <random>

#include "gentity/et/team.hpp"
#include "gentity/gentity.hpp"
#include "nav/graph_cache.hpp"
#include "round.hpp"

namespace gentity::mistakes {
namespace {

constexpr std::size_t most_steps = 80;
constexpr int most_setbacks = 6;
/// When the attackers have tried everything, they wait and try again this often.
constexpr int most_retries = 2;

/// Whether the step stays on offer after it has been done.
bool is_repeatable(Verb verb) { return verb == Verb::stand_in || verb == Verb::activate; }

class RandomPlan {
 public:
  RandomPlan(Round& round, std::uint32_t seed, Team attackers, bool is_contested)
      : round_(round), random_(seed), attackers_(attackers), setbacks_left_(is_contested ? most_setbacks : 0) {
    if (is_contested && one_in(2)) pause_at_ = 1 + random_() % 8;
  }

  std::vector<Step> play() {
    while (round_.winner().empty() && steps_.size() < most_steps) {
      std::optional<Step> step = choose();
      if (!step) break;
      if (setbacks_left_ > 0 && step->verb != Verb::idle && one_in(2)) {
        step->hurry = Time(random_() % (step->verb == Verb::stand_in ? 8000 : 1200));
      }
      steps_.push_back(*step);
      const bool is_done = round_.perform(*step);
      if (is_done && !is_repeatable(step->verb)) tried_.clear();
      if (!is_done || (is_repeatable(step->verb) && !step->hurry))
        tried_.insert({step->team, step->verb, step->subject});
    }
    return steps_;
  }

 private:
  bool one_in(unsigned count) { return random_() % count == 0; }

  std::optional<Step> untried_step(Team team) {
    std::vector<Step> choices = round_.choices(team);
    std::erase_if(choices, [&](const Step& step) { return tried_.contains({team, step.verb, step.subject}); });
    if (choices.empty()) return std::nullopt;
    return choices[random_() % choices.size()];
  }

  std::optional<Step> choose() {
    if (steps_.size() == pause_at_) return Step();
    if (setbacks_left_ > 0 && !steps_.empty() && one_in(steps_.back().hurry ? 2 : 4)) {
      if (std::optional<Step> setback = untried_step(et::enemy_of(attackers_))) {
        --setbacks_left_;
        return setback;
      }
    }
    if (std::optional<Step> step = untried_step(attackers_)) return step;
    return ++retries_ <= most_retries ? std::optional(Step()) : std::nullopt;
  }

  Round& round_;
  std::mt19937 random_;
  Team attackers_;
  int setbacks_left_;
  std::optional<std::size_t> pause_at_;
  int retries_ = 0;
  std::vector<Step> steps_;
  std::set<std::tuple<Team, Verb, int>> tried_;
};

}  // namespace

Walkthroughs::Walkthroughs(const Map& map, std::uint32_t seed, int count) : graph_(nav::graph_for(open_level(map))) {
  const auto make = [&](Team attackers, int number) {
    std::set<int> lines;
    Round round(map, graph_, lines);
    std::vector<Step> steps = RandomPlan(round, seed * 100 + number, attackers, number > 0).play();
    Outcome outcome = play(map, steps);
    return Walkthrough{std::move(steps), std::move(outcome)};
  };
  Team attackers = et::allies;
  all_.push_back(make(attackers, 0));
  if (all_[0].outcome.winner.empty()) {
    if (Walkthrough other = make(et::axis, 0); !other.outcome.winner.empty()) {
      attackers = et::axis;
      all_[0] = std::move(other);
    }
  }
  for (int number = 1; number < count; ++number) all_.push_back(make(attackers, number));
}

Outcome Walkthroughs::play(const Map& map, const std::vector<Step>& steps) const {
  Outcome outcome;
  try {
    Round round(map, graph_, outcome.lines);
    for (const Step& step : steps) {
      if (!round.winner().empty()) break;
      outcome.done.push_back(round.perform(step));
      outcome.spawns.push_back(step.hurry ? std::vector<int>() : round.spawns());
    }
    // A win that only comes later is the same win.
    if (round.winner().empty() && steps.back().verb != Verb::drop) round.perform(Step());
    outcome.winner = round.winner();
    for (const Diagnostic& fault : round.level().diagnostics()) {
      std::string text = fault.rule + ": " + fault.message;
      std::erase_if(text, [](char c) { return c >= '0' && c <= '9'; });
      outcome.faults.insert(std::move(text));
    }
  } catch (const plan::UnmetExpectation&) {
    outcome.faults.insert("the server stops");
  }
  return outcome;
}

std::string_view difference(const Outcome& before, const Outcome& after) {
  if (before.winner != after.winner) return "the winner";
  const std::size_t shared = std::min(before.done.size(), after.done.size());
  for (std::size_t step = 0; step < shared; ++step) {
    if (before.done[step] != after.done[step]) return "a deed";
  }
  if (!std::ranges::includes(before.faults, after.faults)) return "a fault";
  for (std::size_t step = 0; step < shared; ++step) {
    if (before.spawns[step] != after.spawns[step]) return "the spawns";
  }
  return after.done.size() < before.done.size() ? "an earlier win" : "";
}

}  // namespace gentity::mistakes
