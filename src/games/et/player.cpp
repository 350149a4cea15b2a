#include "games/et/player.hpp"

#include <numeric>
#include <utility>

#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "games/et/edition.hpp"
#include "games/et/match/phase.hpp"
#include "games/et/movement/player_move.hpp"
#include "games/et/players/life.hpp"
#include "games/et/round.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

constexpr std::array<Time, class_count> full_charges{20s, 45s, 30s, 40s, 30s};

Time share_of(Time whole, double share) { return Time(std::llround(static_cast<double>(whole.count()) * share)); }

bool is_at(const Level& level, Entity entity, LifeStage stage) {
  return player_class_of(level, entity) && level.get<PlayerLife>(entity).stage == stage &&
         team_of(level, entity) != Team::spectator;
}

}  // namespace

void ClientPersistent::declare(Fields& fields) {
  fields.state("class", player_class, "0 soldier, 1 medic, 2 engineer, 3 field ops, 4 covert ops.");
  fields.state("next_class", next_class, "Takes effect at the next spawn.");
  fields.state("next_weapon", next_weapon, "Takes effect at the next spawn.");
  fields.state("next_side_arm", next_side_arm, "Takes effect at the next spawn.");
  fields.state("issued_main_weapon", issued_main_weapon, "What this life began with.");
  fields.state("issued_side_arm", issued_side_arm, "What this life began with.");
  fields.state("spawn_area", spawn_area, "Counted from 1; 0 for the team's default.");
  fields.state("skill_levels", skill_levels);
  fields.state("skill_points", skill_points, "The score is their sum.");
  fields.state("points_in_score", points_in_score, "How many skill points the score has been given.");
  fields.state("objective_points", objective_points, "For planting, stealing and the like; no part of the score.");
  fields.state("revives", revives, "How often the player has been revived.");
  fields.state("charge_empty_at", charge_empty_at, "The charge bar holds the time since then, in ms.");
  fields.state("protected_until", protected_until, "Spawn protection ends then, in ms.");
  fields.state("quiet_until", quiet_until, "No cry of pain comes before this time.");
  fields.state("disguised", disguised, "Wears an enemy's uniform.");
  fields.state("uniform_owner", uniform_owner, "The client whose uniform it is.");
  fields.state("uniform_class", uniform_class, "The class whose uniform it is.");
  fields.state("buttons", buttons, "Of the last command, to tell a press from a hold.");
  fields.state("followed", followed, "The client who is being watched; -1 for none.");
}

std::optional<PlayerClass> class_named(std::string_view name) {
  const auto* found = std::ranges::find(class_names, lowercase(name));
  if (found == class_names.end()) return std::nullopt;
  return static_cast<PlayerClass>(found - class_names.begin());
}

bool is_class(const Level& level, Entity entity, PlayerClass player_class) {
  return is_player(level, entity) && level.get<ClientPersistent>(entity).player_class == player_class;
}

bool is_standing(const Level& level, Entity entity) { return is_at(level, entity, LifeStage::standing); }
bool is_wounded(const Level& level, Entity entity) { return is_at(level, entity, LifeStage::wounded); }
bool is_in_limbo(const Level& level, Entity entity) { return is_at(level, entity, LifeStage::limbo); }

bool is_crouched(const Level& level, Entity entity) {
  return is_player(level, entity) && (player_state_of(level, entity).move_flags & move_flag::ducked) != 0 &&
         !is_prone(level, entity);
}

bool is_prone(const Level& level, Entity entity) {
  return player_class_of(level, entity) && level.get<Stance>(entity).prone;
}

bool is_disguised(const Level& level, Entity entity) {
  return player_class_of(level, entity) && level.get<ClientPersistent>(entity).disguised;
}

void end_disguise(Level& level, Entity player) {
  require_et(level);
  if (is_player(level, player)) level.get<ClientPersistent>(player).disguised = false;
}

int skill_level(const Level& level, Entity player, Skill skill) {
  return player_class_of(level, player) ? level.get<ClientPersistent>(player).level_of(skill) : 0;
}

void update_score(Level& level, Entity player) {
  if (!is_player(level, player)) return;
  auto& persistent = level.get<ClientPersistent>(player);
  const int sum = to_int(std::accumulate(persistent.skill_points.begin(), persistent.skill_points.end(), 0.0F));
  player_state_of(level, player).standing.score += sum - std::exchange(persistent.points_in_score, sum);
}

std::optional<Skill> skill_behind(Means means) {
  switch (means) {
    case Means::knife:
    case Means::pistol:
    case Means::submachine_gun:
    case Means::rifle:
    case Means::smoke_canister:
    case Means::hand_grenade: return Skill::light_weapons;
    case Means::mobile_mg42:
    case Means::mounted_gun:
    case Means::flamethrower:
    case Means::panzerfaust:
    case Means::mortar: return Skill::heavy_weapons;
    case Means::rifle_grenade:
    case Means::dynamite:
    case Means::landmine: return Skill::engineering;
    case Means::air_strike:
    case Means::artillery: return Skill::signals;
    case Means::satchel: return Skill::covert;
    default: return std::nullopt;
  }
}

void add_objective_points(Level& level, Entity player, int points) {
  require_et(level);
  if (is_player(level, player)) level.get<ClientPersistent>(player).objective_points += points;
}

Time full_charge(const Level& level, Team team, PlayerClass player_class) {
  const auto index = static_cast<std::size_t>(player_class);
  return share_of(full_charges.at(index), round_of(level).side(team).charge_factors.at(index));
}

Time full_charge(const Level& level, Entity player) {
  if (!is_player(level, player)) return 0ms;
  return full_charge(level, team_of(level, player), level.get<ClientPersistent>(player).player_class);
}

Time charge_of(const Level& level, Entity player) {
  if (!is_player(level, player)) return 0ms;
  // A command's time, by which the charge is spent, can be ahead of the level's.
  return std::clamp(level.now() - level.get<ClientPersistent>(player).charge_empty_at, 0ms, full_charge(level, player));
}

Time share_of_charge(const Level& level, Entity player, double share) {
  return share_of(full_charge(level, player), share);
}

bool has_charge(const Level& level, Entity player, Time cost) {
  require_et(level);
  return is_player(level, player) && (cost == 0ms || charge_of(level, player) >= cost);
}

void spend_charge(Level& level, Entity player, Time cost) {
  require_et(level);
  if (!is_player(level, player) || cost == 0ms) return;
  level.get<ClientPersistent>(player).charge_empty_at = level.now() - std::max(charge_of(level, player) - cost, 0ms);
}

void fill_charge(Level& level, Entity player) {
  // This is long enough ago for the bar to be full, unless a script makes it far longer.
  constexpr Time long_ago = -999'999ms;
  if (!is_player(level, player)) return;
  level.get<ClientPersistent>(player).charge_empty_at = std::min(long_ago, level.now() - full_charge(level, player));
}

void seat_player(Level& level, Entity player, Vec3 origin) {
  require_et(level);
  if (!is_player(level, player)) return;
  auto& client = level.get<Client>(player);
  client.state.origin = origin;
  client.state.velocity = {};
  place_body(level, player, client, origin);
  // A player in limbo, and a spectator, stay unlinked.
  if (is_standing(level, player) || is_wounded(level, player)) level.link(player);
}

}  // namespace gentity::et
