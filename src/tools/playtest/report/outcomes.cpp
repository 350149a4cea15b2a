// Who wins, and when each objective falls.
#include <algorithm>
#include <ranges>
#include <set>

#include "engine/core/text.hpp"
#include "tools/playtest/report/page.hpp"

namespace gentity::playtest {
namespace {

constexpr std::size_t most_dots = 120;
constexpr std::size_t most_objective_rows = 200;
constexpr std::string_view match_end_name = "The match ends";

/// `even` is the share that each side would have if all were equal.
Html share_row(const Page& page, const SideWins& side, std::optional<double> even) {
  const Html mark = even ? html(R"(<i class="even" style="left:{:.1f}%"></i>)", *even * 100) : Html();
  return html(
      R"(<tr class="{}"><th>{}</th><td class="wide"><div class="track"><i class="bar" style="width:{:.1f}%"></i>{})"
      R"(<i class="interval" style="left:{:.1f}%;width:{:.1f}%"></i></div></td>)"
      "<td class=\"n big\">{}</td><td class=\"n dim\">{}</td><td class=\"n dim\">{}</td></tr>\n",
      page.colour_of(side.side), side_text(side), side.share.value * 100, mark, side.share.low * 100,
      (side.share.high - side.share.low) * 100, percent_text(side.share.value), range_text(side.share),
      count_text(side.wins, "match", "matches"));
}

/// Matches without a winner say nothing about which team is ahead.
std::string balance_text(const SideWins& red, const SideWins& blue) {
  if (red.wins + blue.wins == 0) return "No match had a winner.";
  return differ_beyond_chance(red.wins, blue.wins)
             ? fmt::format("With these bots, the lead of {} is more than chance is likely to explain.",
                           (red.wins > blue.wins ? red : blue).side)
             : "These matches do not show that either side is favoured. More would narrow the intervals.";
}

std::string endings_text(const Results& results) {
  std::map<std::string, Count> counts;
  for (const MatchResult& match : results.matches) ++counts[match.won_by];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [reason, count] : counts) parts.push_back(fmt::format("{} ({})", reason, count));
  return fmt::format("Ended by: {}.", joined(parts, ", "));
}

Html wins_of(const Page& page, const Version& version) {
  const std::vector<SideWins> sides = wins_by_side(version.results);
  const auto contenders = std::ssize(sides) - std::ranges::count(sides, no_winner, &SideWins::side);
  Html rows;
  for (const SideWins& side : sides) {
    rows += share_row(page, side, side.side == no_winner ? std::nullopt : std::optional(ratio(1, contenders)));
  }
  const Html chart = html("<table class=\"chart\">{}</table>\n", rows);
  const auto verdict = [&](std::string_view sentence) {
    return html("<p class=\"verdict\">{} <span class=\"dim\">{}</span></p>\n", sentence, endings_text(version.results));
  };
  if (!version.results.setup.teams.empty() && sides.size() >= 2)
    return chart + verdict(balance_text(sides[0], sides[1]));
  if (contenders <= 2 || std::ranges::count(sides, sides.front().skill, &SideWins::skill) < contenders)
    return chart + verdict("");
  return verdict("The bots are equal and have no teams, so who wins says little about the map.") +
         html("<details><summary>Each bot's share</summary>\n{}</details>\n", chart);
}

/// A round time that gives about ten marks.
Time axis_step(Time longest) {
  const Time minute = 60s;
  if (longest <= 5 * minute) return longest <= 2 * minute ? 15s : 30s;
  return minute * (longest / (10 * minute + 1ms) + 1);
}

class Timetable {
 public:
  explicit Timetable(const Page& page) : page_(page) {
    for (const Version& version : page.versions) {
      std::vector<MilestoneTimes>& own = milestones_.emplace_back(milestone_times(version.results));
      own.push_back({std::string(match_end_name), false, match_lengths(version.results)});
      for (const MilestoneTimes& milestone : own) longest_ = std::max(longest_, milestone.times.back());
    }
  }

  [[nodiscard]] bool is_empty() const {
    return std::ranges::all_of(milestones_, [](const std::vector<MilestoneTimes>& own) {
      return own.size() == 1 && own[0].times.front() == own[0].times.back();
    });
  }

  /// The newest version's objectives come first, and then those that only the older reached.
  [[nodiscard]] Html chart(bool of_announcements) const {
    std::vector<std::string_view> names;
    for (const auto& own : std::views::reverse(milestones_)) {
      for (const MilestoneTimes& milestone : own) {
        if (milestone.is_announcement != of_announcements || names.size() == most_objective_rows) continue;
        if (milestone.name != match_end_name && std::ranges::count(names, milestone.name) == 0)
          names.emplace_back(milestone.name);
      }
    }
    if (!of_announcements) names.push_back(match_end_name);
    Html rows;
    for (const std::string_view name : names) {
      for (const Version& version : page_.versions) rows += row(name, version);
    }
    if (names.empty()) return {};
    return html(R"(<table class="chart times"><tr><td></td><td class="n dim">reached</td><td class="n dim">median</td>)"
                "<td class=\"wide\"><div class=\"axis\">{}</div></td></tr>\n{}</table>\n",
                axis(), rows);
  }

