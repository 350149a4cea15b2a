#include "games/et/commands/team_reports.hpp"

#include <fmt/core.h>

#include "engine/level/client.hpp"
#include "engine/level/server_link.hpp"
#include "games/et/commands/command_map.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/player.hpp"
#include "games/et/round.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

/// A report comes in the first frame that is more than this after the last.
constexpr Time report_period = 1s;

/// A part of the world.
struct TeamReports {
  static constexpr std::string_view part_name = "team_reports";

  Time info_sent_at{};
  Time map_sent_at = 50ms;  ///< The command map goes a frame after the team's info, as in the original.
  std::array<std::vector<std::string>, 2> info;  ///< The latest `tinfo` commands of the Axis and the Allies.

  void declare(Fields& fields) {
    fields.state("info_sent_at", info_sent_at);
    fields.state("map_sent_at", map_sent_at);
    fields.state("info", info);
  }
};

/// Each row stands by itself, so a large team takes several commands.
std::vector<std::string> team_info(Level& level, Team team, const std::array<int, max_clients>& pings) {
  std::vector<RowList> parts;
  for_each_player(level, [&](Entity player, const Client& client) {
    if (client.team != team) return;
    // The player state of one who follows another has that player's origin.
    const Vec3 origin = level.shared(player).origin;
    const std::string row =
        fmt::format("{} {} {} {} {} {} {}", player.slot, to_int(origin.x), to_int(origin.y), to_int(origin.z),
                    reported_health(level, player), level.net(player).powerups, pings.at(player.slot));
    if (parts.empty() || !parts.back().add(row)) parts.emplace_back(2).add(row);
  });
  std::vector<std::string> commands;
  commands.reserve(parts.size());
  for (const RowList& rows : parts) commands.push_back(fmt::format("tinfo {}{}", rows.count(), rows.text()));
  return commands;
}

void send_team_info(Level& level, TeamReports& reports) {
  const std::array<int, max_clients> pings = client_pings(level);
  for (const Team team : {axis, allies}) {
    std::vector<std::string> commands = team_info(level, team, pings);
    std::vector<std::string>& last = reports.info.at(team == axis ? 0 : 1);
    if (commands == last) continue;
    for (const std::string& command : commands) send_to_team(level, team, command);
    last = std::move(commands);
  }
}

}  // namespace

void declare_team_reports(Registry& registry) { registry.add(part<TeamReports>); }

int reported_health(const Level& level, Entity player) {
  return is_in_limbo(level, player) ? -1 : std::max(level.health(player), 0);
}

void send_team_reports(Level& level) {
  auto& reports = level.add<TeamReports>(world_entity);
  if (level.now() - reports.info_sent_at > report_period) {
    reports.info_sent_at = level.now();
    send_team_info(level, reports);
  }
  if (level.now() - reports.map_sent_at > report_period && !round_of(level).intermission) {
    reports.map_sent_at = level.now();
    send_command_maps(level);
  }
}

}  // namespace gentity::et
