// Where a shot meets a player: the body, the head and, lying down, the legs. Each frame's boxes are kept for a while,
// so that a shot finds the others where its shooter saw them.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

enum class BodyPart : std::uint8_t { torso, head, arms, legs };

enum class HitPosture : std::uint8_t { upright, low, prone, wounded };

/// All that a player's boxes follow from.
struct BodyPose {
  Time time{};
  Vec3 origin;
  Vec3 angles;
  float top = 0;  ///< Of the box with which they move.
  HitPosture posture = HitPosture::upright;
  bool crouched = false;

  void declare(Fields& fields);
};

/// A part of a player: their poses at the ends of the latest frames, the oldest first.
struct PoseHistory {
  static constexpr std::string_view part_name = "pose_history";

  std::vector<BodyPose> poses;
  bool teleport_bit = false;  ///< As it was for those poses. After a teleport they no longer count.

  void declare(Fields& fields);
};

/// Adds the present pose to the history. Call it at the end of each frame.
void remember_pose(Level& level, Entity player);

/// The player's pose at that time, as far as the history reaches; without a time, the present one.
BodyPose pose_at(const Level& level, Entity player, std::optional<Time> time);

/// The boxes in world space.
Bounds head_box_of(const BodyPose& pose);
Bounds torso_box_of(const BodyPose& pose, Edition edition);
std::optional<Bounds> legs_box_of(const BodyPose& pose);

struct ShotRay {
  Vec3 start;
  Vec3 end;
  Entity shooter;
  Entity passed;                ///< One more entity that it ignores.
  std::optional<Time> seen_at;  ///< The time of the shooter's command.
  bool seeks_patient = false;   ///< It passes through enemies and charges, and the wounded are easier to hit.
};

/// Traces a bullet, a blade or a syringe. It leaves the level as it found it.
Trace trace_shot(Level& level, const ShotRay& ray);

/// The part of a standing player that a shot along `aim` has hit at `point`.
BodyPart part_hit(const Level& level, Entity victim, Vec3 point, Vec3 aim, std::optional<Time> seen_at);

}  // namespace gentity::et
