#include "games/et/players/health.hpp"

#include <utility>

#include "games/et/edition.hpp"
#include "games/et/players/life.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

/// The maximum follows the team from frame to frame, and includes what a medic has above the others. Otherwise it is
/// fixed at a spawn, and a medic heals beyond it.
constexpr PerEdition<bool> has_running_maximum{.v2_60 = false, .legacy = true};

constexpr double medic_factor = 1.12;
// The health that a medic regains in a second.
constexpr int medic_gain = 3;
constexpr int medic_gain_when_well = 2;

/// Each medic on the team raises it.
int team_health(Level& level, Team team) {
  constexpr int usual = 100;
  constexpr int per_medic = 10;
  constexpr int most = 125;
  int health = usual;
  for_each_player(level, [&](Entity player, const Client& client) {
    if (client.team == team && is_class(level, player, PlayerClass::medic)) health += per_medic;
  });
  return std::min(health, most);
}

int battle_sense_health(const Level& level, Entity player) {
  return skill_level(level, player, Skill::battle_sense) >= 3 ? 15 : 0;
}

bool maximum_has_medic_factor(const Level& level, Entity player) {
  return has_running_maximum(level) && is_class(level, player, PlayerClass::medic);
}

int medic_gain_of(const Level& level, int health, int maximum) {
  if (!has_running_maximum(level)) return health < maximum ? medic_gain : medic_gain_when_well;
  if (health > maximum / 1.11) return medic_gain_when_well;
  return std::min(medic_gain, to_int(maximum / 1.1) - health);
}

void pass_second(Level& level, Entity player) {
  const int health = level.health(player);
  const int maximum = player_state_of(level, player).max_health;
  if (is_class(level, player, PlayerClass::medic) && (health < maximum || !has_running_maximum(level))) {
    heal(level, player, medic_gain_of(level, health, maximum));
  } else if (health > maximum) {
    level.set_health(player, health - 1);
  }
}

}  // namespace

int usual_max_health(Level& level, Entity player) {
  const int maximum = team_health(level, team_of(level, player)) + battle_sense_health(level, player);
  return maximum_has_medic_factor(level, player) ? to_int(maximum * medic_factor) : maximum;
}

int starting_health(Level& level, Entity player) {
  const int health = usual_max_health(level, player) - battle_sense_health(level, player);
  return maximum_has_medic_factor(level, player) ? to_int(health / medic_factor) : health;
}

void update_max_health(Level& level, Entity player) {
  if (!has_running_maximum(level)) return;
  const int usual = usual_max_health(level, player);
  int& maximum = player_state_of(level, player).max_health;
  const int before = std::exchange(level.get<PlayerLife>(player).usual_max_health, usual);
  maximum = before != 0 ? std::max(maximum + usual - before, 1) : usual;
}

void pass_command_time(Level& level, Entity player, Time span) {
  int& second_ms = level.get<PlayerLife>(player).second_ms;
  if (has_running_maximum(level) && level.health(player) == player_state_of(level, player).max_health) {
    second_ms = 0;
    return;
  }
  second_ms += static_cast<int>(span.count());
  for (; second_ms >= 1000; second_ms -= 1000) pass_second(level, player);
}

int health_limit(const Level& level, Entity player) {
  constexpr int medic_percent = 112;
  const PlayerState* state = level.player_state(player);
  if (state == nullptr) return 0;
  const bool heals_further = is_class(level, player, PlayerClass::medic) && !has_running_maximum(level);
  return heals_further ? state->max_health * medic_percent / 100 : state->max_health;
}

bool heal(Level& level, Entity player, int amount) {
  if (!is_standing(level, player)) return false;
  const int health = level.health(player);
  const int lacking = health_limit(level, player) - health;
  if (lacking <= 0) return false;
  level.set_health(player, health + std::clamp(amount, 0, lacking));
  return true;
}

}  // namespace gentity::et
