#include "games/et/match/joining.hpp"

#include <fmt/core.h>

#include <numeric>

#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "games/et/match/match_state.hpp"
#include "games/et/match/participant.hpp"
#include "games/et/match/phase.hpp"
#include "games/et/match/settings.hpp"
#include "games/et/match/waves.hpp"
#include "games/et/round.hpp"
#include "games/et/settings.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

/// In the order of `ShownLimits::weapons`.
enum class LimitedWeapon : std::uint8_t { mortar, flamethrower, machine_gun, rocket, rifle_grenade };

constexpr int stock_landmine_limit = 10;

/// The limits of classes and weapons are texts, because they may be percentages.
struct TeamLimits {
  static constexpr std::string_view part_name = "team_limits";

  bool forces_balance = false;
  int players = 0;
  std::array<std::string, class_count> classes{"-1", "-1", "-1", "-1", "-1"};
  std::array<std::string, 5> weapons{"-1", "-1", "-1", "-1", "-1"};
  std::optional<int> landmines;

  void declare(Fields& fields) {
    constexpr std::string_view help = "The most on each team: a number, a share such as 25%, or -1 for no limit.";
    constexpr std::array class_keys{"team_maxSoldiers", "team_maxMedics", "team_maxEngineers", "team_maxFieldops",
                                    "team_maxCovertops"};
    constexpr std::array weapon_keys{"team_maxMortars", "team_maxFlamers", "team_maxMachineguns", "team_maxRockets",
                                     "team_maxRiflegrenades"};
    fields.key("g_teamForceBalance", forces_balance, "Nobody may join the team that has more players.");
    fields.key("team_maxplayers", players, "The most players on each team; 0 for no limit.");
    for (std::size_t i = 0; i < classes.size(); ++i) fields.key(class_keys.at(i), classes.at(i), help);
    for (std::size_t i = 0; i < weapons.size(); ++i) fields.key(weapon_keys.at(i), weapons.at(i), help);
    fields.key("team_maxLandmines", landmines, "The most mines that each team may have armed; by default 10.");
  }
};

const TeamLimits& limits_of(const Level& level) { return level.get<TeamLimits>(world_entity); }

bool is_share(std::string_view limit) { return limit.find('%') != std::string_view::npos; }

/// -1 for no limit.
int limit_for(std::string_view limit, std::ptrdiff_t team_size) {
  if (limit.empty() || limit.front() == '-') return -1;
  return is_share(limit) ? share_of_players(leading_int(limit), team_size) : leading_int(limit);
}

std::optional<LimitedWeapon> limit_on(Weapon weapon) {
  switch (weapon) {
    case Weapon::mortar:
    case Weapon::axis_mortar: return LimitedWeapon::mortar;
    case Weapon::flamethrower: return LimitedWeapon::flamethrower;
    case Weapon::mobile_mg42:
    case Weapon::mobile_browning: return LimitedWeapon::machine_gun;
    case Weapon::panzerfaust:
    case Weapon::bazooka: return LimitedWeapon::rocket;
    case Weapon::k43:
    case Weapon::garand: return LimitedWeapon::rifle_grenade;
    default: return std::nullopt;
  }
}

std::vector<Entity> others_on(const Level& level, Entity player, Team team) {
  std::vector<Entity> others = players_on(level, team);
  std::erase(others, player);
  return others;
}

/// A player counts for what they have now, and for what they have chosen for their next life.
bool takes_up(const Level& level, Entity player, PlayerClass player_class) {
  const auto& persistent = level.get<ClientPersistent>(player);
  return persistent.player_class == player_class || persistent.next_class == player_class;
}

bool takes_up(const Level& level, Entity player, LimitedWeapon kind) {
  if (limit_on(level.get<ClientPersistent>(player).next_weapon) == kind) return true;
  if (is_in_limbo(level, player)) return false;
  for (std::size_t number = 0; number < weapon_count; ++number) {
    const auto weapon = static_cast<Weapon>(number);
    if (limit_on(weapon) == kind && has_weapon(level, player, weapon)) return true;
  }
  return false;
}

bool is_full(const Level& level, const std::vector<Entity>& others, auto what, int limit) {
  return limit >= 0 &&
         std::ranges::count_if(others, [&](Entity other) { return takes_up(level, other, what); }) >= limit;
}

bool is_weapon_full(const Level& level, const std::vector<Entity>& others, LimitedWeapon kind) {
  const std::ptrdiff_t size = std::ssize(others) + 1;
  if (is_full(level, others, kind, limit_for(limits_of(level).weapons.at(static_cast<std::size_t>(kind)), size)))
    return true;
  return kind != LimitedWeapon::rifle_grenade &&
         is_full(level, others, kind, share_of_players(et_settings(level).heavy_weapon_percent, size));
}

