#include "games/arena/scoreboard.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/outbox.hpp"
#include "engine/level/server_link.hpp"
#include "games/arena/locations.hpp"
#include "games/arena/player.hpp"
#include "games/arena/queue.hpp"
#include "games/arena/require.hpp"
#include "gentity/arena/match.hpp"

namespace gentity::arena {
namespace {

/// Of a command's 1022 characters, what is left beside its first words.
constexpr std::size_t room_for_rows = 965;
constexpr int most_team_rows = 32;
constexpr Time team_overlay_period = 1000ms;

/// A part of the world entity, once there has been something to report.
struct MatchReports {
  static constexpr std::string_view part_name = "match_reports";

  bool scores_are_due = false;
  Time teams_reported_at{};

  void declare(Fields& fields) {
    fields.state("scores_are_due", scores_are_due);
    fields.state("teams_reported_at", teams_reported_at);
  }
};

void send_to(Level& level, Entity reader, std::string text) {
  outbox_of(level).send(static_cast<int>(reader.slot), std::move(text));
}

bool is_out(const Level& level, Entity player) { return level.get<ClientPersistent>(player).eliminated; }

/// Game types without rounds have the time at which a first round would start by default, as on the stock server.
std::int64_t shown_round_start(const Level& level) {
  return client_time(level, match_of(level).round_starts_at.value_or(match_start(level) + 7s));
}

/// The `scores` command, for any number of readers.
class Scoreboard {
 public:
  explicit Scoreboard(Level& level)
      : heading_(fmt::format("{} {} {}", team_score(level, Team::red), team_score(level, Team::blue),
                             shown_round_start(level))) {
    const std::array<int, max_clients> pings = client_pings(level);
    std::vector<Entity> order = ranked_players(level);
    if (match_of(level).round_is_live && is_team_game(level)) {
      const auto is_in = [&](Entity player) { return !is_out(level, player); };
      std::vector<Entity> out;
      std::ranges::remove_copy_if(order, std::back_inserter(out), is_in);
      std::erase_if(order, std::not_fn(is_in));
      order.insert(order.end(), out.begin(), out.end());
    }
    std::ranges::copy(spectators_in_order(level), std::back_inserter(order));
    rows_.reserve(order.size());
    for (const Entity player : order) rows_.push_back({player, row_of(level, player, pings.at(player.slot))});
  }

  /// The team scores and the round's start.
  [[nodiscard]] const std::string& heading() const { return heading_; }

  [[nodiscard]] std::string command_for(Entity reader) const {
    const auto own = std::ranges::find(rows_, reader, &Row::player);
    std::string_view own_row = own != rows_.end() ? std::string_view(own->text) : "";
    std::string text;
    int count = own_row.empty() ? 0 : 1;
    for (const Row& row : rows_) {
      if (row.player == reader) {
        text += std::exchange(own_row, {});
        continue;
      }
      if (text.size() + row.text.size() + own_row.size() > room_for_rows) break;
      text += row.text;
      ++count;
    }
    return fmt::format("scores {} {}{}{}", count, heading_, text, own_row);
  }

 private:
  struct Row {
    Entity player;
    std::string text;
  };

  static std::string row_of(const Level& level, Entity player, int ping) {
    const auto& client = level.get<Client>(player);
    const auto& career = level.get<ClientPersistent>(player);
    const bool plays = client.team != Team::spectator;
    // A spectator who follows a player has a copy of that player's state.
    const bool is_own = plays || client.state.client == static_cast<int>(player.slot);
    const Standing standing = is_own ? client.state.standing : Standing{};
    const int accuracy = career.shots > 0 ? static_cast<int>(std::min(100LL, 100LL * career.hits / career.shots)) : 0;
    const auto* entry = level.find<ScoreboardEntry>(player);
    const bool perfect = is_own && standing.rank == 0 && standing.deaths == 0;
    return fmt::format(" {} {} {} {} 0 {} {} {} {} {} {} {} {:d} {} {}", player.slot, standing.score, ping,
                       (level.now() - career.entered_at) / 60s, plays ? level.find_net(player)->powerups : 0, accuracy,
                       standing.impressive, standing.excellent, standing.gauntlet_kills, standing.defends,
                       standing.assists, perfect, standing.captures, entry != nullptr ? entry->lives : 0);
  }

