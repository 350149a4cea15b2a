// Measures W:ET's bots against their targets.
//
//   bench_et_bots [PART...] [--maps A,B] [--seed N] [--matches N] [--bots N] [--skill N] [--edition E] [--threads N]
//
// The parts, which by default all run:
//   alone   attackers with no defenders, in 10 matches on each map
//   both    two teams, in 40 matches on each map, with the time that bots are stuck
//   speed   100 matches of two teams on Supply Depot, in real time
// A map is a file, or the name of an archive in the reference folder. By default they are all those there that can be
// won. `--seed` is the first match's, and `--bots` the size of a team, by default 6.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <set>
#include <sstream>

#include "engine/core/text.hpp"
#include "gentity/gentity.hpp"
#include "nav/graph_cache.hpp"
#include "plan/search/playbook.hpp"
#include "platform/cache_folder.hpp"
#include "tools/check/corpus.hpp"
#include "tools/playtest/playtest.hpp"
#include "tools/playtest/statistics.hpp"

namespace gentity::test {
namespace {

using playtest::ratio;
using playtest::Side;

struct Options {
  std::set<std::string> parts;
  std::vector<std::string> maps;
  std::optional<int> matches;
  int seed = 1;
  int bots = 6;
  int skill = playtest::usual_skill;
  int threads = 0;
  Edition edition = Edition::legacy;
};

Map load(const std::string& name, const Options& options) {
  const std::filesystem::path file =
      std::filesystem::exists(name) ? std::filesystem::path(name) : reference_file("data/et/pk3/" + name + ".pk3");
  Map map = Map::load(file.string()).with_edition(options.edition);
  nav::cache_graphs_in(map, user_cache_folder());
  return map;
}

struct Tally {
  playtest::Results results;
  int attackers_wins = 0;
  int defenders_wins = 0;
  std::vector<int> lost_seeds;  ///< Those that the attackers did not win.
  double cpu_seconds = 0;
};

Tally play(const Map& map, const Options& options, int matches, bool has_defenders) {
  const Team attackers = plan::playbook_for(open_level(map))->attackers;
  playtest::Lineup lineup(options.bots, {Side::attackers, options.skill});
  if (has_defenders) lineup.insert(lineup.end(), options.bots, {Side::defenders, options.skill});
  const std::clock_t before = std::clock();
  Tally tally{playtest::play_matches(map, {.lineup = std::move(lineup),
                                           .first_seed = static_cast<std::uint32_t>(options.seed),
                                           .matches = matches,
                                           .threads = static_cast<unsigned>(options.threads)})};
  tally.cpu_seconds = static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
  const std::vector<std::string>& teams = tally.results.setup.teams;
  for (const playtest::MatchResult& match : tally.results.matches) {
    const bool is_won = match.winner == teams.at(attackers == Team::red ? 0 : 1);
    tally.attackers_wins += is_won ? 1 : 0;
    tally.defenders_wins += match.winner == teams.at(attackers == Team::red ? 1 : 0) ? 1 : 0;
    if (!is_won) tally.lost_seeds.push_back(match.seed);
  }
  return tally;
}

/// Calls `measure` with each map that was named, or else with each that the search can win.
void for_each_map(const Options& options, const std::function<void(const Map&)>& measure) {
  for (const std::string& name : options.maps.empty() ? et_files(".pk3") : options.maps) {
    const Map map = load(name, options);
    if (!options.maps.empty() || !plan::playbook_for(open_level(map))->plays.empty()) measure(map);
    std::fflush(stdout);
  }
}

std::string_view verdict(bool is_met) { return is_met ? "" : "  MISSED"; }

double stuck_percent(const playtest::BotTime& time) { return 100 * ratio(time.stuck, time.total); }

void measure_alone(const Options& options) {
  const int matches = options.matches.value_or(10);
  fmt::print("\n{} attackers alone, in {} matches. Target: they win 9 in 10.\n", options.bots, matches);
  fmt::print("{:<18}{:>5}{:>10}{:>10}{:>9}\n", "map", "wins", "median s", "slowest s", "stuck %");
  for_each_map(options, [&](const Map& map) {
    const Tally tally = play(map, options, matches, false);
    const std::vector<Time> lengths = match_lengths(tally.results);
    fmt::print("{:<18}{:>5}{:>10}{:>10}{:>9.2f}{}{}{}\n", map.name(), tally.attackers_wins,
               playtest::median(lengths) / 1s, lengths.back() / 1s, stuck_percent(totals(tally.results).time),
               tally.lost_seeds.empty() ? "" : "  not won with seed ", fmt::join(tally.lost_seeds, ", "),
               verdict(10 * tally.attackers_wins >= 9 * matches));
  });
}

void measure_both(const Options& options) {
  constexpr int least_even_maps = 6;
  const int matches = options.matches.value_or(40);
  fmt::print("\n{0} against {0}, in {1} matches. Targets: both sides win some on {2} maps; stuck under 1%.\n",
             options.bots, matches, least_even_maps);
  fmt::print("{:<18}{:>10}{:>10}{:>10}{:>9}{:>9}{:>12}\n", "map", "attackers", "defenders", "median s", "stuck %",
             "guard %", "CPU s each");
  int even_maps = 0;
  playtest::BotTime all;
  for_each_map(options, [&](const Map& map) {
    const Tally tally = play(map, options, matches, true);
    const playtest::BotTime time = totals(tally.results).time;
    fmt::print("{:<18}{:>10}{:>10}{:>10}{:>9.2f}{:>9.1f}{:>12.1f}\n", map.name(), tally.attackers_wins,
               tally.defenders_wins, playtest::median(match_lengths(tally.results)) / 1s, stuck_percent(time),
               100 * ratio(time.guarding, time.total), tally.cpu_seconds / matches);
    even_maps += tally.attackers_wins > 0 && tally.defenders_wins > 0 ? 1 : 0;
    all.add(time);
  });
  fmt::print("both sides win some on {} maps{}\n", even_maps, verdict(even_maps >= least_even_maps));
  fmt::print("stuck for {:.2f}% of the time{}\n", stuck_percent(all), verdict(stuck_percent(all) < 1));
}

void measure_speed(const Options& options) {
  constexpr double most_seconds_each = 3;
  const int matches = options.matches.value_or(100);
  const auto start = std::chrono::steady_clock::now();
  const Tally tally = play(load("supply", options), options, matches, true);
  const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  fmt::print("\n{} matches of Supply Depot with {} bots. Target: 300 s for 100, on two cores.\n", matches,
             2 * options.bots);
  fmt::print("{:.0f} s, with {:.1f} s of CPU for each; the attackers won {}{}\n", seconds, tally.cpu_seconds / matches,
             tally.attackers_wins, verdict(seconds < most_seconds_each * matches));
}

constexpr std::array<std::pair<std::string_view, void (*)(const Options&)>, 3> parts{
    {{"alone", measure_alone}, {"both", measure_both}, {"speed", measure_speed}}};

Options read_options(std::span<char*> words) {
  Options options;
  const std::map<std::string, int*> numbers{{"--seed", &options.seed},
                                            {"--bots", &options.bots},
                                            {"--skill", &options.skill},
                                            {"--threads", &options.threads}};
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string word = words[i];
    const std::string value = i + 1 < words.size() ? words[i + 1] : "";
    if (std::ranges::any_of(parts, [&](const auto& part) { return part.first == word; })) {
      options.parts.insert(word);
      continue;
    }
    if (numbers.contains(word) && leading_int(value) > 0) {
      *numbers.at(word) = leading_int(value);
    } else if (word == "--matches" && leading_int(value) > 0) {
      options.matches = leading_int(value);
    } else if (word == "--edition" && (value == "legacy" || value == "2.60")) {
      options.edition = value == "legacy" ? Edition::legacy : Edition::v2_60;
    } else if (word == "--maps" && !value.empty()) {
      std::istringstream names(value);
      for (std::string name; std::getline(names, name, ',');) options.maps.push_back(name);
    } else {
      throw InputError(
          fmt::format("{} is no part, or lacks a value; see the head of bench/et_bots.cpp", in_quotes(word)));
    }
    ++i;
  }
  return options;
}

}  // namespace
}  // namespace gentity::test

int main(int argc, char** argv) try {
  const gentity::test::Options options = gentity::test::read_options({argv + 1, argv + argc});
  for (const auto& [name, measure] : gentity::test::parts) {
    if (options.parts.empty() || options.parts.contains(std::string(name))) measure(options);
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
