// How a script moves an entity where a plain trajectory will not do: along a curve, behind a leader, or on a tag.
#pragma once

#include "et/script/tracks.hpp"

namespace gentity::et {

/// While an entity runs a curve, its trajectories are `interpolate`, and hold only the timing and the latest pose. So
/// any action that gives it another trajectory ends the run, for position and angles separately.
struct Course {
  static constexpr std::string_view part_name = "course";

  int curve = Curve::none;
  bool backward = false;
  bool on_chords = false;
  float look = 0;  ///< How far off the point is by which it takes its facing.
  float roll = 0;
  float roll_change = 0;
  bool damps_in = false;
  bool damps_out = false;

  Entity leader;                   ///< Of a train.
  std::optional<TrackPlace> rear;  ///< Where a follower of this entity stands.

  Entity parent;
  std::string tag;
  Vec3 tag_offset;

  void declare(Fields& fields);
};

/// Where the entity's trajectories have it now.
Vec3 origin_now(Level& level, Entity entity);
Vec3 angles_now(Level& level, Entity entity);

/// Puts the entity there, without pushing, and links it whatever its state.
void reposition(Level& level, Entity entity);

/// Stops it where it is, at the angles that its turn was to end with, and remembers both as its resting pose.
void settle(Level& level, Entity entity);

/// Settles the entity if its move is over, and says so; otherwise repositions it.
bool poll_move(Level& level, Entity entity);

/// The offset of a tag of the entity's model, if the map has that.
std::optional<Vec3> tag_offset(const Level& level, Entity entity, std::string_view tag);

/// Where a tag of the entity's model is now; nothing if the model has no such tag.
std::optional<Vec3> tag_position(const Level& level, Entity entity, std::string_view tag);

}  // namespace gentity::et
