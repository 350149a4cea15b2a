#include "tools/playtest/report/page.hpp"

namespace gentity::playtest {
namespace {

Bounds area_of(const std::vector<Version>& versions) {
  std::optional<Bounds> all;
  const auto add = [&](int x, int y) {
    const Vec3 point{static_cast<float>(x), static_cast<float>(y), 0};
    all = merged(all.value_or(Bounds{point, point}), {point, point});
  };
  for (const Version& version : versions) {
    for (const FloorLayer& layer : version.results.floor_plan) {
      for (const Outline& outline : layer.outlines) {
        for (std::size_t i = 0; i < outline.size(); i += 2) add(outline[i], outline[i + 1]);
      }
    }
    for (const CellCount& cell : version.results.tallies.traffic.rows()) add(cell.x * cell_size, cell.y * cell_size);
  }
  const Bounds area = all.value_or(Bounds{});
  const Vec3 size = area.maxs - area.mins;
  return grown(area, std::round(std::max({size.x, size.y, 1600.0F}) * 0.045F));
}

}  // namespace

Page::Page(const Results& results, const Results* older) {
  if (older != nullptr) versions.push_back({*older, "Before", 0, totals(*older)});
  versions.push_back({results, older != nullptr ? "Now" : "", older != nullptr ? 1 : 0, totals(results)});
  area = area_of(versions);
}

Html Page::columns(const std::function<Html(const Version&)>& part) const {
  if (!compares()) return part(newest());
  Html both;
  for (const Version& version : versions) both += html("<div><h3>{}</h3>\n{}</div>\n", version.label, part(version));
  return html("<div class=\"columns\">{}</div>\n", both);
}

std::string_view Page::colour_of(std::string_view side) const {
  const std::vector<std::string>& teams = newest().results.setup.teams;
  if (!teams.empty() && (side == teams.front() || side == teams.back())) return side == teams.front() ? "red" : "blue";
  return side == no_winner ? "none" : "any";
}

Html section(std::string_view id, std::string_view title, std::string_view explanation, const Html& body) {
  return html("<section id=\"{}\"><h2>{}</h2>\n<p class=\"about\">{}</p>\n{}</section>\n", id, title, explanation,
              body);
}

Html nothing_found(std::string_view sentence) { return html("<p class=\"fine\">{}</p>\n", sentence); }

Html command(std::string_view line) { return html(R"(<code class="command">{}</code>)", line); }

}  // namespace gentity::playtest
