#include "games/arena/modifiers.hpp"

#include "games/arena/load_out.hpp"
#include "games/arena/player.hpp"
#include "games/arena/settings.hpp"

namespace gentity::arena {
namespace {

/// More than anything survives, and little enough that later sums cannot overflow.
constexpr float greatest_modified_damage = 100'000'000;

int catch_up(const Level& level, Entity target, const Hit& hit, int percent_per_point) {
  constexpr int free_lead = 5;
  const PlayerState* attacker = level.player_state(hit.attacker);
  const PlayerState* victim = level.player_state(target);
  if (attacker == nullptr || victim == nullptr) return hit.amount;
  const double points = static_cast<double>(attacker->standing.score) - victim->standing.score - free_lead;
  if (points <= 0) return hit.amount;
  const double loss = std::trunc(points * percent_per_point * hit.amount / 100);
  const int least = hit.amount / 2;
  return static_cast<int>(std::clamp<double>(hit.amount - loss, least, greatest_modified_damage));
}

bool is_forbidden(const Level& level, Entity target, const Hit& hit) {
  const bool is_own = target == hit.attacker;
  if (is_own && (arena_settings(level).dmflags & dmflag::no_self_damage) != 0) return true;
  return (is_own || hit.means == Means::falling) && !allows_self_damage(level);
}

}  // namespace

void ModifierSettings::declare(Fields& fields) {
  using enum SettingRules::Flag;
  fields.setting("g_catchup", catch_up,
                 "The percent of damage, up to half, that an attacker loses for each point of their lead beyond 5.",
                 {announced});
  fields.setting("g_damageModifier", damage_factor, "Multiplies all damage; 0 for no change.", {announced});
  fields.setting("g_vampire", vampire, "The share of the health that an attacker takes which they gain.", {announced});
  fields.setting("g_vampire_max_health", vampire_max_health, "The most health that `g_vampire` gives.", {announced});
  fields.setting("g_regen", regeneration, "Health that players regain each second, up to their maximum.", {announced});
  fields.setting("g_respawntime", respawn_wave_seconds, "Seconds between waves of respawns; 0 for no waves.",
                 {announced});
}

int modified_damage(const Level& level, Entity target, const Hit& hit) {
  constexpr float least_factor = 0.01F;
  const ModifierSettings& settings = modifier_settings(level);
  int amount = settings.catch_up > 0 && hit.amount > 0 ? catch_up(level, target, hit, settings.catch_up) : hit.amount;
  if (settings.damage_factor > least_factor) {
    amount = to_int(std::clamp(static_cast<float>(amount) * settings.damage_factor, 0.0F, greatest_modified_damage));
  }
  return is_forbidden(level, target, hit) ? 0 : std::max(amount, 1);
}

void feed_vampire(Level& level, Entity target, const Hit& hit) {
  const ModifierSettings& settings = modifier_settings(level);
  if (settings.vampire <= 0 || hit.amount <= 0 || hit.attacker == target) return;
  if (!is_player(level, hit.attacker) || !is_living(level, hit.attacker)) return;
  if (level.health(target) <= 0 || same_team(level, target, hit.attacker)) return;
  const float gain = static_cast<float>(std::min(hit.amount, level.health(target))) * settings.vampire;
  // A maximum of 0 or less would leave the attacker with no health, but alive.
  const int most = std::max(settings.vampire_max_health, 1);
  const int gained = to_int(std::min(gain, static_cast<float>(most)));
  level.set_health(hit.attacker, std::min(std::min(level.health(hit.attacker), most) + gained, most));
}

Time next_respawn_wave(const Level& level, Time earliest) {
  const Time period = std::chrono::seconds(modifier_settings(level).respawn_wave_seconds);
  return period > 0ms ? (earliest + period - 1ms) / period * period : earliest;
}

}  // namespace gentity::arena
