// The numbers of a player model's animations.
#pragma once

namespace gentity::arena::animation {

enum : int {
  death_1 = 0,  ///< Each of the three deaths is followed by its final pose.
  gesture = 6,
  attack,
  gauntlet_attack,
  drop,
  raise,
  stand,
  gauntlet_stand,
  crouch_walk,
  walk,
  run,
  run_back,
  swim,
  jump,
  land,
  jump_back,
  land_back,
  idle,
  crouch_idle,
  turn,
  get_flag,
  guard_base,
  patrol,
  follow_me,
  affirmative,
  negative,
  crouch_back = 32,
  walk_back,
};

/// This bit flips whenever an animation starts, so that a client notices when the same one begins again.
inline constexpr int toggle_bit = 128;

/// The value that starts `next` on a body part now playing `current`.
constexpr int started(int current, int next) { return ((current & toggle_bit) ^ toggle_bit) | next; }

}  // namespace gentity::arena::animation
