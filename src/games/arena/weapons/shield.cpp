#include "games/arena/weapons/shield.hpp"

#include "games/arena/player.hpp"

namespace gentity::arena {
namespace {

constexpr float shield_radius = 42;

/// The farthest point along `ray`, a unit vector, at which a line through `point` crosses the sphere.
std::optional<Vec3> last_crossing(Vec3 center, Vec3 point, Vec3 ray) {
  const Vec3 offset = point - center;
  const float slope = 2 * dot(ray, offset);
  const float discriminant = slope * slope - 4 * (dot(offset, offset) - shield_radius * shield_radius);
  if (discriminant < 0) return {};
  return point + ray * ((std::sqrt(discriminant) - slope) / 2);
}

}  // namespace

bool is_shielded(const Level& level, Entity entity) {
  const PlayerLife* life = entity.slot < max_clients ? level.find<PlayerLife>(entity) : nullptr;
  return life != nullptr && life->invulnerable_until > level.now();
}

std::optional<ShieldImpact> strike_shield(Level& level, Entity player, Vec3 point, Vec3 direction) {
  const Vec3 center = level.get<Client>(player).state.origin;
  const std::optional<Vec3> entry = last_crossing(center, point, normalized(-direction));
  if (!entry) return {};
  if (const Entity flash = level.temp_entity(center, Event::invulnerability_impact)) {
    // The model of the flash points up.
    level.net(flash).angles = angles_of(*entry - center) + Vec3{90, 0, 0};
  }
  return ShieldImpact{*entry, normalized(*entry - center)};
}

}  // namespace gentity::arena
