#include "arena/end_frame.hpp"

#include "arena/items.hpp"
#include "arena/locations.hpp"
#include "arena/match.hpp"
#include "arena/match_end.hpp"
#include "arena/player.hpp"
#include "arena/spectator.hpp"
#include "arena/weapons/weapons.hpp"

namespace gentity::arena {
namespace {

constexpr int submerged = 3;

void expire_powerups(PlayerState& state, const Life& life, Time now) {
  for (Time& expiry : state.powerups) {
    if (expiry < now) expiry = 0ms;
  }
  // These have no timer of their own, and are renewed for as long as they last.
  if (state.persistent_item != 0) state.powerups.at(item_types()[state.persistent_item].tag) = now;
  if (life.invulnerable_until > now) state.powerups[powerup::invulnerability] = now;
}

void breathe(Level& level, Entity player, const Client& client, Life& life) {
  if (client.water_level < submerged || life.noclip) {
    life.air_until = level.now() + air_supply;
    life.drowning_damage = 2;
    return;
  }
  if (client.state.powerups[powerup::battle_suit] > level.now()) life.air_until = level.now() + 10s;
  if (life.air_until >= level.now()) return;
  life.air_until += 1s;
  if (level.health(player) <= 0) return;
  life.drowning_damage = std::min(life.drowning_damage + 2, 15);
  life.pain_muted_until = level.now() + 200ms;
  level.damage(player, {.amount = life.drowning_damage, .means = Means::water, .flags = damage_flag::no_armor});
}

bool is_frying(const Client& client) {
  return client.water_level > 0 && (client.water_type & (contents::lava | contents::slime)) != 0;
}

void fry(Level& level, Entity player, const Client& client, const Life& life) {
  if (!is_frying(client) || level.health(player) <= 0 || life.pain_muted_until > level.now()) return;
  if (client.state.powerups[powerup::battle_suit] > level.now())
    return level.add_event(player, Event::powerup_battle_suit);
  if ((client.water_type & contents::lava) != 0)
    level.damage(player, {.amount = 30 * client.water_level, .means = Means::lava});
  if ((client.water_type & contents::slime) != 0)
    level.damage(player, {.amount = 10 * client.water_level, .means = Means::slime});
}

void show_wounds(Level& level, Entity player, Client& client, Life& life) {
  const int total = client.wounds.absorbed + client.wounds.lost;
  if (total == 0 || client.state.move_type == MoveType::dead) return;
  DamageFeedback& feedback = client.state.damage;
  feedback.count = std::min(total, 255);
  feedback.pitch = feedback.yaw = 255;
  if (client.wounds.direction) {
    const Vec3 angles = angles_of(*client.wounds.direction);
    feedback.pitch = to_int(angles.x / 360 * 256);
    feedback.yaw = to_int(angles.y / 360 * 256);
  }
  client.wounds = {};
  if (level.now() <= life.pain_muted_until || level.has(player, Trait::god)) return;
  life.pain_muted_until = level.now() + 700ms;
  level.add_event(player, Event::pain, level.health(player));
  ++feedback.event;
}

int loop_sound(Level& level, const Client& client) {
  if ((client.state.flags & entity_flag::ticking) != 0) return level.sound_index(ticking_sound);
  return is_frying(client) ? level.sound_index(frying_sound) : 0;
}

void update_locations(Level& level) {
  const Clock& clock = clock_of(level);
  if (!is_team_game(level) || (clock.now - clock.start) / 1s == (clock.previous - clock.start) / 1s) return;
  for_each_player(level, [&](Entity player, const Client& client) {
    if (client.team != Team::spectator) level.get<Career>(player).location = location_of(level, client.state.origin);
  });
}

}  // namespace

void end_player_frame(Level& level, Entity player) {
  constexpr int most_missed_frames = 2;
  auto& client = level.get<Client>(player);
  if (client.team == Team::spectator) return end_spectator_frame(level, player);
  auto& life = level.get<Life>(player);
  PlayerState& state = client.state;
  expire_powerups(state, life, level.now());
  if (match_of(level).intermission_at) return;

  breathe(level, player, client, life);
  fry(level, player, client, life);
  show_wounds(level, player, client, life);
  state.health = level.health(player);
  state.loop_sound = loop_sound(level, client);

  NetState& net = *record_of(level, player).net;
  show_player(level, net, client);
  show_extra_event(level, player, client);

  state.flags &= ~entity_flag::connection;
  if (clock_of(level).frames - level.get<Career>(player).command_frame - 1 > most_missed_frames) {
    state.flags |= entity_flag::connection;
    net.flags |= entity_flag::connection;
  }
  record_position(level, player);
}

void end_frame(Level& level) {
  if (level.state().joined == 0 && arena_settings(level).time_limit == 0) return;
  for_each_player(level, [&](Entity player, const Client& /*client*/) {
    level.state().journal.cause = 0;
    end_player_frame(level, player);
  });
  level.state().journal.cause = 0;
  check_exit_rules(level);
  update_locations(level);
}

}  // namespace gentity::arena
