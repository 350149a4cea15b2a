#include "et/classes/spawn_spots.hpp"

#include "et/common_keys.hpp"
#include "et/entity_state.hpp"
#include "et/player.hpp"
#include "et/spawnflags.hpp"
#include "et/team.hpp"
#include "game/classes/classes.hpp"

namespace gentity::et {
namespace {

/// The flags of both areas and intermission views.
constexpr std::uint32_t for_axis = 1;
constexpr std::uint32_t for_allies = 2;

struct TeamSpot {
  static constexpr std::string_view part_name = "team_spot";
  static constexpr std::uint32_t starts_active = 2;

  Team team = Team::free;
  bool active = false;

  void declare(Fields& fields) {
    fields.state("team", team);
    fields.state("active", active);
  }
};

SpawnPlaces& places_of(Level& level) { return level.add<SpawnPlaces>(world_entity); }

void face_target(Level& level, Entity self) {
  // Only a target that came earlier in the map exists yet.
  if (level.target(self).empty() || level.named(level.target(self)).empty()) return;
  SharedState& spot = level.shared(self);
  spot.angles = angles_of(level.shared(level.pick_target(self)).origin - spot.origin);
}

template <Team team>
void spawn_team_spot(Level& level, Entity self) {
  level.get<TeamSpot>(self) = {.team = team, .active = has_flag(level, self, TeamSpot::starts_active)};
  face_target(level, self);
  (team == axis ? places_of(level).axis_spots : places_of(level).allied_spots).push_back(self);
}

void toggle_spot(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  bool& active = level.get<TeamSpot>(self).active;
  active = !active;
}

void spawn_neutral_spot(Level& level, Entity self) {
  face_target(level, self);
  places_of(level).neutral_spots.push_back(self);
}

void spawn_viewpoint(Level& level, Entity self) { places_of(level).viewpoints.push_back(self); }

void refuse_start_spot(Level& level, Entity self) {
  level.warn(self, "obsolete-class", "is left out: W:ET uses team_CTF_redspawn and team_CTF_bluespawn throughout");
  level.free(self);
}

void spawn_area(Level& level, Entity self) {
  const std::uint32_t flags = level.spawnflags(self);
  auto& area = level.get<SpawnArea>(self);
  area.owner = (flags & for_axis) != 0 ? axis : (flags & for_allies) != 0 ? allies : Team::free;
  if (area.description.empty()) level.warn(self, "missing-key", "has no `description` to show in the spawn menu");
  level.add<Message>(self).text = area.description;
  level.think(self, settling_frame);
}

void swap_owner(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  Team& owner = level.get<SpawnArea>(self).owner;
  if (owner != Team::free) owner = enemy_of(owner);
}

void register_area(Level& level, Entity self) {
  SpawnPlaces& places = places_of(level);
  places.areas.push_back(self);
  places.area_points.push_back(level.shared(self).origin);
  level.on_use(self, swap_owner);
}

Vec3 reference_point(const SpawnPlaces& places, Team team, int picked) {
  for (const int number : {picked, team == axis ? places.axis_area : places.allied_area, 1}) {
    if (number >= 1 && number <= std::ssize(places.area_points)) return places.area_points[number - 1];
  }
  return {};
}

bool is_occupied(const Level& level, Entity spot) {
  return std::ranges::any_of(level.entities_in(standing_box + level.shared(spot).origin, contents::body),
                             [&](Entity other) { return level.player_state(other) != nullptr; });
}

Entity first_alive(const Level& level, std::span<const Entity> places) {
  const auto found = std::ranges::find_if(places, [&](Entity place) { return level.alive(place); });
  return found != places.end() ? *found : Entity{};
}

Entity best_spot(const Level& level, std::vector<Entity> spots, Vec3 reference) {
  const Entity first = first_alive(level, spots);
  std::erase_if(spots, [&](Entity spot) {
    const auto* team_spot = level.find<TeamSpot>(spot);
    return !level.alive(spot) || !is_in_play(level, spot) || (team_spot != nullptr && !team_spot->active);
  });
  if (spots.empty()) return first;

  const Entity first_active = spots.front();
  std::erase_if(spots, [&](Entity spot) { return is_occupied(level, spot); });
  if (spots.empty()) return first_active;
  return std::ranges::min(spots, {}, [&](Entity spot) { return length(level.shared(spot).origin - reference); });
}

Class team_spot_class(std::string name, std::string help, Think spawn) {
  return {.name = std::move(name),
          .help = std::move(help) + " It fires its targets for each who does. A use turns it on or off.",
          .parts = {part<TeamSpot>},
          .spawnflags = {{1, "invulnerable", "Has no effect: every spawn is protected."},
                         {TeamSpot::starts_active, "start_active", "On from the level's start."}},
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
  fields.state("area_points", area_points);
  fields.state("axis_area", axis_area);
  fields.state("allied_area", allied_area);
}

void SpawnArea::declare(Fields& fields) {
  fields.key("description", description, "Its name in the spawn menu, and for `setautospawn`.");
  fields.state("owner", owner);
}

void declare_spawn_spots(Registry& registry) {
  registry.add(team_spot_class("team_CTF_redspawn", "Where the Axis spawn.", spawn_team_spot<axis>));
  registry.add(team_spot_class("team_CTF_bluespawn", "Where the Allies spawn.", spawn_team_spot<allies>));
  for (const char* name : {"info_player_deathmatch", "info_player_start", "info_player_checkpoint"}) {
    registry.add({.name = name, .help = "Where a team with no spots of its own spawns.", .spawn = spawn_neutral_spot});
  }
  for (const char* name : {"team_CTF_redplayer", "team_CTF_blueplayer"}) {
    registry.add({.name = name, .help = "Quake 3's starting spot, which W:ET leaves out.", .spawn = refuse_start_spot});
  }
  registry.add({.name = "info_player_intermission",
                .help = "Where spectators start. The real game's clients also look on from it once the round is over.",
                .spawnflags = {{for_axis, "axis", "Used when the Axis have won."},
                               {for_allies, "allied", "Used when the Allies have won."}},
                .spawn = spawn_viewpoint});
  registry.add("team_WOLF_objective.swap_owner", swap_owner);
  registry.add({.name = "team_WOLF_objective",
                .help = "A spawn area: its players take their team's active spots nearest to it. A use swaps its "
                        "owner, which matters only to the spawn menu.",
                .parts = {part<SpawnArea>},
                .spawnflags = {{for_axis, "default_axis", "The Axis own it at first."},
                               {for_allies, "default_allies", "The Allies own it at first."}},
                .spawn = spawn_area,
                .think = register_area});
}

Entity choose_spawn_spot(Level& level, Team team, int picked) {
  const SpawnPlaces& places = places_of(level);
  const Vec3 reference = reference_point(places, team, picked);
  const Entity own = team == Team::spectator
                         ? first_alive(level, places.viewpoints)
                         : best_spot(level, team == axis ? places.axis_spots : places.allied_spots, reference);
  return own ? own : best_spot(level, places.neutral_spots, reference);
}

AutoSpawn set_auto_spawn(Level& level, Entity named, Team team) {
  if (level.find<SpawnArea>(named) == nullptr) return AutoSpawn::not_an_area;
  SpawnPlaces& places = places_of(level);
  const auto area = std::ranges::find(places.areas, named);
  if (area == places.areas.end()) return AutoSpawn::not_yet;
  (team == axis ? places.axis_area : places.allied_area) = static_cast<int>(area - places.areas.begin()) + 1;
  return AutoSpawn::set;
}

void hand_spot_to(Level& level, Entity spot, Team holder) {
  if (auto* team_spot = level.find<TeamSpot>(spot)) team_spot->active = team_spot->team == holder;
}

}  // namespace gentity::et
