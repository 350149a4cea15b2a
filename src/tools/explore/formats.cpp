// An exploration as text for people, and as JSON.
#include <fmt/core.h>

#include "app/json_writer.hpp"
#include "engine/core/game_names.hpp"
#include "engine/core/text.hpp"
#include "gentity/et/team.hpp"
#include "tools/check/check.hpp"
#include "tools/check/strings.hpp"
#include "tools/explore/explore.hpp"
#include "tools/explore/wording.hpp"

namespace gentity::explore {
namespace {

std::string title_of_side(const std::string& side) {
  return std::string(team_title(side == "allies" ? et::allies : et::axis));
}

/// A map's text cannot add a line or drive the terminal.
void add_line(std::string& text, const std::string& line) { text += check::escaped_text(line) + '\n'; }

void add_deeds(std::string& text, const Walkthrough& walkthrough, std::string_view indent, bool with_announcements) {
  for (int number = 0; const DeedText& deed : walkthrough.deeds) {
    add_line(text, fmt::format("{}{:>2}. {}", indent, ++number, capitalized(deed.text)));
    for (const std::string& announcement : with_announcements ? deed.announcements : std::vector<std::string>()) {
      add_line(text, fmt::format("{}      \"{}\"", indent, announcement));
    }
  }
  add_line(text, walkthrough.replayed ? fmt::format("{}Real players replayed this ({}).", indent, walkthrough.name)
                                      : fmt::format("{}Not replayed: {}.", indent, walkthrough.replay_failure));
}

void add_wins(std::string& text, const Exploration& exploration) {
  for (const Win& win : exploration.wins) {
    add_line(text, fmt::format("{} win {}{}, in {} at the least:", capitalized(title_of_side(win.team)),
                               win.by_clock ? "at the time limit " : "",
                               win.on_foot ? "on foot" : "only if walls are ignored", as_minutes(win.least_time)));
    add_deeds(text, win.walkthrough, "  ", true);
  }
  if (!exploration.attackers.empty() && std::ranges::count(exploration.wins, exploration.attackers, &Win::team) == 0) {
    add_line(text, fmt::format("No win was found for {}.", title_of_side(exploration.attackers)));
  }
  if (!exploration.clock_winner.empty()) {
    add_line(text, fmt::format("If nothing is done, {} win at the time limit of {}.",
                               title_of_side(exploration.clock_winner), as_minutes(exploration.time_limit)));
  }
}

/// A row for each item, with a column for each team that gets to it.
void add_times(std::string& text, const std::vector<TravelTime>& times) {
  if (times.empty()) return;
  constexpr std::array<std::string_view, 3> teams{"red", "blue", "free"};
  std::map<std::tuple<bool, std::string, int>, std::array<const TravelTime*, teams.size()>> rows;
  std::set<std::size_t> columns;
  for (const TravelTime& time : times) {
    const std::size_t column = *columns.insert(std::ranges::find(teams, time.team) - teams.begin()).first;
    rows[{!time.name.starts_with("team_"), time.name, time.entity}].at(column) = &time;
  }
  text += fmt::format("{:<52}", "Seconds from the nearest spawn point (and the median)");
  for (const std::size_t column : columns) text += fmt::format("{:>13}", teams.at(column));
  for (const auto& [order, cells] : rows) {
    const TravelTime& any = **std::ranges::find_if(cells, std::identity());
    text += fmt::format("\n  {:<51}", fmt::format("{} at {}", any.name, to_string(any.place)));
    for (const std::size_t column : columns) {
      const TravelTime* cell = cells.at(column);
      text += fmt::format("{:>13}",
                          cell != nullptr ? fmt::format("{:.1f} ({:.1f})", cell->seconds, cell->median_seconds) : "-");
    }
  }
  text += '\n';
}

void write_walkthrough(JsonWriter& json, const Walkthrough& walkthrough) {
  json.member("name", walkthrough.name).key("deeds").begin_array();
  for (const DeedText& deed : walkthrough.deeds) {
    json.begin_object().member("text", deed.text).member("kind", deed.kind);
    if (!deed.team.empty()) json.member("team", deed.team).member("place", deed.place);
    if (deed.entity) json.member("entity", *deed.entity);
    json.member("announcements", deed.announcements).end_object();
  }
  json.end_array().key("replayed").raw(walkthrough.replayed ? "true" : "false");
  if (!walkthrough.replayed) json.member("replay_failure", walkthrough.replay_failure);
  if (walkthrough.recording) json.member("moment", walkthrough.moment);
}

void write_flag(JsonWriter& json, std::string_view name, bool flag) { json.key(name).raw(flag ? "true" : "false"); }

}  // namespace

std::string as_text(const Exploration& exploration, ExplorationTextOptions options) {
  std::string text;
  if (!exploration.objectives.empty()) text += "Objectives (* is in a shortest win):\n";
  for (const Objective& objective : exploration.objectives) {
    add_line(text, fmt::format("  {} {}: {}", objective.in_shortest_win ? '*' : ' ', capitalized(objective.name),
                               objective.task));
  }
  if (!text.empty()) text += '\n';
  add_wins(text, exploration);
  add_times(text, exploration.times);
  if (!text.empty()) text += '\n';

  check::Report report{.name = exploration.map, .suppressed = exploration.suppressed, .in_baseline = exploration.known};
  for (const Finding& finding : exploration.findings) {
    report.findings.push_back(finding.diagnostic);
    if (!options.notes && finding.diagnostic.severity == Severity::note) continue;
    text += check::as_text(finding.diagnostic);
    if (finding.walkthrough) add_deeds(text, *finding.walkthrough, "        ", false);
  }
  if (exploration.edition) {
    add_line(text, fmt::format("The search {}: {} states, and {} of {} handlers reached.",
                               exploration.complete ? "was complete" : "was not complete", exploration.states,
                               exploration.handlers_reached, exploration.handlers_total));
  }
  for (const std::string& sentence : exploration.left_out) add_line(text, "  " + sentence);
  return text + check::summary_of(report, options.notes);
}

std::string as_json(const Exploration& exploration) {
  std::string text;
  JsonWriter json(text);
  json.begin_object().member("map", exploration.map);
  if (exploration.edition) json.member("edition", name_of(*exploration.edition));
  if (!exploration.attackers.empty()) json.member("attackers", exploration.attackers);
  if (!exploration.clock_winner.empty()) json.member("clock_winner", exploration.clock_winner);
  json.member("time_limit", to_seconds(exploration.time_limit)).key("objectives").begin_array();
  for (const Objective& objective : exploration.objectives) {
    json.begin_object().member("name", objective.name).member("task", objective.task).member("place", objective.place);
    if (objective.entity) json.member("entity", *objective.entity);
    write_flag(json, "in_shortest_win", objective.in_shortest_win);
    json.end_object();
  }
  json.end_array().key("wins").begin_array();
  for (const Win& win : exploration.wins) {
    json.begin_object().member("team", win.team).member("seconds", to_seconds(win.least_time));
    write_flag(json, "on_foot", win.on_foot);
    write_flag(json, "by_clock", win.by_clock);
    write_walkthrough(json, win.walkthrough);
    json.end_object();
  }
  json.end_array().key("times").begin_array();
  for (const TravelTime& time : exploration.times) {
    json.begin_object().member("team", time.team).member("name", time.name).member("entity", time.entity);
    json.member("place", time.place).member("seconds", time.seconds).member("median_seconds", time.median_seconds);
    json.end_object();
  }
  json.end_array().key("findings").begin_array();
  for (const Finding& finding : exploration.findings) {
    check::write_members(json.begin_object(), finding.diagnostic);
    if (finding.walkthrough) write_walkthrough(json, *finding.walkthrough);
    json.end_object();
  }
  json.end_array()
      .member("errors", exploration.count(Severity::error))
      .member("warnings", exploration.count(Severity::warning));
  json.member("notes", exploration.count(Severity::note)).member("suppressed", exploration.suppressed);
  json.member("in_baseline", exploration.known);
  json.key("handlers")
      .begin_object()
      .member("reached", exploration.handlers_reached)
      .member("total", exploration.handlers_total)
      .end_object();
  json.member("states", exploration.states).member("left_out", exploration.left_out);
  write_flag(json, "complete", exploration.complete);
  json.end_object();
  return text;
}

}  // namespace gentity::explore
