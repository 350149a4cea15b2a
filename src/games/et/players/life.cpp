#include "games/et/players/life.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/level/match/match_rules.hpp"
#include "engine/level/movers/mover.hpp"
#include "engine/level/player_rules.hpp"
#include "engine/level/settings.hpp"
#include "games/et/classes/spawn_spots.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/commands/statistics.hpp"
#include "games/et/guns/guns.hpp"
#include "games/et/log.hpp"
#include "games/et/match/intermission.hpp"
#include "games/et/players/body.hpp"
#include "games/et/players/crowding.hpp"
#include "games/et/players/health.hpp"
#include "games/et/players/hints.hpp"
#include "games/et/players/hit_boxes.hpp"
#include "games/et/players/moving.hpp"
#include "games/et/weapons/inventory.hpp"
#include "games/et/weapons/loadout.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

constexpr Vec3 above_spot{0, 0, 9};
constexpr Time spawn_protection = 3000ms;
constexpr int getting_up_ms = 2100;
constexpr PerEdition<Time> before_first_change{.v2_60 = 1000ms, .legacy = 0ms};
/// A revived player looks where they did when they were struck down.
constexpr PerEdition<bool> revive_restores_view{.v2_60 = false, .legacy = true};

/// Wipes the state of a player who spawns or is revived, but for their standing.
void reset_state(Level& level, Entity player, Client& client) {
  constexpr std::uint32_t kept_flags = entity_flag::teleport | entity_flag::ready | entity_flag::voted;
  const PlayerState old = std::exchange(client.state, {});
  PlayerState& state = client.state;
  state.client = old.client;
  state.flags = (old.flags ^ entity_flag::teleport) & kept_flags;
  state.standing = old.standing;
  ++state.standing.spawn_count;

  state.command_time = level.now();
  state.move_type = client.team == Team::spectator ? MoveType::spectator : MoveType::normal;
  state.gravity = to_int(settings_of(level).gravity);
  state.speed = to_int(settings_of(level).speed);
  state.view_height = standing_view_height;
  client.shown_events = 0;
  client.wounds = {};
  client.water_level = 0;
  level.get<PlayerLife>(player) = {.air_until = level.now() + air_supply};
  level.get<Stance>(player) = {};
  level.add<PoseHistory>(player) = {};
  if (auto* shown = level.find<NetExtras>(player)) shown->fire_start = shown->fire_end = 0;
  clear_readout(level, player);
}

void stand_up(Level& level, Entity player, const Client& client, int health) {
  const bool plays = client.team != Team::spectator;
  level.get<ClientPersistent>(player).protected_until = level.now() + spawn_protection;
  level.set_health(player, health);
  level.set(player, Trait::damageable, plays);
  level.set(player, Trait::no_knockback, false);
  level.shared(player).contents = plays ? contents::body : 0;
}

/// Gives a revived player the weapons that they had, at rest. A scope is lowered and a stand folded.
void restore_weapons(Inventory& inventory, PlayerState& state, const PlayerState& old) {
  for (Magazine& magazine : inventory.magazines) magazine.heat = 0;
  inventory = {.magazines = inventory.magazines,
               .main_weapon = inventory.main_weapon,
               .spent_grenade = inventory.spent_grenade,
               .silencer_fitted = inventory.silencer_fitted,
               .launcher_fitted = inventory.launcher_fitted};
  const WeaponInfo& held = weapon_info(held_by(old));
  state.weapons = old.weapons;
  state.weapon = static_cast<int>(held.is(weapon_trait::set | weapon_trait::scoped) ? held.alternate : held.weapon);
}

void announce_revive(Level& level, Entity patient, Entity medic, bool earns_points) {
  const PlayerState& state = player_state_of(level, patient);
  if (const Entity notice = level.temp_entity(state.origin, Event::revive, state.client)) {
    level.net(notice).client = is_player(level, medic) ? player_state_of(level, medic).client : state.client;
    level.add<NetExtras>(notice).effect3 = level.get<ClientPersistent>(patient).protected_until.count();
  }
  if (!is_player(level, medic)) return;
  center_print(level, medic, fmt::format("You have revived {}^7!", player_name(level, patient)));
  center_print(level, patient, fmt::format("You have been revived by {}^7!", player_name(level, medic)));
  log_deed(level, "Medic_Revive", medic, patient);
  count_revive(level, medic);
  if (earns_points) earn(level, medic, reward::revive);
}

}  // namespace

