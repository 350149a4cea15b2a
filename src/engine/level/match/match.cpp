// Team scores, limits, and the end of a match.
#include "gentity/match.hpp"

#include <fmt/core.h>

#include <cctype>

#include "engine/core/definitions.hpp"
#include "engine/core/text.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/client.hpp"
#include "engine/level/level_state.hpp"
#include "engine/level/match/match_rules.hpp"
#include "engine/level/match/match_state.hpp"
#include "engine/level/rules.hpp"
#include "engine/level/spawn.hpp"
#include "gentity/hooks.hpp"

namespace gentity {
namespace {

/// Finds the number that one key of a part holds.
class NumberFinder final : public Fields {
 public:
  explicit NumberFinder(std::string_view name) : name_(name) {}

  std::optional<int> found;

 private:
  void value(const Field& field, Value member) override {
    if (!field.is_key || !equal_ignoring_case(field.name, name_)) return;
    if (auto* const* whole = std::get_if<std::int64_t*>(&member)) found = add_scores(0, **whole);
    if (auto* const* real = std::get_if<float*>(&member)) found = to_int(std::ceil(**real));
  }
  bool enter(const Field& /*field*/) override { return false; }
  void leave() override {}

  std::string_view name_;
};

void require_side(Team team) {
  if (team != Team::red && team != Team::blue) throw CallError("the team must be one of the two that play");
}

void require_teams(const Level& level) {
  if (!game_type(level).teams) throw CallError(fmt::format("{} has no teams", in_quotes(game_type(level).title)));
}

std::string capitalised(std::string_view word) {
  std::string text(word);
  if (!text.empty()) text.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(text.front())));
  return text;
}

std::string winner_name(const Level& level, const Decision& decision) {
  if (decision.player) return level.get<Client>(decision.player).name;
  return std::string(decision.team == Team::free ? "nobody" : match_rules_of(level).team_name(decision.team));
}

/// The winner at the start of a sentence. A player's name may have left a colour on.
std::string winner_in_message(const Level& level, const Decision& decision) {
  return decision.player ? winner_name(level, decision) + "^7" : capitalised(winner_name(level, decision));
}

void require_winner(const Level& level, const Decision& decision) {
  if (decision.player) {
    const auto* client = level.find<Client>(decision.player);
    if (client == nullptr || client->team == Team::spectator) throw CallError("the winner must be someone who plays");
    if (decision.team != Team::free) throw CallError("the winner is a team or a player, and not both");
  } else if (decision.team != Team::free) {
    require_side(decision.team);
    require_teams(level);
  }
}

}  // namespace

int add_scores(int score, std::int64_t points) {
  constexpr std::int64_t most = 1'000'000'000;
  return static_cast<int>(std::clamp(score + points, -most, most));
}

int MatchRules::team_score(const Level& level, Team team) const {
  const auto* scores = level.find<MatchScores>(world_entity);
  return scores == nullptr ? 0 : team == Team::red ? scores->red : scores->blue;
}

void MatchRules::set_team_score(Level& level, Team team, int score) const {
  auto& scores = level.add<MatchScores>(world_entity);
  (team == Team::red ? scores.red : scores.blue) = score;
}

int team_score(const Level& level, Team team) {
  require_side(team);
  return match_rules_of(level).team_score(level, team);
}

void set_team_score(Level& level, Team team, int score) {
  require_side(team);
  require_teams(level);
  match_rules_of(level).set_team_score(level, team, add_scores(0, score));
}

void add_team_score(Level& level, Team team, int points, Vec3 origin) {
  set_team_score(level, team, add_scores(team_score(level, team), points));
  if (points > 0) match_rules_of(level).team_scored(level, team, points, origin);
}

std::vector<Entity> ranked_players(const Level& level) {
  std::vector<Entity> playing;
  for (std::uint64_t left = joined_clients(level); left != 0; left &= left - 1) {
    const Entity player = entity_at(level, std::countr_zero(left));
    if (player && level.get<Client>(player).team != Team::spectator) playing.push_back(player);
  }
  std::ranges::sort(playing, {}, [&](Entity player) {
    return std::pair(-std::int64_t{player_state_of(level, player).standing.score}, player.slot);
  });
  return playing;
}

