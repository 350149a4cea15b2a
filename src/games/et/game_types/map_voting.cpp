// Map voting: an objective round, in whose intermission the players choose the next map.
#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "engine/level/server_link.hpp"
#include "games/et/commands/command_table.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/game_types/game_types.hpp"
#include "games/et/match/format.hpp"
#include "games/et/match/participant.hpp"
#include "games/et/match/restarts.hpp"
#include "games/et/match/settings.hpp"
#include "games/et/round.hpp"

namespace gentity::et {
namespace {

/// What a client's ballot holds.
constexpr int most_candidates = 32;
constexpr std::size_t longest_map_name = 63;
constexpr std::size_t maps_remembered = 64;
constexpr int three_votes_flag = 4;

/// A part of the world. A map's id is its place in the list.
struct MapBallot {
  static constexpr std::string_view part_name = "map_ballot";

  std::vector<std::string> maps;

  void declare(Fields& fields) { fields.state("maps", maps); }
};

/// The maps that have been played, the latest last.
class MapHistory {
 public:
  explicit MapHistory(std::string_view text) {
    const CommandArguments words(text);
    for (std::size_t i = 0; i < words.size(); ++i) add(words.word(i));
  }

  void add(std::string_view map) {
    if (maps_.size() == maps_remembered) maps_.erase(maps_.begin());
    maps_.emplace_back(map);
  }
  [[nodiscard]] const std::vector<std::string>& maps() const { return maps_; }
  /// How many maps have been played since this one; -1 if it never was.
  [[nodiscard]] int age_of(std::string_view map) const {
    const auto found = std::find(maps_.rbegin(), maps_.rend(), map);
    return found != maps_.rend() ? static_cast<int>(found - maps_.rbegin()) : -1;
  }

