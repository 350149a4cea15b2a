#include "games/arena/locations.hpp"

#include <fmt/core.h>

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
  int colour = 0;

  void declare(Fields& fields) {
    fields.key("message", message, "The name of the place.");
    static constexpr Choices colours{"0 1 2 3 4 5 6 7", "the nearest of those is taken"};
    fields.key("count", colour, "The colour of its name in chat.", colours);
  }
};

/// A part of the world entity. Location n is entry n - 1.
struct Locations {
  static constexpr std::string_view part_name = "locations";

  std::vector<Vec3> origins;
  std::vector<std::string> names;  ///< As chat has them. A level from an older save has none.

  void declare(Fields& fields) {
    fields.state("origins", origins);
    fields.state("names", names);
  }
};

void spawn_location(Level& level, Entity self) { level.think(self, 2 * stock_frame_time); }

void publish_location(Level& level, Entity self) {
  auto& [origins, names] = level.add<Locations>(world_entity);
  const auto& [message, colour] = level.get<Location>(self);
  names.resize(origins.size());
  names.push_back(colour == 0 ? message : fmt::format("^{}{}^7", std::clamp(colour, 0, 7), message));
  origins.push_back(level.shared(self).origin);
  const int number = static_cast<int>(origins.size());
  // The stock game keeps a location's number in its health.
  level.set_health(self, number);
  if (number > most_locations)
    return level.warn(world_entity, "too-many-locations", "clients know only the first 63 target_locations");
  outbox_of(level).set_configstring(configstring::locations, "unknown");
  outbox_of(level).set_configstring(configstring::locations + number, message);
}

/// Among the first `most` locations; 0 if none is in sight.
int nearest_location(const Level& level, Vec3 point, std::size_t most) {
  const auto* locations = level.find<Locations>(world_entity);
  if (locations == nullptr) return 0;
  int nearest = 0;
  float least_distance = std::numeric_limits<float>::max();
  for (std::size_t index = 0; index < std::min(most, locations->origins.size()); ++index) {
    const Vec3 origin = locations->origins[index];
    const float distance = length(origin - point);
    if (distance >= least_distance || !space_of(level).in_sight(point, origin)) continue;
    nearest = static_cast<int>(index) + 1;
    least_distance = distance;
  }
  return nearest;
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

int location_of(const Level& level, Vec3 point) { return nearest_location(level, point, most_locations); }

std::string_view location_name(const Level& level, Vec3 point) {
  const int number = nearest_location(level, point, std::numeric_limits<std::size_t>::max());
  if (number == 0) return {};
  const std::vector<std::string>& names = level.get<Locations>(world_entity).names;
  const bool is_known = number <= std::ssize(names) && !names[number - 1].empty();
  return is_known ? names[number - 1] : outbox_of(level).configstring(configstring::locations + number);
}

}  // namespace gentity::arena
