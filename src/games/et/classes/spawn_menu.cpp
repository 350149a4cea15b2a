#include "games/et/classes/spawn_menu.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/outbox.hpp"
#include "engine/level/client.hpp"
#include "engine/level/digest.hpp"
#include "engine/level/level_access.hpp"
#include "games/et/classes/spawn_spots.hpp"
#include "games/et/common_keys.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/player.hpp"
#include "games/et/shown/lists.hpp"
#include "games/et/shown/map_strings.hpp"
#include "games/et/world.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

int listed_areas(const SpawnLists& places) {
  return static_cast<int>(
      std::min<std::size_t>({places.areas.size(), places.area_points.size(), configstring::spawn_areas.count}));
}

/// The owner, plus 256 while the area is hidden or gone.
int shown_owner(const Level& level, Entity entity) {
  constexpr int hidden = 256;
  const auto* area = level.find<SpawnArea>(entity);
  if (area == nullptr) return hidden;
  return static_cast<int>(area->owner) + (state_of(level, entity) == EntityState::invisible ? hidden : 0);
}

std::uint64_t menu_digest(Level& level, const SpawnLists& places) {
  std::uint64_t digest = mixed(mixed(1, places.axis_area), places.allied_area);
  for (int area = 0; area < listed_areas(places); ++area)
    digest = mixed(digest, shown_owner(level, places.areas[area]));
  for_each_player(level, [&](Entity player, const Client& client) {
    digest = mixed(mixed(digest, static_cast<int>(client.team)), level.get<ClientPersistent>(player).spawn_area);
  });
  return digest;
}

std::string describe_area(const Level& level, Entity area, Vec3 point, std::optional<int> players) {
  // An area without a name would hide all later ones.
  const auto* name = level.find<MessageKey>(area);
  const bool has_name = name != nullptr && !name->text.empty();
  std::string info = fmt::format(R"(\s\{}\x\{}\y\{})", has_name ? as_info_value(name->text) : "Spawn", to_int(point.x),
                                 to_int(point.y));
  if (map_has_layers(level)) info += fmt::format(R"(\z\{})", to_int(point.z));
  info += fmt::format(R"(\t\{})", shown_owner(level, area));
  return players ? info + fmt::format(R"(\c\{})", *players) : info;
}

}  // namespace

void update_spawn_menu(Level& level) {
  const auto& places = level.get<SpawnLists>(world_entity);
  const std::uint64_t digest = menu_digest(level, places);
  if (std::exchange(shown_lists(level).spawn_menu, digest) == digest) return;

  std::array<int, configstring::spawn_areas.count> players{};
  for_each_player(level, [&](Entity player, const Client& client) {
    const int area = client.team == axis || client.team == allies ? spawn_area_of(level, player) : 0;
    if (area >= 1 && area <= std::ssize(players)) ++players.at(area - 1);
  });
  set_info_key(level, configstring::map_info, "s", std::to_string(listed_areas(places)));
  for (int area = 0; area < listed_areas(places); ++area) {
    // A client keeps the last count that it was given.
    const int index = configstring::spawn_areas[area];
    const bool has_count =
        players.at(area) != 0 || outbox_of(level).configstring(index).find(R"(\c\)") != std::string::npos;
    set_configstring(level, index,
                     describe_area(level, places.areas[area], places.area_points[area],
                                   has_count ? std::optional(players.at(area)) : std::nullopt));
  }
}

}  // namespace gentity::et
