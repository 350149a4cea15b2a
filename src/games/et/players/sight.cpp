#include "games/et/players/sight.hpp"

#include "engine/level/client.hpp"
#include "games/et/player.hpp"
#include "games/et/weapons/throw.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

/// Half of a client's usual field of view.
constexpr float naked_eye_degrees = 45;

}  // namespace

bool sees(const Level& level, Entity viewer, Vec3 point, float degrees) {
  const Vec3 eye = eye_of(level, viewer);
  const Axes view = axes_of(player_state_of(level, viewer).view_angles);
  const Vec3 way = point - eye;
  const float aside = std::max(std::fabs(dot(way, view.right)), std::fabs(dot(way, view.up)));
  const Vec3 edge = axes_of({0, degrees, 0}).forward;
  if (aside * edge.x > dot(way, view.forward) * edge.y) return false;
  return level.trace({.start = eye, .end = point}, viewer).fraction == 1;
}

bool sees_player(const Level& level, Entity viewer, Entity player) {
  const SharedState& body = level.shared(player);
  // The feet are raised by a unit, to be clear of the floor.
  const std::array heights{body.box.mins.z + 1, center(body.box).z, body.box.maxs.z};
  return std::ranges::any_of(
      heights, [&](float height) { return sees(level, viewer, body.origin + Vec3{0, 0, height}, naked_eye_degrees); });
}

bool is_seen_by_enemy(Level& level, Entity player) {
  bool seen = false;
  for_each_player(level, [&](Entity viewer, const Client& /*client*/) {
    if (seen || !is_standing(level, viewer) || team_mates(level, viewer, player)) return;
    seen = sees_player(level, viewer, player);
  });
  return seen;
}

}  // namespace gentity::et
