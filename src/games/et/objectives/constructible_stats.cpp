#include "games/et/objectives/constructible_stats.hpp"

#include "games/et/damage.hpp"
#include "games/et/players/rewards.hpp"

namespace gentity::et {
namespace {

constexpr std::array<ConstructibleStats, 3> class_stats{{
    {.charge_bars = 0.5F, .build_points = 5, .destroy_points = 5, .health = 350, .duration = 2500ms},
    {.charge_bars = 1, .build_points = 7.5F, .destroy_points = 7.5F, .health = 100, .duration = 5000ms},
    {.charge_bars = 1.5F, .build_points = 10, .destroy_points = 10, .health = 100, .duration = 7500ms},
}};

}  // namespace

void ConstructibleStats::declare(Fields& fields) {
  fields.state("charge_bars", charge_bars);
  fields.state("build_points", build_points);
  fields.state("destroy_points", destroy_points);
  fields.state("full_health", health);
  fields.state("duration", duration);
}

std::optional<ConstructibleStats> stats_of_class(int number) {
  if (number < 1 || number > std::ssize(class_stats)) return std::nullopt;
  return class_stats.at(number - 1);
}

void set_constructible_class(Level& level, Entity entity, int number) {
  const std::optional<ConstructibleStats> stats = stats_of_class(number);
  if (!stats) return;
  level.add<ConstructibleStats>(entity) = *stats;
  level.set_health(entity, stats->health);
  set_constructible_weapon_class(level, entity, number);
}

void set_constructible_health(Level& level, Entity entity, int health) {
  level.add<ConstructibleStats>(entity).health = health;
  level.set_health(entity, health);
}

void set_constructible_weapon_class(Level& level, Entity entity, int weapon_class) {
  // Only explosives and constructibles have a weapon class; on anything else the game never reads it.
  if (auto* structure = level.find<Structure>(entity)) structure->weapon_class = weapon_class;
}

bool needs_demolition(const Level& level, Entity entity) {
  const auto* structure = level.find<Structure>(entity);
  return structure != nullptr && structure->weapon_class >= satchel_class;
}

void reward_destruction(Level& level, Entity structure, Entity attacker, Means means) {
  const auto* stats = level.find<ConstructibleStats>(structure);
  const std::optional<Skill> skill = skill_behind(means);
  if (stats != nullptr && stats->destroy_points > 0 && is_explosive(level, means) && skill) {
    earn(level, attacker, {*skill, stats->destroy_points, "destroying objective"});
  }
}

}  // namespace gentity::et
