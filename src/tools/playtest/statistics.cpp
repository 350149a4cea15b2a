#include "tools/playtest/statistics.hpp"

#include <algorithm>

#include "gentity/entity.hpp"
#include "gentity/exact_math.hpp"

namespace gentity::playtest {
namespace {

/// Half of 5%, since a test asks about both directions.
constexpr double rare_tail = 0.025;

/// The logarithms of the binomial coefficients of `n`, from 0 to `n`.
std::vector<double> log_binomials(Count n) {
  std::vector<double> row(n + 1);
  for (Count k = 1; k <= n; ++k) row[k] = row[k - 1] + logarithm(ratio(n - k + 1, k));
  return row;
}

}  // namespace

Interval share_of(Count successes, Count trials) {
  if (trials == 0) return {0, 0, 1};
  constexpr double z = 1.959964;
  const auto n = static_cast<double>(trials);
  const double share = std::clamp(ratio(successes, trials), 0.0, 1.0);
  const double middle = (share + z * z / (2 * n)) / (1 + z * z / n);
  const double reach = z * std::sqrt(share * (1 - share) / n + z * z / (4 * n * n)) / (1 + z * z / n);
  return {share, share == 0 ? 0 : middle - reach, share == 1 ? 1 : middle + reach};
}

Interval difference(const Interval& before, const Interval& after) {
  const auto combined = [](double a, double b) { return std::sqrt(a * a + b * b); };
  const double change = after.value - before.value;
  return {change, change - combined(after.value - after.low, before.high - before.value),
          change + combined(after.high - after.value, before.value - before.low)};
}

bool differ_beyond_chance(Count wins, Count other_wins) {
  const std::vector<double> ways = log_binomials(wins + other_wins);
  const double all_ways = static_cast<double>(wins + other_wins) * logarithm(2);
  double tail = 0;
  for (Count k = 0; k <= std::min(wins, other_wins); ++k) tail += exponential(ways[k] - all_ways);
  return tail < rare_tail;
}

bool differ_beyond_chance(Count successes, Count trials, Count other_successes, Count other_trials) {
  if (ratio(successes, trials) > ratio(other_successes, other_trials)) {
    std::swap(successes, other_successes);
    std::swap(trials, other_trials);
  }
  const Count both = successes + other_successes;
  const std::vector<double> ways = log_binomials(trials);
  const std::vector<double> other_ways = log_binomials(other_trials);
  const double all_ways = log_binomials(trials + other_trials)[both];
  double tail = 0;
  for (Count k = std::max<Count>(0, both - other_trials); k <= successes; ++k) {
    tail += exponential(ways[k] + other_ways[both - k] - all_ways);
  }
  return tail < rare_tail;
}

Figures totals(const Results& results) {
  Figures sum;
  for (const MatchResult& match : results.matches) sum.add(match.figures);
  return sum;
}

std::vector<SideWins> wins_by_side(const Results& results) {
  std::vector<SideWins> sides;
  std::map<std::string, std::size_t> positions;
  const auto side_named = [&](const std::string& name, int skill = 0) -> SideWins& {
    const auto [at, is_new] = positions.try_emplace(name, sides.size());
    return is_new ? sides.emplace_back(SideWins{name, skill}) : sides[at->second];
  };
  for (const std::string& team : results.setup.teams) side_named(team);
  for (const MatchResult& match : results.matches) {
    if (!results.setup.teams.empty()) break;
    for (const PlayerResult& player : match.players) side_named(player.name, player.skill);
  }
  for (const MatchResult& match : results.matches) ++side_named(match.winner).wins;
  for (SideWins& side : sides) side.share = share_of(side.wins, std::ssize(results.matches));
  return sides;
}

std::vector<WinsChange> changes_in_wins(const Results& before, const Results& after) {
  std::map<std::string, Count> old_wins;
  for (const MatchResult& match : before.matches) ++old_wins[match.winner];
  std::vector<WinsChange> changes;
  for (const SideWins& side : wins_by_side(after)) {
    if (changes.size() > max_clients) break;
    const Interval old = share_of(old_wins[side.side], std::ssize(before.matches));
    changes.push_back(
        {side.side, old, side.share, difference(old, side.share),
         differ_beyond_chance(old_wins[side.side], std::ssize(before.matches), side.wins, std::ssize(after.matches))});
  }
  return changes;
}

std::vector<MilestoneTimes> milestone_times(const Results& results) {
  std::map<std::string, MilestoneTimes> by_name;
  for (const MatchResult& match : results.matches) {
    for (const Milestone& milestone : match.milestones) {
      by_name.try_emplace(milestone.name, MilestoneTimes{milestone.name, milestone.is_announcement})
          .first->second.times.push_back(milestone.time);
    }
  }
  std::vector<MilestoneTimes> all;
  all.reserve(by_name.size());
  for (auto& [name, milestone] : by_name) {
    std::ranges::sort(milestone.times);
    all.push_back(std::move(milestone));
  }
  std::ranges::sort(
      all, {}, [](const MilestoneTimes& each) { return std::pair(median(each.times), std::string_view(each.name)); });
  return all;
}

std::vector<Time> match_lengths(const Results& results) {
  std::vector<Time> lengths(results.matches.size());
  std::ranges::transform(results.matches, lengths.begin(), &MatchResult::length);
  std::ranges::sort(lengths);
  return lengths;
}

Time quantile(const std::vector<Time>& sorted, double share) {
  const double place = share * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  const Time step = sorted[std::min(below + 1, sorted.size() - 1)] - sorted[below];
  return sorted[below] + Time(std::llround(static_cast<double>(step.count()) * (place - static_cast<double>(below))));
}

}  // namespace gentity::playtest
