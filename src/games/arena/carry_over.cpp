#include "games/arena/carry_over.hpp"

#include <fmt/core.h>

#include <sstream>

#include "games/arena/match.hpp"
#include "games/arena/match_settings.hpp"
#include "games/arena/player.hpp"
#include "games/arena/restart.hpp"
#include "games/arena/user_info.hpp"
#include "gentity/arena/match.hpp"

namespace gentity::arena {

std::vector<KeyValue> carried_settings(const Level& level) {
  return {{std::string(MatchSettings::starts_in_play_name), restarts_into_play(level) ? "1" : "0"}};
}

Session current_session(const Level& level, Entity player) {
  const auto& client = level.get<Client>(player);
  const auto& visit = level.get<ClientSession>(player);
  return {.team = client.team,
          .watching = static_cast<int>(visit.watching),
          .followed = client.team == Team::spectator ? level.get<ClientPersistent>(player).followed : -1,
          .queue_ticket = visit.queue_ticket,
          .wins = duel_wins(level, player),
          .losses = duel_losses(level, player),
          .leads_team = visit.leads_team,
          .team_task = team_task_of(client)};
}

std::string session_of(const Level& level, Entity player) {
  const auto [team, watching, followed, ticket, wins, losses, leads_team, task] = current_session(level, player);
  return fmt::format("{} {} {} {} {} {} {} {:d} {}", game_type(level).number, static_cast<int>(team), watching,
                     followed, ticket, wins, losses, leads_team, task);
}

std::optional<Session> read_session(const Level& level, std::string_view text) {
  constexpr int highest_count = 1'000'000'000;
  Session session;
  int type = 0;
  int team = 0;
  std::istringstream numbers{std::string(text)};
  numbers >> type >> team >> session.watching >> session.followed >> session.queue_ticket >> session.wins >>
      session.losses >> session.leads_team >> session.team_task;
  const auto within = [](int value, auto highest) { return value >= 0 && value <= static_cast<int>(highest); };
  const bool is_sound = numbers && within(team, Team::spectator) && within(session.watching, Watching::scoreboard) &&
                        (session.followed == -1 || within(session.followed, max_clients - 1)) &&
                        within(session.queue_ticket, highest_count) && within(session.wins, highest_count) &&
                        within(session.losses, highest_count);
  if (!is_sound || type != game_type(level).number) return std::nullopt;
  session.team = static_cast<Team>(team);
  const bool type_has_team = session.team == Team::spectator || is_team_game(level) != (session.team == Team::free);
  return type_has_team ? std::optional(session) : std::nullopt;
}

void restore_session(Level& level, Entity player, const Session& session) {
  auto& visit = level.get<ClientSession>(player);
  visit.watching = static_cast<Watching>(session.watching);
  visit.queue_ticket = session.queue_ticket;
  // Another may have been made leader while this client was loading.
  const Entity leader = team_leader(level, session.team);
  visit.leads_team = session.leads_team && (!leader || leader == player);
  if (session.team_task != 0) set_team_task(level.get<Client>(player), session.team_task);
  if (session.wins == 0 && session.losses == 0 && level.find<ScoreboardEntry>(player) == nullptr) return;
  level.add<ScoreboardEntry>(player) = {.wins = session.wins, .losses = session.losses};
}

}  // namespace gentity::arena
