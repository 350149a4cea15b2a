// The heat maps of deaths and of traffic.
#include <algorithm>
#include <numeric>

#include "gentity/exact_math.hpp"
#include "tools/playtest/contours.hpp"
#include "tools/playtest/report/map_picture.hpp"

namespace gentity::playtest {
namespace {

constexpr int most_steps_across = 260;
/// Where each colour begins, as a share of the peak.
constexpr std::array heat_levels{0.04F, 0.10F, 0.20F, 0.35F, 0.55F, 0.80F};
constexpr std::array change_levels{0.12F, 0.28F, 0.5F};

struct HeatKind {
  std::string_view title;
  Table<CellCount> Tallies::* cells;
  float least_blur;  ///< The blur's standard deviation in units, and below as a share of the map's extent.
  float blur_share;
  double peak_quantile;  ///< Of the values above 0, so that a few extreme places do not make all others faint.
};

constexpr HeatKind death_heat{"Deaths", &Tallies::deaths, 40, 0.011F, 0.999};
constexpr HeatKind traffic_heat{"Traffic", &Tallies::traffic, 20, 0.004F, 0.99};

/// Which teams are counted: both, red or blue.
using TeamFilter = std::optional<std::size_t>;

void blur_along(Grid& grid, const std::vector<float>& weights, int x, int y) {
  const Grid sharp = grid;
  std::ranges::fill(grid.values, 0.0F);
  const int reach = static_cast<int>(weights.size()) - 1;
  for (int row = 0; row < grid.height; ++row) {
    for (int column = 0; column < grid.width; ++column) {
      const float value = sharp.at(column, row);
      for (int i = -reach; value != 0 && i <= reach; ++i) {
        const int to_column = column + i * x;
        const int to_row = row + i * y;
        if (to_column < 0 || to_row < 0 || to_column >= grid.width || to_row >= grid.height) continue;
        grid.at(to_column, to_row) += value * weights[std::abs(i)];
      }
    }
  }
}

/// Counts for each match. A step is a whole number of cells, or else stripes would appear.
Grid density(const Page& page, const Version& version, const HeatKind& kind, const TeamFilter& team) {
  const int cells_in_step = to_int(std::ceil(page.extent() / most_steps_across / cell_size));
  const auto step = static_cast<float>(cells_in_step * cell_size);
  const int first_x = to_int(std::floor(page.area.mins.x / cell_size));
  const int first_y = to_int(std::floor(page.area.mins.y / cell_size));
  const Vec3 size = page.area.maxs - page.area.mins;
  Grid grid(static_cast<float>(first_x * cell_size) + step / 2, static_cast<float>(first_y * cell_size) + step / 2,
            step, to_int(size.x / step) + 2, to_int(size.y / step) + 2, 0);
  for (const CellCount& cell : (version.results.tallies.*kind.cells).rows()) {
    const int column = (cell.x - first_x) / cells_in_step;
    const int row = (cell.y - first_y) / cells_in_step;
    if (cell.x < first_x || cell.y < first_y || column >= grid.width || row >= grid.height) continue;
    const Count count = team ? cell.counts.at(*team) : cell.counts[0] + cell.counts[1];
    grid.at(column, row) += static_cast<float>(ratio(count, version.matches()));
  }

  const float deviation = std::max(kind.least_blur, kind.blur_share * page.extent()) / step;
  std::vector<float> weights(to_int(3 * deviation) + 2);
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const double distance = static_cast<double>(i) / deviation;
    weights[i] = static_cast<float>(exponential(-distance * distance / 2));
  }
  blur_along(grid, weights, 1, 0);
  blur_along(grid, weights, 0, 1);
  return grid;
}

float peak_of(const Grid& grid, double quantile) {
  std::vector<float> values;
  std::ranges::copy_if(grid.values, std::back_inserter(values), [](float value) { return value > 0; });
  if (values.empty()) return 0;
  const auto place = values.begin() + static_cast<std::ptrdiff_t>(quantile * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, place);
  return *place;
}

Html bands(const Grid& grid, std::span<const float> levels, float peak, std::string_view style) {
  Html all;
  for (std::size_t i = 0; peak > 0 && i < levels.size(); ++i) {
    all +=
        filled_outlines(outlines_at(grid, levels[i] * peak, {.tolerance = 0.12F}), fmt::format("{}{}", style, i + 1));
  }
  return all;
}

Html change_bands(Grid change, const Grid& before, float peak) {
  std::ranges::transform(change.values, before.values, change.values.begin(), std::minus());
  const Html more = bands(change, change_levels, peak, "more");
  std::ranges::transform(change.values, change.values.begin(), std::negate());
  return more + bands(change, change_levels, peak, "less");
}

std::string hottest_text(const Grid& grid) {
  const auto hottest = std::ranges::max_element(grid.values);
  if (*hottest <= 0) return "none";
  const auto index = static_cast<int>(hottest - grid.values.begin());
  const int row = index / grid.width;
  return fmt::format("most near {:.0f} {:.0f}", grid.left + static_cast<float>(index % grid.width) * grid.step,
                     grid.bottom + static_cast<float>(row) * grid.step);
}

Html heat_figure(const Page& page, const Version& version, std::string_view title, std::string_view remark,
                 const Html& overlay) {
  return html("<figure><figcaption><b>{}</b> {}</figcaption>\n{}</figure>\n", title, remark,
              map_picture(page, version, title, html("<g class=\"heat\">{}</g>", overlay)));
}

struct HeatFigures {
  Html versions;
  Html change;  ///< Empty if nothing is compared.
};

/// Both versions have one scale.
HeatFigures heat_figures(const Page& page, const HeatKind& kind, const TeamFilter& team) {
  std::vector<Grid> grids;
  float peak = 0;
  for (const Version& version : page.versions) {
    peak = std::max(peak, peak_of(grids.emplace_back(density(page, version, kind, team)), kind.peak_quantile));
  }
  Html figures;
  for (const Version& version : page.versions) {
    const Grid& grid = grids[version.number];
    const std::string title = fmt::format("{}{}", kind.title,
                                          !page.compares()      ? ""
                                          : version.number == 0 ? " before"
                                                                : " now");
    figures += heat_figure(page, version, title, hottest_text(grid), bands(grid, heat_levels, peak, "heat"));
  }
  if (!page.compares()) return {figures, {}};
  return {figures, heat_figure(page, page.newest(), fmt::format("{}: the change", kind.title),
                               "orange is more and blue less; small patches may be chance",
                               change_bands(grids[1], grids[0], peak))};
}

}  // namespace

