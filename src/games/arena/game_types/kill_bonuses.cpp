#include "games/arena/game_types/kill_bonuses.hpp"

#include "games/arena/game_types/bases.hpp"
#include "games/arena/game_types/flags.hpp"
#include "gentity/arena.hpp"
#include "gentity/player.hpp"

namespace gentity::arena {

bool is_near(const Level& level, Entity player, Vec3 place) {
  const Vec3 origin = level.shared(player).origin;
  return length(origin - place) < defence_radius && potentially_visible(level, place, origin);
}

void reward_carrier_kill(Level& level, Entity victim, Entity killer, int points) {
  award_points(level, killer, points, level.shared(victim).origin);
  for (const Entity mate : players(level)) {
    if (player_team(level, mate) == player_team(level, killer)) team_state(level, mate).hurt_carrier_at.reset();
  }
}

void reward_defence(Level& level, Entity victim, Entity killer, int points) {
  award_points(level, killer, points, level.shared(victim).origin);
  give_award(level, killer, Award::defend);
}

bool reward_base_defence(Level& level, Entity victim, Entity killer, std::optional<Vec3> base) {
  const bool defended = base && (is_near(level, victim, *base) || is_near(level, killer, *base));
  if (defended) reward_defence(level, victim, killer, 1);
  return defended;
}

void reward_flag_defence(Level& level, Entity victim, const Hit& hit) {
  if (is_enemy_player(level, hit.attacker, victim))
    reward_base_defence(level, victim, hit.attacker, flag_base(level, player_team(level, hit.attacker)));
}

void note_hurt_carrier(Level& level, Entity carrier, Entity attacker) {
  if (is_enemy_player(level, attacker, carrier)) team_state(level, attacker).hurt_carrier_at = level.now();
}

bool reward_revenge(Level& level, Entity victim, Entity killer) {
  constexpr Time revenge_window = 8s;
  std::optional<Time>& hurt_carrier_at = team_state(level, victim).hurt_carrier_at;
  if (!hurt_carrier_at || level.now() - *hurt_carrier_at >= revenge_window) return false;
  hurt_carrier_at.reset();
  reward_defence(level, victim, killer, 2);
  return true;
}

void check_near_capture(Level& level, Entity carrier, Entity killer, Vec3 goal) {
  constexpr float reach = 200;
  if (length(level.player_state(carrier)->origin - goal) >= reach) return;
  show_near_capture(level, carrier);
  if (is_on_side(level, killer)) show_near_capture(level, killer);
}

}  // namespace gentity::arena
