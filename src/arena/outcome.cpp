#include "arena/outcome.hpp"

#include "arena/match.hpp"

namespace gentity::arena {
namespace {

/// On the world, once the match has ended.
struct MatchOutcome : Outcome {
  static constexpr std::string_view part_name = "match_outcome";

  void declare(Fields& fields) {
    fields.state("winner", winner);
    fields.state("reason", reason);
    fields.state("time", time);
  }
};

std::string winner_now(Level& level) {
  if (is_team_game(level)) {
    const int lead = team_score(level, Team::red) - team_score(level, Team::blue);
    return lead == 0 ? "nobody" : lead > 0 ? "red" : "blue";
  }
  const std::vector<Client*> playing = leaders(level);
  return playing.empty() ? "nobody" : playing.front()->name;
}

}  // namespace

void declare_outcome(Registry& registry) { registry.add(part<MatchOutcome>); }

void note_outcome(Level& level, std::string_view reason) {
  level.add<MatchOutcome>(world_entity) = {{winner_now(level), std::string(reason), level.now()}};
}

std::optional<Outcome> match_outcome(const Level& level) {
  const Outcome* outcome = level.find<MatchOutcome>(world_entity);
  return outcome != nullptr ? std::optional(*outcome) : std::nullopt;
}

}  // namespace gentity::arena
