#include "tools/playtest/report/report.hpp"

#include <algorithm>

#include "engine/core/text.hpp"
#include "tools/playtest/report/map_picture.hpp"

namespace gentity::playtest {
namespace {

constexpr std::string_view style_sheet =
#include "embedded/playtest.css.inc"
    ;

Html description_of(const Version& version) {
  const Setup& setup = version.results.setup;
  std::vector<std::string> extras = setup.settings;
  for (const std::string& mod : setup.mods) extras.push_back(mod.substr(0, mod.rfind(' ')));
  if (setup.longest_match > 0ms) extras.push_back("at most " + clock_text(setup.longest_match));
  return html("<p class=\"setup\">{}{} of {} with {}, {}. <span class=\"dim\">{}</span></p>\n",
              version.label.empty() ? Html() : html("<b>{}</b> {}: ", version.label, setup.map),
              count_text(version.matches(), "match", "matches"), setup.game_type, setup.bots,
              seeds_text(version.results), joined(extras, ", "));
}

/// A figure that links to its section.
Html tile(const Page& page, std::string_view target, std::string_view name,
          const std::function<std::string(const Version&)>& value) {
  const Html before = page.compares() ? html("<small>{} &rarr; </small>", value(page.versions[0])) : Html();
  return html("<a class=\"tile\" href=\"#{}\"><b>{}{}</b>{}</a>\n", target, before, value(page.newest()), name);
}

Html tiles(const Page& page) {
  Html all = tile(page, "matches", "median length",
                  [](const Version& each) { return clock_text(median(match_lengths(each.results))); });
  all += tile(page, "weapons", "kills a bot-minute",
              [](const Version& each) { return fmt::format("{:.2f}", per_bot_minute(each.sum.kills, each.sum)); });
  all += tile(page, "spawns", "of kills at a spawn",
              [](const Version& each) { return percent_text(ratio(each.sum.spawn_kills, each.sum.kills)); });
  all += tile(page, "items", "items never taken", [](const Version& each) {
    return std::to_string(std::ranges::count(each.results.tallies.items.rows(), 0, &ItemUse::pickups));
  });
  all += tile(page, "stuck", "of the time stuck",
              [](const Version& each) { return percent_text(ratio(each.sum.time.stuck, each.sum.time.total)); });
  all += tile(page, "faults", "faults met",
              [](const Version& each) { return std::to_string(each.results.tallies.faults.rows().size()); });
  return html("<nav>{}</nav>\n", all);
}

Html heading_of(const Page& page) {
  Html lines;
  for (const Version& version : page.versions) lines += description_of(version);
  const auto conditions = [](const Version& version) {
    const Setup& setup = version.results.setup;
    return std::tie(setup.game_type, setup.edition, setup.bots, setup.longest_match, setup.settings, setup.mods,
                    setup.program);
  };
  if (conditions(page.versions[0]) != conditions(page.newest())) {
    lines += html(
        "<p class=\"notice\">More than the map differs between these two playtests, so a change may have other "
        "causes.</p>\n");
  }
  return html("<header><h1>{} <span class=\"dim\">playtest</span></h1>\n{}<p class=\"notice\">{}</p>\n{}</header>\n",
              page.newest().results.setup.map, lines, bots_are_not_people, tiles(page));
}

}  // namespace

std::string report_page(const Results& results, const Results* older) {
  const Page page(results, older);
  Html body = floor_plan_definitions(page) + heading_of(page);
  for (const auto make_section : {wins_section, heat_section, objectives_section, spawn_section, items_section,
                                  stuck_section, weapons_section, faults_section, matches_section}) {
    body += make_section(page);
  }
  return html(
             "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"generator\" "
             "content=\"gentity playtest\">\n"
             "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<title>{}: playtest</title>\n<style>\n{}</style></head>\n<body class=\"{}\">\n{}"
             "<footer>Played by {}. The map's hash is {}.</footer>\n</body></html>\n",
             results.setup.map, Html{std::string(style_sheet)}, page.has_wide_maps() ? "wide-maps" : "", body,
             results.setup.program, results.setup.map_hash)
      .markup;
}

}  // namespace gentity::playtest
