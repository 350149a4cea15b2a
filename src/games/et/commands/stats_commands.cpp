#include "games/et/commands/stats_commands.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "engine/level/server_link.hpp"
#include "games/et/commands/command_table.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/commands/statistics.hpp"
#include "games/et/match/participant.hpp"
#include "games/et/players/rank.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

constexpr std::size_t name_column = 20;

/// Whose statistics a request means: the client that it names, or the player being followed, or the asker.
Entity subject_of(Level& level, Entity asker, const CommandArguments& arguments) {
  if (const std::optional<int> number = arguments.number(0)) return level.player(*number);
  if (!arguments.empty()) return player_named(level, asker, arguments.words_from(0));
  const Entity followed = level.player(level.get<ClientPersistent>(asker).followed);
  return followed && team_of(level, asker) == Team::spectator ? followed : asker;
}

void send_record(Level& level, Entity asker, const CommandArguments& arguments, std::string_view verb) {
  if (const Entity subject = subject_of(level, asker, arguments)) {
    send_command(level, asker, fmt::format("{} {}", verb, statistics_record(level, subject)));
  }
}

void send_weapon_accuracy(Level& level, Entity asker, const CommandArguments& arguments) {
  const WeaponTally gun = statistics_of(level, asker).tally(arguments.number(0).value_or(-1));
  send_command(level, asker, fmt::format("rws {} {}", gun.shots, gun.hits));
}

/// A weapon's best player is the most accurate of those who have fired at least half as often as anyone.
void send_best_shots(Level& level, Entity asker, std::string_view verb) {
  std::vector<Entity> players = players_on(level);
  RowList rows(2);
  for (int slot = 0; slot < stats_slots && !players.empty(); ++slot) {
    const auto tally = [&](Entity player) { return statistics_of(level, player).tally(slot); };
    const int most_shots =
        tally(std::ranges::max(players, {}, [&](Entity player) { return tally(player).shots; })).shots;
    const Entity best = std::ranges::max(players, {}, [&](Entity player) {
      const WeaponTally own = tally(player);
      return own.shots >= most_shots / 2 ? percentage(own.hits, own.shots) : 0;
    });
    const WeaponTally gun = tally(best);
    if (gun.hits == 0 || gun.shots == 0) continue;
    rows.add(fmt::format("{} {} {} {} {} {} {}", slot + 1, best.slot, gun.hits, gun.shots, gun.kills, gun.deaths,
                         gun.head_shots));
  }
  send_command(level, asker, fmt::format("{}{} 0", verb, rows.text()));
}

/// Several lines go in each command, so that a table of 64 players does not fill the client's queue.
void print_table(Level& level, Entity reader, const std::vector<std::string>& lines) {
  constexpr std::size_t longest_batch = 900;
  std::string batch;
  for (const std::string& line : lines) {
    if (batch.size() + line.size() >= longest_batch) print_to(level, reader, std::exchange(batch, {}));
    batch.append(batch.empty() ? "" : "\n").append(line);
  }
  print_to(level, reader, batch);
}

std::string table_start(const Level& level, Entity player) {
  const Team team = team_of(level, player);
  const std::string_view side = team == axis ? "^1Axis  " : team == allies ? "^$Allies" : "^7-     ";
  return fmt::format("{} ^7{:<{}}", side, one_line(without_colours(player_name(level, player)), name_column),
                     name_column);
}

void print_scores(Level& level, Entity reader, const CommandArguments& /*arguments*/) {
  std::vector<std::string> lines{fmt::format(
      "^3Team   {:<{}}  Min Kll Ast Dth Gib  SK  TK  TG    DG    DR   TDG   TDR  Score", "Player", name_column)};
  const std::vector<Entity> players = players_by_rank(level);
  for (const Team team : {axis, allies}) {
    for (const Entity player : players) {
      if (team_of(level, player) != team) continue;
      const Statistics& own = statistics_of(level, player);
      lines.push_back(fmt::format("{}^7 {:4} {:3} {:3} {:3} {:3} {:3} {:3} {:3} {:5} {:5} {:5} {:5} {:6}",
                                  table_start(level, player), (own.with_axis + own.with_allies) / 60s, own.kills,
                                  own.assists, own.deaths, own.gibs, own.self_kills, own.team_kills, own.team_gibs,
                                  own.damage_given, own.damage_taken, own.team_damage_given, own.team_damage_taken,
                                  player_state_of(level, player).standing.score));
    }
  }
  print_table(level, reader, lines);
}

void print_players(Level& level, Entity reader, const CommandArguments& /*arguments*/) {
  const std::array<int, max_clients> pings = client_pings(level);
  std::vector<std::string> lines{fmt::format("^3ID Team   {:<{}} Ping", "Player", name_column)};
  for_each_player(level, [&](Entity player, const Client& /*client*/) {
    lines.push_back(fmt::format("{:2} {}^7 {:4}{}{}{}", player.slot, table_start(level, player), pings.at(player.slot),
                                is_ready(level, player) ? " ready" : "", is_referee(level, player) ? " referee" : "",
                                is_muted(level, player) ? " muted" : ""));
  });
  print_table(level, reader, lines);
}

}  // namespace

void declare_stats_commands(Registry& registry) {
  using Arguments = const CommandArguments&;
  add_player_command(registry, "sgstats",
                     [](Level& level, Entity asker, Arguments given) { send_record(level, asker, given, "gstats"); });
  add_player_command(registry, "weaponstats",
                     [](Level& level, Entity asker, Arguments given) { send_record(level, asker, given, "ws"); });
  add_player_command(registry, "wstats",
                     [](Level& level, Entity asker, Arguments given) { send_record(level, asker, given, "wws"); });
  add_player_command(registry, "stshots",
                     [](Level& level, Entity asker, Arguments /*given*/) { send_best_shots(level, asker, "wbstats"); });
  add_player_command(registry, "topshots",
                     [](Level& level, Entity asker, Arguments /*given*/) { send_best_shots(level, asker, "bstats"); });
  add_player_command(registry, "ws", send_weapon_accuracy);
  add_player_command(registry, "scores", print_scores);
  add_player_command(registry, "players", print_players);
}

}  // namespace gentity::et
