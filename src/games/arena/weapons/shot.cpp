#include "games/arena/weapons/shot.hpp"

#include <algorithm>

#include "games/arena/player.hpp"
#include "games/arena/settings.hpp"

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

}  // namespace gentity::arena