std::string_view team_in_sentence(Team team) { return team == axis ? "Axis" : "Allied"; }

bool is_barred(const Level& level, Entity player) {
  const std::vector<std::string>& barred = match_of(level).barred;
  return !barred.empty() && std::ranges::find(barred, identity_of(level, player)) != barred.end();
}

}  // namespace

void declare_team_limits(Registry& registry) { registry.add_settings(part<TeamLimits>); }

std::string why_cannot_join(const Level& level, Entity player, Team team) {
  const Team own = team_of(level, player);
  if (team == own) return {};
  const Participant& participant = participant_of(level, player);
  if (level.paused() && own != Team::spectator) return "You cannot change teams while the match is paused.";
  if (team == Team::spectator) return {};
  if (is_playing(level) && participant.has_played && participant.respawns == 0)
    return "You cannot change teams, because you are out of lives.";
  if (is_playing(level) && is_barred(level, player)) return "You have left this round, and must wait for the next.";
  if (match_of(level).side(team).locked) return fmt::format("The {} team is locked.", team_in_sentence(team));

  const TeamLimits& limits = limits_of(level);
  const std::ptrdiff_t size = std::ssize(others_on(level, player, team));
  if (limits.players > 0 && size >= limits.players) return fmt::format("The {} team is full.", team_in_sentence(team));
  if (limits.forces_balance && size > std::ssize(others_on(level, player, enemy_of(team))))
    return fmt::format("The {} team has too many players.", team_in_sentence(team));
  return {};
}

std::string why_cannot_choose(const Level& level, Entity player, Team team, PlayerClass player_class, Weapon weapon) {
  if (team != axis && team != allies) return {};
  const std::vector<Entity> others = others_on(level, player, team);
  const std::string& class_limit = limits_of(level).classes.at(static_cast<std::size_t>(player_class));
  if (is_full(level, others, player_class, limit_for(class_limit, std::ssize(others) + 1)))
    return "That class is not available on this team. Choose another.";
  const std::optional<LimitedWeapon> kind = limit_on(weapon);
  if (kind && is_weapon_full(level, others, *kind)) return "That weapon is not available on this team. Choose another.";
  return {};
}

Team smaller_team(const Level& level, Entity player) {
  const auto strength = [&](Team team) {
    const std::vector<Entity> others = others_on(level, player, team);
    const auto add_score = [&](std::int64_t sum, Entity other) {
      return sum + player_state_of(level, other).standing.score;
    };
    return std::pair(others.size(), std::accumulate(others.begin(), others.end(), std::int64_t{0}, add_score));
  };
  return strength(axis) < strength(allies) ? axis : allies;
}

void team_changed(Level& level, Entity player) {
  Participant& participant = participant_of(level, player);
  const Team team = team_of(level, player);
  if (std::exchange(participant.team, team) != team) {
    // A newcomer does not stop the countdown.
    participant.ready = team != Team::spectator && is_counting_down(level) && match_settings(level).waits_for_ready;
    if (team != Team::spectator) grant_lives(level, player);
  }
}

void note_player(Level& level, Entity player) {
  team_changed(level, player);
  bool& has_played = participant_of(level, player).has_played;
  has_played = has_played || (is_standing(level, player) && is_playing(level));
}

void note_departure(Level& level, Entity player) {
  constexpr std::size_t most_barred = 1024;
  MatchState& match = match_of(level);
  if (match.vote) match.vote->forget(player);
  const Participant& participant = participant_of(level, player);
  if (!participant.has_played || !participant.respawns || !match_settings(level).bars_returning_players) return;
  if (match.barred.size() < most_barred) match.barred.push_back(identity_of(level, player));
}

ShownLimits shown_limits(const Level& level) {
  const TeamLimits& limits = limits_of(level);
  // Clients have one number for both teams, so a share is that of the larger team with one more player.
  const bool has_shares =
      std::ranges::any_of(limits.classes, is_share) || std::ranges::any_of(limits.weapons, is_share);
  const std::ptrdiff_t size =
      has_shares ? std::max(std::ssize(players_on(level, axis)), std::ssize(players_on(level, allies))) + 1 : 0;
  const auto shown_limit = [&](std::string_view limit) { return limit_for(limit, size); };
  ShownLimits shown{.landmines = limits.landmines.value_or(stock_landmine_limit),
                    .players = std::max(limits.players, 0),
                    .balances_teams = limits.forces_balance};
  std::ranges::transform(limits.classes, shown.classes.begin(), shown_limit);
  std::ranges::transform(limits.weapons, shown.weapons.begin(), shown_limit);
  return shown;
}

std::optional<int> landmine_limit(const Level& level) { return limits_of(level).landmines; }

}  // namespace gentity::et
