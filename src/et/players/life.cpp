#include "et/players/life.hpp"

#include "et/classes/carried.hpp"
#include "et/classes/spawn_spots.hpp"
#include "et/engineering/engineering.hpp"
#include "et/guns/guns.hpp"
#include "et/movement/player_move.hpp"
#include "et/players/body.hpp"
#include "et/team.hpp"
#include "et/weapons/arms.hpp"
#include "et/weapons/fire.hpp"
#include "et/weapons/load_out.hpp"
#include "game/damage.hpp"
#include "game/movers/push.hpp"
#include "game/settings.hpp"

namespace gentity::et {
namespace {

constexpr Vec3 above_spot{0, 0, 9};
constexpr float wounded_top = 24;
constexpr Time spawn_protection = 3000ms;
constexpr int getting_up_ms = 2100;
constexpr float points_for_kill = 3;
constexpr float points_for_revive = 4;

/// Each medic makes the whole team tougher.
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

int health_above_start(const Combatant& combatant) { return combatant.level_of(Skill::battle_sense) >= 3 ? 15 : 0; }

/// What outlives a life is the standing, and the counters by which clients tell new events from old.
void reset_state(Level& level, Client& client, const Combatant& combatant) {
  const PlayerState old = std::exchange(client.state, {});
  PlayerState& state = client.state;
  state.client = old.client;
  state.events = old.events;
  state.flags = (old.flags ^ entity_flag::teleport) & entity_flag::teleport;
  state.standing = old.standing;
  state.standing.team = client.team;
  ++state.standing.spawn_count;

  state.command_time = level.now();
  state.move_type = client.team == Team::spectator ? MoveType::spectator : MoveType::normal;
  state.gravity = to_int(settings_of(level).gravity);
  state.speed = to_int(settings_of(level).speed);
  state.view_height = standing_view_height;
  state.health = starting_health(level, client.team);
  state.max_health = state.health + health_above_start(combatant);
  client.wounds = {};
  client.water_level = 0;
}

/// What spawning and being revived have in common.
void stand_up(Level& level, Entity player, Client& client) {
  const bool plays = client.team != Team::spectator;
  level.get<Life>(player) = {.air_until = level.now() + air_supply};
  level.get<Stance>(player) = {};
  level.get<Combatant>(player).protected_until = level.now() + spawn_protection;
  level.set_health(player, client.state.health);
  level.set(player, Trait::damageable, plays);
  level.set(player, Trait::no_knockback, false);
  level.shared(player).contents = plays ? contents::body : 0;
}

void credit_kill(Level& level, Entity victim, const Hit& hit) {
  if (const Entity obituary =
          level.temp_entity(level.shared(victim).origin, Event::obituary, static_cast<int>(hit.means))) {
    level.net(obituary).other = victim;
    level.net(obituary).other2 = hit.attacker;
    level.shared(obituary).server_flags |= server_flag::broadcast;
  }
  const std::optional<Skill> skill = skill_behind(hit.means);
  if (skill && !team_mates(level, victim, hit.attacker)) add_skill_points(level, hit.attacker, *skill, points_for_kill);
}

void fall_wounded(Level& level, Entity self, const Hit& hit) {
  auto& client = level.get<Client>(self);
  auto& life = level.get<Life>(self);
  if (life.stage != LifeStage::standing) return;
  const bool was_on_vehicle = rides_vehicle(level, self);
  life.stage = LifeStage::wounded;
  life.fell_at = level.now();
  client.state.move_type = MoveType::dead;
  ++client.state.standing.deaths;
  credit_kill(level, self, hit);

  SharedState& body = level.shared(self);
  body.contents = was_on_vehicle ? 0 : contents::corpse;
  body.box.maxs.z = wounded_top;
  level.link(self);
  level.add_event(self, Event::death_1);

  // The script hears of some of these, and its reply may finish the player off.
  dismount(level, self);
  end_disguise(level, self);
  level.get<Arms>(self).zooming = false;
  drop_lit_grenade(level, self);
  drop_objective(level, self);
  remove_satchel_of(level, self);
  if (was_on_vehicle || hit.means == Means::suicide) enter_limbo(level, self);
}

}  // namespace

void Life::declare(Fields& fields) {
  fields.state("stage", stage);
  fields.state("fell_at", fell_at);
  fields.state("adrenaline_until", adrenaline_until);
  fields.state("burnt_at", burnt_at);
  fields.state("air_until", air_until);
  fields.state("drowning_damage", drowning_damage);
  fields.state("second_ms", second_ms);
  fields.state("has_helmet", has_helmet);
}

void declare_player(Registry& registry) {
  registry.add({.name = "player",
                .help = "Someone who has joined.",
                .shape = Shape::runtime,
                .parts = {part<Combatant>, part<Life>, part<Stance>, part<Arms>},
                .pain = note_wound,
                .die = fall_wounded});
  registry.add(part<Waves>);
  declare_bodies(registry);
}

void show(Level& level, Entity player, Client& client) {
  NetState& net = level.net(player);
  show_player(level, net, client);
  if (client.state.move_type == MoveType::dead && is_in_limbo(level, player)) net.type = EntityType::invisible;
}

void spawn_player(Level& level, Entity player) {
  auto& client = level.get<Client>(player);
  auto& combatant = level.get<Combatant>(player);
  const bool plays = client.team != Team::spectator;
  level.unlink(player);
  combatant.player_class = combatant.next_class;
  combatant.followed = -1;
  combatant.disguised = false;
  reset_state(level, client, combatant);
  stand_up(level, player, client);
  level.get<Arms>(player) = {};
  fill_charge(level, player);
  if (plays) issue_load_out(level, player);

  const Entity spot = choose_spawn_spot(level, client.team, combatant.spawn_area);
  if (!spot && !client.in_transit) {
    level.warn({}, "no-spawn-point", "the map has no spawn spot; players start at (0 0 0)");
  }
  SharedState& body = level.shared(player);
  body.origin = client.state.origin = spot ? level.shared(spot).origin + above_spot : Vec3{};
  body.box = standing_box;
  body.server_flags |= capsule_flag;
  set_view(level, player, spot ? level.shared(spot).angles : Vec3{});
  show(level, player, client);
  if (!plays) return;
  level.link(player);
  level.fire_targets(spot, player);
}

void revive(Level& level, Entity patient, Entity medic) {
  auto& client = level.get<Client>(patient);
  PlayerState& state = client.state;
  level.log("revive", patient, level.get<Client>(medic).name);
  state.health = skill_level(level, medic, Skill::first_aid) >= 3 ? state.max_health : state.max_health / 2;
  state.move_type = MoveType::normal;
  // Under a low roof they come up crouching.
  state.move_flags = locked_flag | move_flag::ducked;
  state.move_time = getting_up_ms;
  state.velocity = {};
  state.weapon_state = WeaponState::ready;
  state.weapon_time = 0;
  stand_up(level, patient, client);
  set_view(level, patient, state.view_angles);
  show(level, patient, client);
  level.link(patient);
  add_skill_points(level, medic, Skill::first_aid, points_for_revive);
}

void enter_limbo(Level& level, Entity player) {
  auto& client = level.get<Client>(player);
  if (!is_wounded(level, player)) return;
  level.get<Life>(player).stage = LifeStage::limbo;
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

bool may_follow(const Level& level, Entity watcher, Entity subject) {
  if (!is_standing(level, subject) && !is_wounded(level, subject)) return false;
  return team_of(level, watcher) == Team::spectator || team_mates(level, watcher, subject);
}

void follow_next(Level& level, Entity watcher) {
  int& followed = level.get<Combatant>(watcher).followed;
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

void commit_suicide(Level& level, Entity player) {
  if (!is_standing(level, player)) return enter_limbo(level, player);
  take_health(level, player,
              {.amount = level.health(player), .attacker = player, .inflictor = player, .means = Means::suicide});
}

void teleport_player(Level& level, Entity player, Vec3 origin, Vec3 angles) {
  auto& client = level.get<Client>(player);
  dismount(level, player);
  level.shared(player).origin = client.state.origin = origin + Vec3{0, 0, 1};
  client.state.flags ^= entity_flag::teleport;
  set_view(level, player, angles);
  show(level, player, client);
  if (level.shared(player).link.linked) level.link(player);
}

}  // namespace gentity::et
