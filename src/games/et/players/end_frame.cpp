// The end of each player's frame: drowning and fire, limbo and respawn waves, and the update of what clients are sent.
#include <utility>

#include "engine/level/client.hpp"
#include "engine/level/event_logger.hpp"
#include "engine/level/level_access.hpp"
#include "games/et/engineering/engineering.hpp"
#include "games/et/match/waves.hpp"
#include "games/et/players/activating.hpp"
#include "games/et/players/burning.hpp"
#include "games/et/players/crowding.hpp"
#include "games/et/players/health.hpp"
#include "games/et/players/hit_boxes.hpp"
#include "games/et/players/late_commands.hpp"
#include "games/et/players/leading_team.hpp"
#include "games/et/players/life.hpp"
#include "games/et/players/rank.hpp"
#include "games/et/players/wounded.hpp"
#include "games/et/round.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

constexpr int lava_damage_per_level = 30;
constexpr Time pain_interval = 700ms;

void drown(Level& level, Entity player, const Client& client, PlayerLife& life) {
  constexpr int step = 2;
  constexpr int most = 15;
  constexpr Time gurgling = 200ms;
  if (client.water_level < submerged) {
    life.air_until = level.now() + air_supply;
    life.drowning_damage = step;
    return;
  }
  if (life.air_until >= level.now()) return;
  life.air_until += 1s;
  life.drowning_damage = std::min(life.drowning_damage + step, most);
  level.get<ClientPersistent>(player).quiet_until = level.now() + gurgling;
  level.damage(player, {.amount = life.drowning_damage, .means = Means::water});
}

void lava_damage(Level& level, Entity player, const Client& client) {
  if (client.water_level == 0 || (client.water_type & contents::lava) == 0) return;
  if (level.get<ClientPersistent>(player).quiet_until > level.now()) return;
  level.damage(player, {.amount = lava_damage_per_level * client.water_level, .means = Means::lava});
}

void damage_feedback(Level& level, Entity player, Client& client) {
  constexpr int no_direction = 255;
  constexpr int most_shown = 127;
  const DamageTaken wounds = std::exchange(client.wounds, {});
  if (wounds.lost == 0 || level.health(player) <= 0) return;

  DamageFeedback& feedback = client.state.damage;
  const Vec3 angles = angles_of(wounds.direction.value_or(Vec3{}));
  feedback.pitch = wounds.direction ? to_int(angles.x / 360 * 256) : no_direction;
  feedback.yaw = wounds.direction ? to_int(angles.y / 360 * 256) : no_direction;
  feedback.count = std::min(wounds.lost, most_shown);
  ++feedback.event;

  if (Time& quiet_until = level.get<ClientPersistent>(player).quiet_until; quiet_until < level.now()) {
    quiet_until = level.now() + pain_interval;
    level.add_event(player, Event::pain, level.health(player));
  }
}

void end_life_frame(Level& level, Entity player, Client& client) {
  auto& life = level.get<PlayerLife>(player);
  if (life.stage == LifeStage::standing) {
    drown(level, player, client, life);
    lava_damage(level, player, client);
    apply_burn_damage(level, player);
    look_for_mines(level, player);
  }
  if (life.stage == LifeStage::standing) {
    hold_activate(level, player);
    reward_survival(level, player);
  }
  if (life.stage == LifeStage::wounded) end_hopeless_wait(level, player);
  if (life.stage == LifeStage::limbo && take_respawn(level, player)) {
    level.log("respawn", player);
    spawn_player(level, player);
  }
  update_max_health(level, player);
  remember_pose(level, player);
}

/// Gives a player the view of whoever they follow. They keep their own health and weapons.
void copy_followed_view(Level& level, Entity watcher, Client& client) {
  const int& followed = level.get<ClientPersistent>(watcher).followed;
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

void end_player_frames(Level& level) {
  play_late_commands(level);
  if (!round_of(level).intermission) push_and_shove(level);
  // The order decides who of a wave gets the nearest spawn spot.
  for (const Entity player : players_by_rank(level)) {
    if (!level.alive(player)) continue;
    auto& client = level.get<Client>(player);
    event_logger_of(level).cause = 0;
    if (client.team != Team::spectator && !round_of(level).intermission) end_life_frame(level, player, client);
    update_score(level, player);
    damage_feedback(level, player, client);
    copy_followed_view(level, player, client);
    show(level, player, client);
  }
  update_leading_team(level);
}

}  // namespace gentity::et
