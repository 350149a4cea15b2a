#include "games/et/damage.hpp"

#include <utility>

#include "engine/core/direction.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/client.hpp"
#include "engine/level/damage.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/movers/mover.hpp"
#include "games/et/commands/statistics.hpp"
#include "games/et/common_keys.hpp"
#include "games/et/edition.hpp"
#include "games/et/engineering/engineering.hpp"
#include "games/et/entity_state.hpp"
#include "games/et/match/phase.hpp"
#include "games/et/objectives/constructible.hpp"
#include "games/et/objectives/explosive.hpp"
#include "games/et/players/life.hpp"
#include "games/et/queries.hpp"
#include "games/et/round.hpp"
#include "games/et/script/events.hpp"
#include "games/et/script/script_mover.hpp"
#include "games/et/settings.hpp"
#include "games/et/spawnflags.hpp"
#include "games/et/weapons/throw.hpp"
#include "games/et/weapons/weapon_table.hpp"
#include "gentity/et/team.hpp"
#include "gentity/missile.hpp"

namespace gentity::et {
namespace {

/// One hit for more than this blows any player apart.
constexpr int most_survivable = 190;
/// A wounded player with less health than this cannot be revived.
constexpr PerEdition<int> limbo_health{.v2_60 = -75, .legacy = -113};
constexpr PerEdition<int> least_damage{.v2_60 = 1, .legacy = 0};
constexpr PerEdition<bool> crushing_is_explosive{.v2_60 = true, .legacy = false};
/// A team mate's hit pushes even when friendly fire is off.
constexpr PerEdition<bool> harmless_hits_push{.v2_60 = true, .legacy = false};
/// The fastest that an explosive sends a player flying, along each axis.
constexpr PerEdition<std::optional<Vec3>> fastest_blast_push{.v2_60 = std::nullopt, .legacy = Vec3{480, 480, 320}};
/// What is left of the lift from one's own grenade, so that nobody jumps with one.
constexpr float own_grenade_lift = 0.25F;

/// How heavy a weapon these means count as, on the scale of `Structure::weapon_class`.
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

/// Why a structure or a mover takes no harm from this side or weapon; empty if it does.
std::string_view immunity(const Level& level, Entity target, const Hit& hit) {
  constexpr std::string_view same_side = "only the other team can harm it";
  constexpr std::string_view needs_explosives = "only explosives harm it";
  if (hit.means == Means::dynamite && withstands_dynamite(level, target, hit.inflictor)) {
    return "dynamite harms it only as an objective of the other team, while its trigger is in play";
  }
  // What has no side counts as a friend of whatever else has none, so map explosions never set each other off.
  const bool friendly = team_of(level, hit.inflictor) == team_of(level, target);
  if (const auto* structure = level.find<Structure>(target)) {
    if (friendly) return same_side;
    if (weapon_class(hit.means) >= structure->weapon_class) return {};
    if (structure->weapon_class > weapon_class(Means::dynamite)) return "no weapon is heavy enough for it";
    if (structure->weapon_class == weapon_class(Means::dynamite)) return "only dynamite harms it";
    return structure->weapon_class == weapon_class(Means::satchel) ? "only a satchel or dynamite harms it"
                                                                   : needs_explosives;
  }
  if (is_plain_mover(level, target) && has_flag(level, target, explosives_only)) {
    if (friendly) return same_side;
    // A script's `kill` is a telefrag, and works in every edition.
    if (!is_explosive(level, hit.means) && hit.means != Means::telefrag) return needs_explosives;
  }
  return {};
}

bool is_invulnerable(const Level& level, Entity target) {
  const auto* persistent = level.find<ClientPersistent>(target);
  return level.has(target, Trait::god) || (persistent != nullptr && level.now() < persistent->protected_until);
}

bool damps_own_lift(const Level& level, const Hit& hit) {
  // The original leaves out the Allies' hand grenade.
  if (hit.means == Means::hand_grenade) return team_of(level, hit.inflictor) == axis;
  return hit.means == Means::rifle_grenade || hit.means == Means::dynamite || hit.means == Means::landmine;
}

void push_player(Level& level, Entity target, PlayerState& player, const Hit& hit) {
  if (et_settings(level).friendly_fire && team_mates(level, target, hit.attacker)) return;
  int knockback = knockback_of(level, target, hit);
  const bool is_muffled = hit.means == Means::satchel || hit.means == Means::landmine;
  if (is_muffled || (hit.flags & damage_flag::half_knockback) != 0) knockback /= 2;
  if (is_set_up(weapon_in_hand(level, target))) knockback /= 2;
  if (knockback <= 0) return;
  knock_back(level, player, *hit.direction, knockback);
  if (target == hit.attacker && damps_own_lift(level, hit)) player.velocity.z *= own_grenade_lift;
  if (const std::optional<Vec3>& fastest = fastest_blast_push(level); fastest && is_explosive(level, hit.means)) {
    player.velocity = max(min(player.velocity, *fastest), -*fastest);
  }
}

bool spared_as_friend(const Level& level, Entity target, const Hit& hit) {
  const bool is_harmless = !et_settings(level).friendly_fire || !why_no_damage(level, target, hit.attacker).empty();
  return is_harmless && (hit.flags & damage_flag::no_protection) == 0 && target != hit.attacker &&
         team_mates(level, target, hit.attacker);
}

/// The damage of a head shot, which also knocks the helmet off.
int head_damage(Level& level, Entity target, const Hit& hit, int amount) {
  constexpr int least = 50;
  constexpr float lost_at_range = 0.8F;
  constexpr float through_helmet = 0.8F;
  amount = std::max(2 * amount, least);
  if ((hit.flags & hit_flag::falls_off) != 0) {
    const float beyond = length(hit.point - eye_of(level, hit.attacker)) - fall_off_start;
    const float share = 1 - lost_at_range * std::clamp(beyond / (fall_off_end - fall_off_start), 0.0F, 1.0F);
    amount = to_int(static_cast<float>(amount) * share);
  }
  if (!std::exchange(level.get<PlayerLife>(target).has_helmet, false)) return amount;
  level.add_event(target, Event::lose_helmet, direction_byte(hit.direction.value_or(straight_up)));
  return (hit.flags & hit_flag::pierces_helmet) == 0 ? to_int(static_cast<float>(amount) * through_helmet) : amount;
}

int damage_to_player(Level& level, Entity target, const Hit& hit) {
  const auto& life = level.get<PlayerLife>(target);
  int amount = std::max(hit.amount, least_damage(level));
  if (life.adrenaline_until > level.now()) amount /= 2;
  const bool has_flak_jacket =
      is_class(level, target, PlayerClass::engineer) && skill_level(level, target, Skill::engineering) >= 4;
  if (has_flak_jacket && is_explosive(level, hit.means)) amount /= 2;
  return (hit.flags & hit_flag::head) != 0 ? head_damage(level, target, hit, amount) : amount;
}

int health_after(const Level& level, int health, int amount, Means means) {
  const int before = std::max(health, gib_health);
  // Whatever an edition counts them as, crushing and telefrags leave nothing of what is not a player.
  const bool can_gib = is_explosive(level, means) || means == Means::crush || means == Means::telefrag;
  return can_gib ? before - amount : std::max(before - amount, std::min(before, gib_health + 1));
}

std::optional<HitRegion> region_of(const Hit& hit) {
  if ((hit.flags & hit_flag::bullet) == 0 && hit.means != Means::knife) return std::nullopt;
  if ((hit.flags & hit_flag::head) != 0) return HitRegion::head;
  if ((hit.flags & hit_flag::arms) != 0) return HitRegion::arms;
  return (hit.flags & hit_flag::legs) != 0 ? HitRegion::legs : HitRegion::body;
}

/// Tells the attacker, the statistics and the skills that a player is about to lose `amount` health.
void report_hit(Level& level, Entity target, Hit hit, int amount) {
  if ((hit.flags & hit_flag::bullet) == 0 && hit.attacker != target && is_player(level, hit.attacker)) {
    level.add_event(hit.attacker, Event::hit_sound, static_cast<int>(hit_sound_of(level, target, hit)));
  }
  hit.amount = std::min(amount, std::max(level.health(target), 0));
  count_damage(level, target, hit, legacy_means(level, hit).number, region_of(hit));
  if (is_standing(level, target)) note_wound(level, target, hit);
}

void hurt_player(Level& level, Entity target, Client& client, Hit hit) {
  const int amount = damage_to_player(level, target, hit);
  if (is_spared(level, target, hit, amount > most_survivable ? std::max(amount, level.health(target)) : amount)) return;
  if (amount == 0) return;
  report_hit(level, target, hit, amount);
  const int health =
      amount > most_survivable ? gib_health - 1 : health_after(level, level.health(target), amount, hit.means);
  const bool was_wounded = is_wounded(level, target);
  client.wounds.direction = hit.direction;
  client.state.standing.attacker = hit.attacker;
  if (was_wounded) {
    // A wounded player loses health without the `die` callback being called again.
    level.set_health(target, health);
  } else {
    hit.amount = level.health(target) - health;
    take_health(level, target, hit);
  }
  const bool is_gibbed = level.health(target) <= gib_health && level.has(target, Trait::damageable);
  const bool is_finished = was_wounded && health < limbo_health(level);
  if (is_gibbed || is_finished) count_gib(level, target, hit.attacker);
  if (is_gibbed) gib(level, target, hit);
  if (is_finished) enter_limbo(level, target);
}

/// Whether the entity's class raises the script event `death` by itself, or never does.
bool tells_of_own_death(const Level& level, Entity target) {
  return is_breakable(level, target) || has_ruin_stages(level, target) || level.find<ScriptMover>(target) != nullptr;
}

void hurt_non_player(Level& level, Entity target, Hit hit) {
  const int amount = std::max(hit.amount, least_damage(level));
  if (amount == 0 || is_spared(level, target, hit, amount)) return;
  const int before = level.health(target);
  hit.amount = std::max(before, gib_health) - health_after(level, before, amount, hit.means);
  if (before <= hit.amount) note_killer(level, target, hit.attacker);
  if (hit.amount != 0) {
    take_health(level, target, hit);
  } else {
    // This weapon cannot lower the health any further, but the entity may still have a stage of destruction to lose.
    call(level, Callback::die, target, hit);
  }
  if (level.alive(target) && level.health(target) <= 0 && !tells_of_own_death(level, target)) {
    raise_event(level, target, ScriptEvent::death);
  }
  if (const auto* mover = level.find<ScriptMover>(target); mover != nullptr && mover->dead) return;
  if (level.alive(target)) raise_pain(level, target, before, before - hit.amount);
}

/// The entity that takes the hit: the target, or its `DamageParent`. The parent's own parent plays no part.
Entity damage_receiver(const Level& level, Entity target, const Hit& hit) {
  const auto* parent = level.find<DamageParent>(target);
  if (parent == nullptr) return target;
  if ((hit.flags & damage_flag::radius) == 0 && level.find<Missile>(hit.inflictor) == nullptr) return target;
  const std::vector<Entity> found = level.named(parent->name);
  return found.empty() ? target : found.front();
}

}  // namespace

bool is_explosive(const Level& level, Means means) {
  return weapon_class(means) >= 1 ||
         (crushing_is_explosive(level) && (means == Means::crush || means == Means::telefrag));
}

HitSound hit_sound_of(const Level& level, Entity victim, const Hit& hit) {
  if (team_mates(level, victim, hit.attacker) || is_disguised(level, victim)) return HitSound::team_mate;
  return (hit.flags & hit_flag::head) != 0 ? HitSound::head : HitSound::body;
}

std::string_view why_harmless(const Level& level, Entity target, const Hit& hit) {
  if (round_of(level).ended) return "the round is over";
  if (const std::string_view reason = why_no_damage(level, target, hit.attacker); !reason.empty()) return reason;
  if (!is_in_play(level, target)) return "it is invisible or under construction";
  if (const std::string_view reason = immunity(level, target, hit); !reason.empty()) return reason;
  if (is_invulnerable(level, target)) return "it is invulnerable, as a player is just after spawning";
  return spared_as_friend(level, target, hit) ? "friendly fire is off" : "";
}

void deal_damage(Level& level, Entity target, Hit hit) {
  target = damage_receiver(level, target, hit);
  if (!is_in_play(level, target) || round_of(level).ended || !why_no_damage(level, target, {}).empty()) return;
  if (hit.means == Means::dynamite && immunity(level, target, hit).empty() && dynamite_objective(level, target, hit)) {
    return;
  }
  if (!level.has(target, Trait::damageable)) return;
  if (is_plain_mover(level, target) && level.find<ScriptName>(target) == nullptr) {
    shoot_mover(level, target, hit);
    return;
  }
  if (!immunity(level, target, hit).empty() || is_invulnerable(level, target)) return;

  Client* client = client_of(level, target);
  if (client == nullptr) return hurt_non_player(level, target, hit);
  if (client->state.move_type == MoveType::noclip) return;
  const bool is_harmless = spared_as_friend(level, target, hit);
  if (!is_harmless || harmless_hits_push(level)) push_player(level, target, client->state, hit);
  if (!is_harmless) hurt_player(level, target, *client, hit);
}

}  // namespace gentity::et
