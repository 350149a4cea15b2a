#include "et/player.hpp"

#include "core/text.hpp"
#include "et/movement/player_move.hpp"
#include "et/players/life.hpp"
#include "et/round.hpp"
#include "et/team.hpp"
#include "game/lookup.hpp"

namespace gentity::et {
namespace {

constexpr std::array<Time, class_count> full_charges{20s, 45s, 30s, 40s, 30s};
constexpr std::array<float, highest_skill_level> points_for_level{20, 50, 90, 140};

/// As shares of a full bar.
struct Price {
  Weapon tool;
  double usual;
  Skill skill;
  int least_level;
  double reduced;
};
constexpr auto prices = std::to_array<Price>({
    {Weapon::panzerfaust, 1, Skill::heavy_weapons, 1, 0.66},
    {Weapon::set_mortar, 0.5, Skill::heavy_weapons, 1, 0.35},
    {Weapon::health_pack, 0.25, Skill::first_aid, 2, 0.15},
    {Weapon::adrenaline, 1, Skill::first_aid, 0, 1},
    {Weapon::dynamite, 1, Skill::engineering, 3, 0.66},
    {Weapon::landmine, 0.5, Skill::engineering, 3, 0.33},
    {Weapon::axis_rifle_grenade, 0.5, Skill::engineering, 0, 0.5},
    {Weapon::allied_rifle_grenade, 0.5, Skill::engineering, 0, 0.5},
    {Weapon::ammo_pack, 0.25, Skill::signals, 1, 0.15},
    {Weapon::smoke_canister, 1, Skill::signals, 2, 0.66},
    {Weapon::satchel, 1, Skill::covert, 2, 0.66},
    {Weapon::smoke_bomb, 1, Skill::covert, 2, 0.66},
});

Time share_of(Time whole, double share) { return Time(std::llround(static_cast<double>(whole.count()) * share)); }

/// `levels_ahead` asks what the player would pay with that much more skill.
Time price_of(const Level& level, Entity player, Weapon tool, int levels_ahead) {
  const auto* price = std::ranges::find(prices, tool, &Price::tool);
  if (price == prices.end()) return 0ms;
  const bool skilled = skill_level(level, player, price->skill) + levels_ahead >= price->least_level;
  return share_of(full_charge(level, player), skilled ? price->reduced : price->usual);
}

bool is_at(const Level& level, Entity entity, LifeStage stage) {
  return is_player(level, entity) && level.get<Life>(entity).stage == stage &&
         team_of(level, entity) != Team::spectator;
}

}  // namespace

void Combatant::declare(Fields& fields) {
  fields.state("class", player_class, "0 soldier, 1 medic, 2 engineer, 3 field ops, 4 covert ops.");
  fields.state("next_class", next_class, "Takes effect at the next spawn.");
  fields.state("next_weapon", next_weapon, "Takes effect at the next spawn.");
  fields.state("spawn_area", spawn_area, "Counted from 1; 0 for the team's default.");
  fields.state("skill_levels", skill_levels);
  fields.state("skill_points", skill_points);
  fields.state("charge_empty_at", charge_empty_at, "The charge bar holds the time since then, in ms.");
  fields.state("protected_until", protected_until, "Spawn protection ends then, in ms.");
  fields.state("quiet_until", quiet_until, "No cry of pain comes before this time.");
  fields.state("disguised", disguised, "Wears an enemy's uniform.");
  fields.state("buttons", buttons, "Of the last command, to tell a press from a hold.");
  fields.state("followed", followed, "The client who is being watched; -1 for none.");
}

std::optional<PlayerClass> class_named(std::string_view name) {
  const auto* found = std::ranges::find(class_names, lowercase(name));
  if (found == class_names.end()) return std::nullopt;
  return static_cast<PlayerClass>(found - class_names.begin());
}

bool is_player(const Level& level, Entity entity) { return entity.slot < max_clients && level.alive(entity); }

bool is_class(const Level& level, Entity entity, PlayerClass player_class) {
  return is_player(level, entity) && level.get<Combatant>(entity).player_class == player_class;
}

bool is_standing(const Level& level, Entity entity) { return is_at(level, entity, LifeStage::standing); }
bool is_wounded(const Level& level, Entity entity) { return is_at(level, entity, LifeStage::wounded); }
bool is_in_limbo(const Level& level, Entity entity) { return is_at(level, entity, LifeStage::limbo); }

bool is_crouched(const Level& level, Entity entity) {
  return is_player(level, entity) && (player_state_of(level, entity).move_flags & move_flag::ducked) != 0;
}

bool is_prone(const Level& level, Entity entity) { return is_player(level, entity) && level.get<Stance>(entity).prone; }

bool is_disguised(const Level& level, Entity entity) {
  return is_player(level, entity) && level.get<Combatant>(entity).disguised;
}

void end_disguise(Level& level, Entity player) {
  if (is_player(level, player)) level.get<Combatant>(player).disguised = false;
}

int skill_level(const Level& level, Entity player, Skill skill) {
  return is_player(level, player) ? level.get<Combatant>(player).level_of(skill) : 0;
}

void add_skill_points(Level& level, Entity player, Skill skill, float points) {
  if (!is_player(level, player)) return;
  auto& combatant = level.get<Combatant>(player);
  const float total = combatant.skill_points.at(static_cast<std::size_t>(skill)) += points;
  const auto earned = std::ranges::count_if(points_for_level, [&](float needed) { return total >= needed; });
  int& reached = combatant.skill_levels.at(static_cast<std::size_t>(skill));
  reached = std::max(reached, static_cast<int>(earned));
}

std::optional<Skill> skill_behind(Means means) {
  switch (means) {
    case Means::knife:
    case Means::pistol:
    case Means::submachine_gun:
    case Means::rifle:
    case Means::hand_grenade: return Skill::light_weapons;
    case Means::mobile_mg42:
    case Means::mounted_gun:
    case Means::flamethrower:
    case Means::panzerfaust:
    case Means::mortar: return Skill::heavy_weapons;
    case Means::rifle_grenade:
    case Means::dynamite:
    case Means::landmine: return Skill::engineering;
    case Means::smoke_canister:
    case Means::air_strike:
    case Means::artillery: return Skill::signals;
    case Means::satchel: return Skill::covert;
    default: return std::nullopt;
  }
}

void add_score(Level& level, Entity player, int points) {
  if (PlayerState* state = level.player_state(player)) state->standing.score += points;
}

Time full_charge(const Level& level, Entity player) {
  if (!is_player(level, player)) return 0ms;
  const auto index = static_cast<std::size_t>(level.get<Combatant>(player).player_class);
  return share_of(full_charges.at(index), round_of(level).side(team_of(level, player)).charge_factors.at(index));
}

Time charge_of(const Level& level, Entity player) {
  if (!is_player(level, player)) return 0ms;
  return std::min(level.now() - level.get<Combatant>(player).charge_empty_at, full_charge(level, player));
}

Time charge_cost(const Level& level, Entity player, Weapon tool) { return price_of(level, player, tool, 0); }

Time charge_needed(const Level& level, Entity player, Weapon tool) {
  return price_of(level, player, tool, tool == Weapon::landmine ? 1 : 0);
}

bool has_charge(const Level& level, Entity player, Time cost) {
  return is_player(level, player) && (cost == 0ms || charge_of(level, player) >= cost);
}

void spend_charge(Level& level, Entity player, Time cost) {
  if (!is_player(level, player) || cost == 0ms) return;
  level.get<Combatant>(player).charge_empty_at = level.now() - std::max(charge_of(level, player) - cost, 0ms);
}

void fill_charge(Level& level, Entity player) {
  // Long enough ago for any length that a script gives the bar later.
  if (is_player(level, player)) level.get<Combatant>(player).charge_empty_at = level.now() - std::chrono::hours(1);
}

int health_limit(const Level& level, Entity player) {
  constexpr int medic_percent = 112;
  const PlayerState* state = level.player_state(player);
  if (state == nullptr) return 0;
  return is_class(level, player, PlayerClass::medic) ? state->max_health * medic_percent / 100 : state->max_health;
}

bool heal(Level& level, Entity player, int amount) {
  if (!is_standing(level, player)) return false;
  const int health = level.health(player);
  const int lacking = health_limit(level, player) - health;
  if (lacking <= 0) return false;
  level.set_health(player, player_state_of(level, player).health = health + std::clamp(amount, 0, lacking));
  return true;
}

}  // namespace gentity::et
