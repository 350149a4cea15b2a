#include "et/damage.hpp"

#include "et/common_keys.hpp"
#include "et/engineering/engineering.hpp"
#include "et/entity_state.hpp"
#include "et/objectives/constructible.hpp"
#include "et/objectives/explosive.hpp"
#include "et/players/life.hpp"
#include "et/round.hpp"
#include "et/script/events.hpp"
#include "et/script/script_mover.hpp"
#include "et/settings.hpp"
#include "et/spawnflags.hpp"
#include "et/team.hpp"
#include "et/weapons/throw.hpp"
#include "game/callbacks.hpp"
#include "game/client.hpp"
#include "game/damage.hpp"
#include "game/movers/mover.hpp"
#include "gentity/missile.hpp"

namespace gentity::et {
namespace {

/// One hit for more than this blows any player apart.
constexpr int most_survivable = 190;
/// A wounded player with less health than this cannot be revived.
constexpr int limbo_health = -75;
/// What is left of the lift from one's own grenade, so that nobody jumps with one.
constexpr float own_grenade_lift = 0.25F;

/// On the scale of `Structure::weapon_class`.
int weapon_class(Means means) {
  switch (means) {
    case Means::hand_grenade:
    case Means::air_strike:
    case Means::artillery:
    case Means::panzerfaust:
    case Means::mortar:
    case Means::rifle_grenade:
    case Means::landmine:
    case Means::map_explosion: return 1;
    case Means::satchel: return 2;
    case Means::dynamite: return 3;
    default: return 0;
  }
}

bool is_plain_mover(const Level& level, Entity target) {
  return level.find<Mover>(target) != nullptr && level.find<Prop>(target) == nullptr;
}

bool shrugs_off(const Level& level, Entity target, const Hit& hit) {
  if (hit.means == Means::dynamite && withstands_dynamite(level, target, hit.inflictor)) return true;
  // What has no side counts as a friend of whatever else has none, so map explosions never set each other off.
  const bool friendly = team_of(level, hit.inflictor) == team_of(level, target);
  if (const auto* structure = level.find<Structure>(target)) {
    return friendly || weapon_class(hit.means) < structure->weapon_class;
  }
  if (is_plain_mover(level, target) && has_flag(level, target, explosives_only)) {
    return friendly || !is_explosive(hit.means);
  }
  return false;
}

bool is_invulnerable(const Level& level, Entity target) {
  const auto* combatant = level.find<Combatant>(target);
  return level.has(target, Trait::god) || (combatant != nullptr && level.now() < combatant->protected_until);
}

bool damps_own_lift(Means means) {
  return means == Means::hand_grenade || means == Means::rifle_grenade || means == Means::dynamite ||
         means == Means::landmine;
}

void push_player(Level& level, Entity target, PlayerState& player, const Hit& hit) {
  if (et_settings(level).friendly_fire && team_mates(level, target, hit.attacker)) return;
  int knockback = knockback_of(level, target, hit);
  const bool is_muffled = hit.means == Means::satchel || hit.means == Means::landmine;
  if (is_muffled || (hit.flags & damage_flag::half_knockback) != 0) knockback /= 2;
  const Weapon held = weapon_in_hand(level, target);
  if (held == Weapon::set_mortar || held == Weapon::set_mg42) knockback /= 2;
  if (knockback <= 0) return;
  knock_back(level, player, *hit.direction, knockback);
  if (target == hit.attacker && damps_own_lift(hit.means)) player.velocity.z *= own_grenade_lift;
}

bool spared_as_friend(const Level& level, Entity target, const Hit& hit) {
  return !et_settings(level).friendly_fire && (hit.flags & damage_flag::no_protection) == 0 && target != hit.attacker &&
         team_mates(level, target, hit.attacker);
}

/// It knocks the helmet off.
int head_damage(const Level& level, Life& life, const Hit& hit, int amount) {
  constexpr int least = 50;
  constexpr float lost_at_range = 0.8F;
  constexpr float through_helmet = 0.8F;
  amount = std::max(2 * amount, least);
  if ((hit.flags & hit_flag::falls_off) != 0) {
    const float beyond = length(hit.point - eye_of(level, hit.attacker)) - fall_off_start;
    const float share = 1 - lost_at_range * std::clamp(beyond / (fall_off_end - fall_off_start), 0.0F, 1.0F);
    amount = to_int(static_cast<float>(amount) * share);
  }
  const bool is_shielded = std::exchange(life.has_helmet, false) && (hit.flags & hit_flag::pierces_helmet) == 0;
  return is_shielded ? to_int(static_cast<float>(amount) * through_helmet) : amount;
}

int damage_to_player(Level& level, Entity target, const Hit& hit) {
  auto& life = level.get<Life>(target);
  int amount = std::max(hit.amount, 1);
  if (life.adrenaline_until > level.now()) amount /= 2;
  const bool has_flak_jacket =
      is_class(level, target, PlayerClass::engineer) && skill_level(level, target, Skill::engineering) >= 4;
  if (has_flak_jacket && is_explosive(hit.means)) amount /= 2;
  return (hit.flags & hit_flag::head) != 0 ? head_damage(level, life, hit, amount) : amount;
}

int health_after(int health, int amount, Means means) {
  const int before = std::max(health, gib_health);
  return is_explosive(means) ? before - amount : std::max(before - amount, std::min(before, gib_health + 1));
}

void hurt_player(Level& level, Entity target, Client& client, Hit hit) {
  const int amount = damage_to_player(level, target, hit);
  const int health = amount > most_survivable ? gib_health - 1 : health_after(level.health(target), amount, hit.means);
  const bool was_wounded = is_wounded(level, target);
  client.wounds.direction = hit.direction;
  client.state.standing.attacker = hit.attacker;
  if (was_wounded) {
    // Nobody dies twice.
    level.set_health(target, client.state.health = health);
  } else {
    hit.amount = level.health(target) - health;
    take_health(level, target, hit);
  }
  if (level.health(target) <= gib_health && level.has(target, Trait::damageable)) gib(level, target);
  if (was_wounded && health < limbo_health) enter_limbo(level, target);
}

/// These raise `death` at moments of their own, or not at all.
bool tells_of_own_death(const Level& level, Entity target) {
  return is_breakable(level, target) || has_ruin_stages(level, target) || level.find<ScriptMover>(target) != nullptr;
}

void hurt_thing(Level& level, Entity target, Hit hit) {
  const int before = level.health(target);
  hit.amount = std::max(before, gib_health) - health_after(before, std::max(hit.amount, 1), hit.means);
  if (hit.amount != 0) {
    take_health(level, target, hit);
  } else {
    // It has no more health to lose to such a weapon, but may still have a stage to lose.
    call(level, Callback::die, target, hit);
  }
  if (level.alive(target) && level.health(target) <= 0 && !tells_of_own_death(level, target)) {
    raise_event(level, target, ScriptEvent::death);
  }
  if (const auto* mover = level.find<ScriptMover>(target); mover != nullptr && mover->dead) return;
  if (level.alive(target)) raise_pain(level, target, before, before - hit.amount);
}

/// Who takes the hit. A parent's own parent plays no part.
Entity bearer_of(const Level& level, Entity target, const Hit& hit) {
  const auto* parent = level.find<DamageParent>(target);
  if (parent == nullptr) return target;
  if ((hit.flags & damage_flag::radius) == 0 && level.find<Missile>(hit.inflictor) == nullptr) return target;
  const std::vector<Entity> found = level.named(parent->name);
  return found.empty() ? target : found.front();
}

}  // namespace

bool is_explosive(Means means) { return weapon_class(means) >= 1 || means == Means::crush || means == Means::telefrag; }

void deal_damage(Level& level, Entity target, Hit hit) {
  target = bearer_of(level, target, hit);
  if (!level.has(target, Trait::damageable) || !is_in_play(level, target) || round_of(level).ended) return;
  if (is_plain_mover(level, target) && level.find<ScriptName>(target) == nullptr) {
    shoot_mover(level, target, hit);
    return;
  }
  if (shrugs_off(level, target, hit) || is_invulnerable(level, target)) return;

  Client* client = client_of(level, target);
  if (client == nullptr) return hurt_thing(level, target, hit);
  if (client->state.move_type == MoveType::noclip) return;
  push_player(level, target, client->state, hit);
  if (!spared_as_friend(level, target, hit)) hurt_player(level, target, *client, hit);
}

}  // namespace gentity::et
