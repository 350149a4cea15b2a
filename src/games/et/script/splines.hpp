// Path corners and splines. A map defines them with entities, which are freed as soon as they spawn.
#pragma once

#include <unordered_map>

#include "gentity/level.hpp"

namespace gentity::et {

struct PathCorner {
  std::string name;
  Vec3 origin;

  void declare(Fields& fields);
};

/// The Bézier curve from a spline node, by its controls, to the node that it targets.
struct SplineSegment {
  static constexpr int none = -1;
  /// `followpath` runs along this many straight chords.
  static constexpr int chords = 16;

  std::string name;
  std::string target;
  std::vector<std::string> controls;
  int map_index = -1;
  bool starts_track = false;
  bool ends_track = false;

  // Until the map has loaded there is only the node's own point, and no length.
  std::vector<Vec3> points;
  float length = 0;
  float chord_length = 0;  ///< The sum of the chords' lengths.
  int next = none;
  int previous = none;

  /// The parameter `u` runs from 0 to 1.
  [[nodiscard]] Vec3 point(float u) const;
  [[nodiscard]] Vec3 tangent(float u) const;
  /// The point and direction on the chords, each of which covers an equal share of `u`.
  [[nodiscard]] Vec3 chord_point(float u) const;
  [[nodiscard]] Vec3 chord_direction(float u) const;

  void declare(Fields& fields);
};

struct SplinePosition {
  int curve = 0;
  float u = 0;

  void declare(Fields& fields);
  friend bool operator==(const SplinePosition&, const SplinePosition&) = default;
};

/// All path corners and spline segments of the map. It is a part of the world entity.
struct SplineNetwork {
  static constexpr std::string_view part_name = "tracks";

  std::vector<PathCorner> points;
  std::vector<SplineSegment> curves;

  /// The first point or segment of that name. Ignores letter case.
  const PathCorner* find_point(std::string_view name);
  std::optional<int> find_curve(std::string_view name);

  /// The position `distance` further along the track, or back if negative, assuming that `u` is proportional to length.
  /// Empty if the track ends first.
  [[nodiscard]] std::optional<SplinePosition> along(SplinePosition from, float distance) const;
  /// The first position on the chords, ahead or behind, at that straight-line distance from `from`; or else the track's
  /// end.
  [[nodiscard]] SplinePosition across(SplinePosition from, float distance) const;

  void declare(Fields& fields);

  /// Positions by name. It is not saved, and catches up with the lists, which only grow.
  struct Index {
    std::unordered_map<std::string, int> positions;
    std::size_t listed = 0;
  };
  Index point_index;
  Index curve_index;
};

inline SplineNetwork& splines_of(Level& level) { return level.get<SplineNetwork>(world_entity); }

/// The number, from 1, by which clients know a curve from their own copy of the map; 0 if they may not have it.
int client_spline_number(const Level& level, int curve);

/// Declares path_corner_2, info_train_spline_control and info_train_spline_main.
void declare_splines(Registry& registry);

/// Once the map has loaded: finds each curve's controls and neighbours, and measures it.
void link_splines(Level& level);

}  // namespace gentity::et
