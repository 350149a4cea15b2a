// Finding a ladder, and climbing it.
#include <cmath>
#include <utility>

#include "engine/level/movement/ground.hpp"
#include "engine/level/movement/slide.hpp"
#include "engine/level/movement/velocity.hpp"
#include "games/et/movement/steps.hpp"

namespace gentity::et {
namespace {

constexpr float ladder_reach = 48;
constexpr float ladder_pull = 200;
constexpr float ladder_drag = 14;
constexpr float ladder_acceleration = 10;

bool is_ladder(const Trace& hit) { return hit.fraction < 1 && (hit.surface_flags & surface::ladder) != 0; }

std::optional<Ladder> ladder_ahead(EtMove& move) {
  const bool walking = move.slice.footing.walking;
  const Vec3 origin = move.player.origin;
  const Vec3 forward = move.view().forward;
  const float reach = walking ? 1 : ladder_reach;
  const Trace ahead = move.sweep(origin, origin + normalized({forward.x, forward.y, 0}) * reach);
  if (!is_ladder(ahead)) return {};
  if (walking || ahead.fraction * reach <= 1) return Ladder{ahead.plane.normal};

  // The upper body alone must reach it, or a player who has climbed over the top would be pulled back.
  Bounds upper_body = move.result.box;
  upper_body.mins.z = -1;
  if (!is_ladder(move.sweep_shape(origin, origin - ahead.plane.normal * ladder_reach, upper_body))) return {};
  return Ladder{ahead.plane.normal, true};
}

/// Forward climbs at full speed when looking level, not at all at 30 degrees down, and descends below that.
Vec3 ladder_push(EtMove& move, Vec3 normal, float scale) {
  const Vec3 forward = move.view().forward;
  const float rise = std::clamp((forward.z + 0.5F) * 2.5F, -1.0F, 1.0F);
  const Vec3 facing = normalized({forward.x, forward.y, 0});
  const Vec3 along =
      axes_of(angles_of(normal), move.tuning.arithmetic).right * (dot(normal, facing) < 0 ? -1.0F : 1.0F);
  return along * (0.5F * scale * static_cast<float>(move.command.right)) +
         Vec3{0, 0, 0.9F * rise * scale * static_cast<float>(move.command.forward)};
}

}  // namespace

std::optional<Ladder> find_ladder(EtMove& move) {
  if (move.player.move_time != 0) return {};
  const bool was_on_ladder = std::exchange(move.stance.on_ladder, false);
  if (move.player.health <= 0) leave_ground(move);
  if (move.player.health <= 0 || move.stance.prone) return {};

  std::optional<Ladder> ladder = ladder_ahead(move);
  move.stance.on_ladder = ladder.has_value();
  if (move.slice.footing.walking && move.command.forward <= 0) ladder.reset();
  if (was_on_ladder && !ladder && move.player.velocity.z > 0) move.act(Action::ladder_off);
  return ladder;
}

void climb(EtMove& move, const Ladder& ladder, float scale) {
  Vec3& velocity = move.player.velocity;
  if (ladder.draws_in) velocity = {-ladder_pull * ladder.normal.x, -ladder_pull * ladder.normal.y, velocity.z};
  const Vec3 push = ladder_push(move, ladder.normal, scale);
  apply_friction(move, ladder_drag);
  if (std::fabs(velocity.x) < 1) velocity.x = 0;
  if (std::fabs(velocity.y) < 1) velocity.y = 0;
  accelerate(move, wish_along(push, 1, move.tuning.arithmetic), ladder_acceleration);
  if (push.z == 0) velocity.z = approach(velocity.z, 0, static_cast<float>(move.player.gravity) * move.slice.seconds);
  step_slide(move, Gravity::off);
  move.player.movement_direction = 0;
  move.heading.levelled = true;
}

bool is_at_ladder_top(EtMove& move) {
  constexpr float above_eye = 45;
  constexpr float reach = 20;
  const Vec3 from = move.player.origin + Vec3{0, 0, static_cast<float>(move.player.view_height) + above_eye};
  return !is_ladder(move.sweep_shape(from, from + move.view().forward * reach, move.result.box));
}

}  // namespace gentity::et
