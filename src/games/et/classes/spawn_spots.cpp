#include "games/et/classes/spawn_spots.hpp"

#include "engine/level/classes/classes.hpp"
#include "engine/level/spawn.hpp"
#include "games/et/classes/editions.hpp"
#include "games/et/common_keys.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/player.hpp"
#include "games/et/remote_deeds.hpp"
#include "games/et/spawnflags.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

/// The spawnflags of both spawn areas and intermission views.
constexpr std::uint32_t for_axis = 1;
constexpr std::uint32_t for_allies = 2;

struct TeamSpawnSpot {
  static constexpr std::string_view part_name = "team_spot";
  static constexpr std::uint32_t starts_active = 2;

  Team team = Team::free;
  bool active = false;

  void declare(Fields& fields) {
    fields.state("team", team);
    fields.state("active", active);
    fields.digest(active);
  }
};

struct SpawnSpotId {
  static constexpr std::string_view part_name = "spot_number";

  int id = 0;

  void declare(Fields& fields) { fields.key("id", id, "Its number within its spawn area, for `setspawnpt`."); }
};

/// The spawn spot that a player has asked for with `setspawnpt`.
struct SpawnSpotRequest {
  static constexpr std::string_view part_name = "spot_request";

  int id = 0;

  void declare(Fields& fields) { fields.state("id", id, "The spawn spot that the player has asked for; 0 is any."); }
};

SpawnLists& spawn_lists_of(Level& level) { return level.add<SpawnLists>(world_entity); }

void face_target(Level& level, Entity self) {
  // Only a target that came earlier in the map exists yet.
  if (level.target(self).empty() || level.named(level.target(self)).empty()) return;
  SharedState& spot = level.shared(self);
  spot.angles = angles_of(level.shared(level.pick_target(self)).origin - spot.origin);
}

template <Team team>
void spawn_team_spot(Level& level, Entity self) {
  level.get<TeamSpawnSpot>(self) = {.team = team, .active = has_flag(level, self, TeamSpawnSpot::starts_active)};
  face_target(level, self);
  append_and_prune(level, team == axis ? spawn_lists_of(level).axis_spots : spawn_lists_of(level).allied_spots, self);
}

void toggle_spot(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  bool& active = level.get<TeamSpawnSpot>(self).active;
  active = !active;
}

void spawn_neutral_spot(Level& level, Entity self) {
  face_target(level, self);
  append_and_prune(level, spawn_lists_of(level).neutral_spots, self);
}

void spawn_viewpoint(Level& level, Entity self) { append_and_prune(level, spawn_lists_of(level).viewpoints, self); }

void refuse_start_spot(Level& level, Entity self) {
  level.warn(self, "obsolete-class", "is left out: W:ET uses team_CTF_redspawn and team_CTF_bluespawn throughout");
  level.free(self);
}

void spawn_area(Level& level, Entity self) {
  const std::uint32_t flags = level.spawnflags(self);
  auto& area = level.get<SpawnArea>(self);
  area.owner = (flags & for_axis) != 0 ? axis : (flags & for_allies) != 0 ? allies : Team::free;
  level.add<MessageKey>(self).text = area.description;
  level.think(self, stock_frame_time);
}

void swap_owner(Level& level, Entity self, Entity /*other*/, Entity /*activator*/) {
  Team& owner = level.get<SpawnArea>(self).owner;
  if (owner != Team::free) owner = enemy_of(owner);
}

void register_area(Level& level, Entity self) {
  // This is checked only now, because the area's `spawn` handler may give it a name with `set`.
  if (level.add<MessageKey>(self).text.empty()) {
    level.warn(self, "missing-key", "has no `description` to show in the spawn menu");
  }
  SpawnLists& places = spawn_lists_of(level);
  places.areas.push_back(self);
  places.area_points.push_back(level.shared(self).origin);
  level.on_use(self, swap_owner);
}

/// The area that was picked, or else the team's default, or else the first; 0 if there is none.
int reference_area(const SpawnLists& places, Team team, int picked) {
  for (const int number : {picked, team == axis ? places.axis_area : places.allied_area, 1}) {
    if (number >= 1 && number <= std::min(std::ssize(places.areas), std::ssize(places.area_points))) return number;
  }
  return 0;
}

Vec3 reference_point(const SpawnLists& places, Team team, int picked) {
  const int area = reference_area(places, team, picked);
  return area != 0 ? places.area_points[area - 1] : Vec3{};
}

