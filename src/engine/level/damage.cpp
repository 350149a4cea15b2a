#include "engine/level/damage.hpp"

#include <fmt/core.h>

#include "engine/level/callbacks.hpp"
#include "engine/level/client.hpp"
#include "engine/level/hook_table.hpp"
#include "engine/level/level_state.hpp"
#include "engine/level/movement/velocity.hpp"
#include "engine/level/movers/mover.hpp"
#include "engine/level/settings.hpp"
#include "engine/level/spawn.hpp"

namespace gentity {
namespace {

/// More than anything survives, and little enough that the rules' multipliers cannot overflow.
constexpr int greatest_damage = 1'000'000;
constexpr int greatest_knockback = 200;
constexpr float player_mass = 200;

/// Tells a player's lives apart, since a hook may begin a new one. A change of team can reset the count.
std::pair<Team, int> life_of(Level& level, Entity target) {
  const Client* client = level.alive(target) ? client_of(level, target) : nullptr;
  if (client == nullptr) return {};
  return {client->team, client->state.standing.spawn_count};
}

/// Logs the blast without making it a cause: the damage is credited to what set the blast off.
void log_blast(Level& level, const Blast& blast) {
  const CallScope aside(level);
  const std::string text = fmt::format("radius {}, damage {}", blast.radius, blast.damage);
  LogEvent event{.time = level.now(), .kind = "blast", .origin = blast.center, .text = text};
  if (level.alive(blast.inflictor)) {
    event.entity = blast.inflictor;
    event.classname = level.classname(blast.inflictor);
  }
  level_state(level).event_logger.add(event);
}

}  // namespace

void Level::damage(Entity target, const Hit& hit) {
  // Dynamite destroys objectives that have no health, so the rules judge it against anything.
  const auto can_be_hit = [&] {
    return has(target, Trait::damageable) || (hit.means == Means::dynamite && alive(target));
  };
  if (!can_be_hit() || too_deep(*this, target)) return;
  const auto resolve = [&](Hit& given) {
    given.amount = std::clamp(given.amount, -greatest_damage, greatest_damage);
    if (!alive(given.attacker)) given.attacker = world_entity;
    if (!alive(given.inflictor)) given.inflictor = world_entity;
  };
  run_as_step(*this, [&] {
    if (Client* client = client_of(*this, target)) adopt_player_state_writes(*this, target, *client);
    hook::Damage event{target, hit};
    resolve(event.hit);
    if (is_hooked<hook::Damage>(*this)) {
      const auto life = life_of(*this, target);
      if (!raise(*this, event) || !can_be_hit() || life_of(*this, target) != life) return;
      resolve(event.hit);
    }
    state_->rules.damage(*this, target, event.hit);
  });
}

bool is_spared(Level& level, Entity target, Hit hit, int amount) {
  const int health = level.health(target);
  if (health <= 0 || amount < health || !is_hooked<hook::LethalDamage>(level)) return false;
  hit.amount = amount;
  const auto life = life_of(level, target);
  return !raise(level, hook::LethalDamage{target, hit}) || !level.has(target, Trait::damageable) ||
         level.health(target) <= 0 || life_of(level, target) != life;
}

void Level::damage(const Blast& blast) {
  Blast sized = blast;
  sized.radius = std::max(blast.radius, 1.0F);
  if (logging()) log_blast(*this, sized);
  const Bounds reach = grown({blast.center, blast.center}, sized.radius * state_->rules.constants.blast_search_scale);
  for (const Entity target : entities_in(reach, 0, role::hurtable)) {
    if (target == blast.spared || !has(target, Trait::damageable)) continue;
    const std::optional<int> amount = state_->rules.blast_damage(*this, sized, target);
    if (!amount) continue;
    // The direction is raised, so that players are thrown into the air.
    const Vec3 direction = shared(target).origin - blast.center + Vec3{0, 0, 24};
    damage(target, {.amount = *amount,
                    .attacker = blast.attacker,
                    .inflictor = blast.inflictor,
                    .means = blast.means,
                    .direction = direction,
                    .point = blast.center,
                    .flags = damage_flag::radius});
  }
}

int knockback_of(const Level& level, Entity target, const Hit& hit) {
  if (!hit.direction || (hit.flags & damage_flag::no_knockback) != 0 || level.has(target, Trait::no_knockback))
    return 0;
  return std::min(hit.amount, greatest_knockback);
}

void knock_back(const Level& level, PlayerState& player, Vec3 direction, int knockback) {
  if (knockback == 0) return;
  player.velocity +=
      direction_of(direction) * (settings_of(level).knockback * static_cast<float>(knockback) / player_mass);
  if (player.move_time != 0) return;
  player.move_time = std::clamp(2 * knockback, 50, 200);
  player.move_flags |= move_flag::knockback;
}

bool shoot_mover(Level& level, Entity target, const Hit& hit) {
  const auto* mover = level.find<Mover>(target);
  if (mover == nullptr) return false;
  if (mover->state == MoverState::at_start) level.use(target, hit.inflictor, hit.attacker);
  return true;
}

void take_health(Level& level, Entity target, const Hit& hit) {
  if (hit.amount == 0) return;
  const int health =
      static_cast<int>(std::max<std::int64_t>(std::int64_t{level.health(target)} - hit.amount, lowest_health));
  level.set_health(target, health);
  if (health <= 0 && client_of(level, target) != nullptr) level.set(target, Trait::no_knockback);
  call(level, health > 0 ? Callback::pain : Callback::die, target, hit);
}

float distance_to(const Bounds& box, Vec3 point) {
  return length(max(max(box.mins - point, point - box.maxs), Vec3{}));
}

bool exposed_to(const Level& level, Vec3 center_of_blast, Entity target) {
  const Vec3 middle = center(level.shared(target).link.bounds);
  const auto line_to = [&](Vec3 point) { return level.trace({.start = center_of_blast, .end = point}); };
  if (const Trace direct = line_to(middle); direct.fraction == 1 || direct.entity == target) return true;
  constexpr std::array<Vec3, 4> corners{{{15, 15, 0}, {15, -15, 0}, {-15, 15, 0}, {-15, -15, 0}}};
  return std::ranges::any_of(corners, [&](Vec3 corner) { return line_to(middle + corner).fraction == 1; });
}

std::optional<int> splash_damage(const Level& level, const Blast& blast, Entity target) {
  const float distance = distance_to(level.shared(target).link.bounds, blast.center);
  if (distance >= blast.radius || !exposed_to(level, blast.center, target)) return std::nullopt;
  // The stock build multiplies by the reciprocal and subtracts in a double; both often decide the last point.
  return to_int(static_cast<float>(blast.damage * (1.0 - distance * (1 / blast.radius))));
}

}  // namespace gentity
