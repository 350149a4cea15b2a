#include "games/et/players/life.hpp"

#include <utility>

#include "engine/level/damage.hpp"
#include "engine/level/match/match_rules.hpp"
#include "engine/level/movers/mover.hpp"
#include "engine/level/player_rules.hpp"
#include "engine/level/settings.hpp"
#include "games/et/classes/carried.hpp"
#include "games/et/classes/spawn_spots.hpp"
#include "games/et/engineering/engineering.hpp"
#include "games/et/guns/guns.hpp"
#include "games/et/means.hpp"
#include "games/et/movement/player_move.hpp"
#include "games/et/players/body.hpp"
#include "games/et/players/moving.hpp"
#include "games/et/players/rewards.hpp"
#include "games/et/weapons/fire.hpp"
#include "games/et/weapons/inventory.hpp"
#include "games/et/weapons/loadout.hpp"
#include "gentity/et/team.hpp"
#include "gentity/hooks.hpp"

namespace gentity::et {
namespace {

constexpr Vec3 above_spot{0, 0, 9};
constexpr Time spawn_protection = 3000ms;
constexpr int getting_up_ms = 2100;
constexpr Time before_first_change = 1000ms;

/// The health with which the team's players spawn. Each medic on the team raises it.
int starting_health(Level& level, Team team) {
  constexpr int usual = 100;
  constexpr int per_medic = 10;
  constexpr int most = 125;
  int health = usual;
  for_each_player(level, [&](Entity player, const Client& client) {
    if (client.team == team && is_class(level, player, PlayerClass::medic)) health += per_medic;
  });
  return std::min(health, most);
}

int health_above_start(const ClientPersistent& persistent) {
  return persistent.level_of(Skill::battle_sense) >= 3 ? 15 : 0;
}

/// Resets the player state for a new life. It keeps the standing, and the counters by which clients tell new events
/// from old.
void reset_state(Level& level, Client& client, const ClientPersistent& persistent, int health) {
  const PlayerState old = std::exchange(client.state, {});
  PlayerState& state = client.state;
  state.client = old.client;
  state.events = old.events;
  state.flags = (old.flags ^ entity_flag::teleport) & entity_flag::teleport;
  state.standing = old.standing;
  ++state.standing.spawn_count;

  state.command_time = level.now();
  state.move_type = client.team == Team::spectator ? MoveType::spectator : MoveType::normal;
  state.gravity = to_int(settings_of(level).gravity);
  state.speed = to_int(settings_of(level).speed);
  state.view_height = standing_view_height;
  state.max_health = health + health_above_start(persistent);
  client.wounds = {};
  client.water_level = 0;
}

/// What spawning and being revived have in common.
void stand_up(Level& level, Entity player, const Client& client, int health) {
  const bool plays = client.team != Team::spectator;
  level.get<PlayerLife>(player) = {.air_until = level.now() + air_supply};
  level.get<Stance>(player) = {};
  level.get<ClientPersistent>(player).protected_until = level.now() + spawn_protection;
  level.set_health(player, health);
  level.set(player, Trait::damageable, plays);
  level.set(player, Trait::no_knockback, false);
  level.shared(player).contents = plays ? contents::body : 0;
}

void credit_kill(Level& level, Entity victim, const Hit& hit) {
  if (const Entity obituary =
          level.temp_entity(level.shared(victim).origin, Event::obituary, legacy_means(level, hit).number)) {
    level.net(obituary).other = victim;
    level.net(obituary).other2 = hit.attacker;
    level.shared(obituary).server_flags |= server_flag::broadcast;
  }
  if (team_mates(level, victim, hit.attacker)) {
    level.get<PlayerLife>(victim).felled_by_own_team = true;
  } else if (game_type(level).scores_kills) {
    reward_kill(level, hit);
  }
}

void fall_wounded(Level& level, Entity self, const Hit& hit) {
  auto& client = level.get<Client>(self);
  auto& life = level.get<PlayerLife>(self);
  if (life.stage != LifeStage::standing) return;
  const bool was_on_vehicle = rides_vehicle(level, self);
  life.stage = LifeStage::wounded;
  life.fell_at = level.now();
  collapse(level, self, hit);
  ++client.state.standing.deaths;
  credit_kill(level, self, hit);
  if (const auto& kill = game_type(level).kill) kill(level, self, hit);
  // The hook may have revived the player, or given them another life.
  if (life.stage != LifeStage::wounded) return;

  SharedState& body = level.shared(self);
  body.contents = was_on_vehicle ? 0 : contents::corpse;
  body.box.maxs.z = wounded_height(level);
  level.link(self);
  level.add_event(self, Event::death_1);

  // Some of the following raise script events, whose handlers may finish the player off.
  dismount(level, self);
  end_disguise(level, self);
  level.get<Inventory>(self).zooming = false;
  drop_lit_grenade(level, self);
  drop_objective(level, self);
  remove_satchel_of(level, self);
  if (was_on_vehicle || hit.means == Means::suicide) enter_limbo(level, self);
  raise(level, hook::Death{self, hit});
}

}  // namespace

void PlayerLife::declare(Fields& fields) {
  fields.state("stage", stage);
  fields.state("fell_at", fell_at);
  fields.state("adrenaline_until", adrenaline_until);
  fields.state("burnt_at", burnt_at);
  fields.state("burnt_by", burnt_by);
  fields.state("next_burn", next_burn);
  fields.state("air_until", air_until);
  fields.state("drowning_damage", drowning_damage);
  fields.state("second_ms", second_ms);
  fields.state("has_helmet", has_helmet);
  fields.state("felled_by_own_team", felled_by_own_team);
}

void declare_player(Registry& registry) {
  registry.add({.name = "player",
                .help = "Someone who has joined.",
                .shape = Shape::runtime,
                .parts = {part<ClientPersistent>, part<PlayerLife>, part<Stance>, part<Inventory>},
                .pain = record_damage,
                .die = fall_wounded});
  declare_moving(registry);
  declare_bodies(registry);
}

void spawn_player(Level& level, Entity player) {
  auto& client = level.get<Client>(player);
  auto& persistent = level.get<ClientPersistent>(player);
  const bool plays = client.team != Team::spectator;
  begin_life(level, player);
  level.unlink(player);
  persistent.player_class = persistent.next_class;
  persistent.followed = -1;
  persistent.disguised = false;
  const int health = starting_health(level, client.team);
  reset_state(level, client, persistent, health);
  stand_up(level, player, client, health);
  level.get<Inventory>(player) = {.no_change_until = level.now() + before_first_change};
  fill_charge(level, player);
  if (plays) give_loadout(level, player);

  const Entity chosen =
      plays ? spawn_point_chosen_for(level, player, client.state.standing.spawn_count == 1) : Entity{};
  const Entity spot = chosen ? chosen : choose_spawn_spot(level, client.team, persistent.spawn_area, player);
  if (!spot && !client.in_transit) {
    level.warn({}, "no-spawn-point", "the map has no spawn spot; players start at (0 0 0)");
  }
  SharedState& body = level.shared(player);
  client.state.origin = spot ? level.shared(spot).origin + above_spot : Vec3{};
  place_body(level, player, client, client.state.origin);
  body.box = standing_box;
  body.server_flags |= capsule_flag;
  set_view(level, player, spot ? level.shared(spot).angles : Vec3{});
  show(level, player, client);
  if (!plays) return;
  level.link(player);
  level.fire_targets(spot, player);
  play_first_move(level, player);
}

void end_spawn_period(Level& level, Entity player) {
  level.get<ClientPersistent>(player).protected_until = {};
  level.get<Inventory>(player).no_change_until = {};
  player_state_of(level, player).move_flags &= ~move_flag::respawned;
}

void revive(Level& level, Entity patient, Entity medic) {
  const PlayerLife before = level.get<PlayerLife>(patient);
  auto& client = level.get<Client>(patient);
  PlayerState& state = client.state;
  level.log("revive", patient, medic ? player_name(level, medic) : "");
  const int health = skill_level(level, medic, Skill::first_aid) >= 3 ? state.max_health : state.max_health / 2;
  state.move_type = MoveType::normal;
  // A revived player starts crouched, in case there is no room to stand.
  state.move_flags = locked_flag | move_flag::ducked;
  state.move_time = getting_up_ms;
  state.legs_timer = state.torso_timer = 0;
  animate(level, patient, Action::revive);
  state.velocity = {};
  state.weapon_state = WeaponState::ready;
  state.weapon_time = 0;
  stand_up(level, patient, client, health);
  level.get<PlayerLife>(patient).has_helmet = before.has_helmet;
  set_view(level, patient, state.view_angles);
  show(level, patient, client);
  level.link(patient);
  if (!before.felled_by_own_team) earn(level, medic, reward::revive);
}

void enter_limbo(Level& level, Entity player) {
  auto& client = level.get<Client>(player);
  if (!is_wounded(level, player)) return;
  level.get<PlayerLife>(player).stage = LifeStage::limbo;
  level.log("limbo", player);
  drop_main_weapon(level, player);
  if (level.shared(player).contents != 0 && level.health(player) > gib_health) leave_body(level, player);
  level.shared(player).contents = 0;
  level.set(player, Trait::damageable, false);
  level.unlink(player);
  client.state.velocity = {};
  show(level, player, client);
  follow_next(level, player);
}

void withdraw(Level& level, Entity player) {
  dismount(level, player);
  drop_objective(level, player);
  remove_charges_of(level, player);
}

void wait_in_limbo(Level& level, Entity player) {
  withdraw(level, player);
  if (is_in_limbo(level, player)) return;
  level.get<PlayerLife>(player).stage = LifeStage::wounded;
  player_state_of(level, player).move_type = MoveType::dead;
  level.set_health(player, 0);
  enter_limbo(level, player);
}

bool may_follow(const Level& level, Entity watcher, Entity subject) {
  if (!is_standing(level, subject) && !is_wounded(level, subject)) return false;
  return team_of(level, watcher) == Team::spectator || team_mates(level, watcher, subject);
}

void follow_next(Level& level, Entity watcher) {
  int& followed = level.get<ClientPersistent>(watcher).followed;
  const int last = std::exchange(followed, -1);
  for (int step = 1; step <= max_clients && followed < 0; ++step) {
    const int candidate = (last + step) % max_clients;
    if (may_follow(level, watcher, level.player(candidate))) followed = candidate;
  }
}

void gib(Level& level, Entity player) {
  if (is_in_limbo(level, player)) return;
  level.set(player, Trait::damageable, false);
  level.shared(player).contents = 0;
  level.link(player);
  level.add_event(player, Event::gib);
}

void commit_suicide(Level& level, Entity player, SuicideCause cause) {
  if (!is_standing(level, player)) return enter_limbo(level, player);
  take_health(level, player,
              {.amount = level.health(player),
               .attacker = player,
               .inflictor = player,
               .means = Means::suicide,
               .flags = cause == SuicideCause::team_change ? hit_flag::team_change : hit_flag::none});
}

void teleport_player(Level& level, Entity player, Vec3 origin, Vec3 angles) {
  auto& client = level.get<Client>(player);
  dismount(level, player);
  client.state.origin = origin + Vec3{0, 0, 1};
  place_body(level, player, client, client.state.origin);
  client.state.flags ^= entity_flag::teleport;
  set_view(level, player, angles);
  show(level, player, client);
  if (level.shared(player).link.linked) level.link(player);
}

}  // namespace gentity::et
