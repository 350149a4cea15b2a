#include "arena/weapons/shot.hpp"

#include <algorithm>

#include "arena/player.hpp"
#include "arena/settings.hpp"

namespace gentity::arena {
namespace {

constexpr float barrel_length = 14;
constexpr float doubler_factor = 2;

}  // namespace

Shot take_aim(const Level& level, Entity player) {
  const PlayerState& state = level.get<Client>(player).state;
  const Axes aim = axes_of(state.view_angles);
  const Vec3 eye = truncated(state.origin) + Vec3{0, 0, static_cast<float>(state.view_height)};
  const float quad = has(state, powerup::quad) ? arena_settings(level).quad_factor : 1;
  return {.shooter = player,
          .muzzle = truncated(eye + aim.forward * barrel_length),
          .aim = aim,
          .power = has(state, powerup::doubler) ? quad * doubler_factor : quad,
          // A client cannot date a shot later than the move that it was granted.
          .time = std::min(level.get<Client>(player).command.time, state.command_time)};
}

Vec3 snapped_toward(Vec3 point, Vec3 anchor) {
  Vec3 snapped = truncated(point);
  for (int axis = 0; axis < 3; ++axis) {
    if (anchor[axis] > point[axis]) snapped[axis] += 1;
  }
  return snapped;
}

}  // namespace gentity::arena
