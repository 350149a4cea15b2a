#include "engine/level/movement/footsteps.hpp"

namespace gentity {
namespace {

constexpr int submerged = 3;

}  // namespace

Event footstep_on(SurfaceFlags surface_flags) {
  if ((surface_flags & surface::no_steps) != 0) return Event::none;
  return (surface_flags & surface::metal_steps) != 0 ? Event::footstep_metal : Event::footstep;
}

Gait update_footsteps(Move& move, bool loud_feet) {
  PlayerState& player = move.player;
  if (!player.ground) return Gait::airborne;
  if (move.command.forward == 0 && move.command.right == 0) {
    if (length({player.velocity.x, player.velocity.y, 0}) >= idle_speed) return Gait::coasting;
    player.bob_cycle = 0;
    return Gait::idle;
  }

  const Gait upright = move.pressed(button::walking) ? Gait::walking : Gait::running;
  const Gait gait = move.flagged(move_flag::ducked) ? Gait::crouching : upright;
  const int before = player.bob_cycle & 255;
  player.bob_cycle = to_int(static_cast<float>(before) + bob_rate(gait) * static_cast<float>(move.slice.ms)) & 255;
  if (!has_footfall(before, player.bob_cycle)) return gait;

  const int water_level = move.result.water_level;
  if (water_level == 0) {
    if (gait == Gait::running && loud_feet) player.events.raise(footstep_on(move.slice.footing.surface_flags));
  } else if (water_level < submerged) {
    player.events.raise(water_level == 1 ? Event::foot_splash : Event::swim);
  }
  return gait;
}

void raise_water_events(Move& move, int level_before, int gasp) {
  const int level = move.result.water_level;
  if (level == level_before) return;
  EventRing& events = move.player.events;
  if (level_before == 0) events.raise(Event::water_touch);
  if (level == 0) events.raise(Event::water_leave);
  if (level == submerged) events.raise(Event::water_under);
  if (level_before == submerged) events.raise(Event::water_clear, gasp);
}

}  // namespace gentity
