#include "games/arena/spawning.hpp"

#include <utility>

#include "engine/level/client.hpp"
#include "engine/level/damage.hpp"
#include "engine/level/player_rules.hpp"
#include "games/arena/animation.hpp"
#include "games/arena/command_timing.hpp"
#include "games/arena/corpse.hpp"
#include "games/arena/death.hpp"
#include "games/arena/end_frame.hpp"
#include "games/arena/load_out.hpp"
#include "games/arena/match.hpp"
#include "games/arena/match_end.hpp"
#include "games/arena/player.hpp"
#include "games/arena/player_move.hpp"
#include "games/arena/scoreboard.hpp"
#include "games/arena/spawn_points.hpp"
#include "games/arena/user_info.hpp"
#include "games/arena/weapons/weapons.hpp"

namespace gentity::arena {
namespace {

void telefrag(Level& level, Entity arriver) {
  for (const Entity victim : players_in(level, level.shared(arriver).box + player_state_of(level, arriver).origin)) {
    level.damage(victim, {.amount = lethal_damage,
                          .attacker = arriver,
                          .inflictor = arriver,
                          .means = Means::telefrag,
                          .flags = damage_flag::no_protection});
  }
}

PlayerState fresh_state(const Level& level, const Client& client, int number, Vec3 origin) {
  // The original leaves entity number 0 here, so a new player does not start out falling. This handle is never alive.
  constexpr Entity no_real_ground{0, 2};
  const PlayerState& old = client.state;
  PlayerState state{.command_time = level.now() - 100ms,
                    .client = number,
                    .move_flags = move_flag::respawned | move_flag::knockback,
                    .move_time = 100,
                    .flags = (old.flags & (entity_flag::teleport | entity_flag::voted)) ^ entity_flag::teleport,
                    .origin = origin,
                    .ground = no_real_ground,
                    .legs_animation = animation::idle,
                    .torso_animation = animation::stand,
                    .events = {.sequence = old.events.sequence},
                    .weapon = weapon::machinegun,
                    .max_health = handicap_of(client),
                    .standing = old.standing};
  if (game_type(level).rounds.locked_spawns) state.move_flags |= weapon_lock;
  ++state.standing.spawn_count;
  return state;
}

void take_best_weapon(PlayerState& state) {
  for (int which = weapon::gauntlet; which < weapon::count; ++which) {
    if (which != weapon::hook && owns(state, which)) state.weapon = which;
  }
}

void show_teleport(Level& level, Entity player, Vec3 where, Event event) {
  if (const Entity flash = level.temp_entity(where, event)) level.net(flash).client = static_cast<int>(player.slot);
}

/// In a team game the scoreboard's last column marks the eliminated.
void set_eliminated(Level& level, Entity player, bool eliminated) {
  auto& persistent = level.get<ClientPersistent>(player);
  persistent.eliminated = eliminated;
  persistent.followed = -1;
  if (is_team_game(level)) level.add<ScoreboardEntry>(player).lives = eliminated ? 1 : 0;
}

void make_eliminated(Level& level, Entity player) {
  auto& client = level.get<Client>(player);
  level.unlink(player);
  level.set_health(player, std::min(level.health(player), 0));
  level.set(player, Trait::damageable, false);
  set_eliminated(level, player, true);
  if (client.state.move_type != MoveType::intermission) client.state.move_type = MoveType::spectator;
  client.wounds = {};
  forget_positions(level, player);
  level.log("eliminate", player);
}

bool must_sit_out(Level& level, Entity player) {
  const auto& may_enter = game_type(level).rounds.may_enter;
  return may_enter && !match_of(level).intermission_at && !may_enter(level, player);
}

/// The stock game leaves such a player at (0 0 0), which may be inside a wall.
void enter_eliminated(Level& level, Entity player) {
  const SpawnSpot view = fixed_viewing_spot(level);
  auto& client = level.get<Client>(player);
  level.get<PlayerLife>(player) = {};
  level.set_health(player, 0);
  client.state.command_time = level.now();
  client.state.origin = view.origin;
  place_body(level, player, client, view.origin);
  set_view(level, player, view.angles);
  make_eliminated(level, player);
  refresh_player_state(level, player, client);
}

}  // namespace

void give_body(Level& level, Entity player) {
  level.set(player, Trait::damageable);
  level.set(player, Trait::no_knockback, false);
  level.on_die(player, kill_player);
  level.shared(player).contents = contents::body;
  level.shared(player).box = standing_box;
}

void spawn_player(Level& level, Entity player) {
  auto& client = level.get<Client>(player);
  auto& persistent = level.get<ClientPersistent>(player);
  const bool plays = client.team != Team::spectator;
  const bool is_joining = !persistent.has_spawned && !persistent.eliminated;
  if (plays && is_joining && must_sit_out(level, player)) return enter_eliminated(level, player);
  begin_life(level, player);
  // A change of team has cleared the flag already, but not the scoreboard's mark.
  if (persistent.eliminated || (is_joining && game_type(level).rounds.may_enter)) set_eliminated(level, player, false);
  const SpawnSpot spot = choose_spot(level, player, !std::exchange(persistent.has_spawned, true));

  client.state = fresh_state(level, client, static_cast<int>(player.slot), spot.origin);
  client.water_level = client.shown_events = 0;
  client.water_type = 0;
  client.wounds = {};
  auto& life = level.get<PlayerLife>(player);
  life = {.spawn_time = level.now(), .air_until = level.now() + air_supply, .pain_muted_until = life.pain_muted_until};
  level.net(player).generic1 = 0;  // The skulls.
  forget_positions(level, player);

  level.set_health(player, equip(level, client.state));
  level.set(player, Trait::god, false);
  give_body(level, player);
  level.set_origin(player, spot.origin);
  set_view(level, player, spot.angles);
  if (plays) {
    if (!client.in_transit) telefrag(level, player);
    level.link(player);
  }

  if (match_of(level).intermission_at) {
    watch_intermission(level, player);
  } else {
    level.fire_targets(spot.marker, player);
    take_best_weapon(client.state);
  }
  report_spawn(level, player);
  // One command drops the player to the floor and starts the animations.
  receive_command(level, player);
  if (plays) {
    player_state_to_net(level, level.net(player), client);
    place_body(level, player, client, client.state.origin);
    level.link(player);
  }
  end_player_frame(level, player);
  player_state_to_net(level, level.net(player), client);
}

void show_arrival(Level& level, Entity player) {
  if (level.get<ClientPersistent>(player).eliminated) return;
  show_teleport(level, player, player_state_of(level, player).origin, Event::teleport_in);
}

void respawn_player(Level& level, Entity player) {
  leave_corpse(level, player);
  spawn_player(level, player);
  level.log("respawn", player);
  if (!game_type(level).rounds.locked_spawns) show_arrival(level, player);
}

void eliminate_player(Level& level, Entity player) {
  // A player who is still dying, as in a `kill` hook, has not yet given up what they carry.
  release_belongings(level, player);
  if (level.health(player) <= 0) leave_corpse(level, player);
  player_state_of(level, player).powerups = {};
  level.net(player).powerups = 0;
  make_eliminated(level, player);
}

void teleport_player(Level& level, Entity player, Vec3 origin, Vec3 angles) {
  constexpr float exit_speed = 400;
  auto& client = level.get<Client>(player);
  PlayerState& state = client.state;
  const bool plays = client.team != Team::spectator && state.move_type != MoveType::spectator;
  if (plays) {
    show_teleport(level, player, state.origin, Event::teleport_out);
    show_teleport(level, player, origin, Event::teleport_in);
  }
  level.unlink(player);
  state.origin = origin + Vec3{0, 0, 1};
  state.velocity = axes_of(angles).forward * exit_speed;
  state.move_time = 160;
  state.move_flags |= move_flag::knockback;
  state.flags ^= entity_flag::teleport;
  forget_positions(level, player);
  set_view(level, player, angles);
  place_body(level, player, client, state.origin);
  level.log("teleport", player);

  if (plays) telefrag(level, player);
  player_state_to_net(level, level.net(player), client);
  if (plays) level.link(player);
}

}  // namespace gentity::arena
