#include "games/et/weapons/handling.hpp"

#include "engine/level/client.hpp"
#include "engine/level/hook_table.hpp"
#include "games/et/commands/messages.hpp"
#include "games/et/commands/player_info.hpp"
#include "games/et/commands/statistics.hpp"
#include "games/et/engineering/engineering.hpp"
#include "games/et/guns/gun.hpp"
#include "games/et/weapons/fire.hpp"
#include "games/et/weapons/fire_support.hpp"

namespace gentity::et {
namespace {

/// A mounted gun's bullets stray less while the gunner's aim is steady.
constexpr PerEdition<bool> gunner_steadies_gun{.v2_60 = false, .legacy = true};

const Gun* manned_gun_of(const Level& level, Entity player) {
  return is_mounted(level, player) ? level.find<Gun>(mounted_gun(level, player)) : nullptr;
}

MannedGun describe_manned_gun(const Level& level, Entity player) {
  const Gun* gun = manned_gun_of(level, player);
  const GunFigures& tuned = gun_figures(level, gun != nullptr ? gun->kind : GunKind::mg42);
  MannedGun manned{.mount = mount_of(level, player),
                   .cycle_ms = tuned.refire_ms,
                   .barrel = {tuned.heat, tuned.heat_limit, static_cast<float>(tuned.cooling), tuned.overheat_ms}};
  if (gun == nullptr) return manned;
  const Vec3 centre =
      gun->kind == GunKind::vehicle ? level.shared(mounted_gun(level, player)).angles : gun->rest_angles;
  manned.limits = {centre, gun->arcs.sideways, gun->arcs.up, gun->arcs.down, tuned.turn_speed};
  return manned;
}

int draw_for(Level& level, Entity player) {
  hook::WeaponDraw draw{player, level.random().next()};
  if (is_hooked<hook::WeaponDraw>(level)) raise(level, draw);
  return draw.bits & 0x7fffffff;
}

/// Copies into the inventory what the level has changed since the last command.
void update_slots(Level& level, Entity player, Inventory& inventory) {
  inventory.slot(Weapon::air_strike).spare = static_cast<std::int16_t>(support_shortage(level, team_of(level, player)));
  inventory.slot(Weapon::detonator).clip = has_satchel_out(level, player) ? 1 : 0;
  if (!is_mounted(level, player)) return;
  const int lent = level.get<Gunner>(player).heat;
  if (float& heat = inventory.slot(Weapon::mounted_mg42).heat; to_int(heat) != lent) heat = static_cast<float>(lent);
}

}  // namespace

void declare_handling(Registry& registry, Edition edition) { declare_figures(registry, WeaponTable(edition)); }

Mount mount_of(const Level& level, Entity player) {
  const Gun* gun = manned_gun_of(level, player);
  if (gun == nullptr) return Mount::none;
  if (gun->kind == GunKind::vehicle) return Mount::vehicle;
  return gun->kind == GunKind::anti_aircraft ? Mount::anti_aircraft : Mount::mg42;
}

WeaponUser weapon_user_of(const Level& level, Entity player) {
  const auto& persistent = level.get<ClientPersistent>(player);
  WeaponUser user{.edition = level.map().edition(),
                  .player_class = persistent.player_class,
                  .skill_levels = persistent.skill_levels,
                  .reloads_automatically = preferences_of(level, player).reloads,
                  .gun = describe_manned_gun(level, player)};
  const Team team = team_of(level, player);
  for (std::size_t i = 0; i < class_count; ++i) {
    user.full_charges.at(i) = full_charge(level, team, static_cast<PlayerClass>(i));
  }
  return user;
}

PlayerWeapon::PlayerWeapon(Level& level, Entity player)
    : level_(level),
      player_(player),
      inventory_(level.get<Inventory>(player)),
      user_(weapon_user_of(level, player)),
      handler_(figures<WeaponTable>(level), user_, player_state_of(level, player), inventory_,
               level.get<ClientPersistent>(player).charge_empty_at),
      disturbance_(std::trunc(inventory_.aim_spread) / max_aim_spread) {
  user_.draw = [&level, player] { return draw_for(level, player); };
  update_slots(level, player, inventory_);
}

Command PlayerWeapon::adapt(Command command) const {
  if (is_remote(level_, player_)) return command;
  const PlayerState& state = player_state_of(level_, player_);
  auto wanted = static_cast<Weapon>(command.weapon);
  if (!owns(state, wanted) && owns(state, counterpart_of(wanted))) wanted = counterpart_of(wanted);
  if (!owns(state, wanted)) {
    const bool is_changing =
        state.weapon_state == WeaponState::dropping || state.weapon_state == WeaponState::dropping_to_reload;
    wanted = is_changing ? inventory_.next_weapon : held_by(state);
    if (wanted == Weapon::none) wanted = inventory_.main_weapon;
  }
  if (magazine_of(wanted) == Weapon::satchel) {
    wanted = has_satchel_out(level_, player_) ? Weapon::detonator : Weapon::satchel;
  }
  command.weapon = static_cast<std::uint8_t>(wanted);
  return command;
}

void PlayerWeapon::fire_shots() {
  if (is_mounted(level_, player_)) {
    if (manned_gun_of(level_, player_) == nullptr) return dismount(level_, player_);
    level_.get<Gunner>(player_).heat = to_int(inventory_.slot(Weapon::mounted_mg42).heat);
  }
  const int life = player_state_of(level_, player_).standing.spawn_count;
  for (const Shot& shot : handler_.shots()) {
    if (!is_standing(level_, player_) || player_state_of(level_, player_).standing.spawn_count != life) return;
    fire(shot);
  }
  if (const Entity gun = mounted_gun(level_, player_); gun && !rides_vehicle(level_, player_)) {
    inventory_.view_lock = ViewLock::gun;
    inventory_.view_lock_entity = gun;
  }
}

void PlayerWeapon::fire(const Shot& shot) {
  if (shot.weapon == Weapon::binoculars) return call_artillery(level_, player_);
  if (shot.weapon != Weapon::mounted_mg42) {
    if (!fire_weapon(level_, player_, shot.weapon, shot.fuse, disturbance_)) refund(shot);
    return;
  }
  const float spread_share = gunner_steadies_gun(level_) ? steadiness_share(disturbance_) : 1;
  if (fire_manned_gun(level_, player_, spread_share, shot.overheats)) {
    count_shot(level_, player_, legacy_number(shot.weapon));
  }
}

void PlayerWeapon::refund(const Shot& shot) {
  if (!level_.alive(player_)) return;
  if (shot.clip && owns(player_state_of(level_, player_), shot.weapon)) ++inventory_.slot(*shot.clip).clip;
  if (shot.weapon == inventory_.spent_grenade) give_weapon(level_, player_, shot.weapon, 1);
  if (shot.weapon == Weapon::satchel) return_satchel(level_, player_);
  level_.get<ClientPersistent>(player_).charge_empty_at = shot.charge_empty_before;
}

float weapon_speed_scale(const Level& level, Entity player, const Command& command) {
  return speed_scale_of(figures<WeaponTable>(level), weapon_in_hand(level, player),
                        skill_level(level, player, Skill::heavy_weapons), (command.buttons & button::attack) != 0);
}

}  // namespace gentity::et
