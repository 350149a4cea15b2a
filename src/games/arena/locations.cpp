#include "games/arena/locations.hpp"

#include <limits>

#include "engine/collision/space.hpp"
#include "engine/core/outbox.hpp"
#include "engine/level/classes/classes.hpp"
#include "engine/level/level_access.hpp"
#include "games/arena/match.hpp"

namespace gentity::arena {
namespace {

constexpr int most_locations = 63;

struct Location {
  static constexpr std::string_view part_name = "location";

  std::string message;

  void declare(Fields& fields) { fields.key("message", message, "The name of the place."); }
};

/// A part of the world entity. Location n is entry n - 1.
struct Locations {
  static constexpr std::string_view part_name = "locations";

  std::vector<Vec3> origins;

  void declare(Fields& fields) { fields.state("origins", origins); }
};

void spawn_location(Level& level, Entity self) { level.think(self, 2 * stock_frame_time); }

void publish_location(Level& level, Entity self) {
  std::vector<Vec3>& origins = level.add<Locations>(world_entity).origins;

  origins.push_back(level.shared(self).origin);
  const int number = static_cast<int>(origins.size());
  // The stock game keeps a location's number in its health.
  level.set_health(self, number);
  if (number > most_locations)
    return level.warn(world_entity, "too-many-locations", "clients know only the first 63 target_locations");
  outbox_of(level).set_configstring(configstring::locations, "unknown");
  outbox_of(level).set_configstring(configstring::locations + number, level.get<Location>(self).message);
}

}  // namespace

void declare_locations(Registry& registry) {
  registry.add(part<Locations>);
  registry.add({.name = "target_location",
                .help = "Names a place, for team mates to see where a player is.",
                .parts = {part<Location>},
                .spawn = spawn_location,
                .think = publish_location});
}

int location_of(const Level& level, Vec3 point) {
  const auto* locations = level.find<Locations>(world_entity);
  if (locations == nullptr) return 0;
  int nearest = 0;
  float least_distance = std::numeric_limits<float>::max();
  for (int number = 1; number <= most_locations && number <= std::ssize(locations->origins); ++number) {
    const Vec3 origin = locations->origins[number - 1];
    const float distance = length(origin - point);
    if (distance >= least_distance || !space_of(level).in_sight(point, origin)) continue;
    nearest = number;
    least_distance = distance;
  }
  return nearest;
}

}  // namespace gentity::arena