 private:
  std::vector<std::string> maps_;
};

std::vector<std::string>& ballot_of(Level& level) { return level.add<MapBallot>(world_entity).maps; }

bool gives_three_votes(const Level& level) { return (match_settings(level).map_vote_flags & three_votes_flag) != 0; }

/// Whether a client would read the name as one token of a command.
bool is_one_token(std::string_view map) {
  const auto is_plain = [](unsigned char c) { return c > ' ' && c < 127 && c != '"' && c != '/' && c != '%'; };
  return !map.empty() && map.size() <= longest_map_name && std::ranges::all_of(map, is_plain);
}

std::string ballot_row(const MapHistory& history, const std::string& map, std::size_t id) {
  return fmt::format("{} {} {} {}", map, id, history.age_of(map), std::ranges::count(history.maps(), map));
}

/// The installed maps that may be offered. If all are too recent, their age is overlooked.
std::vector<std::string> candidates(const Level& level, const MapHistory& history) {
  const MatchSettings& settings = match_settings(level);
  const std::string excluded = ':' + lowercase(settings.excluded_maps) + ':';
  std::vector<std::string> maps = installed_maps(level);
  std::erase_if(maps, [&](const std::string& map) {
    return !is_one_token(map) || equal_ignoring_case(map, level.map().name()) ||
           excluded.find(':' + map + ':') != std::string::npos;
  });
  const auto is_recent = [&](const std::string& map) {
    return history.age_of(map) >= 0 && history.age_of(map) <= settings.least_map_age;
  };
  if (!std::ranges::all_of(maps, is_recent)) std::erase_if(maps, is_recent);
  return maps;
}

void draw_ballot(Level& level) {
  MatchProgress& progress = progress_of(level);
  MapHistory history(progress.map_history);
  if (is_one_token(level.map().name())) history.add(lowercase(level.map().name()));
  progress.map_history = joined(history.maps());

  std::vector<std::string> left = candidates(level, history);
  std::vector<std::string>& ballot = ballot_of(level);
  const int wanted = match_settings(level).maps_on_ballot;
  RowList rows(2);
  ballot.clear();
  while (!left.empty() && std::ssize(ballot) < (wanted > 0 ? std::min(wanted, most_candidates) : most_candidates)) {
    std::swap(left[level.random().pick(left.size())], left.back());
    if (!rows.add(ballot_row(history, left.back(), ballot.size()))) break;
    ballot.push_back(std::move(left.back()));
    left.pop_back();
  }
}

std::vector<int> tally_of(Level& level) {
  std::vector<int> votes(ballot_of(level).size());
  for_each_player(level, [&](Entity player, const Client& /*client*/) {
    for (const int id : participant_of(level, player).map_votes) {
      if (id >= 0 && id < std::ssize(votes)) ++votes[id];
    }
  });
  return votes;
}

void send_ballot(Level& level, Entity reader, const CommandArguments& /*arguments*/) {
  const MapHistory history(progress_of(level).map_history);
  const std::vector<std::string>& ballot = ballot_of(level);
  RowList rows(2);
  for (std::size_t id = 0; id < ballot.size(); ++id) rows.add(ballot_row(history, ballot[id], id));
  send_command(level, reader, fmt::format("immaplist {:d}{}", gives_three_votes(level), rows.text()));
}

void send_map_history(Level& level, Entity reader, const CommandArguments& /*arguments*/) {
  const MapHistory history(progress_of(level).map_history);
  const std::vector<std::string>& ballot = ballot_of(level);
  RowList rows(1);
  for (const std::string& map : history.maps()) {
    const auto found = std::ranges::find(ballot, map);
    rows.add(std::to_string(found != ballot.end() ? found - ballot.begin() : -1));
  }
  send_command(level, reader, "immaphistory" + rows.text());
}

void send_tally(Level& level, Entity reader, const CommandArguments& /*arguments*/) {
  int voters = 0;
  for_each_player(level, [&](Entity player, const Client& /*client*/) {
    voters += participant_of(level, player).map_votes.empty() ? 0 : 1;
  });
  RowList rows(4);
  for (const int votes : tally_of(level)) rows.add(std::to_string(votes));
  send_command(level, reader,
               fmt::format("imvotetally {} {} {}{}", voters, std::popcount(joined_clients(level)),
                           match_settings(level).least_map_age, rows.text()));
}

void vote_for_map(Level& level, Entity player, const CommandArguments& arguments) {
  const std::vector<std::string>& ballot = ballot_of(level);
  std::vector<int>& chosen = participant_of(level, player).map_votes;
  if (ballot.empty() || !round_of(level).intermission) return print_to(level, player, "No map is being voted on.");
  if (!chosen.empty()) return print_to(level, player, "You have voted already.");
  for (std::size_t i = 0; i < (gives_three_votes(level) ? 3U : 1U); ++i) {
    const int id = arguments.number(i).value_or(-1);
    if (id >= 0 && id < std::ssize(ballot) && std::ranges::count(chosen, id) == 0) chosen.push_back(id);
  }
  if (chosen.empty()) return print_to(level, player, fmt::format("usage: mapvote ID, from 0 to {}", ballot.size() - 1));
  send_tally(level, all_clients, arguments);
}

/// Most votes win, and of equals the map that was played more recently. With no votes, one is drawn.
void load_chosen_map(Level& level) {
  const std::vector<std::string>& ballot = ballot_of(level);
  if (ballot.empty()) return request_next_map(level);
  const MapHistory history(progress_of(level).map_history);
  const std::vector<int> votes = tally_of(level);
  const auto standing = [&](std::size_t id) {
    const int age = history.age_of(ballot[id]);
    return std::tuple(votes[id], age >= 0, -age);
  };
  std::size_t best = 0;
  for (std::size_t id = 1; id < ballot.size(); ++id) best = standing(id) > standing(best) ? id : best;
  request_map(level, ballot[votes[best] > 0 ? best : level.random().pick(ballot.size())]);
}

bool always_keeps(const Level& /*level*/) { return true; }

}  // namespace

void declare_map_voting(Registry& registry) {
  registry.add(part<MapBallot>);
  add_player_command(registry, "immaplist", send_ballot);
  add_player_command(registry, "immaphistory", send_map_history);
  add_player_command(registry, "imvotetally", send_tally);
  add_player_command(registry, "mapvote", vote_for_map);
  add_stock_game_type(registry, objective_round("mapvote", "map voting"),
                      {.number = stock_type::map_voting,
                       .ends_on_ready = false,
                       .keeps_experience = always_keeps,
                       .settle = draw_ballot,
                       .move_on = load_chosen_map});
}

}  // namespace gentity::et