  std::string heading_;
  std::vector<Row> rows_;
};

/// Bots read the level, so nothing is worded for them.
std::vector<Entity> human_readers(Level& level, const auto& reads) {
  std::vector<Entity> readers;
  for_each_player(level, [&](Entity player, const Client& client) {
    if (!client.is_bot() && reads(player, client)) readers.push_back(player);
  });
  return readers;
}

std::string team_overlay(Level& level, Team team) {
  std::string rows;
  int count = 0;
  for_each_player(level, [&](Entity player, const Client& client) {
    if (client.team != team || count == most_team_rows) return;
    const PlayerState& state = client.state;
    const int location = level.get<ClientPersistent>(player).location;
    const std::string row = is_out(level, player)
                                ? fmt::format(" {} {} 0 0 0 0", player.slot, location)
                                : fmt::format(" {} {} {} {} {} {}", player.slot, location, std::max(state.health, 0),
                                              std::max(state.armor, 0), state.weapon, level.net(player).powerups);
    if (rows.size() + row.size() > room_for_rows) return;
    rows += row;
    ++count;
  });
  return fmt::format("tinfo {} {}", count, rows);
}

void send_team_overlay(Level& level, Team team) {
  const std::vector<Entity> readers =
      human_readers(level, [&](Entity /*player*/, const Client& client) { return client.team == team; });
  if (readers.empty()) return;
  for_each_player(level, [&](Entity player, const Client& client) {
    if (client.team == team)
      level.get<ClientPersistent>(player).location = location_of(level, level.shared(player).origin);
  });
  const std::string command = team_overlay(level, team);
  for (const Entity reader : readers) send_to(level, reader, command);
}

}  // namespace

void declare_scoreboard(Registry& registry) { registry.add(part<MatchReports>); }

void send_scores_to(Level& level, Entity reader) { send_to(level, reader, Scoreboard(level).command_for(reader)); }

void send_scores(Level& level) {
  require_arena(level);
  const std::vector<Entity> readers =
      human_readers(level, [](Entity /*player*/, const Client& /*client*/) { return true; });
  if (readers.empty()) return;
  const Scoreboard board(level);
  for (const Entity reader : readers) {
    send_to(level, reader, board.command_for(reader));
    send_to(level, reader, "elimination " + board.heading());
  }
}

void note_scores_changed(Level& level) { level.add<MatchReports>(world_entity).scores_are_due = true; }

void report_death(Level& level, Entity victim) {
  const std::vector<Entity> readers = human_readers(level, [&](Entity player, const Client& /*client*/) {
    return player == victim || level.get<ClientPersistent>(player).followed == static_cast<int>(victim.slot);
  });
  if (readers.empty()) return;
  const Scoreboard board(level);
  for (const Entity reader : readers) send_to(level, reader, board.command_for(reader));
  if (is_bot(level, victim)) return;
  send_to(level, victim, fmt::format("respawn {}", client_time(level, level.get<PlayerLife>(victim).respawn_time)));
}

void report_spawn(Level& level, Entity player) {
  if (!is_bot(level, player)) send_to(level, player, "respawn 0");
}

void send_due_reports(Level& level) {
  auto* reports = is_team_game(level) ? &level.add<MatchReports>(world_entity) : level.find<MatchReports>(world_entity);
  if (reports == nullptr) return;
  if (std::exchange(reports->scores_are_due, false)) send_scores(level);
  if (!is_team_game(level) || level.now() - reports->teams_reported_at <= team_overlay_period) return;
  reports->teams_reported_at = level.now();
  for (const Team team : {Team::red, Team::blue}) send_team_overlay(level, team);
}

void log_final_scores(Level& level) {
  const std::array<int, max_clients> pings = client_pings(level);
  for (const Entity player : ranked_players(level)) {
    const auto& client = level.get<Client>(player);
    outbox_of(level).print(fmt::format("score: {}  ping: {}  client: {} {}", client.state.standing.score,
                                       pings.at(player.slot), player.slot, client.name));
  }
}

}  // namespace gentity::arena
