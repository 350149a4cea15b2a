#include "games/arena/damage.hpp"

#include "engine/level/damage.hpp"
#include "games/arena/accuracy.hpp"
#include "games/arena/load_out.hpp"
#include "games/arena/match.hpp"
#include "games/arena/modifiers.hpp"
#include "games/arena/player.hpp"
#include "games/arena/team_items.hpp"
#include "games/arena/user_info.hpp"
#include "games/arena/weapons/shield.hpp"

namespace gentity::arena {
namespace {

constexpr double armor_share = 0.66;
constexpr Time push_credit_lasts = 5s;

bool is_hazard(Means means) {
  return means == Means::falling || means == Means::lava || means == Means::slime || means == Means::trigger_hurt ||
         means == Means::suicide;
}

bool is_weapon(Means means) { return (means > Means::unknown && means < Means::water) || means > Means::trigger_hurt; }

void credit_pusher(const Level& level, PlayerLife& life, Hit& hit) {
  if (!level.alive(life.pusher) || !is_hazard(hit.means) || hit.attacker.slot < max_clients) return;
  if (life.pushed_at + push_credit_lasts < level.now()) {
    life.pusher = {};
  } else {
    hit.attacker = life.pusher;
  }
}

void push(Level& level, Entity target, Client& client, PlayerLife& life, const Hit& hit) {
  const int knockback = knockback_of(level, target, hit);
  if (knockback == 0) return;
  knock_back(level, client.state, *hit.direction, knockback);
  if (!arena_settings(level).award_pushing || hit.attacker.slot >= max_clients) return;
  life.pusher = hit.attacker == target || same_team(level, target, hit.attacker) ? Entity{} : hit.attacker;
  life.pushed_at = level.now();
}

bool is_protected(const Level& level, Entity target, const PlayerLife* life, const Hit& hit) {
  if ((hit.flags & damage_flag::no_protection) != 0) return false;
  if (level.has(target, Trait::god)) return true;
  const bool from_mate = target != hit.attacker && same_team(level, target, hit.attacker);
  const bool spares_nobody = hit.means == Means::juiced || hit.means == Means::crush || hit.means == Means::kamikaze;
  if (from_mate && !spares_nobody && !allows_friendly_fire(level)) return true;
  if (hit.means == Means::proximity_mine && (from_mate || target == hit.attacker)) return true;
  return life != nullptr && is_weapon(hit.means) && level.now() < spawn_protection_end(level, target);
}

void count_hit(Level& level, Entity target, const Client& victim, const Hit& hit) {
  PlayerState* attacker = level.player_state(hit.attacker);
  if (attacker == nullptr || hit.attacker == target || level.health(target) <= 0) return;
  attacker->standing.hits += same_team(level, target, hit.attacker) ? -1 : 1;
  attacker->standing.victim_armor = level.health(target) << 8 | victim.state.armor;
  // A rail is counted once it has gone through all in its way.
  if (is_weapon(hit.means) && hit.means != Means::railgun && !same_team(level, target, hit.attacker))
    count_shot_that_hit(level, hit.attacker, hit.means);
}

void absorb(Client& client, Hit& hit) {
  const int absorbed = (hit.flags & damage_flag::no_armor) != 0
                           ? 0
                           : std::min(client.state.armor, static_cast<int>(std::ceil(hit.amount * armor_share)));
  client.state.armor -= absorbed;
  hit.amount -= absorbed;
  client.state.standing.attacker = hit.attacker;
  client.wounds.absorbed += absorbed;
  client.wounds.direction = hit.direction;
}

}  // namespace

void deal_damage(Level& level, Entity target, Hit hit) {
  if (!level.has(target, Trait::damageable)) return;
  if (match_of(level).ended_at && !match_of(level).intermission_at) return;
  Client* client = client_of(level, target);
  if (client != nullptr && client->team == Team::spectator) return;
  PlayerLife* life = client != nullptr ? &level.get<PlayerLife>(target) : nullptr;
  if ((hit.flags & damage_flag::radius) != 0) hit.inflictor = world_entity;
  if (is_shielded(level, target) && hit.means != Means::juiced) {
    if (hit.direction) strike_shield(level, target, hit.point, *hit.direction);
    return;
  }
  if (life != nullptr) credit_pusher(level, *life, hit);
  if (shoot_mover(level, target, hit)) return;
  if (client == nullptr && (call_team_item_hook(level, &TeamItemHooks::protects, target, hit.attacker) ||
                            !level.has(target, Trait::damageable)))
    return;
  if (const Client* attacker = client_of(level, hit.attacker); attacker != nullptr && hit.attacker != target) {
    hit.amount = hit.amount * handicap_of(*attacker) / full_health;
  }
  if (life != nullptr && life->noclip) return;

  if (client != nullptr) push(level, target, *client, *life, hit);
  if (is_protected(level, target, life, hit)) return;
  if (client != nullptr && has(client->state, powerup::battle_suit)) {
    level.add_event(target, Event::powerup_battle_suit);
    if ((hit.flags & damage_flag::radius) != 0 || hit.means == Means::falling) return;
    hit.amount /= 2;
  }
  if (client != nullptr) count_hit(level, target, *client, hit);
  // Self-damage is halved only after the knockback, so that a rocket jump keeps its full push.
  if (target == hit.attacker) hit.amount /= 2;
  hit.amount = modified_damage(level, target, hit);
  if (client != nullptr) {
    absorb(*client, hit);
    call_team_item_hook(level, &TeamItemHooks::hurt, target, hit.attacker);
  }
  if (is_spared(level, target, hit, hit.amount)) return;
  feed_vampire(level, target, hit);
  take_health(level, target, hit);
}

}  // namespace gentity::arena