Html heat_section(const Page& page) {
  const std::vector<std::string>& teams = page.newest().results.setup.teams;
  Html choices;
  Html panels;
  for (std::size_t i = 0; i <= teams.size(); ++i) {
    TeamFilter team;
    if (i > 0) team = i - 1;
    const HeatFigures deaths = heat_figures(page, death_heat, team);
    const HeatFigures traffic = heat_figures(page, traffic_heat, team);
    panels += html("<div class=\"maps panel{}\">{}</div>\n", i,
                   deaths.versions + traffic.versions + deaths.change + traffic.change);
    if (teams.empty()) break;
    choices += html(R"(<input type="radio" name="team" id="team{0}"{1}><label for="team{0}">{2}</label>)", i,
                    i == 0 ? " checked" : "", i == 0 ? "both teams" : teams[i - 1]);
  }
  const Html legend = html(R"(<span class="legend">fewer<i class="ramp"></i>more</span>)");
  return section("heat", "Where bots die, and where they go",
                 "Seen from above, with north up. Lighter ground is higher, dots are spawn points, and floors that lie "
                 "over one another are added together. Traffic counts movement, and not time spent standing.",
                 html("<div class=\"choice\">{}{}\n{}</div>", choices, legend, panels));
}

}  // namespace gentity::playtest
