// How much of an explosion reaches a target, through the open or through a wall.
#include "engine/level/damage.hpp"
#include "engine/level/movers/mover.hpp"
#include "games/et/damage.hpp"
#include "games/et/edition.hpp"

namespace gentity::et {
namespace {

constexpr Bounds usual_outline{{-16, -16, -16}, {16, 16, 16}};
constexpr Vec3 above_mover_origin{0, 0, 32};

/// The damage is rounded, and not truncated.
constexpr PerEdition<bool> rounds_blast_damage{.v2_60 = false, .legacy = true};

/// Within this share of the radius, some of a blast passes through walls...
constexpr float close_range = 0.2F;
/// ...and this is how much.
constexpr float through_walls = 0.1F;

Vec3 aim_point(const Level& level, Entity target) {
  const SharedState& shared = level.shared(target);
  // A brush entity with no origin brush has its origin at the world's.
  if (shared.origin == Vec3{}) return center(shared.link.bounds);
  return level.find<Mover>(target) != nullptr ? shared.origin + above_mover_origin : shared.origin;
}

Vec3 corner(const Bounds& box, int number) {
  // As in the original, the lowest corner takes its y from the box's bottom.
  if (number == 0) return {box.mins.x, box.mins.z, box.mins.z};
  Vec3 point;
  for (int axis = 0; axis < 3; ++axis) point[axis] = (number >> axis & 1) != 0 ? box.maxs[axis] : box.mins[axis];
  return point;
}

/// The contents that block a blast. Players' bodies do not shield an objective from a satchel or dynamite.
Contents cover_from(const Level& level, const Blast& blast, Entity target) {
  const bool demolishes = blast.means == Means::satchel || blast.means == Means::dynamite;
  return demolishes && level.player_state(target) == nullptr ? contents::solid : contents::solid | contents::body;
}

bool is_exposed(const Level& level, const Blast& blast, Entity target) {
  const Contents cover = cover_from(level, blast, target);
  const auto reaches = [&](Vec3 point) {
    const Trace line = level.trace({.start = blast.center, .end = point, .mask = cover});
    return line.fraction == 1 || line.entity == target;
  };
  const Vec3 middle = aim_point(level, target);
  if (reaches(middle)) return true;
  const Bounds& outline = level.player_state(target) != nullptr ? level.shared(target).box : usual_outline;
  for (int number = 0; number < 8; ++number) {
    if (reaches(middle + corner(outline, number))) return true;
  }
  return false;
}

bool is_just_behind_a_wall(const Level& level, const Blast& blast, Entity target) {
  const Vec3 middle = center(level.shared(target).link.bounds);
  return length(middle - blast.center) < blast.radius * close_range &&
         level.trace({.start = blast.center, .end = middle}).fraction < 1;
}

}  // namespace

std::optional<int> blast_damage_to(const Level& level, const Blast& blast, Entity target) {
  const SharedState& shared = level.shared(target);
  const float distance =
      shared.brush_model != 0 ? distance_to(shared.link.bounds, blast.center) : length(shared.origin - blast.center);
  if (distance >= blast.radius) return std::nullopt;

  const float amount = blast.damage * (1 - distance / blast.radius);
  const auto whole = [&](float damage) { return to_int(rounds_blast_damage(level) ? std::round(damage) : damage); };
  if (is_exposed(level, blast, target)) return whole(amount);
  if (is_just_behind_a_wall(level, blast, target)) return whole(amount * through_walls);
  return std::nullopt;
}

}  // namespace gentity::et
