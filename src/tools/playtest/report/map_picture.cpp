#include "tools/playtest/report/map_picture.hpp"

#include <algorithm>

namespace gentity::playtest {
namespace {

// As shares of `drawing_size`.
constexpr float text_height = 0.021F;
constexpr float marker_radius = 0.018F;
constexpr float spawn_radius = 0.0042F;
constexpr std::size_t most_labels = 40;

/// The units that half of the page's width shows, by which texts and marks get one size on every map.
float drawing_size(const Page& page) { return page.extent() / (page.has_wide_maps() ? 2.0F : 1.0F); }

Html spawn_dots(const Page& page, const Version& version) {
  Html dots;
  for (const SpawnUse& spawn : version.results.tallies.spawns.rows()) {
    dots += html(R"(<circle class="spawn {}" cx="{}" cy="{}" r="{:.0f}"/>)", page.colour_of(spawn.team),
                 spawn.origin[0], -spawn.origin[1], drawing_size(page) * spawn_radius);
  }
  return dots;
}

/// A name goes above its place, or else below it. One that has room in neither shows only under the pointer.
Html landmark_labels(const Page& page, const Version& version) {
  const float height = drawing_size(page) * text_height;
  std::vector<Bounds> taken;
  Html labels;
  for (const Landmark& landmark : version.results.landmarks) {
    const auto x = static_cast<float>(landmark.origin[0]);
    const auto y = static_cast<float>(landmark.origin[1]);
    labels += html(
        R"(<path class="landmark" d="M{0:.0f} {1:.0f}m0 -{2:.0f}l{2:.0f} {2:.0f}l-{2:.0f} {2:.0f}l-{2:.0f} -{2:.0f}z">)"
        "<title>{3}</title></path>",
        x, -y, height * 0.36F, landmark.name);
    const std::string_view name = std::string_view(landmark.name).substr(landmark.name.starts_with("the ") ? 4 : 0);
    const float half_width = static_cast<float>(name.size()) * height * 0.31F;
    const float middle = std::max(std::min(x, page.area.maxs.x - half_width), page.area.mins.x + half_width);
    for (const float baseline : {y + height * 0.65F, y - height * 1.35F}) {
      const Bounds box{{middle - half_width, baseline, 0}, {middle + half_width, baseline + height, 0}};
      if (taken.size() == most_labels ||
          std::ranges::any_of(taken, [&](const Bounds& other) { return overlap(box, other); }))
        continue;
      taken.push_back(box);
      labels += html(R"(<text class="label" x="{:.0f}" y="{:.0f}">{}</text>)", middle, -baseline, name);
      break;
    }
  }
  return labels;
}

/// A power of two, as mappers count.
Html scale_bar(const Page& page) {
  int units = 64;
  while (static_cast<float>(units) * 14 < page.extent()) units *= 2;
  const float margin = drawing_size(page) * 0.018F;
  const float left = page.area.mins.x + margin;
  const float y = -page.area.mins.y - margin;
  return html(R"(<path class="scale" d="M{:.0f} {:.0f}h{}"/><text class="units" x="{:.0f}" y="{:.0f}">{} units</text>)",
              left, y, units, left + static_cast<float>(units) + margin / 2, y + margin * 0.35F, units);
}

}  // namespace

Html filled_outlines(std::span<const Outline> outlines, std::string_view style) {
  std::string path;
  for (const Outline& outline : outlines) {
    path += fmt::format("M{} {}l", outline[0], -outline[1]);
    for (std::size_t i = 2; i < outline.size(); i += 2) {
      path += fmt::format("{} {} ", outline[i] - outline[i - 2], outline[i - 1] - outline[i + 1]);
    }
    path.back() = 'z';
  }
  return path.empty() ? Html() : html("<path class=\"{}\" d=\"{}\"/>\n", style, Html{path});
}

Html floor_plan_definitions(const Page& page) {
  Html plans;
  for (const Version& version : page.versions) {
    Html layers;
    for (const FloorLayer& layer : version.results.floor_plan) {
      layers += filled_outlines(layer.outlines, layers.markup.empty() ? "ground" : "upper");
    }
    plans += html("<g id=\"floor{0}\">{1}</g>\n<g id=\"places{0}\">{2}{3}{4}</g>\n", version.number, layers,
                  spawn_dots(page, version), landmark_labels(page, version), scale_bar(page));
  }
  return html("<svg class=\"definitions\" aria-hidden=\"true\"><defs>{}</defs></svg>\n", plans);
}

Html map_picture(const Page& page, const Version& version, std::string_view description, const Html& overlay,
                 const Html& markers) {
  const Bounds& area = page.area;
  return html(
      R"(<svg class="map" role="img" aria-label="{0}" viewBox="{1:.0f} {2:.0f} {3:.0f} {4:.0f}" font-size="{5:.0f}">)"
      "<use href=\"#floor{6}\"/>\n{7}<use class=\"walls\" href=\"#floor{6}\"/><use href=\"#places{6}\"/>{8}</svg>\n",
      description, area.mins.x, -area.maxs.y, area.maxs.x - area.mins.x, area.maxs.y - area.mins.y,
      drawing_size(page) * text_height, version.number, overlay, markers);
}

Html numbered_marker(const Page& page, const Point& origin, std::size_t number, std::string_view tooltip) {
  return html(
      R"(<g class="marker"><title>{0}</title><circle cx="{1}" cy="{2}" r="{3:.0f}"/><text x="{1}" y="{2}">{4}</text></g>)",
      tooltip, origin[0], -origin[1], drawing_size(page) * marker_radius, number);
}

}  // namespace gentity::playtest
