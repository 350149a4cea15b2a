#include "games/arena/death.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/outbox.hpp"
#include "engine/level/callbacks.hpp"
#include "engine/level/client.hpp"
#include "engine/level/damage.hpp"
#include "engine/level/level_access.hpp"
#include "games/arena/animation.hpp"
#include "games/arena/corpse.hpp"
#include "games/arena/items.hpp"
#include "games/arena/load_out.hpp"
#include "games/arena/match.hpp"
#include "games/arena/modifiers.hpp"
#include "games/arena/player.hpp"
#include "games/arena/scoreboard.hpp"
#include "games/arena/sprees.hpp"
#include "games/arena/team_items.hpp"
#include "games/arena/weapons/weapons.hpp"
#include "gentity/hooks.hpp"

namespace gentity::arena {
namespace {

constexpr Time shortest_death = 1700ms;

std::string_view logged_name(Means means) {
  static constexpr auto names = std::to_array<std::string_view>(
      {"UNKNOWN",  "SHOTGUN",        "GAUNTLET", "MACHINEGUN",    "GRENADE",      "GRENADE_SPLASH",
       "ROCKET",   "ROCKET_SPLASH",  "PLASMA",   "PLASMA_SPLASH", "RAILGUN",      "LIGHTNING",
       "BFG",      "BFG_SPLASH",     "WATER",    "SLIME",         "LAVA",         "CRUSH",
       "TELEFRAG", "FALLING",        "SUICIDE",  "TARGET_LASER",  "TRIGGER_HURT", "NAIL",
       "CHAINGUN", "PROXIMITY_MINE", "KAMIKAZE", "JUICED",        "GRAPPLE"});
  const auto index = static_cast<std::size_t>(means);
  return names.at(index < names.size() ? index : 0);
}

void announce_death(Level& level, Entity victim, Entity killer, Means means, bool counts) {
  const auto name = [&](Entity who) { return who == world_entity ? "<world>" : level.get<Client>(who).name; };
  outbox_of(level).print(fmt::format("Kill: {} {} {}: {} killed {} by MOD_{}", killer.slot, victim.slot,
                                     static_cast<int>(means), name(killer), name(victim), logged_name(means)));
  const Entity obituary = level.temp_entity(level.shared(victim).origin, Event::obituary, static_cast<int>(means));
  if (!obituary) return;
  level.net(obituary).other = victim;
  level.net(obituary).other2 = killer;
  // Clients tell the killer that it was a team mate.
  level.net(obituary).generic1 = same_team(level, victim, killer) ? 1 : 0;
  level.shared(obituary).server_flags = counts ? server_flag::broadcast : server_flag::no_client;
}

void reward_killer(Level& level, Entity victim, Entity killer, Means means) {
  constexpr Time quick_succession = 3000ms;
  constexpr int humiliated = 2;
  if (means == Means::gauntlet) {
    count_award(level, killer, Award::gauntlet);
    player_state_of(level, victim).standing.player_events ^= humiliated;
  }
  log_kill_challenges(level, victim, killer, means);
  const std::optional<Time> last_kill = std::exchange(level.get<PlayerLife>(killer).last_kill, level.now());
  // As in the stock game, a first kill counts as quick while the server's clock is that young.
  const bool is_quick = level.now() - last_kill.value_or(0ms) < quick_succession;
  count_multikill(level, killer, is_quick && last_kill);
  if (is_quick) count_award(level, killer, Award::excellent);
}

void score_kill(Level& level, Entity victim, Entity killer, Means means, bool counts) {
  const GameType& type = game_type(level);
  if (killer != world_entity && killer != victim && !same_team(level, victim, killer)) {
    if (type.scores_kills) add_score(level, killer, level.shared(victim).origin, 1);
    if (type.scores_kills || type.rounds.kill_awards) reward_killer(level, victim, killer, means);
    return;
  }
  if (!type.scores_kills || !counts) return;
  const Entity culprit = killer == world_entity ? victim : killer;
  const bool has_points = player_state_of(level, culprit).standing.score > 0;
  if (count_players(level) < 3 || (has_points && (killer == world_entity || !is_team_game(level)))) {
    add_score(level, culprit, level.shared(victim).origin, -1);
  }
}

void drop_weapon(Level& level, Entity player, const Client& client) {
  if (has_load_out(level)) return;
  const PlayerState& state = client.state;
  int which = level.net(player).weapon;
  const bool putting_away = state.weapon_state == WeaponState::dropping;
  if (putting_away && (which == weapon::machinegun || which == weapon::hook)) which = client.command.weapon;
  if (which > weapon::machinegun && which != weapon::hook && owns(state, which) && state.ammo.at(which) != 0) {
    drop_item(level, player, item_index(ItemKind::weapon, which), 0);
  }
}

void drop_powerups(Level& level, Entity player, const PlayerState& state) {
  if (game_type(level).scarce_weapons) return;
  float yaw = 0;
  const int first = game_type(level).rounds.load_out ? powerup::red_flag : powerup::quad;
  for (int which = first; which <= powerup::neutral_flag; ++which) {
    const Time left = state.powerups.at(which) - level.now();
    if (left <= 0ms) continue;
    const bool is_flag = which >= powerup::red_flag;
    const Entity item =
        drop_item(level, player, item_index(is_flag ? ItemKind::team : ItemKind::powerup, which), yaw += 45);
    if (item && !is_flag)
      level.get<Item>(item).count = static_cast<int>(std::clamp<std::int64_t>(left / 1s, 1, 1'000'000));
  }
}

void return_rune(Level& level, PlayerState& state, PlayerLife& life) {
  state.persistent_item = 0;
  const Entity rune = std::exchange(life.rune, {});
  if (level.alive(rune)) reveal_item(level, rune);
}

void face_killer(Level& level, Entity victim, PlayerState& state, const Hit& hit) {
  NetState& net = level.net(victim);
  const Entity culprit = hit.attacker != victim ? hit.attacker : hit.inflictor;
  const NetState* seen = level.find_net(culprit);
  const Vec3 toward = (seen != nullptr ? seen->pos.base : Vec3{}) - net.pos.base;
  state.dead_yaw = to_int(culprit != victim ? angles_of(toward).y : net.angles.y);
  state.view_angles = net.angles = {0, net.angles.y, 0};
}

Time earliest_respawn(Level& level, Entity victim) {
  const auto& own_wait = game_type(level).rounds.respawn_wait;
  const Time usual = shortest_death + Time(arena_settings(level).max_clients);
  return next_respawn_wave(level, level.now() + (own_wait ? own_wait(level, victim).value_or(usual) : usual));
}

void fall_dead(Level& level, Entity victim, PlayerState& state, int killer_number) {
  constexpr int ways_to_die = 3;
  int& next = match_of(level).next_death_animation;
  const int way = std::exchange(next, (next + 1) % ways_to_die);
  level.set_health(victim, std::max(level.health(victim), gib_health + 1));
  state.legs_animation = animation::started(state.legs_animation, animation::death_1 + 2 * way);
  state.torso_animation = animation::started(state.torso_animation, animation::death_1 + 2 * way);
  level.add_event(victim, Event::death_1 + way, killer_number);
  level.on_die(victim, body_die);
  start_kamikaze_timer(level, victim);
}

}  // namespace

void kill_player(Level& level, Entity player, const Hit& hit) {
  auto& client = level.get<Client>(player);
  auto& life = level.get<PlayerLife>(player);
  PlayerState& state = client.state;
  if (state.move_type == MoveType::dead || match_of(level).intermission_at) return;
  disarm(level, player);
  state.move_type = MoveType::dead;

  const Entity killer = level.player_state(hit.attacker) != nullptr ? hit.attacker : world_entity;
  const GameType& type = game_type(level);
  const bool counts = !type.rounds.counts_death || type.rounds.counts_death(level, player);
  count_spree(level, player, killer);
  announce_death(level, player, killer, hit.means, counts);
  ++state.standing.deaths;
  score_kill(level, player, killer, hit.means, counts);
  if (type.kill) type.kill(level, player, hit);
  if (state.move_type == MoveType::dead) call_team_item_hook(level, &TeamItemHooks::after_death, player);
  const Time respawn_time = earliest_respawn(level, player);
  // A hook may have given the player another life or team.
  if (state.move_type != MoveType::dead) return;

  if (hit.means == Means::suicide) release_team_item(level, player, Release::send_home);
  drop_weapon(level, player, client);
  drop_powerups(level, player, state);
  return_rune(level, state, life);
  state.powerups = {};

  life.respawn_time = respawn_time;
  report_death(level, player);
  NetState& net = level.net(player);
  net.weapon = weapon::none;
  net.powerups = net.loop_sound = 0;
  face_killer(level, player, state, hit);
  SharedState& shared = level.shared(player);
  shared.contents = contents::corpse;
  shared.box.maxs.z = -8;

  const bool in_no_drop = (level.point_contents(shared.origin) & contents::no_drop) != 0;
  if (hit.means == Means::suicide || (level.health(player) <= gib_health && !in_no_drop)) {
    gib(level, player, static_cast<int>(killer.slot));
  } else {
    fall_dead(level, player, state, static_cast<int>(killer.slot));
  }
  level.link(player);
  raise(level, hook::Death{player, hit});
}

void release_belongings(Level& level, Entity player) {
  // An eliminated player has nothing, though their state may be a copy of a carrier's.
  if (level.get<ClientPersistent>(player).eliminated) return;
  disarm(level, player);
  release_team_item(level, player, Release::send_home);
  return_rune(level, player_state_of(level, player), level.get<PlayerLife>(player));
}

void commit_suicide(Level& level, Entity player, Entity culprit) {
  if (level.health(player) <= 0) return;
  level.set(player, Trait::god, false);
  level.set_health(player, lowest_health);
  // A suicide while falling does not deny the frag to whoever pushed the player.
  const Entity pusher = level.get<PlayerLife>(player).pusher;
  const bool pushed = level.alive(pusher);
  call(level, Callback::die, player,
       Hit{.amount = lethal_damage,
           .attacker = pushed ? pusher : culprit,
           .inflictor = player,
           .means = pushed ? Means::falling : Means::suicide});
}

}  // namespace gentity::arena
