#include "tools/playtest/results.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/content/report.hpp"

namespace gentity::playtest {
namespace {

/// The members of a `Setup` as text, each with its name.
struct SetupTexts {
  void operator()(std::string_view name, const std::string& text) { all.emplace_back(name, text); }
  void operator()(std::string_view name, const std::vector<std::string>& list) { (*this)(name, joined(list, ", ")); }
  void operator()(std::string_view name, Time time) { (*this)(name, fmt::format("{} ms", time.count())); }
  void text_or_null(std::string_view name, const std::string& text) { (*this)(name, text); }

  std::vector<std::pair<std::string_view, std::string>> all;
};

void require_same_setup(const Setup& before, const Setup& added, std::string_view file) {
  SetupTexts old;
  SetupTexts own;
  Setup::members(before, old);
  Setup::members(added, own);
  const auto [there, here] = std::ranges::mismatch(old.all, own.all);
  if (there == old.all.end()) return;
  refuse(file, fmt::format("cannot be merged with the files before it: it has '{}' for {}, and they have '{}'",
                           here->second, here->first, there->second));
}

}  // namespace

Point point_of(Vec3 origin) {
  const auto whole = [](float value) {
    return std::clamp(to_int(std::round(value)), -farthest_coordinate, farthest_coordinate);
  };
  return {whole(origin.x), whole(origin.y), whole(origin.z)};
}

void BotTime::add(const BotTime& other) {
  for (const auto part : {&BotTime::total, &BotTime::stuck, &BotTime::dead, &BotTime::not_free, &BotTime::fighting,
                          &BotTime::working, &BotTime::guarding, &BotTime::fighting_still, &BotTime::working_still,
                          &BotTime::guarding_still, &BotTime::between_still, &BotTime::contradicted}) {
    this->*part += other.*part;
  }
}

void Figures::add(const Figures& other) {
  for (const auto count : {&Figures::kills, &Figures::team_kills, &Figures::spawn_kills, &Figures::suicides,
                           &Figures::world_deaths, &Figures::pickups, &Figures::captures}) {
    this->*count += other.*count;
  }
  time.add(other.time);
}

void CellCount::add(const CellCount& other) {
  counts[0] += other.counts[0];
  counts[1] += other.counts[1];
}

void SpawnUse::add(const SpawnUse& other) {
  spawns += other.spawns;
  spawn_kills += other.spawn_kills;
}

Point StuckPlace::key() const {
  constexpr int bits_of_side = 7;
  return {origin[0] >> bits_of_side, origin[1] >> bits_of_side, origin[2] >> bits_of_side};
}

void StuckPlace::add(const StuckPlace& other) {
  const Time both = total + other.total;
  const Count all_times = times + other.times;
  if (std::tie(longest, other.seed, other.began, other.bot) < std::tie(other.longest, seed, began, bot)) *this = other;
  total = both;
  times = all_times;
}

void Fault::add(const Fault& other) {
  const Count both = matches + other.matches;
  if (other.seed < seed) *this = other;
  matches = both;
}

void Tallies::add(const Tallies& other) {
  means.add(other.means);
  spawns.add(other.spawns);
  items.add(other.items);
  stuck_places.add(other.stuck_places);
  faults.add(other.faults);
  deaths.add(other.deaths);
  traffic.add(other.traffic);
}

void merge(Results& all, Results part, std::string_view file) {
  if (all.matches.empty()) {
    all = std::move(part);
    return;
  }
  require_same_setup(all.setup, part.setup, file);
  if (all.matches.size() + part.matches.size() > most_matches) {
    refuse(file, fmt::format("brings the matches to more than {}, the most that results can have", most_matches));
  }
  for (const MatchResult& match : part.matches) {
    if (std::ranges::binary_search(all.matches, match.seed, {}, &MatchResult::seed)) {
      refuse(file, fmt::format("has the match of seed {} again; give each part its own range with --seed", match.seed));
    }
  }
  // Paths may differ between machines. Those of the lowest seed are kept, whatever the order of the files.
  if (!part.matches.empty() && part.matches.front().seed < all.matches.front().seed) {
    all.view_arguments = std::move(part.view_arguments);
  }
  std::vector<MatchResult> both(all.matches.size() + part.matches.size());
  std::merge(std::move_iterator(all.matches.begin()), std::move_iterator(all.matches.end()),
             std::move_iterator(part.matches.begin()), std::move_iterator(part.matches.end()), both.begin(),
             [](const MatchResult& a, const MatchResult& b) { return a.seed < b.seed; });
  all.matches = std::move(both);
  all.tallies.add(part.tallies);
}

}  // namespace gentity::playtest
