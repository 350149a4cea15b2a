#include "et/classes/spawn_spots.hpp"

#include "et/player.hpp"
#include "et/team.hpp"

namespace gentity::et {
namespace {

struct TeamSpot {
  static constexpr std::string_view part_name = "team_spot";
  static constexpr std::uint32_t starts_active = 2;

  bool active = false;

  void declare(Fields& fields) { fields.state("active", active); }
};

struct SpawnArea {
  static constexpr std::string_view part_name = "spawn_area";
  static constexpr std::uint32_t axis_owned = 1;
  static constexpr std::uint32_t allied_owned = 2;

  std::string description;
  Team owner = Team::free;

  void declare(Fields& fields) {
    fields.key("description", description, "Its name in the spawn menu.");
    fields.state("owner", owner);
  }
};

SpawnPlaces& places_of(Level& level) { return level.add<SpawnPlaces>(world_entity); }

void set_up_team_spot(Level& level, Entity self) {
  level.get<TeamSpot>(self).active = (level.spawnflags(self) & TeamSpot::starts_active) != 0;
  // Only a target that came earlier in the map exists yet.
  if (level.target(self).empty() || level.named(level.target(self)).empty()) return;
  SharedState& spot = level.shared(self);
  spot.angles = angles_of(level.shared(level.pick_target(self)).origin - spot.origin);
}

void spawn_axis_spot(Level& level, Entity self) {
  set_up_team_spot(level, self);
  places_of(level).axis_spots.push_back(self);
}

void spawn_allied_spot(Level& level, Entity self) {
  set_up_team_spot(level, self);
  places_of(level).allied_spots.push_back(self);
}

void toggle_spot(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  bool& active = level.get<TeamSpot>(self).active;
  active = !active;
}

void spawn_neutral_spot(Level& level, Entity self) { places_of(level).neutral_spots.push_back(self); }

void spawn_viewpoint(Level& level, Entity self) { places_of(level).viewpoints.push_back(self); }

void spawn_area(Level& level, Entity self) {
  const std::uint32_t flags = level.spawnflags(self);
  level.get<SpawnArea>(self).owner = (flags & SpawnArea::axis_owned) != 0     ? axis
                                     : (flags & SpawnArea::allied_owned) != 0 ? allies
                                                                              : Team::free;
  places_of(level).areas.push_back(self);
}

void swap_owner(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  Team& owner = level.get<SpawnArea>(self).owner;
  if (owner != Team::free) owner = owner == axis ? allies : axis;
}

bool is_occupied(const Level& level, Entity spot) {
  return std::ranges::any_of(level.entities_in(standing_box + level.shared(spot).origin, contents::body),
                             [&](Entity other) { return level.player_state(other) != nullptr; });
}

Entity first_alive(const Level& level, std::span<const Entity> places) {
  const auto found = std::ranges::find_if(places, [&](Entity place) { return level.alive(place); });
  return found != places.end() ? *found : Entity{};
}

Entity best_spot(const Level& level, std::vector<Entity> spots, Entity area) {
  const Entity first = first_alive(level, spots);
  std::erase_if(spots, [&](Entity spot) {
    const auto* team_spot = level.find<TeamSpot>(spot);
    return !level.alive(spot) || (team_spot != nullptr && !team_spot->active);
  });
  if (spots.empty()) return first;

  const Entity first_active = spots.front();
  std::erase_if(spots, [&](Entity spot) { return is_occupied(level, spot); });
  if (spots.empty()) return first_active;

  const Vec3 reference = area ? level.shared(area).origin : Vec3{};
  return std::ranges::min(spots, {}, [&](Entity spot) { return length(level.shared(spot).origin - reference); });
}

Class team_spot_class(std::string name, std::string help, Think spawn) {
  return {.name = std::move(name),
          .help = std::move(help) + " It fires its targets for each who does. A use turns it on or off.",
          .parts = {part<TeamSpot>},
          .spawnflags = {{TeamSpot::starts_active, "start_active", "On from the level's start."}},
          .spawn = spawn,
          .use = toggle_spot};
}

}  // namespace

void SpawnPlaces::declare(Fields& fields) {
  fields.state("axis_spots", axis_spots);
  fields.state("allied_spots", allied_spots);
  fields.state("neutral_spots", neutral_spots);
  fields.state("viewpoints", viewpoints);
  fields.state("areas", areas);
}

void declare_spawn_spots(Registry& registry) {
  registry.add(team_spot_class("team_CTF_redspawn", "Where the Axis spawn.", spawn_axis_spot));
  registry.add(team_spot_class("team_CTF_bluespawn", "Where the Allies spawn.", spawn_allied_spot));
  for (const char* name : {"info_player_deathmatch", "info_player_start", "info_player_checkpoint"}) {
    registry.add({.name = name, .help = "Where a team with no spots of its own spawns.", .spawn = spawn_neutral_spot});
  }
  registry.add({.name = "info_player_intermission", .help = "Where spectators start.", .spawn = spawn_viewpoint});
  registry.add({.name = "team_WOLF_objective",
                .help = "A spawn area. Players take the spots nearest to the first one. A use swaps its owner.",
                .parts = {part<SpawnArea>},
                .spawnflags = {{SpawnArea::axis_owned, "default_axis", "The Axis own it at first."},
                               {SpawnArea::allied_owned, "default_allies", "The Allies own it at first."}},
                .spawn = spawn_area,
                .use = swap_owner});
}

Entity choose_spawn_spot(Level& level, Team team) {
  const SpawnPlaces& places = places_of(level);
  const Entity area = first_alive(level, places.areas);
  const Entity own = team == Team::spectator
                         ? first_alive(level, places.viewpoints)
                         : best_spot(level, team == axis ? places.axis_spots : places.allied_spots, area);
  return own ? own : best_spot(level, places.neutral_spots, area);
}

}  // namespace gentity::et