 private:
  [[nodiscard]] double percent(Time time) const { return ratio(time, longest_) * 100; }

  [[nodiscard]] Html axis() const {
    Html marks;
    for (Time time{}; time <= longest_; time += axis_step(longest_)) {
      marks += html(R"(<span style="left:{:.1f}%">{}</span>)", percent(time), clock_text(time));
    }
    return marks;
  }

  /// With many matches the dots are evenly spaced quantiles.
  [[nodiscard]] Html strip(const std::vector<Time>& times) const {
    const double from = percent(quantile(times, 0.25));
    Html marks = html(R"(<rect x="{:.1f}%" y="2" width="{:.1f}%" height="14" rx="3"/>)", from,
                      percent(quantile(times, 0.75)) - from);
    const std::size_t dots = std::min(times.size(), most_dots);
    for (std::size_t i = 0; i < dots; ++i) {
      const Time time = times[dots == 1 ? 0 : i * (times.size() - 1) / (dots - 1)];
      marks += html(R"(<circle cx="{:.1f}%" cy="{}" r="2"/>)", percent(time), 5 + i * 3 % 9);
    }
    return html(R"(<svg class="strip">{0}<line x1="{1:.1f}%" x2="{1:.1f}%" y2="18"/></svg>)", marks,
                percent(median(times)));
  }

  [[nodiscard]] Html row(std::string_view name, const Version& version) const {
    const std::vector<MilestoneTimes>& own = milestones_[version.number];
    const auto found = std::ranges::find(own, name, &MilestoneTimes::name);
    const Html heading =
        version.number == 0 ? html(R"(<th rowspan="{}">{}</th>)", page_.versions.size(), name) : Html();
    const bool was_reached = found != own.end();
    return html(
        "<tr class=\"{}\">{}<td class=\"n\"><span class=\"dim\">{}</span> {}</td><td class=\"n\">{}</td>"
        "<td class=\"wide\">{}</td></tr>\n",
        &version == &page_.newest() ? "any" : "none older", heading, lowercase(version.label),
        percent_text(was_reached ? ratio(std::ssize(found->times), version.matches()) : 0),
        was_reached ? clock_text(median(found->times)) : "", was_reached ? strip(found->times) : Html());
  }

  const Page& page_;
  std::vector<std::vector<MilestoneTimes>> milestones_;  ///< By version.
  Time longest_ = 1s;
};

/// A milestone's name begins with that of its objective.
Html untouched_objectives(const Version& version) {
  std::set<std::string, std::less<>> touched;
  for (const MilestoneTimes& milestone : milestone_times(version.results))
    touched.insert(milestone.name.substr(0, milestone.name.rfind(": ")));
  std::vector<std::string_view> names;
  for (const Landmark& landmark : version.results.landmarks) {
    if (landmark.has_milestones && touched.insert(landmark.name).second) names.emplace_back(landmark.name);
  }
  if (names.empty()) return {};
  return html("<p class=\"verdict\">{}{}Never built, destroyed or taken in any match: {}.</p>\n", version.label,
              version.label.empty() ? "" : ". ", joined(names, ", "));
}

}  // namespace

Html wins_section(const Page& page) {
  Html body = page.columns([&](const Version& version) { return wins_of(page, version); });
  if (page.compares()) {
    Html changes;
    for (const WinsChange& change : changes_in_wins(page.versions[0].results, page.newest().results)) {
      changes += html("<li><b>{}</b> {}</li>", change.side, verdict_text(change));
    }
    body += html("<h3>The change</h3><ul class=\"changes\">{}</ul>\n", changes);
  }
  return section("wins", "Who wins",
                 "Each side's share of the matches. The whisker is its 95% confidence interval, and the dashed line an "
                 "even share.",
                 body);
}

Html objectives_section(const Page& page) {
  const Timetable timetable(page);
  Html body = timetable.is_empty() ? Html() : timetable.chart(false);
  for (const Version& version : page.versions) body += untouched_objectives(version);
  if (body.markup.empty()) return {};
  if (const Html announcements = timetable.chart(true); !announcements.markup.empty()) {
    body += html("<details><summary>What the script announced</summary>\n{}</details>\n", announcements);
  }
  return section("objectives", "Time to each objective",
                 "When each first happened in a match. A dot is a match, the box holds the middle half of them, and "
                 "the line is their median. Matches that never reached it are left out of the times.",
                 body);
}

}  // namespace gentity::playtest
