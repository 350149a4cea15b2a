#include "games/arena/end_frame.hpp"

#include "engine/level/event_logger.hpp"
#include "engine/level/level_access.hpp"
#include "games/arena/command_timing.hpp"
#include "games/arena/items.hpp"
#include "games/arena/match.hpp"
#include "games/arena/player.hpp"
#include "games/arena/spectator.hpp"
#include "games/arena/weapons/weapons.hpp"

namespace gentity::arena {
namespace {

constexpr int submerged = 3;

void expire_powerups(PlayerState& state, const PlayerLife& life, Time now) {
  for (Time& expiry : state.powerups) {
    if (expiry < now) expiry = 0ms;
  }
  // Runes and invulnerability have no expiry time in `powerups`, so they are renewed in each frame while they last.
  if (state.persistent_item != 0) state.powerups.at(item_types()[state.persistent_item].tag) = now;
  if (life.invulnerable_until > now) state.powerups[powerup::invulnerability] = now;
}

void drown(Level& level, Entity player, const Client& client, PlayerLife& life) {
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

bool is_in_lava_or_slime(const Client& client) {
  return client.water_level > 0 && (client.water_type & (contents::lava | contents::slime)) != 0;
}

void lava_damage(Level& level, Entity player, const Client& client, const PlayerLife& life) {
  if (!is_in_lava_or_slime(client) || level.health(player) <= 0 || life.pain_muted_until > level.now()) return;
  if (client.state.powerups[powerup::battle_suit] > level.now())
    return level.add_event(player, Event::powerup_battle_suit);
  // Whoever falls in before a round dies in time to respawn for it.
  constexpr int deadly = 1000;
  const bool is_early =
      game_type(level).rounds.forced_respawns && level.now() < match_of(level).round_starts_at.value_or(level.now());
  if ((client.water_type & contents::lava) != 0)
    level.damage(player, {.amount = is_early ? deadly : 30 * client.water_level, .means = Means::lava});
  if ((client.water_type & contents::slime) != 0)
    level.damage(player, {.amount = is_early ? deadly : 10 * client.water_level, .means = Means::slime});
}

void damage_feedback(Level& level, Entity player, Client& client, PlayerLife& life) {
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
  return is_in_lava_or_slime(client) ? level.sound_index(frying_sound) : 0;
}

}  // namespace

void end_player_frame(Level& level, Entity player) {
  constexpr int most_missed_frames = 2;
  auto& client = level.get<Client>(player);
  const auto& persistent = level.get<ClientPersistent>(player);
  if (client.team == Team::spectator || persistent.eliminated) return end_spectator_frame(level, player);
  auto& life = level.get<PlayerLife>(player);
  PlayerState& state = client.state;
  expire_powerups(state, life, level.now());
  if (match_of(level).intermission_at) return;

  drown(level, player, client, life);
  lava_damage(level, player, client, life);
  damage_feedback(level, player, client, life);
  state.loop_sound = loop_sound(level, client);

  NetState& net = *record_of(level, player).net;
  player_state_to_net(level, net, client);
  send_extra_event(level, player, client);

  state.flags &= ~entity_flag::connection;
  const std::int64_t missed = clock_of(level).frames - persistent.command_frame - 1;
  if (missed > 0)
    extrapolate_player(level, player, static_cast<int>(std::min<std::int64_t>(missed, most_missed_frames)));
  if (missed > most_missed_frames) {
    state.flags |= entity_flag::connection;
    net.flags |= entity_flag::connection;
  }
  record_position(level, player);
}

void end_frame(Level& level) {
  run_synchronous_commands(level);
  for_each_player(level, [&](Entity player, const Client& /*client*/) {
    event_logger_of(level).cause = 0;
    end_player_frame(level, player);
  });
  event_logger_of(level).cause = 0;
}

}  // namespace gentity::arena
