#include "games/et/script/splines.hpp"

#include <fmt/core.h>

#include "engine/content/report.hpp"
#include "engine/core/text.hpp"
#include "engine/level/diagnostics.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/map_data.hpp"

namespace gentity::et {
namespace {

constexpr std::size_t most_controls = 4;
constexpr std::size_t most_points = most_controls + 2;

struct SplineNodeKeys {
  static constexpr std::string_view part_name = "spline_node";

  std::array<std::string, most_controls> controls;
  std::optional<std::string> start;
  std::optional<std::string> end;

  void declare(Fields& fields) {
    fields.key("control", controls[0], "A named point that bends the curve to the next node.");
    fields.key("control2", controls[1], "A second one.");
    fields.key("control3", controls[2], "A third one.");
    fields.key("control4", controls[3], "A fourth one.");
    fields.key("start", start, "With any value, the track begins here.");
    fields.key("end", end, "With any value, the track ends here.");
  }
};

bool has_name(Level& level, Entity self) {
  if (level.targetname(self).empty()) level.warn(self, "missing-key", "needs a `targetname`, and is left out");
  return !level.targetname(self).empty();
}

void spawn_named_point(Level& level, Entity self) {
  if (has_name(level, self)) {
    splines_of(level).points.push_back({std::string(level.targetname(self)), level.shared(self).origin});
  }
  level.free(self);
}

void spawn_spline_node(Level& level, Entity self) {
  if (has_name(level, self)) {
    const auto& node = level.get<SplineNodeKeys>(self);
    splines_of(level).curves.push_back({.name = std::string(level.targetname(self)),
                                        .target = std::string(level.target(self)),
                                        .controls = {node.controls.begin(), std::ranges::find(node.controls, "")},
                                        .map_index = record_of(level, self).map_index,
                                        .starts_track = node.start && !node.end,
                                        .ends_track = node.end.has_value(),
                                        .points = {level.shared(self).origin}});
  }
  level.free(self);
}

std::optional<int> look_up(SplineNetwork::Index& index, const auto& list, std::string_view name) {
  for (; index.listed < list.size(); ++index.listed) {
    index.positions.emplace(lowercase(list[index.listed].name), static_cast<int>(index.listed));
  }
  const auto found = index.positions.find(lowercase(name));
  if (found == index.positions.end()) return std::nullopt;
  return found->second;
}

/// Runs De Casteljau's algorithm down to two points. The line between them is tangent to the curve at `u`.
std::pair<Vec3, Vec3> last_line(const std::vector<Vec3>& points, float u) {
  std::array<Vec3, most_points> row{};
  const std::size_t size = std::min(points.size(), most_points);
  std::copy_n(points.begin(), size, row.begin());
  for (std::size_t count = size; count > 2; --count) {
    for (std::size_t i = 0; i + 1 < count; ++i) row[i] += (row[i + 1] - row[i]) * u;
  }
  return {row[0], row[size > 1 ? 1 : 0]};
}

int chord_at(float u) { return std::clamp(to_int(u * SplineSegment::chords), 0, SplineSegment::chords - 1); }

Vec3 corner(const SplineSegment& curve, int index) {
  return curve.point(static_cast<float>(index) / SplineSegment::chords);
}

void measure(SplineSegment& curve) {
  constexpr float step = 0.01F;
  // The game's sum of steps falls just short of 1, and durations depend on the length to the millisecond.
  Vec3 last = curve.point(0);
  for (float u = step; u <= 1; u += step) {  // NOLINT(bugprone-float-loop-counter)
    curve.length += length(curve.point(u) - last);
    last = curve.point(u);
  }
  for (int i = 0; i < SplineSegment::chords; ++i) curve.chord_length += length(corner(curve, i + 1) - corner(curve, i));
}

void report_missing(Level& level, const SplineSegment& curve, std::string_view what, std::string_view name) {
  if (!diagnostic_log_of(level).has_room()) return;
  warn_at(level, curve.map_index, "missing-target",
          fmt::format("info_train_spline_main {} at {}: there is no {} {}", in_quotes(curve.name),
                      to_string(curve.points.front()), what, in_quotes(name)));
}

/// Moves `index` to the next or previous segment, and returns it. Null if the track ends there.
const SplineSegment* neighbour(const SplineNetwork& tracks, int& index, bool forward) {
  const SplineSegment& curve = tracks.curves.at(index);
  const int other = forward ? curve.next : curve.previous;
  if (other == SplineSegment::none || (!forward && curve.starts_track)) return nullptr;
  const SplineSegment& found = tracks.curves.at(other);
  if (found.length == 0 || (forward && found.ends_track)) return nullptr;
  index = other;
  return &found;
}

/// How far from `inside` to `outside` the line between them leaves a sphere around the origin.
float exit_fraction(Vec3 inside, Vec3 outside, float radius) {
  const Vec3 line = outside - inside;
  const double a = dot(line, line);
  const double b = dot(inside, line);
  const double c = static_cast<double>(dot(inside, inside)) - static_cast<double>(radius) * radius;
  return a == 0 ? 0 : static_cast<float>((std::sqrt(std::max(b * b - a * c, 0.0)) - b) / a);
}

}  // namespace

void PathCorner::declare(Fields& fields) {
  fields.state("name", name);
  fields.state("origin", origin);
}

void SplineSegment::declare(Fields& fields) {
  fields.state("name", name);
  fields.state("target", target);
  fields.state("controls", controls);
  fields.state("map_index", map_index);
  fields.state("starts_track", starts_track);
  fields.state("ends_track", ends_track);
  fields.state("points", points);
  fields.state("length", length);
  fields.state("chord_length", chord_length);
  fields.state("next", next);
  fields.state("previous", previous);
}

void SplinePosition::declare(Fields& fields) {
  fields.state("curve", curve);
  fields.state("u", u);
}

void SplineNetwork::declare(Fields& fields) {
  fields.state("points", points);
  fields.state("curves", curves);
}

Vec3 SplineSegment::point(float u) const {
  const auto [from, to] = last_line(points, u);
  return from + (to - from) * u;
}

Vec3 SplineSegment::tangent(float u) const {
  const auto [from, to] = last_line(points, u);
  return to - from;
}

Vec3 SplineSegment::chord_point(float u) const {
  return corner(*this, chord_at(u)) + chord_direction(u) * (u * chords - static_cast<float>(chord_at(u)));
}

Vec3 SplineSegment::chord_direction(float u) const {
  return corner(*this, chord_at(u) + 1) - corner(*this, chord_at(u));
}

const PathCorner* SplineNetwork::find_point(std::string_view name) {
  const std::optional<int> position = look_up(point_index, points, name);
  return position ? &points[*position] : nullptr;
}

std::optional<int> SplineNetwork::find_curve(std::string_view name) { return look_up(curve_index, curves, name); }

std::optional<SplinePosition> SplineNetwork::along(SplinePosition from, float distance) const {
  const SplineSegment* curve = &curves.at(from.curve);
  if (curve->length == 0) return std::nullopt;
  SplinePosition place{from.curve, from.u + distance / curve->length};
  // A track may be a ring, so this goes round at most once.
  for (std::size_t passed = 0; place.u < 0 || place.u > 1; ++passed) {
    const bool forward = place.u > 1;
    const float beyond = (forward ? place.u - 1 : place.u) * curve->length;
    curve = neighbour(*this, place.curve, forward);
    if (curve == nullptr || passed == curves.size()) return std::nullopt;
    place.u = beyond / curve->length + (forward ? 0.0F : 1.0F);
  }
  return place;
}

SplinePosition SplineNetwork::across(SplinePosition from, float distance) const {
  const bool forward = distance > 0;
  const SplineSegment* curve = &curves.at(from.curve);
  const Vec3 center = curve->chord_point(from.u);
  SplinePosition place = from;
  for (std::size_t passed = 0; distance != 0 && passed <= curves.size(); ++passed) {
    const int step = forward ? 1 : -1;
    for (int index = chord_at(place.u) + (forward ? 1 : 0); index >= 0 && index <= SplineSegment::chords;
         index += step) {
      const float corner_u = static_cast<float>(index) / SplineSegment::chords;
      const Vec3 reach = corner(*curve, index) - center;
      if (length(reach) >= std::fabs(distance)) {
        place.u += (corner_u - place.u) * exit_fraction(curve->chord_point(place.u) - center, reach, distance);
        return place;
      }
      place.u = corner_u;
    }
    curve = neighbour(*this, place.curve, forward);
    if (curve == nullptr) break;
    place.u = forward ? 0 : 1;
  }
  return place;
}

int client_spline_number(const Level& level, int curve) {
  const std::vector<SplineSegment>& curves = level.get<SplineNetwork>(world_entity).curves;
  const MapData& map = level.map().data();
  const bool is_as_compiled = !map.edited_entities && !lowercase(map.content().entity_file).ends_with(".ent");
  const auto is_of_map = [](const SplineSegment& each) { return each.map_index >= 0; };
  if (!is_as_compiled || curve < 0 || curve >= std::ssize(curves) || !is_of_map(curves[curve])) return 0;
  return static_cast<int>(std::count_if(curves.begin(), curves.begin() + curve + 1, is_of_map));
}

void declare_splines(Registry& registry) {
  registry.add(part<SplineNetwork>);
  for (const char* name : {"path_corner_2", "info_train_spline_control"}) {
    registry.add({.name = name,
                  .help = "A named point for `gotomarker`, or to bend a spline. It keeps no slot.",
                  .spawn = spawn_named_point});
  }
  registry.add({.name = "info_train_spline_main",
                .help = "A node for `followspline` and `followpath`; its `target` is the next. It keeps no slot.",
                .parts = {part<SplineNodeKeys>},
                .spawn = spawn_spline_node});
}

void link_splines(Level& level) {
  SplineNetwork& tracks = splines_of(level);
  for (int index = 0; index < std::ssize(tracks.curves); ++index) {
    SplineSegment& curve = tracks.curves[index];
    if (curve.target.empty()) continue;
    curve.next = tracks.find_curve(curve.target).value_or(SplineSegment::none);
    if (curve.next == SplineSegment::none) {
      report_missing(level, curve, "spline node", curve.target);
      continue;
    }
    for (const std::string& name : curve.controls) {
      const PathCorner* control = tracks.find_point(name);
      if (control == nullptr) report_missing(level, curve, "control point", name);
      curve.points.push_back(control != nullptr ? control->origin : Vec3{});
    }
    const Vec3 end = tracks.curves[curve.next].points.front();
    curve.points.push_back(end);
    tracks.curves[curve.next].previous = index;
    measure(curve);
  }
}

}  // namespace gentity::et
