// What befalls players once every entity has had its turn: drowning and lava, limbo and waves, and what they are shown.
#include "et/players/life.hpp"
#include "et/round.hpp"
#include "et/settings.hpp"
#include "et/team.hpp"
#include "game/lookup.hpp"

namespace gentity::et {
namespace {

constexpr int lava_damage_per_level = 30;
constexpr Time pain_interval = 700ms;
constexpr Time blown_apart_for = 800ms;
/// In whole seconds, from 0.
constexpr std::size_t wave_offsets = 16;

void breathe(Level& level, Entity player, const Client& client, Life& life) {
  constexpr int step = 2;
  constexpr int most = 15;
  if (client.water_level < submerged) {
    life.air_until = level.now() + air_supply;
    life.drowning_damage = step;
    return;
  }
  if (life.air_until >= level.now()) return;
  life.air_until += 1s;
  life.drowning_damage = std::min(life.drowning_damage + step, most);
  level.damage(player, {.amount = life.drowning_damage, .means = Means::water});
}

void fry(Level& level, Entity player, const Client& client) {
  if (client.water_level == 0 || (client.water_type & contents::lava) == 0) return;
  if (level.get<Combatant>(player).quiet_until > level.now()) return;
  level.damage(player, {.amount = lava_damage_per_level * client.water_level, .means = Means::lava});
}

void show_wounds(Level& level, Entity player, Client& client) {
  constexpr int no_direction = 255;
  constexpr int most_shown = 127;
  const Wounds wounds = std::exchange(client.wounds, {});
  if (wounds.lost == 0 || client.state.health <= 0) return;

  DamageFeedback& feedback = client.state.damage;
  const Vec3 angles = angles_of(wounds.direction.value_or(Vec3{}));
  feedback.pitch = wounds.direction ? to_int(angles.x / 360 * 256) : no_direction;
  feedback.yaw = wounds.direction ? to_int(angles.y / 360 * 256) : no_direction;
  feedback.count = std::min(wounds.lost, most_shown);
  ++feedback.event;

  if (Time& quiet_until = level.get<Combatant>(player).quiet_until; quiet_until < level.now()) {
    quiet_until = level.now() + pain_interval;
    level.add_event(player, Event::pain, client.state.health);
  }
}

bool is_past_saving(const Level& level, Entity player, const Life& life) {
  const Time lain = level.now() - life.fell_at;
  const std::chrono::seconds patience{et_settings(level).force_respawn};
  return (level.health(player) <= gib_health && lain > blown_apart_for) || (patience > 0s && lain > patience);
}

bool wave_arrives(Level& level, Team team) {
  auto& waves = level.add<Waves>(world_entity);
  std::optional<Time>& offset = team == allies ? waves.allied_offset : waves.axis_offset;
  if (!offset) offset = std::chrono::seconds(level.random().pick(wave_offsets));
  const Clock& clock = clock_of(level);
  const Time period = wave_period(level, team);
  return (*offset + clock.now - clock.start) / period != (*offset + clock.previous - clock.start) / period;
}

void end_life_frame(Level& level, Entity player, Client& client) {
  auto& life = level.get<Life>(player);
  if (life.stage == LifeStage::standing) {
    breathe(level, player, client, life);
    fry(level, player, client);
  }
  if (life.stage == LifeStage::wounded && is_past_saving(level, player, life)) enter_limbo(level, player);
  if (life.stage == LifeStage::limbo && wave_arrives(level, client.team)) {
    level.log("respawn", player);
    spawn_player(level, player);
  }
}

/// The watcher keeps their own health and weapons, and borrows only the point of view.
void share_view(Level& level, Entity watcher, Client& client) {
  const int& followed = level.get<Combatant>(watcher).followed;
  if (followed >= 0 && !may_follow(level, watcher, level.player(followed))) follow_next(level, watcher);
  PlayerState& state = client.state;
  state.move_flags &= ~move_flag::following;
  if (followed < 0) return;
  const PlayerState& subject = player_state_of(level, level.player(followed));
  state.move_flags |= move_flag::following;
  state.origin = subject.origin;
  state.view_angles = subject.view_angles;
  state.view_height = subject.view_height;
}

}  // namespace

void show_players(Level& level) {
  for_each_player(level, [&](Entity player, Client& client) {
    level.state().journal.cause = 0;
    if (client.team != Team::spectator && !round_of(level).intermission) end_life_frame(level, player, client);
    client.state.health = level.health(player);
    show_wounds(level, player, client);
    share_view(level, player, client);
    show(level, player, client);
  });
}

}  // namespace gentity::et
