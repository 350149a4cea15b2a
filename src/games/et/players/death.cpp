// The end of a life: being struck down, being blown apart, and going to limbo.
#include "engine/core/direction.hpp"
#include "engine/level/damage.hpp"
#include "engine/level/match/match_rules.hpp"
#include "games/et/commands/statistics.hpp"
#include "games/et/engineering/engineering.hpp"
#include "games/et/guns/guns.hpp"
#include "games/et/log.hpp"
#include "games/et/means.hpp"
#include "games/et/players/body.hpp"
#include "games/et/players/life.hpp"
#include "games/et/players/moving.hpp"
#include "games/et/shown/popups.hpp"
#include "games/et/weapons/fire.hpp"
#include "games/et/weapons/inventory.hpp"
#include "gentity/hooks.hpp"
#include "gentity/missile.hpp"

namespace gentity::et {
namespace {

/// A satchel stays while its owner is wounded, and goes only when they enter limbo.
constexpr PerEdition<bool> satchel_outlasts_wounds{.v2_60 = false, .legacy = true};
constexpr PerEdition<bool> gibbed_drop_weapons{.v2_60 = true, .legacy = false};

void credit_kill(Level& level, Entity victim, const Hit& hit, const LegacyMeans& means) {
  if (const Entity obituary = event_for_all(level, Event::obituary, means.number)) {
    NetState& net = level.net(obituary);
    net.other = victim;
    net.other2 = is_player(level, hit.attacker) ? hit.attacker : world_entity;
    const bool is_back_stab = (hit.flags & hit_flag::back_stab) != 0;
    net.weapon = static_cast<std::uint8_t>(is_back_stab ? weapon_in_hand(level, hit.attacker) : means.weapon);
    net.loop_sound = (hit.flags & hit_flag::head) != 0 ? 1 : 0;
  }
  log_kill(level, hit.attacker, victim, means.number, means.log_name);
  count_death(level, victim, hit, means.number);
  if (team_mates(level, victim, hit.attacker)) {
    level.get<PlayerLife>(victim).felled_by_own_team = true;
  } else if (game_type(level).scores_kills) {
    reward_kill(level, victim, hit);
  }
}

/// For a missile this is where its latest flight began.
Vec3 seen_place_of(const Level& level, Entity killer) {
  const NetState* net = level.find<Missile>(killer) != nullptr ? level.find_net(killer) : nullptr;
  return net != nullptr ? net->pos.base : level.shared(killer).origin;
}

/// Levels the view, and has the client turn toward whoever or whatever struck the player down.
void face_killer(Level& level, Entity victim, const Hit& hit) {
  PlayerState& state = player_state_of(level, victim);
  const Entity killer = hit.attacker != victim ? hit.attacker : hit.inflictor;
  const bool is_other = killer != victim && level.alive(killer);
  state.dead_yaw = to_int(is_other ? angles_of(seen_place_of(level, killer) - state.origin).y : state.view_angles.y);
  level.get<PlayerLife>(victim).view_when_felled = state.view_angles;
  state.view_angles = {0, state.view_angles.y, 0};
}

void fall_down(Level& level, Entity self, const Hit& hit) {
  auto& life = level.get<PlayerLife>(self);
  PlayerState& state = player_state_of(level, self);
  life.stage = LifeStage::wounded;
  life.fell_at = level.now();
  face_killer(level, self, hit);
  collapse(level, self, hit);
  life.fall_ends_at = level.now() + Time(state.move_time);
  life.fall_animations = {state.legs_animation, state.torso_animation};
  ++state.standing.deaths;
}

}  // namespace

void fall_wounded(Level& level, Entity self, const Hit& hit) {
  const auto& life = level.get<PlayerLife>(self);
  if (life.stage != LifeStage::standing) return;
  const bool was_on_vehicle = rides_vehicle(level, self);
  const LegacyMeans& means = legacy_means(level, hit);
  fall_down(level, self, hit);
  credit_kill(level, self, hit, means);
  if (const auto& kill = game_type(level).kill) kill(level, self, hit);
  // The hook may have revived the player, or given them another life.
  if (life.stage != LifeStage::wounded) return;

  SharedState& body = level.shared(self);
  body.contents = was_on_vehicle ? 0 : contents::corpse;
  body.box.maxs.z = wounded_height(level);
  level.link(self);
  level.add_event(self, Event::stop_weapon_sound);
  const bool can_be_saved = level.health(self) > gib_health && !was_on_vehicle;
  if (means.calls_medic && can_be_saved && level.get<Client>(self).water_level < submerged) {
    level.add_event(self, Event::medic_call);
  }

  // Some of the following raise script events, whose handlers may finish the player off.
  dismount(level, self);
  end_disguise(level, self);
  level.get<Inventory>(self).zooming = false;
  drop_lit_grenade(level, self);
  drop_objective(level, self);
  if (!satchel_outlasts_wounds(level)) remove_satchel_of(level, self);
  if (was_on_vehicle || hit.means == Means::suicide) enter_limbo(level, self);
  raise(level, hook::Death{self, hit});
}

void enter_limbo(Level& level, Entity player) {
  auto& client = level.get<Client>(player);
  if (!is_wounded(level, player)) return;
  level.get<PlayerLife>(player).stage = LifeStage::limbo;
  level.log("limbo", player);
  const bool is_whole = level.health(player) > gib_health;
  if (is_whole && level.shared(player).contents != 0) leave_body(level, player);
  if (is_whole || gibbed_drop_weapons(level)) drop_main_weapon(level, player);
  remove_satchel_of(level, player);
  level.get<Inventory>(player).view_lock = ViewLock::none;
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

void show_gibs(Level& level, Entity victim, const Hit& hit) {
  constexpr int most_force = 100;
  const int direction = direction_byte(normalized(hit.direction.value_or(straight_up)));
  const Entity pieces = level.temp_entity(level.shared(victim).origin, Event::gib, direction);
  if (!pieces) return;
  const bool is_heavy = hit.means == Means::panzerfaust || hit.means == Means::mortar;
  level.net(pieces).other = victim;
  level.net(pieces).weapon = is_heavy && (hit.flags & damage_flag::radius) == 0 ? 1 : 0;
  level.add<NetExtras>(pieces).effect3 = std::min(hit.amount, most_force);
}

void gib(Level& level, Entity player, const Hit& hit) {
  if (is_in_limbo(level, player)) return;
  level.set(player, Trait::damageable, false);
  level.shared(player).contents = 0;
  level.link(player);
  show_gibs(level, player, hit);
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

}  // namespace gentity::et
