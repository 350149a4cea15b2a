#include "games/et/players/moving.hpp"

#include <algorithm>

#include "games/et/commands/messages.hpp"
#include "games/et/commands/player_info.hpp"
#include "games/et/means.hpp"
#include "games/et/players/crowding.hpp"
#include "games/et/players/late_commands.hpp"
#include "games/et/players/leading_team.hpp"
#include "games/et/players/life.hpp"

namespace gentity::et {
namespace {

/// The weapons whose victims are thrown down. Binoculars stand for artillery.
constexpr std::array blasting_weapons{Weapon::axis_grenade,
                                      Weapon::allied_grenade,
                                      Weapon::axis_rifle_grenade,
                                      Weapon::allied_rifle_grenade,
                                      Weapon::panzerfaust,
                                      Weapon::bazooka,
                                      Weapon::mortar,
                                      Weapon::axis_mortar,
                                      Weapon::dynamite,
                                      Weapon::landmine,
                                      Weapon::satchel,
                                      Weapon::binoculars,
                                      Weapon::smoke_canister,
                                      Weapon::smoke_bomb};

}  // namespace

void declare_moving(Registry& registry) {
  registry.add_settings(part<MoveSettings>);
  registry.add(part<Crowding>);
  registry.add(part<LateCommands>);
  registry.add(part<LeadingTeam>);
}

EtMoveOptions move_options(const Level& level, Entity player) {
  const auto& life = level.get<PlayerLife>(player);
  const auto& client = level.get<Client>(player);
  const bool meets_bodies = life.stage == LifeStage::standing && client.state.move_type != MoveType::spectator;
  return {.shared = {.pass = {player}, .mask = meets_bodies ? mask::player_solid : mask::dead_solid},
          .edition = level.map().edition(),
          .settings = move_settings(level),
          .battle_sense = skill_level(level, player, Skill::battle_sense),
          .tireless = life.adrenaline_until > level.now(),
          .in_limbo = life.stage == LifeStage::limbo,
          .activate_leans = preferences_of(level, player).activate_leans,
          .repeats_weapon = is_remote(level, player)};
}

void hurt_by_fall(Level& level, Entity player, int damage) {
  constexpr Time quiet_for = 200ms;
  const bool is_legacy = level.map().edition() == Edition::legacy;
  if (damage >= fatal_fall && is_legacy) damage = level.health(player) - gib_health + 1;
  Hit hit{.amount = damage, .means = Means::falling};
  if (const Entity pusher = pusher_of(level, player); pusher && damage >= level.health(player)) {
    hit.attacker = pusher;
    hit.flags = hit_flag::shoved;
  }
  // The landing has a sound of its own.
  level.get<ClientPersistent>(player).quiet_until = level.now() + quiet_for;
  level.damage(player, hit);
}

void animate(Level& level, Entity player, Action action) {
  play_action(player_state_of(level, player), level.get<Stance>(player), {weapon_in_hand(level, player)}, action);
}

void collapse(Level& level, Entity player, const Hit& hit) {
  PlayerState& state = player_state_of(level, player);
  state.move_type = MoveType::dead;
  if (level.health(player) <= gib_health) return;
  const bool blasted = std::ranges::count(blasting_weapons, legacy_means(level, hit).weapon) != 0;
  state.move_time = play_action(state, level.get<Stance>(player), {.blasted = blasted}, Action::death);
}

}  // namespace gentity::et