/// The number of the eligible area nearest to the point, counted from 1; 0 if there is none.
int nearest_area(const SpawnLists& places, Vec3 point, const auto& is_eligible) {
  const auto distance = [&](int number) { return length(places.area_points[number - 1] - point); };
  int nearest = 0;
  for (int number = 1; number <= std::min(std::ssize(places.areas), std::ssize(places.area_points)); ++number) {
    if (is_eligible(places.areas[number - 1]) && (nearest == 0 || distance(number) < distance(nearest)))
      nearest = number;
  }
  return nearest;
}

/// The area that a player's pick stands for; 0 for the team's default.
int area_in_effect(const Level& level, const SpawnLists& places, Team team, int picked) {
  if (!spawn_area_must_be_owned(level) || picked < 1 || picked > std::ssize(places.area_points)) return picked;
  return nearest_area(places, places.area_points[picked - 1], [&](Entity entity) {
    const auto* area = level.find<SpawnArea>(entity);
    return area != nullptr && area->owner == team && is_in_play(level, entity);
  });
}

/// Spot ids are unique only within an area, so a spot matches only for the area nearest to it.
bool is_requested(const Level& level, Entity spot, Entity player, Vec3 reference) {
  const auto* request = level.find<SpawnSpotRequest>(player);
  const auto* number = level.find<SpawnSpotId>(spot);
  if (request == nullptr || number == nullptr || request->id == 0 || request->id != number->id) return false;
  const auto& places = level.get<SpawnLists>(world_entity);
  const int area = nearest_area(places, level.shared(spot).origin, [](Entity /*area*/) { return true; });
  return area == 0 || places.area_points[area - 1] == reference;
}

bool is_occupied(const Level& level, Entity spot) {
  return std::ranges::any_of(level.entities_in(standing_box + level.shared(spot).origin, contents::body),
                             [&](Entity other) { return level.player_state(other) != nullptr; });
}

Entity first_alive(const Level& level, std::span<const Entity> places) {
  const auto found = std::ranges::find_if(places, [&](Entity place) { return level.alive(place); });
  return found != places.end() ? *found : Entity{};
}

/// The active spots, or else the first that exists.
std::vector<Entity> active_spots(const Level& level, std::vector<Entity> spots) {
  const Entity first = first_alive(level, spots);
  std::erase_if(spots, [&](Entity spot) {
    const auto* team_spot = level.find<TeamSpawnSpot>(spot);
    return !level.alive(spot) || !is_in_play(level, spot) || (team_spot != nullptr && !team_spot->active);
  });
  if (spots.empty() && first) spots.push_back(first);
  return spots;
}

Entity best_spot(const Level& level, const std::vector<Entity>& all, Vec3 reference, Entity player) {
  std::vector<Entity> spots = active_spots(level, all);
  if (spots.empty()) return {};

  const Entity first_active = spots.front();
  std::erase_if(spots, [&](Entity spot) { return is_occupied(level, spot); });
  if (spots.empty()) return first_active;
  return std::ranges::min(spots, {}, [&](Entity spot) {
    return std::pair(!is_requested(level, spot, player, reference), length(level.shared(spot).origin - reference));
  });
}

Class team_spot_class(std::string name, std::string help, Think spawn, Edition edition) {
  std::vector<PartType> parts{part<TeamSpawnSpot>};
  if (has_numbered_spots(edition)) parts.push_back(part<SpawnSpotId>);
  return {.name = std::move(name),
          .help = std::move(help) + " It fires its targets for each who does. A use turns it on or off.",
          .parts = std::move(parts),
          .spawnflags = {{1, "invulnerable", "Has no effect: every spawn is protected."},
                         {TeamSpawnSpot::starts_active, "start_active", "On from the level's start."}},
          .spawn = spawn,
          .use = toggle_spot};
}

}  // namespace

void SpawnLists::declare(Fields& fields) {
  fields.state("axis_spots", axis_spots);
  fields.state("allied_spots", allied_spots);
  fields.state("neutral_spots", neutral_spots);
  fields.state("viewpoints", viewpoints);
  fields.state("areas", areas);
  fields.state("area_points", area_points);
  fields.state("axis_area", axis_area);
  fields.state("allied_area", allied_area);
  fields.digest(axis_area, allied_area);
}

void SpawnArea::declare(Fields& fields) {
  fields.key("description", description, "Its name in the spawn menu, and for `setautospawn`.");
  fields.state("owner", owner);
  fields.digest(owner);
}

