#include "games/arena/load_out.hpp"

#include "games/arena/items.hpp"
#include "games/arena/settings.hpp"
#include "gentity/game_type.hpp"

namespace gentity::arena {
namespace {

constexpr int spawn_health_bonus = 25;
constexpr int instagib_with_gauntlet = 2;
/// Clients are sent health, armor and ammunition in 16 bits.
constexpr SettingRules load_out_amount{SettingRules::announced, 0, 32'767};

struct AmmoSetting {
  std::string_view name;
  int weapon = weapon::none;
  int usual = 0;
};

constexpr auto ammo_settings = std::to_array<AmmoSetting>({{"elimination_machinegun", weapon::machinegun, 500},
                                                           {"elimination_shotgun", weapon::shotgun, 500},
                                                           {"elimination_grenade", weapon::grenade, 100},
                                                           {"elimination_rocket", weapon::rocket, 50},
                                                           {"elimination_lightning", weapon::lightning, 300},
                                                           {"elimination_railgun", weapon::railgun, 20},
                                                           {"elimination_plasmagun", weapon::plasma, 200},
                                                           {"elimination_bfg", weapon::bfg},
                                                           {"elimination_nail", weapon::nailgun},
                                                           {"elimination_mine", weapon::prox},
                                                           {"elimination_chain", weapon::chaingun}});

constexpr std::uint64_t weapon_bit(int which) { return std::uint64_t{1} << which; }

bool has_elimination_load_out(const Level& level) {
  return load_out_settings(level).elimination || game_type(level).rounds.load_out;
}

bool has_single_weapon(const LoadOutSettings& settings) { return settings.instagib > 0 || settings.rockets; }

void equip_for_elimination(const LoadOutSettings& settings, PlayerState& state) {
  for (const AmmoSetting& row : ammo_settings) {
    const int rounds = settings.ammo.at(row.weapon);
    if (rounds <= 0) continue;
    state.weapons |= weapon_bit(row.weapon);
    state.ammo.at(row.weapon) = rounds;
  }
  if (settings.hook) state.weapons |= weapon_bit(weapon::hook);
  state.armor = std::clamp(settings.armor, 0, load_out_amount.high);
}

void leave_only(PlayerState& state, int which) {
  state.weapons = weapon_bit(which);
  state.ammo.at(which) = endless_ammo;
}

}  // namespace

std::array<int, weapon::count> LoadOutSettings::usual_ammo() {
  std::array<int, weapon::count> usual{};
  for (const AmmoSetting& row : ammo_settings) usual.at(row.weapon) = row.usual;
  return usual;
}

void LoadOutSettings::declare(Fields& fields) {
  using enum SettingRules::Flag;
  fields.setting("g_instantgib", instagib, "1 arms all with a deadly railgun alone; 2 adds a deadly gauntlet.",
                 {latched | server_info});
  fields.setting("g_rockets", rockets, "Arms all with a rocket launcher alone.", {latched | server_info});
  fields.setting("g_elimination", elimination, "Gives all the `elimination_` load-out, in any game type.", {latched});
  fields.setting("elimination_startHealth", health, "The load-out's health.", {announced, 1, load_out_amount.high});
  fields.setting("elimination_startArmor", armor, "The load-out's armor.", load_out_amount);
  for (const AmmoSetting& row : ammo_settings) {
    fields.setting(row.name, ammo.at(row.weapon),
                   "The load-out's ammunition for this weapon; 0 leaves it out, and 999 is never used up.",
                   {announced, -load_out_amount.high, load_out_amount.high});
  }
  fields.setting("elimination_grapple", hook, "The load-out has the grappling hook.", {announced});
  fields.setting("elimination_selfdamage", self_damage,
                 "With the load-out: 1 lets one's own weapons and falls hurt; 2 in rounds also team mates.",
                 {announced});
}

int equip(const Level& level, PlayerState& state) {
  const LoadOutSettings& settings = load_out_settings(level);
  int health = state.max_health + spawn_health_bonus;
  state.weapons = weapon_bit(weapon::gauntlet);
  state.ammo[weapon::gauntlet] = state.ammo[weapon::hook] = -1;
  if (has_elimination_load_out(level)) {
    equip_for_elimination(settings, state);
    health = std::clamp(settings.health, 1, load_out_amount.high);
  } else {
    state.weapons |= weapon_bit(weapon::machinegun);
    state.ammo[weapon::machinegun] = game_type(level).scarce_weapons ? 50 : 100;
  }
  if (settings.instagib > 0) leave_only(state, weapon::railgun);
  if (settings.instagib >= instagib_with_gauntlet) state.weapons |= weapon_bit(weapon::gauntlet);
  if (settings.rockets) leave_only(state, weapon::rocket);
  return health;
}

bool has_load_out(const Level& level) {
  return has_single_weapon(load_out_settings(level)) || has_elimination_load_out(level);
}

bool hides_item(const Level& level, int index) {
  if (item_types()[index].kind != ItemKind::team) return has_load_out(level);
  const GameType& type = game_type(level);
  return type.rounds.load_out && !type.team_items.touch;
}

bool clients_need_item(const Level& level, int index) {
  const bool is_replaced = has_single_weapon(load_out_settings(level)) || game_type(level).rounds.load_out;
  return !is_replaced || !hides_item(level, index);
}

void register_spawn_weapons(Level& level) {
  const LoadOutSettings& settings = load_out_settings(level);
  PlayerState state;
  equip(level, state);
  // The `elimination_` settings may add a weapon during play, when it is too late for clients to load it.
  if (has_elimination_load_out(level) && !has_single_weapon(settings)) state.weapons |= ~weapon_bit(weapon::hook);
  for (int which = weapon::gauntlet; which < weapon::count; ++which) {
    if (owns(state, which)) register_item(level, item_index(ItemKind::weapon, which));
  }
}

bool allows_self_damage(const Level& level) {
  return load_out_settings(level).self_damage > 0 || !has_elimination_load_out(level);
}

bool allows_friendly_fire(const Level& level) {
  constexpr int hurts_team_mates = 2;
  return game_type(level).rounds.load_out ? load_out_settings(level).self_damage >= hurts_team_mates
                                          : arena_settings(level).friendly_fire;
}

}  // namespace gentity::arena
