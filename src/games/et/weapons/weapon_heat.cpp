// The heat of barrels, and the firing of a gun that a player mans.
#include "games/et/weapons/weapon_handler.hpp"

namespace gentity::et {
namespace {

/// Heat is a whole number, so each slice cools by its share rounded up.
constexpr PerEdition<bool> heat_is_whole{.v2_60 = true, .legacy = false};
/// The heat of a manned gun stops at its limit, as that of a hand gun does.
constexpr PerEdition<bool> manned_heat_is_capped{.v2_60 = false, .legacy = true};

constexpr std::array guns_that_overheat{Weapon::sten, Weapon::mp34, Weapon::mobile_mg42, Weapon::mobile_browning};
/// The most heat that a manned gun keeps, which only tuned figures can reach.
constexpr float most_heat = 30'000;

void show_manned_heat(Magazine& gun) { gun.spare = static_cast<std::int16_t>(to_int(gun.heat)); }

Event fire_event_of(Mount mount) {
  if (mount == Mount::anti_aircraft) return Event::fire_flak;
  return mount == Mount::vehicle ? Event::fire_vehicle_gun : Event::fire_fixed_gun;
}

}  // namespace

void WeaponHandler::cool(const EtMove& move) {
  const bool is_skilled = user_.player_class == PlayerClass::soldier && user_.level_of(Skill::heavy_weapons) >= 2;
  const auto cool_down = [&](float& heat, const BarrelInfo& barrel) {
    if (heat == 0) return;
    const float per_second = is_skilled ? 2 * barrel.cooling_per_second : barrel.cooling_per_second;
    if (heat_is_whole(user_.edition)) {
      heat = std::max(std::trunc(heat - per_second * static_cast<float>(move.slice.ms) / 1000), 0.0F);
    } else {
      heat = std::max(heat - per_second * move.slice.seconds, 0.0F);
    }
  };
  for (const Weapon gun : guns_that_overheat) {
    if (owns(state_, gun)) cool_down(inventory_.slot(gun).heat, table_[gun].barrel);
  }
  Magazine& manned = inventory_.slot(Weapon::mounted_mg42);
  cool_down(manned.heat, user_.gun.barrel);
  show_manned_heat(manned);

  const float heat = move.is_mounted() ? manned.heat : inventory_.slot(plain_form().weapon).heat;
  const auto limit = static_cast<float>((move.is_mounted() ? user_.gun.barrel : plain_form().barrel).heat_limit);
  inventory_.heat_shown = limit > 0 ? std::min(to_int(heat / limit * 255), 255) : 0;
}

/// Adds the heat of a shot from the hand. Returns whether the gun has overheated.
bool WeaponHandler::heat_barrel() {
  const BarrelInfo& barrel = plain_form().barrel;
  if (barrel.heat_limit == 0) return false;
  const auto limit = static_cast<float>(barrel.heat_limit);
  float& heat = inventory_.slot(plain_form().weapon).heat;
  heat = std::min(heat + static_cast<float>(barrel.heat_per_shot), limit);
  if (heat < limit) return false;
  state_.events.raise(Event::overheat);
  inventory_.view_lock = ViewLock::none;
  return true;
}

void WeaponHandler::work_manned_gun(EtMove& move) {
  int& timer = state_.weapon_time;
  if (timer > 0) timer -= move.slice.ms;
  if (timer > 0) return;
  if (!move.pressed(button::attack)) {
    timer = 0;
    return;
  }

  const MannedGun& gun = user_.gun;
  move.act(Action::fire);
  inventory_.aim_spread = max_aim_spread;
  state_.events.raise(fire_event_of(gun.mount));
  timer += gun.cycle_ms;
  if (gun.mount != Mount::anti_aircraft) inventory_.view_lock = ViewLock::shaking;

  Magazine& barrel = inventory_.slot(Weapon::mounted_mg42);
  const auto limit = static_cast<float>(gun.barrel.heat_limit);
  barrel.heat = std::min(barrel.heat + static_cast<float>(gun.barrel.heat_per_shot),
                         manned_heat_is_capped(user_.edition) ? limit : most_heat);
  show_manned_heat(barrel);
  const bool overheats = barrel.heat >= limit;
  shots_.push_back({.weapon = Weapon::mounted_mg42, .overheats = overheats});
  if (!overheats) return;
  state_.events.raise(Event::overheat);
  timer = gun.barrel.lock_ms;
}

}  // namespace gentity::et
