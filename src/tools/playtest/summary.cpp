#include "tools/playtest/summary.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/text.hpp"
#include "plan/search/sorting.hpp"
#include "tools/playtest/wording.hpp"

namespace gentity::playtest {
namespace {

constexpr std::size_t most_listed = 5;
constexpr std::size_t most_objectives_listed = 24;
constexpr std::size_t most_winners_listed = 9;

/// Only the first line has the label.
std::string labelled(std::string_view label, const std::vector<std::string>& lines, std::size_t most = SIZE_MAX) {
  std::string text;
  for (std::size_t i = 0; i < std::min(lines.size(), most); ++i) {
    text += fmt::format("{:<12}{}\n", i == 0 ? label : "", printable(lines[i]));
  }
  return lines.size() > most ? text + fmt::format("{:<12}and {} more\n", "", lines.size() - most) : text;
}

std::vector<std::string> lines_of(const auto& items, const auto& line_of) {
  std::vector<std::string> lines(items.size());
  std::ranges::transform(items, lines.begin(), line_of);
  return lines;
}

std::string wins_rows(const Results& results) {
  std::vector<SideWins> sides = wins_by_side(results);
  if (sides.size() > most_winners_listed) plan::sort_stably(sides, [](const SideWins& side) { return -side.wins; });
  const auto line_of = [](const SideWins& side) {
    return fmt::format("{}: {}, or {} (95% interval {})", side_text(side), side.wins, percent_text(side.share.value),
                       range_text(side.share));
  };
  return labelled("Wins", lines_of(sides, line_of), most_winners_listed);
}

std::string objective_rows(const Results& results) {
  std::vector<MilestoneTimes> milestones = milestone_times(results);
  std::erase_if(milestones, [](const MilestoneTimes& milestone) { return milestone.is_announcement; });
  const auto line_of = [&](const MilestoneTimes& milestone) {
    return fmt::format("{:>5}  {} (in {} of {})", clock_text(median(milestone.times)), milestone.name,
                       milestone.times.size(), results.matches.size());
  };
  return labelled("Objectives", lines_of(milestones, line_of), most_objectives_listed);
}

std::string play_rows(const Results& results, const Figures& sum) {
  const auto rate = [&](Count count) {
    return fmt::format("{} ({:.2f} a bot-minute)", count, per_bot_minute(count, sum));
  };
  const std::vector<ItemUse> items = results.tallies.items.rows();
  std::string text = labelled("Kills", {fmt::format("{}, {} of them at a spawn", rate(sum.kills), sum.spawn_kills)});
  text +=
      labelled("Deaths", {fmt::format("{} by the world, {} by their own hand", rate(sum.world_deaths), sum.suicides)});
  const std::string untaken =
      fmt::format("; items never taken: {} of {}", std::ranges::count(items, 0, &ItemUse::pickups), items.size());
  text += labelled("Pickups", {rate(sum.pickups) + (items.empty() ? "" : untaken)});
  return sum.captures > 0 ? text + labelled("Captures", {std::to_string(sum.captures)}) : text;
}

std::string stuck_rows(const Results& results, const BotTime& time) {
  const auto share = [&](Time part) { return percent_text(ratio(part, time.total)); };
  std::vector<std::string> lines =
      lines_of(largest_first(results.tallies.stuck_places.rows(), &StuckPlace::total), [](const StuckPlace& place) {
        return fmt::format("{} s at \"{}\", as in seed {} from {} s ({}, {})", place.total / 1s,
                           point_text(place.origin), place.seed, place.began / 1s, place.bot, place.doing);
      });
  lines.insert(lines.begin(), fmt::format("{} of the bots' {} s", share(time.stuck), time.total / 1s));
  return labelled("Stuck", lines, most_listed + 1) +
         labelled("Left out",
                  {fmt::format("dead {}, not free {}, fighting {}, working {}, guarding {}", share(time.dead),
                               share(time.not_free), share(time.fighting), share(time.working), share(time.guarding)),
                   fmt::format("in one place: fighting {}, working {}, guarding {}, between these {}",
                               share(time.fighting_still), share(time.working_still), share(time.guarding_still),
                               share(time.between_still))});
}

std::string fault_rows(const Results& results) {
  const auto line_of = [](const Fault& fault) {
    const std::string place = place_text(fault);
    return fmt::format("{}{}{} [{}], in {}", place, place.empty() ? "" : ": ", fault.message, fault.rule,
                       count_text(fault.matches, "match", "matches"));
  };
  const std::vector<Fault> faults = largest_first(results.tallies.faults.rows(), &Fault::fatal);
  return labelled("Faults", lines_of(faults, line_of), most_listed);
}

}  // namespace

std::string summary_text(const Results& results) {
  const Setup& setup = results.setup;
  const Figures sum = totals(results);
  const std::vector<Time> lengths = match_lengths(results);
  return printable(fmt::format("{}: {} of {} with {}, {}", setup.map,
                               count_text(std::ssize(results.matches), "match", "matches"), setup.game_type, setup.bots,
                               seeds_text(results))) +
         '\n' + wins_rows(results) +
         labelled("Length", {fmt::format("{} at the median, from {} to {}", clock_text(median(lengths)),
                                         clock_text(lengths.front()), clock_text(lengths.back()))}) +
         objective_rows(results) + play_rows(results, sum) + stuck_rows(results, sum.time) + fault_rows(results) +
         labelled("Watch", {view_command(results, results.matches.front().seed)});
}

std::string comparison_text(const Results& before, const Results& after) {
  return labelled("Change", lines_of(changes_in_wins(before, after), [](const WinsChange& change) {
                    return fmt::format("{}: {} before, {} now; {}", change.side, percent_text(change.before.value),
                                       percent_text(change.after.value), verdict_text(change));
                  }));
}

}  // namespace gentity::playtest
