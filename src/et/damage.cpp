#include "et/damage.hpp"

#include "et/common_keys.hpp"
#include "et/player.hpp"
#include "et/settings.hpp"
#include "et/team.hpp"
#include "game/client.hpp"
#include "game/damage.hpp"
#include "game/movers/mover.hpp"

namespace gentity::et {
namespace {

/// One hit for more than this blows any player apart.
constexpr int most_survivable = 190;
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

bool is_explosive(Means means) { return weapon_class(means) >= 1 || means == Means::crush || means == Means::telefrag; }

bool is_plain_mover(const Level& level, Entity target) {
  return level.find<Mover>(target) != nullptr && level.find<Prop>(target) == nullptr;
}

bool shrugs_off(const Level& level, Entity target, const Hit& hit) {
  // What has no side counts as a friend of whatever else has none, so map explosions never set each other off.
  const bool friendly = team_of(level, hit.inflictor) == team_of(level, target);
  if (const auto* structure = level.find<Structure>(target)) {
    return friendly || weapon_class(hit.means) < structure->weapon_class;
  }
  if (is_plain_mover(level, target) && (level.spawnflags(target) & explosives_only) != 0) {
    return friendly || !is_explosive(hit.means);
  }
  return false;
}

bool is_invulnerable(const Level& level, Entity target) {
  const auto* combatant = level.find<Combatant>(target);
  return level.has(target, Trait::god) || (combatant != nullptr && level.now() < combatant->protected_until);
}

void push_player(Level& level, Entity target, PlayerState& player, const Hit& hit) {
  if (et_settings(level).friendly_fire && team_mates(level, target, hit.attacker)) return;
  const int knockback = knockback_of(level, target, hit) / ((hit.flags & damage_flag::half_knockback) != 0 ? 2 : 1);
  if (knockback <= 0) return;
  knock_back(level, player, *hit.direction, knockback);
  if (target == hit.attacker && hit.means == Means::hand_grenade) player.velocity.z *= own_grenade_lift;
}

bool spared_as_friend(const Level& level, Entity target, const Hit& hit) {
  return !et_settings(level).friendly_fire && (hit.flags & damage_flag::no_protection) == 0 && target != hit.attacker &&
         team_mates(level, target, hit.attacker);
}

int health_after(const Level& level, Entity target, const Hit& hit) {
  const auto* combatant = level.find<Combatant>(target);
  const bool has_flak_jacket = combatant != nullptr && combatant->player_class == PlayerClass::engineer &&
                               combatant->level_of(Skill::engineering) >= 4;
  const int amount = std::max(hit.amount, 1) / (has_flak_jacket && is_explosive(hit.means) ? 2 : 1);
  if (combatant != nullptr && amount > most_survivable) return gib_health - 1;

  const int before = std::max(level.health(target), gib_health);
  return is_explosive(hit.means) ? before - amount : std::max(before - amount, std::min(before, gib_health + 1));
}

void hurt_player(Level& level, Entity target, Client& client, Hit hit) {
  const int health = health_after(level, target, hit);
  client.wounds.direction = hit.direction;
  client.state.standing.attacker = hit.attacker;
  if (client.state.move_type == MoveType::dead) {
    // Nobody dies twice.
    level.set_health(target, client.state.health = health);
  } else {
    hit.amount = level.health(target) - health;
    take_health(level, target, hit);
  }
  if (level.health(target) <= gib_health && level.has(target, Trait::damageable)) gib(level, target);
}

}  // namespace

void deal_damage(Level& level, Entity target, Hit hit) {
  if (is_plain_mover(level, target) && level.find<ScriptName>(target) == nullptr) {
    shoot_mover(level, target, hit);
    return;
  }
  if (shrugs_off(level, target, hit) || is_invulnerable(level, target)) return;

  if (Client* client = client_of(level, target)) {
    if (client->state.move_type == MoveType::noclip) return;
    push_player(level, target, client->state, hit);
    if (!spared_as_friend(level, target, hit)) hurt_player(level, target, *client, hit);
    return;
  }
  hit.amount = std::max(level.health(target), gib_health) - health_after(level, target, hit);
  take_health(level, target, hit);
}

}  // namespace gentity::et