void declare_spawn_spots(Registry& registry, Edition edition) {
  registry.add(part<SpawnSpotRequest>);
  registry.add(team_spot_class("team_CTF_redspawn", "Where the Axis spawn.", spawn_team_spot<axis>, edition));
  registry.add(team_spot_class("team_CTF_bluespawn", "Where the Allies spawn.", spawn_team_spot<allies>, edition));
  for (const char* name : {"info_player_deathmatch", "info_player_start", "info_player_checkpoint"}) {
    registry.add({.name = name, .help = "Where a team with no spots of its own spawns.", .spawn = spawn_neutral_spot});
  }
  if (has_leftover_classes(edition)) {
    for (const char* name : {"team_CTF_redplayer", "team_CTF_blueplayer"}) {
      registry.add(
          {.name = name, .help = "Quake 3's starting spot, which W:ET leaves out.", .spawn = refuse_start_spot});
    }
  }
  registry.add({.name = "info_player_intermission",
                .help = "Where spectators start. The real game's clients also look on from it once the round is over.",
                .spawnflags = {{for_axis, "axis", "Used when the Axis have won."},
                               {for_allies, "allied", "Used when the Allies have won."}},
                .spawn = spawn_viewpoint});
  registry.add("team_WOLF_objective.swap_owner", swap_owner);
  registry.add({.name = "team_WOLF_objective",
                .help = "A spawn area: its players take their team's active spots nearest to it. A use swaps its "
                        "owner, whose players can pick it in the spawn menu.",
                .parts = {part<SpawnArea>},
                .spawnflags = {{for_axis, "default_axis", "The Axis own it at first."},
                               {for_allies, "default_allies", "The Allies own it at first."}},
                .spawn = spawn_area,
                .think = register_area});
}

std::vector<Entity> usable_spawn_spots(const Level& level, Team team) {
  const auto* places = level.find<SpawnLists>(world_entity);
  if (places == nullptr) return {};
  const std::vector<Entity> own = active_spots(level, team == axis ? places->axis_spots : places->allied_spots);
  return own.empty() ? active_spots(level, places->neutral_spots) : own;
}

void ask_for_spot(Level& level, Entity player, int id) { level.add<SpawnSpotRequest>(player).id = id; }

int requested_spot(const Level& level, Entity player) {
  const auto* request = level.find<SpawnSpotRequest>(player);
  return request != nullptr ? request->id : 0;
}

int spawn_area_of(const Level& level, Entity player) {
  const auto& places = level.get<SpawnLists>(world_entity);
  const Team team = team_of(level, player);
  return reference_area(places, team,
                        area_in_effect(level, places, team, level.get<ClientPersistent>(player).spawn_area));
}

Entity choose_spawn_spot(Level& level, Team team, int picked, Entity player) {
  const SpawnLists& places = spawn_lists_of(level);
  const Vec3 reference = reference_point(places, team, area_in_effect(level, places, team, picked));
  const Entity own = team == Team::spectator
                         ? first_alive(level, places.viewpoints)
                         : best_spot(level, team == axis ? places.axis_spots : places.allied_spots, reference, player);
  return own ? own : best_spot(level, places.neutral_spots, reference, player);
}

AutoSpawnResult set_auto_spawn(Level& level, Entity named, Team team) {
  if (level.find<SpawnArea>(named) == nullptr) return AutoSpawnResult::not_an_area;
  SpawnLists& places = spawn_lists_of(level);
  const auto area = std::ranges::find(places.areas, named);
  if (area == places.areas.end()) return AutoSpawnResult::not_yet;
  (team == axis ? places.axis_area : places.allied_area) = static_cast<int>(area - places.areas.begin()) + 1;
  return AutoSpawnResult::set;
}

std::vector<Entity> spawn_spots(const Level& level, Team team) {
  const auto* places = level.find<SpawnLists>(world_entity);
  if (places == nullptr) return {};
  std::vector<Entity> spots = team == axis ? places->axis_spots : places->allied_spots;
  std::erase_if(spots, [&](Entity spot) { return level.find<TeamSpawnSpot>(spot) == nullptr; });
  return spots;
}

std::vector<Entity> active_spawn_spots(const Level& level, Team team) {
  std::vector<Entity> spots = spawn_spots(level, team);
  std::erase_if(spots, [&](Entity spot) { return !is_in_play(level, spot) || !level.get<TeamSpawnSpot>(spot).active; });
  return spots;
}

void hand_spot_to(Level& level, Entity spot, Team holder) {
  if (auto* team_spot = level.find<TeamSpawnSpot>(spot)) team_spot->active = team_spot->team == holder;
}

}  // namespace gentity::et
