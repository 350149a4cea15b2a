#include "games/et/match/participant.hpp"

#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "games/et/match/format.hpp"
#include "games/et/match/match_state.hpp"
#include "games/et/match/phase.hpp"
#include "games/et/match/settings.hpp"
#include "games/et/player.hpp"

namespace gentity::et {

void Participant::declare(Fields& fields) {
  fields.state("muted", muted, "May not chat.");
  fields.state("referee", referee);
  fields.state("team", team);
  fields.state("ready", ready, "For play to begin, or for the intermission to end.");
  fields.state("has_played", has_played, "Has had a life in this round.");
  fields.state("respawns", respawns, "Left in this round, with limited lives.");
  fields.state("waves_to_sit_out", waves_to_sit_out);
  fields.state("votes_called", votes_called);
  fields.state("map_votes", map_votes, "Places on the ballot for the next map.");
}

const Participant& participant_of(const Level& level, Entity player) {
  static const Participant newcomer;
  const auto* participant = level.find<Participant>(player);
  return participant != nullptr ? *participant : newcomer;
}

bool is_ready(const Level& level, Entity player) { return participant_of(level, player).ready; }

bool is_referee(const Level& level, Entity player) { return participant_of(level, player).referee; }

int respawns_left(const Level& level, Entity player) { return participant_of(level, player).respawns.value_or(-1); }

int count_ready(const Level& level, const std::vector<Entity>& players) {
  return static_cast<int>(std::ranges::count_if(players, [&](Entity player) { return is_ready(level, player); }));
}

bool has_voted(const Level& level, Entity player) {
  const std::optional<Vote>& vote = match_of(level).vote;
  return (vote && vote->has_voted(player)) || !participant_of(level, player).map_votes.empty();
}

bool is_out_of_lives(const Level& level, Entity player) {
  if (!is_in_limbo(level, player) || is_before_play(level)) return false;
  if (!format_of(level).has_waves) return true;
  const Participant& participant = participant_of(level, player);
  return participant.has_played && participant.respawns == 0 && match_settings(level).penalty_waves <= 0;
}

std::vector<Entity> players_on(const Level& level, Team team) {
  std::vector<Entity> players;
  for (ClientSet left = joined_clients(level); left != 0; left &= left - 1) {
    const Entity player = level.player(std::countr_zero(left));
    const auto* client = level.find<Client>(player);
    if (client == nullptr) continue;
    if (team == Team::free ? client->team != Team::spectator : client->team == team) players.push_back(player);
  }
  return players;
}

std::vector<Entity> humans_on(const Level& level, Team team) {
  std::vector<Entity> players = players_on(level, team);
  std::erase_if(players, [&](Entity player) { return level.get<Client>(player).is_bot(); });
  return players;
}

std::string identity_of(const Level& level, Entity player) {
  const auto& client = level.get<Client>(player);
  for (const auto& [key, value] : client.user_info) {
    if (equal_ignoring_case(key, "cl_guid") && !value.empty()) return "guid " + lowercase(value);
  }
  return "name " + client.name;
}

}  // namespace gentity::et