void PlayerLife::declare(Fields& fields) {
  fields.state("stage", stage);
  fields.state("fell_at", fell_at);
  fields.state("fall_ends_at", fall_ends_at);
  fields.state("fall_animations", fall_animations);
  fields.state("view_when_felled", view_when_felled);
  fields.state("revives", revives);
  fields.state("usual_max_health", usual_max_health);
  fields.state("combat", combat);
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
  registry.add(part<Readout>);
  registry.add(part<PoseHistory>);
  declare_moving(registry);
  declare_hints(registry);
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
  reset_state(level, player, client);
  client.state.max_health = level.get<PlayerLife>(player).usual_max_health = usual_max_health(level, player);
  stand_up(level, player, client, starting_health(level, player));
  level.get<Inventory>(player) = {.animation = animation_toggle,
                                  .no_change_until = level.now() + before_first_change(level)};
  fill_charge(level, player);
  if (plays) give_loadout(level, player);

  const Entity chosen =
      plays ? spawn_point_chosen_for(level, player, client.state.standing.spawn_count == 1) : Entity{};
  const Entity spot = chosen ? chosen : choose_spawn_spot(level, client.team, persistent.spawn_area, player);
  if (!spot && !client.in_transit) {
    level.warn({}, "no-spawn-point", "the map has no spawn spot; players start at (0 0 0)");
  }
  SharedState& body = level.shared(player);
  ViewPoint start = spot ? ViewPoint{level.shared(spot).origin + above_spot, level.shared(spot).angles} : ViewPoint{};
  if (!plays && level.classname(spot ? spot : player) == "info_player_intermission") start = spectator_view(level);
  client.state.origin = level.net(player).origin = start.origin;
  place_body(level, player, client, client.state.origin);
  body.box = standing_box;
  body.server_flags |= capsule_flag;
  set_view(level, player, start.angles);
  show(level, player, client);
  if (!plays) return;
  level.link(player);
  level.fire_targets(spot, player);
  play_first_move(level, player);
}

void end_spawn_period(Level& level, Entity player) {
  level.get<ClientPersistent>(player).protected_until = {};
  level.get<Inventory>(player).no_change_until = {};
  level.add<PoseHistory>(player).poses.clear();
  player_state_of(level, player).move_flags &= ~move_flag::respawned;
}

void revive(Level& level, Entity patient, Entity medic) {
  auto& client = level.get<Client>(patient);
  auto& life = level.get<PlayerLife>(patient);
  const PlayerLife before = life;
  const PlayerState old = client.state;
  PlayerState& state = client.state;
  level.log("revive", patient, medic ? player_name(level, medic) : "");
  reset_state(level, patient, client);
  life.has_helmet = before.has_helmet;
  life.usual_max_health = before.usual_max_health;
  life.revives = before.revives + 1;
  ++level.get<ClientPersistent>(patient).revives;
  state.origin = old.origin;
  state.max_health = old.max_health;
  restore_weapons(level.get<Inventory>(patient), state, old);
  const bool heals_fully = skill_level(level, medic, Skill::first_aid) >= 3;
  stand_up(level, patient, client, std::max(heals_fully ? state.max_health : state.max_health / 2, 1));

  const bool fits =
      !level.trace({state.origin, state.origin, standing_box, mask::dead_solid, true}, patient).start_solid;
  level.shared(patient).box = fits ? standing_box : crouched_box;
  state.move_flags = locked_flag | (fits ? 0 : move_flag::ducked);
  state.move_time = getting_up_ms;
  animate(level, patient, Action::revive);
  set_view(level, patient, revive_restores_view(level) ? before.view_when_felled : old.view_angles);
  show(level, patient, client);
  squeeze_in(level, patient, medic);
  play_first_move(level, patient);
  announce_revive(level, patient, medic, !before.felled_by_own_team);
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
