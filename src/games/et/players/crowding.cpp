#include "games/et/players/crowding.hpp"

#include <bitset>
#include <utility>

#include "engine/collision/space.hpp"
#include "games/et/guns/guns.hpp"
#include "games/et/log.hpp"
#include "games/et/movement/player_move.hpp"
#include "games/et/players/life.hpp"
#include "games/et/weapons/throw.hpp"

namespace gentity::et {
namespace {

struct OverlapRules {
  float lift;
  bool once_a_frame;
  bool stops_when_free;
};
constexpr PerEdition<OverlapRules> overlap_rules{.v2_60 = {12, false, false}, .legacy = {12.5F, true, true}};
constexpr float overlap_push = 25;

constexpr float shove_reach = 96;
constexpr float shove_speed_per_strength = 5;
constexpr float shove_lift = 64;
constexpr int shove_skid_ms = 100;
constexpr Time between_shoves = 500ms;

using ClientSet = std::bitset<max_clients>;

bool is_on_foot(const Level& level, Entity entity) {
  return is_standing(level, entity) && player_state_of(level, entity).move_type == MoveType::normal;
}

Bounds room_taken_by(const Level& level, Entity player) {
  return level.shared(player).box + player_state_of(level, player).origin;
}

bool is_overlapping(const Level& level, Entity player) {
  const auto* crowding = level.find<Crowding>(player);
  return crowding != nullptr && crowding->overlaps && level.shared(player).contents == contents::corpse;
}

/// Solidity goes by the latest link, so both players of a pair notice each other in the same frame.
bool meets_solid_player(const Level& level, Entity player) {
  const Bounds room = room_taken_by(level, player);
  return std::ranges::any_of(level.entities_in(room, contents::body), [&](Entity other) {
    return other != player && is_on_foot(level, other) && overlap(room, room_taken_by(level, other));
  });
}

void start_overlapping(Level& level, Entity player) {
  level.add<Crowding>(player).overlaps = true;
  level.shared(player).contents = contents::corpse;
}

/// Returns false if nothing is in the player's way.
bool push_apart(Level& level, Entity player, ClientSet& pushed) {
  const OverlapRules& rules = overlap_rules(level);
  const auto push = [&](Entity whom, Vec3 change) {
    if (!rules.once_a_frame || !pushed[whom.slot]) player_state_of(level, whom).velocity += change;
    pushed.set(whom.slot);
  };
  const Bounds room = room_taken_by(level, player);
  bool touches = false;
  for (const Entity other : level.entities_in(room, contents::solid | contents::body | contents::corpse)) {
    const SharedState& shared = level.shared(other);
    const bool is_person = is_player(level, other);
    const bool in_way = is_person
                            ? other != player && is_on_foot(level, other) && overlap(room, room_taken_by(level, other))
                            : (shared.contents & contents::solid) != 0 && space_of(level).in_contact(room, shared);
    if (!in_way) continue;
    touches = true;
    const Vec3 apart = center(room) - center(is_person ? room_taken_by(level, other) : shared.link.bounds);
    const Vec3 away = normalized({apart.x, apart.y, 0}) * overlap_push;
    push(player, away + Vec3{0, 0, rules.lift});
    if (is_person) push(other, -away);
  }
  return touches;
}

void separate(Level& level, Entity player, ClientSet& pushed) {
  if (level.shared(player).contents == contents::body && meets_solid_player(level, player))
    start_overlapping(level, player);
  if (!is_overlapping(level, player) || push_apart(level, player, pushed)) return;
  level.get<Crowding>(player).overlaps = false;
  level.shared(player).contents = contents::body;
  if (overlap_rules(level).stops_when_free) player_state_of(level, player).velocity = {};
}

bool can_be_shoved(const Level& level, Entity victim) {
  return is_on_foot(level, victim) && level.get<ClientPersistent>(victim).protected_until < level.now() &&
         (player_state_of(level, victim).move_flags & locked_flag) == 0 && !is_mounted(level, victim);
}

void shove(Level& level, Entity player) {
  const int strength = move_settings(level).shove;
  if (strength == 0 || is_mounted(level, player) || level.now() < level.get<Crowding>(player).next_shove) return;
  const Vec3 eye = aiming_eye_of(level, player);
  const Vec3 forward = facing_of(level, player);
  const Entity victim =
      level.trace({.start = eye, .end = eye + forward * shove_reach, .mask = mask::player_solid}, player).entity;
  if (!can_be_shoved(level, victim)) return;

  level.get<Crowding>(player).next_shove = level.now() + between_shoves;
  level.add<Crowding>(victim).shoved_by = player;
  PlayerState& state = player_state_of(level, victim);
  const float speed = shove_speed_per_strength * static_cast<float>(strength);
  state.velocity += {forward.x * speed, forward.y * speed, shove_lift};
  state.move_flags |= move_flag::knockback;
  state.move_time = shove_skid_ms;
  level.add_event(victim, Event::shove);
  log_deed(level, "Shove", player, victim);
}

/// Notes who has knocked the player back, and forgets it once they stand firmly.
void note_pusher(Level& level, Entity player, const Client& client) {
  const PlayerState& state = client.state;
  const Entity attacker = state.standing.attacker;
  if ((state.move_flags & move_flag::knockback) != 0) {
    const bool was_hit = client.wounds.lost != 0 && attacker != player && is_player(level, attacker);
    if (was_hit) level.add<Crowding>(player).shoved_by = attacker;
  } else if (auto* crowding = level.find<Crowding>(player);
             crowding != nullptr && (state.ground || client.water_level > 1)) {
    crowding->shoved_by = {};
  }
}

void consider_shove(Level& level, Entity player) {
  const bool holds = (level.get<ClientPersistent>(player).buttons & button::activate) != 0;
  if (!holds && level.find<Crowding>(player) == nullptr) return;
  const bool held = std::exchange(level.add<Crowding>(player).held_activate, holds);
  if (holds && !held) shove(level, player);
}

}  // namespace

void Crowding::declare(Fields& fields) {
  fields.state("overlaps", overlaps, "Is inside another player, and is being pushed out.");
  fields.state("held_activate", held_activate);
  fields.state("next_shove", next_shove);
  fields.state("shoved_by", shoved_by, "Gets the credit for a fatal fall.");
}

void push_and_shove(Level& level) {
  ClientSet pushed;
  for_each_player(level, [&](Entity player, const Client& client) {
    if (!is_on_foot(level, player)) {
      if (auto* crowding = level.find<Crowding>(player)) crowding->shoved_by = {};
      return;
    }
    separate(level, player, pushed);
    if (level.map().edition() != Edition::legacy) return;
    note_pusher(level, player, client);
    consider_shove(level, player);
  });
}

void squeeze_in(Level& level, Entity player, Entity medic) {
  auto& client = level.get<Client>(player);
  const Vec3 origin = client.state.origin;
  if (is_player(level, medic) &&
      level.trace({origin, origin, crouched_box, mask::dead_solid, true}, player).all_solid) {
    client.state.origin = player_state_of(level, medic).origin;
    place_body(level, player, client, client.state.origin);
  }
  start_overlapping(level, player);
  level.link(player);
}

Entity pusher_of(const Level& level, Entity player) {
  const auto* crowding = level.find<Crowding>(player);
  return crowding != nullptr && is_player(level, crowding->shoved_by) ? crowding->shoved_by : Entity{};
}

}  // namespace gentity::et
