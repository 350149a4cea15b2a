// Named points and splines. A map makes them with entities, but they keep no slots.
#pragma once

#include <unordered_map>

#include "gentity/level.hpp"

namespace gentity::et {

struct NamedPoint {
  std::string name;
  Vec3 origin;

  void declare(Fields& fields);
};

/// The Bézier curve from a spline node, by its controls, to the node that it targets.
struct Curve {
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
  float chord_length = 0;  ///< Of all chords.
  int next = none;
  int previous = none;

  /// The parameter `u` runs from 0 to 1.
  [[nodiscard]] Vec3 point(float u) const;
  [[nodiscard]] Vec3 tangent(float u) const;
  /// The same on the chords, of which each takes an equal share of the parameter.
  [[nodiscard]] Vec3 chord_point(float u) const;
  [[nodiscard]] Vec3 chord_direction(float u) const;

  void declare(Fields& fields);
};

struct TrackPlace {
  int curve = 0;
  float u = 0;

  void declare(Fields& fields);
  friend bool operator==(const TrackPlace&, const TrackPlace&) = default;
};

/// A part of the world.
struct Tracks {
  static constexpr std::string_view part_name = "tracks";

  std::vector<NamedPoint> points;
  std::vector<Curve> curves;

  /// The first of that name, in any letter case.
  const NamedPoint* find_point(std::string_view name);
  std::optional<int> find_curve(std::string_view name);

  /// The place a distance further on, or back if negative, taking each curve's parameter to be even along it. Nothing
  /// if the track ends first.
  [[nodiscard]] std::optional<TrackPlace> along(TrackPlace from, float distance) const;
  /// The first place on the chords, further on or back, at that distance in a straight line; or else the track's end.
  [[nodiscard]] TrackPlace across(TrackPlace from, float distance) const;

  void declare(Fields& fields);

  /// Derived from the lists, which only grow.
  struct Index {
    std::unordered_map<std::string, int> positions;
    std::size_t listed = 0;
  };
  Index point_index;
  Index curve_index;
};

inline Tracks& tracks_of(Level& level) { return level.get<Tracks>(world_entity); }

/// path_corner_2, info_train_spline_control and info_train_spline_main.
void declare_tracks(Registry& registry);

/// Once the map has loaded: finds each curve's controls and neighbours, and measures it.
void join_tracks(Level& level);

}  // namespace gentity::et