std::optional<int> numeric_setting(const Level& level, std::string_view name) {
  const Definitions& definitions = definitions_of(level);
  NumberFinder finder(name);
  for (const std::uint16_t index : definitions.settings_parts()) {
    const PartType& type = definitions.part_at(index);
    if (void* settings = find_part(record_of(level, world_entity), type)) type.declare(settings, finder);
    if (finder.found) break;
  }
  return finder.found;
}

int score_limit(const Level& level) {
  const std::string& setting = game_type(level).limit;
  return setting.empty() ? 0 : std::max(numeric_setting(level, setting).value_or(0), 0);
}

std::optional<Decision> check_limits(const Level& level) {
  const bool out_of_time = match_rules_of(level).time_is_up(level);
  const int limit = score_limit(level);
  if (!out_of_time && limit == 0) return std::nullopt;

  const GameType& type = game_type(level);
  const std::vector<Entity> playing = ranked_players(level);
  const auto score_at = [&](std::size_t place) {
    return place < playing.size() ? player_state_of(level, playing[place]).standing.score : 0;
  };
  const int first = type.teams ? team_score(level, Team::red) : score_at(0);
  const int second = type.teams ? team_score(level, Team::blue) : score_at(1);
  const bool is_contest = playing.size() >= 2;
  const int winning_lead = type.rounds.winning_lead ? std::max(type.rounds.winning_lead(level), 1) : 1;
  if (is_contest && std::abs(std::int64_t{first} - second) < winning_lead) return std::nullopt;
  if (!out_of_time && (!is_contest || std::max(first, second) < limit)) return std::nullopt;

  Decision decision;
  if (type.teams && first != second) decision.team = first > second ? Team::red : Team::blue;
  if (!type.teams && !playing.empty()) decision.player = playing.front();
  decision.reason = out_of_time ? "Timelimit hit." : capitalised(type.limit) + " hit.";
  decision.message =
      out_of_time ? decision.reason : fmt::format("{} hit the {}.", winner_in_message(level, decision), type.limit);
  return decision;
}

void MatchRules::end_match(Level& level, const Decision& decision) const {
  const CallScope nested(level);
  level.log("round_end", {}, decision.reason);
  raise_finish(level);
}

bool end_match(Level& level, const Decision& decision) {
  require_winner(level, decision);
  if (rules_of(level).outcome(level)) return false;
  // The reason goes into a line of the log, where a line break would forge another.
  Decision full{decision.team, decision.player, printable(decision.reason), decision.message};
  if (full.message.empty()) {
    full.message =
        fmt::format("{} won{}{}", winner_in_message(level, full), full.reason.empty() ? "." : ": ", full.reason);
  }
  if (full.reason.empty()) full.reason = "a mod ended it";
  level.add<MatchOutcome>(world_entity) = {{winner_name(level, full), full.reason, level.now()}};
  match_rules_of(level).end_match(level, full);
  // A call from outside any frame or input has nothing after it that would raise `hook::Finish`.
  if (level_state(level).depth == 0) run_late_spawns(level);
  return true;
}

void raise_finish(Level& level) {
  run_when_set_up(level, world_entity, [](Level& ended, Entity /*world*/) {
    if (const auto outcome = rules_of(ended).outcome(ended)) raise(ended, hook::Finish{outcome->winner});
  });
}

std::optional<GameOutcome> recorded_outcome(const Level& level) {
  const GameOutcome* outcome = level.find<MatchOutcome>(world_entity);
  return outcome != nullptr && !outcome->winner.empty() ? std::optional(*outcome) : std::nullopt;
}

std::optional<GameOutcome> match_outcome(const Level& level) {
  std::optional<GameOutcome> round = rules_of(level).outcome(level);
  return round ? match_rules_of(level).outcome_after(level, std::move(*round)) : std::nullopt;
}

MatchPhase MatchRules::phase(const Level& level) const {
  return match_outcome(level) ? MatchPhase::intermission : MatchPhase::playing;
}

MatchPhase match_phase(const Level& level) { return match_rules_of(level).phase(level); }

void set_paused(Level& level, bool paused) { level_state(level).clock.paused = paused; }

Time match_start(const Level& level) {
  return match_rules_of(level).restarted_at(level).value_or(clock_of(level).start);
}

}  // namespace gentity
