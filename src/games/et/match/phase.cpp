#include "games/et/match/phase.hpp"

#include "games/et/match/format.hpp"
#include "games/et/match/match_state.hpp"
#include "games/et/match/settings.hpp"
#include "games/et/round.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {

bool is_playing(const Level& level) { return !is_before_play(level) && !round_of(level).intermission; }

bool is_counting_down(const Level& level) { return match_of(level).warm_up.phase == MatchPhase::countdown; }

bool is_before_play(const Level& level) { return match_of(level).warm_up.phase != MatchPhase::playing; }

bool gives_points(const Level& level) { return !is_before_play(level) && format_of(level).has_experience; }

std::string_view why_no_damage(const Level& level, Entity target, Entity attacker) {
  if (!is_before_play(level)) return {};
  const int allowed = match_settings(level).warm_up_damage;
  if (allowed <= static_cast<int>(WarmUpDamage::nobody)) return "nothing is harmed before play begins";
  const bool spares_friends = allowed == static_cast<int>(WarmUpDamage::enemies);
  return spares_friends && target != attacker && team_mates(level, target, attacker)
             ? "team mates are not harmed before play begins"
             : "";
}

}  // namespace gentity::et
