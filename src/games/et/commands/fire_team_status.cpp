#include "games/et/commands/fire_team_status.hpp"

#include "games/et/classes/spawn_spots.hpp"
#include "games/et/commands/fire_teams.hpp"
#include "games/et/commands/team_reports.hpp"
#include "games/et/player.hpp"
#include "games/et/shown/fire_team_status.hpp"

namespace gentity::et {
namespace {

void spawn_fire_team_status(Level& level, Entity self) {
  level.net(self).type = EntityType::fire_team;
  level.shared(self).server_flags |= server_flag::broadcast;
  level.link(self);
}

FireTeamStatus::Member status_of_member(const Level& level, Entity member) {
  const int spot = requested_spot(level, member);
  return {.client = static_cast<int>(member.slot),
          .health = reported_health(level, member),
          .weapon = legacy_number(weapon_in_hand(level, member)),
          .area = spawn_area_of(level, member),
          .spot = spot > 0 ? spot : -1};
}

}  // namespace

void declare_fire_team_status(Registry& registry) {
  registry.add({.name = "fireteam_status",
                .help = "Shows the members of a fire team to each other.",
                .shape = Shape::runtime,
                .parts = {part<FireTeamStatus>},
                .spawn = spawn_fire_team_status});
}

void update_fire_team_status(Level& level) {
  auto* all = level.find<FireTeams>(world_entity);
  if (all == nullptr) return;
  for (FireTeam& group : all->places) {
    if (group.members.empty()) continue;
    // A restart removes the entity, and a mod may.
    if (!level.alive(group.status)) group.status = level.spawn("fireteam_status");
    auto* status = level.find<FireTeamStatus>(group.status);
    if (status == nullptr) continue;
    for (std::size_t place = 0; place < status->members.size(); ++place) {
      const bool is_taken = place < group.members.size() && is_player(level, group.members[place]);
      status->members.at(place) = is_taken ? status_of_member(level, group.members[place]) : FireTeamStatus::Member{};
    }
  }
}

}  // namespace gentity::et
