#include "engine/level/movement/move.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "engine/core/axes.hpp"
#include "gentity/exact_math.hpp"

namespace gentity {
namespace {

constexpr Time longest_gap = 1000ms;
constexpr int move_count_mask = 63;
constexpr std::int8_t up_while_jump_held = 20;

/// Rounds to the nearest whole number, ties to even, without a library call. It adds a float so large that it has no
/// fraction bits.
float rounded(float value) {
  constexpr float shift = 0x1.8p23F;
  constexpr float largest_shiftable = 0x1p22F;
  return std::fabs(value) < largest_shiftable ? (value + shift) - shift : std::nearbyint(value);
}

bool is_finite(Vec3 v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }

SineAndCosine plain_turn(float degrees) {
  if (degrees == 0) return {degrees, 1};
  const double radians = degrees * (2 * std::numbers::pi_v<float> / 360);
  return {static_cast<float>(sine(radians)), static_cast<float>(cosine(radians))};
}

}  // namespace

Axes axes_of(Vec3 angles, Arithmetic arithmetic) {
  if (arithmetic == Arithmetic::regrouped) return axes_of(angles);
  return axes_from(plain_turn(angles.x), plain_turn(angles.y), plain_turn(angles.z));
}

Move::Move(const CollisionSpace& in_space, PlayerState& of_player, const Command& to_play,
           const MoveOptions& with_options, const MoveTuning& with_tuning)
    : space(in_space), player(of_player), options(with_options), tuning(with_tuning), command(to_play) {
  const Posture& alive = flagged(move_flag::ducked) ? tuning.ducked : tuning.standing;
  result.box = player.move_type == MoveType::dead ? tuning.dead.box : alive.box;
  if (command.time < player.command_time) return;
  player.command_time = std::max(player.command_time, command.time - longest_gap);
  player.move_count = (player.move_count + 1) & move_count_mask;
}

bool Move::begin_slice() {
  if (command.time <= player.command_time) return false;
  const Time longest{options.fixed_slice_ms > 0 ? options.fixed_slice_ms : tuning.longest_slice_ms};
  const Time span = std::min(command.time - player.command_time, longest);
  player.command_time += span;
  const auto ms = static_cast<int>(span.count());
  slice = {.ms = ms,
           .seconds = tuning.arithmetic == Arithmetic::plain ? static_cast<float>(ms) * 0.001F
                                                             : static_cast<float>(ms * 0.001),
           .start_origin = player.origin,
           .start_velocity = player.velocity};
  result.touched_count = 0;
  return true;
}

void Move::end_slice() {
  // An absurd speed overflows. Stop the player rather than let infinities into the level.
  if (!is_finite(player.origin) || !is_finite(player.velocity)) {
    player.origin = slice.start_origin;
    player.velocity = {};
  }
  if (flagged(move_flag::jump_held)) command.up = up_while_jump_held;
}

Trace Move::sweep(Vec3 from, Vec3 to) const {
  return space.trace({.start = from, .end = to, .box = result.box, .mask = options.mask}, options.pass);
}

void Move::touch(Entity entity) {
  if (!entity || entity == world_entity || result.touched_count == result.touched.size()) return;
  const auto end = result.touched.begin() + static_cast<std::ptrdiff_t>(result.touched_count);
  if (std::find(result.touched.begin(), end, entity) == end) result.touched[result.touched_count++] = entity;
}

const Axes& Move::view() {
  if (!view_ || view_->angles != player.view_angles)
    view_ = {player.view_angles,
             quick_view ? axes_of(player.view_angles) : axes_of(player.view_angles, tuning.arithmetic)};
  return view_->axes;
}

const Trace& Move::probe_ground() {
  const Vec3 origin = player.origin;
  if (!ground_ || ground_->origin != origin || ground_->box != result.box) {
    ground_ = {origin, result.box, sweep(origin, {origin.x, origin.y, origin.z - ground_reach})};
  }
  return ground_->trace;
}

void Move::sample_water() {
  const Vec3 origin = player.origin;
  if (water_ && water_->origin == origin && water_->view_height == player.view_height) return;
  water_ = {origin, player.view_height};

  const float feet = tuning.standing.box.mins.z;
  const float tall = static_cast<float>(player.view_height) - feet;
  const std::array<float, 3> heights{feet + 1, feet + std::trunc(tall / 2), feet + tall};
  const auto sample = [&](std::size_t level, Contents wanted) {
    return contents_at({origin.x, origin.y, origin.z + heights[level]}, wanted);
  };
  std::size_t level = 0;
  while (level < heights.size() && sample(level, mask::liquid) != 0) ++level;
  result.water_level = static_cast<int>(level);
  result.water_type = level > 0 ? sample(0, mask::all) : 0;
}

void Move::round_velocity() {
  if (!options.round_velocity) return;
  player.velocity = {rounded(player.velocity.x), rounded(player.velocity.y), rounded(player.velocity.z)};
}

}  // namespace gentity
