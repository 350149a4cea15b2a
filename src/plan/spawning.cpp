#include "plan/spawning.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "games/et/classes/spawn_spots.hpp"
#include "gentity/et/script.hpp"
#include "gentity/et/team.hpp"

namespace gentity::plan {
namespace {

/// Longer than any sensible time between two waves.
constexpr Time longest_respawn = 300s;

std::span<const Entity> spawn_areas(const Level& level) {
  const auto* lists = level.find<et::SpawnLists>(world_entity);
  return lists != nullptr ? std::span<const Entity>(lists->areas) : std::span<const Entity>();
}

/// The description of the area nearest to the point, among the team's own and its default.
std::string spawn_area_at(const Level& level, Team team, Vec3 point) {
  const std::span<const Entity> areas = spawn_areas(level);
  std::string nearest;
  std::optional<std::pair<bool, float>> best;
  for (int number = 1; number <= std::ssize(areas); ++number) {
    const Entity entity = areas[number - 1];
    const auto* area = level.find<et::SpawnArea>(entity);
    if (area == nullptr) continue;
    const auto& lists = level.get<et::SpawnLists>(world_entity);
    const bool is_teams = (area->owner == team && et::is_in_play(level, entity)) ||
                          number == (team == et::axis ? lists.axis_area : lists.allied_area);
    const std::pair rank(!is_teams, length(level.shared(entity).origin - point));
    if (best && *best <= rank) continue;
    best = rank;
    nearest = area->description;
  }
  return nearest;
}

/// The number for `setspawnpt`. Of several areas with the description, one that the team owns is taken.
int number_of_area(const Actor& actor, std::string_view description, const std::string& deed) {
  const std::span<const Entity> areas = spawn_areas(actor.level());
  int found = 0;
  for (int number = 1; number <= std::ssize(areas); ++number) {
    const auto* area = actor.level().find<et::SpawnArea>(areas[number - 1]);
    if (area == nullptr || !equal_ignoring_case(area->description, description)) continue;
    if (area->owner == actor.team()) return number;
    found = number;
  }
  if (found == 0) {
    actor.fail(deed, "there is no such spawn area" + did_you_mean(description, spawn_area_names(actor.level())));
  }
  return found;
}

}  // namespace

void wait_for_respawn(Actor& actor, const std::string& deed) {
  Playthrough& play = actor.playthrough();
  const bool has_spawned = play.play_until(longest_respawn, [&] {
    actor.stop();
    if (actor.level().health(actor.self()) > 0) return true;
    actor.press(play.is_et() ? "jump" : "attack");
    return false;
  });
  actor.stop();
  if (!has_spawned) actor.fail(deed, "the player did not respawn");
  play.play_frame();
}

void respawn(Actor& actor, std::string_view area) {
  Level& level = actor.level();
  const std::string deed = area.empty() ? "respawn" : "respawn at " + in_quotes(area);
  const int number = area.empty() ? 0 : number_of_area(actor, area, deed);
  actor.stop();
  if (actor.playthrough().is_et())
    level.apply(input::ClientCommand{actor.client(), fmt::format("setspawnpt {}", number)});
  level.apply(input::ClientCommand{actor.client(), "kill"});
  if (level.health(actor.self()) > 0) actor.fail(deed, "the game does not let the player die");
  wait_for_respawn(actor, deed);
  actor.controls().home = actor.state().origin;
  if (area.empty()) return;
  const std::string found = spawn_area_at(level, actor.team(), actor.state().origin);
  if (!equal_ignoring_case(found, area)) actor.fail(deed, "the player appeared at " + in_quotes(found));
}

std::vector<std::string> spawn_area_names(const Level& level) {
  std::vector<std::string> names;
  for (const Entity entity : spawn_areas(level)) {
    if (const auto* area = level.find<et::SpawnArea>(entity)) names.push_back(area->description);
  }
  return names;
}

std::string default_spawn_area(Level& level, Team team) {
  if (spawn_areas(level).empty()) return {};
  const Entity spot = et::choose_spawn_spot(level, team);
  return spot ? spawn_area_at(level, team, level.shared(spot).origin) : std::string();
}

}  // namespace gentity::plan
