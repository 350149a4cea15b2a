#include "game/damage.hpp"

#include <fmt/core.h>

#include "game/callbacks.hpp"
#include "game/mod_host.hpp"
#include "game/movement/velocity.hpp"
#include "game/movers/mover.hpp"
#include "game/settings.hpp"

namespace gentity {
namespace {

/// More than anything survives, and little enough that the rules' multipliers cannot overflow.
constexpr int greatest_damage = 1'000'000;
constexpr int greatest_knockback = 200;
constexpr float player_mass = 200;

/// An aside: the damage is due to what set the blast off.
void log_blast(Level& level, const Blast& blast) {
  const Nested aside(level.state());
  const std::string text = fmt::format("radius {}, damage {}", blast.radius, blast.damage);
  LogEvent event{.time = level.now(), .kind = "blast", .origin = blast.center, .text = text};
  if (level.alive(blast.inflictor)) {
    event.entity = blast.inflictor;
    event.classname = level.classname(blast.inflictor);
  }
  level.state().journal.add(event);
}

}  // namespace

void Level::damage(Entity target, const Hit& hit) {
  if (!has(target, Trait::damageable) || too_deep(*this, target)) return;
  const Nested nested(*state_);
  Hit resolved = hit;
  resolved.amount = std::clamp(hit.amount, -greatest_damage, greatest_damage);
  if (ModHost* host = mod_host_of(*this)) {
    if (!host->allows_damage(*this, target, resolved) || !has(target, Trait::damageable)) return;
  }
  if (!alive(hit.attacker)) resolved.attacker = world_entity;
  if (!alive(hit.inflictor)) resolved.inflictor = world_entity;
  state_->rules.damage(*this, target, resolved);
}

void Level::damage(const Blast& blast) {
  Blast sized = blast;
  sized.radius = std::max(blast.radius, 1.0F);
  if (logging()) log_blast(*this, sized);
  const Bounds reach = grown({blast.center, blast.center}, sized.radius * state_->rules.figures.blast_search_scale);
  for (const Entity target : entities_in(reach, 0, role::hurtable)) {
    if (target == blast.spared || !has(target, Trait::damageable)) continue;
    const std::optional<int> amount = state_->rules.blast_damage(*this, sized, target);
    if (!amount) continue;
    // Raised, so that players are thrown into the air.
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
  if (PlayerState* player = level.player_state(target)) {
    player->health = health;
    if (health <= 0) level.set(target, Trait::no_knockback);
  }
  call(level, health > 0 ? Callback::pain : Callback::die, target, hit);
}

float distance_to(const Bounds& box, Vec3 point) {
  return length(max(max(box.mins - point, point - box.maxs), Vec3{}));
}

}  // namespace gentity
