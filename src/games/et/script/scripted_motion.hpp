// Scripted movement that a plain trajectory cannot express: along a spline, behind a leader, or attached to a tag.
#pragma once

#include "games/et/script/splines.hpp"
#include "games/et/script/tags.hpp"

namespace gentity::et {

/// The spline, leader or tag that an entity follows. On a spline its trajectories have the type `interpolate`, and hold
/// only the timing and the latest pose. An action that sets another trajectory therefore takes the entity off the
/// spline, for position and angles separately.
struct SplineState {
  static constexpr std::string_view part_name = "course";

  int curve = SplineSegment::none;
  bool backward = false;
  bool on_chords = false;
  float look = 0;  ///< The distance along the track to the point that sets the entity's facing.
  float roll = 0;
  float roll_change = 0;
  bool damps_in = false;
  bool damps_out = false;

  Entity leader;                       ///< The entity ahead of this one in a train.
  std::optional<SplinePosition> rear;  ///< Where a follower of this entity stands.

  Entity parent;
  std::string tag;
  Vec3 tag_offset;

  void declare(Fields& fields);
};

/// The entity's spline state, which is added if it has none. Only this may add one, since it has the entity steered.
SplineState& add_spline_state(Level& level, Entity entity);

/// The entity's origin and angles at the current time, according to its trajectories or its spline.
Vec3 origin_now(Level& level, Entity entity);
Vec3 angles_now(Level& level, Entity entity);

/// Moves the entity to its current origin and angles without pushing anything, and links it whatever its state.
void reposition(Level& level, Entity entity);

/// Stops the entity where it is, with the angles at which its turn was to end, and keeps both as its resting pose.
void finish_move(Level& level, Entity entity);

/// If the entity's move is over, stops it and returns true. Otherwise repositions it.
bool poll_move(Level& level, Entity entity);

/// The tags of the entity's current model.
ModelTags model_tags(const Level& level, Entity entity);

/// Where a tag of the entity's model is now; nothing if the model has no such tag.
std::optional<Vec3> tag_position(const Level& level, Entity entity, std::string_view tag);

}  // namespace gentity::et
