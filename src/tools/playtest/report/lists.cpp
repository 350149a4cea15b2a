// The plain lists: the causes of death, the faults that were met, and the matches.
#include <algorithm>

#include "tools/playtest/report/page.hpp"

namespace gentity::playtest {
namespace {

constexpr std::size_t most_faults = 200;

Html weapons_of(const Version& version) {
  std::vector<MeansCount> all = largest_first(version.results.tallies.means.rows(), &MeansCount::deaths);
  if (all.empty()) return nothing_found("No bot died.");
  const Count deaths = version.sum.kills + version.sum.suicides + version.sum.world_deaths;
  Html rows;
  for (MeansCount& each : all) {
    std::ranges::replace(each.means, '_', ' ');
    rows += html(
        R"(<tr class="any"><th>{}</th><td class="wide"><div class="track thin"><i class="bar" style="width:{:.1f}%"></i>)"
        "</div></td><td class=\"n\">{}</td><td class=\"n dim\">{}</td></tr>\n",
        each.means, ratio(each.deaths, all.front().deaths) * 100, percent_text(ratio(each.deaths, deaths)),
        each.deaths);
  }
  return html("<table class=\"chart\">{}</table>\n", rows);
}

Html faults_of(const Version& version) {
  const std::vector<Fault> faults = largest_first(version.results.tallies.faults.rows(), &Fault::fatal);
  if (faults.empty()) return nothing_found("The matches met no fault.");
  Html rows;
  for (std::size_t i = 0; i < std::min(faults.size(), most_faults); ++i) {
    const Fault& fault = faults[i];
    rows +=
        html("<tr><td><code>{}</code></td><td>{}{} <span class=\"dim\">[{}]</span></td><td class=\"n\">{}</td></tr>\n",
             place_text(fault), fault.fatal ? html(R"(<b class="fatal">stops the game</b> )") : Html(), fault.message,
             fault.rule, fault.matches);
    if (fault.time < 1s) continue;
    rows += html("<tr class=\"below\"><td></td><td colspan=\"2\">{}</td></tr>\n",
                 command(view_command(version.results, fault.seed, fault.time)));
  }
  if (faults.size() > most_faults)
    rows += html("<tr><td></td><td>and {} more</td><td></td></tr>\n", faults.size() - most_faults);
  return table({"Place", "Fault", "#Matches"}, rows);
}

Html matches_of(const Page& page, const Version& version) {
  Html rows;
  for (const MatchResult& match : version.results.matches) {
    const std::vector<int>& scores = match.team_scores;
    const bool has_score = !scores.empty() && (scores.front() != 0 || scores.back() != 0);
    rows += html(R"(<tr><td class="n">{}</td><td><b class="side {}">{}</b> <span class="dim">{}</span></td><td>{}</td>)"
                 "<td class=\"n\">{}</td><td class=\"n\">{}</td><td>{}</td></tr>\n",
                 match.seed, page.colour_of(match.winner), match.winner,
                 has_score ? fmt::format("{}:{}", scores.front(), scores.back()) : "", match.won_by,
                 clock_text(match.length), match.figures.kills, command(view_command(version.results, match.seed)));
  }
  return (page.compares() ? html("<h3>{}</h3>", version.label) : Html()) +
         table({"#Seed", "Winner", "Ended by", "#Length", "#Kills", "Watch it"}, rows);
}

}  // namespace

Html weapons_section(const Page& page) {
  return section("weapons", "What kills", "All deaths, by their weapon or hazard.", page.columns(weapons_of));
}

Html faults_section(const Page& page) {
  return section("faults", "Script faults met",
                 "What went wrong in the map, its script or a mod while these matches were played. "
                 "'gentity check --explain RULE' explains a rule.",
                 page.columns(faults_of));
}

Html matches_section(const Page& page) {
  Html tables;
  for (const Version& version : page.versions) tables += matches_of(page, version);
  return section(
      "matches", "The matches",
      "A command plays the same match again in the inspector. Run it in the folder of the playtest, with the "
      "same files and version of gentity. One click selects it.",
      tables);
}

}  // namespace gentity::playtest
