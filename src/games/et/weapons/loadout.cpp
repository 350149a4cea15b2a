#include "games/et/weapons/loadout.hpp"

#include "engine/level/client.hpp"
#include "games/et/weapons/inventory.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

/// One weapon as each side has it.
struct TeamWeapons {
  Weapon for_axis;
  Weapon for_allies;

  [[nodiscard]] Weapon of(Team team) const { return team == axis ? for_axis : for_allies; }
  [[nodiscard]] bool is(Weapon weapon) const { return weapon == for_axis || weapon == for_allies; }
};

constexpr TeamWeapons pistol{Weapon::luger, Weapon::colt};
constexpr TeamWeapons silenced_pistol{Weapon::silenced_luger, Weapon::silenced_colt};
constexpr TeamWeapons twin_pistols{Weapon::twin_lugers, Weapon::twin_colts};
constexpr TeamWeapons twin_silenced_pistols{Weapon::twin_silenced_lugers, Weapon::twin_silenced_colts};
constexpr TeamWeapons submachine_gun{Weapon::mp40, Weapon::thompson};
constexpr TeamWeapons engineer_rifle{Weapon::k43, Weapon::garand};
constexpr TeamWeapons covert_rifle{Weapon::covert_k43, Weapon::covert_garand};
constexpr TeamWeapons hand_grenade{Weapon::axis_grenade, Weapon::allied_grenade};
constexpr TeamWeapons rifle_grenade{Weapon::axis_rifle_grenade, Weapon::allied_rifle_grenade};

constexpr std::array heavy_weapons{Weapon::panzerfaust, Weapon::flamethrower, Weapon::mobile_mg42, Weapon::mortar};

/// How many hand grenades each class has, by `PlayerClass`.
struct GrenadeSupplyFigures {
  static constexpr std::string_view figures_name = "hand_grenade_supply";

  struct Supply {
    std::array<int, class_count> at_spawn{4, 1, 4, 1, 2};
    std::array<int, class_count> most{4, 1, 8, 1, 2};
  };

  Supply of_axis;
  Supply of_allies;

  [[nodiscard]] const Supply& of(Weapon grenade) const {
    return grenade == hand_grenade.for_axis ? of_axis : of_allies;
  }

  void declare(FigureList& list) {
    constexpr std::array<std::string_view, class_count> spawn_names{"soldier_rounds", "medic_rounds", "engineer_rounds",
                                                                    "fieldops_rounds", "covertops_rounds"};
    constexpr std::array<std::string_view, class_count> limit_names{"soldier_limit", "medic_limit", "engineer_limit",
                                                                    "fieldops_limit", "covertops_limit"};
    for (Supply* supply : {&of_axis, &of_allies}) {
      list.weapon(name_of(hand_grenade.of(supply == &of_axis ? axis : allies)));
      for (std::size_t i = 0; i < class_count; ++i) {
        list.add(spawn_names.at(i), supply->at_spawn.at(i), "How many that class spawns with.", {0, 1000});
        list.add(limit_names.at(i), supply->most.at(i), "The most that packs bring that class up to.", {0, 1000});
      }
    }
  }
};

/// By `PlayerClass`.
constexpr std::array<int, class_count> spare_clips{2, 0, 1, 1, 2};

constexpr int pistol_spare_clips = 3;
constexpr int engineering_extra_grenades = 4;
constexpr int first_aid_extra_syringes = 2;

bool is_light(Weapon weapon) {
  const WeaponKind kind = weapon_info(weapon).kind;
  return kind >= WeaponKind::pistol && kind <= WeaponKind::scoped_rifle;
}

bool is_skilled(const ClientPersistent& persistent, PlayerClass player_class, Skill skill, int least) {
  return persistent.player_class == player_class && persistent.level_of(skill) >= least;
}

int extra_grenades(const ClientPersistent& persistent) {
  return is_skilled(persistent, PlayerClass::engineer, Skill::engineering, 1) ? engineering_extra_grenades : 0;
}

Weapon choose_main_weapon(const ClientPersistent& persistent, Team team) {
  const Weapon wish = persistent.next_weapon;
  if (!may_carry(persistent.player_class, wish)) {
    return persistent.player_class == PlayerClass::covert_ops ? Weapon::sten : submachine_gun.of(team);
  }
  for (const TeamWeapons& issue : {submachine_gun, engineer_rifle, covert_rifle}) {
    if (issue.is(wish)) return issue.of(team);
  }
  return wish;
}

class LoadoutBuilder {
 public:
  LoadoutBuilder(Level& level, Entity player)
      : level_(level),
        player_(player),
        persistent_(level.get<ClientPersistent>(player)),
        team_(team_of(level, player)) {}

  Weapon issue_main_weapon() const {
    const Weapon weapon = choose_main_weapon(persistent_, team_);
    int clips = spare_clips.at(static_cast<std::size_t>(persistent_.player_class));
    if (skilled(PlayerClass::medic, Skill::first_aid, 1)) ++clips;
    if (const std::optional<Weapon> launcher = launcher_on(weapon)) {
      ++clips;
      give_weapon(level_, player_, *launcher,
                  tuned_ammo(level_, *launcher).clip + supply_limit(level_, persistent_, *launcher));
    }
    issue_gun(weapon, is_light(weapon) ? clips : 0);
    return weapon;
  }

  void issue_side_arms() const {
    const bool covert = persistent_.player_class == PlayerClass::covert_ops;
    issue_gun((covert ? silenced_pistol : pistol).of(team_), pistol_spare_clips);
    if (persistent_.level_of(Skill::light_weapons) >= 4) {
      issue_gun((covert ? twin_silenced_pistols : twin_pistols).of(team_), pistol_spare_clips);
    }
    if (skilled(PlayerClass::soldier, Skill::heavy_weapons, 4)) issue_gun(submachine_gun.of(team_), 2);
    const Weapon grenade = hand_grenade.of(team_);
    const auto& supply = figures<GrenadeSupplyFigures>(level_).of(grenade);
    give_weapon(level_, player_, grenade,
                supply.at_spawn.at(static_cast<std::size_t>(persistent_.player_class)) + extra_grenades(persistent_) +
                    (skilled(PlayerClass::medic, Skill::first_aid, 1) ? 1 : 0));
  }

  void issue_tools() const {
    issue({Weapon::knife});
    if (persistent_.level_of(Skill::battle_sense) >= 1) issue({Weapon::binoculars});
    switch (persistent_.player_class) {
      case PlayerClass::soldier: return;
      case PlayerClass::medic:
        issue({Weapon::syringe, Weapon::health_pack});
        if (persistent_.level_of(Skill::first_aid) >= 4) issue({Weapon::adrenaline});
        return;
      case PlayerClass::engineer: return issue({Weapon::pliers, Weapon::dynamite, Weapon::landmine});
      case PlayerClass::field_ops: return issue({Weapon::ammo_pack, Weapon::smoke_canister, Weapon::binoculars});
      case PlayerClass::covert_ops: return issue({Weapon::smoke_bomb, Weapon::satchel, Weapon::binoculars});
    }
  }

 private:
  [[nodiscard]] bool skilled(PlayerClass player_class, Skill skill, int least) const {
    return is_skilled(persistent_, player_class, skill, least);
  }

  void issue_gun(Weapon weapon, int clips) const {
    if (is_light(weapon) && persistent_.level_of(Skill::light_weapons) >= 1) ++clips;
    give_weapon(level_, player_, weapon, tuned_ammo(level_, weapon).clip * (1 + clips));
  }

  void issue(std::initializer_list<Weapon> tools) const {
    for (const Weapon tool : tools)
      give_weapon(level_, player_, tool, supply_limit(level_, persistent_, magazine_of(tool)));
  }

  Level& level_;
  Entity player_;
  const ClientPersistent& persistent_;
  Team team_;
};

}  // namespace

void declare_loadouts(Registry& registry) { declare_figures<GrenadeSupplyFigures>(registry); }

bool may_carry(PlayerClass player_class, Weapon weapon) {
  if (player_class == PlayerClass::covert_ops) {
    return weapon == Weapon::sten || weapon == Weapon::fg42 || covert_rifle.is(weapon);
  }
  if (player_class == PlayerClass::engineer && engineer_rifle.is(weapon)) return true;
  if (player_class == PlayerClass::soldier && std::ranges::count(heavy_weapons, weapon) != 0) return true;
  return submachine_gun.is(weapon);
}

ChosenWeapons weapons_for(const Level& level, Entity player, Team team, PlayerClass player_class,
                          ChosenWeapons wishes) {
  ClientPersistent chooser = level.get<ClientPersistent>(player);
  chooser.player_class = player_class;
  chooser.next_weapon = wishes.main_weapon;
  return {choose_main_weapon(chooser, team),
          (player_class == PlayerClass::covert_ops ? silenced_pistol : pistol).of(team)};
}

void give_loadout(Level& level, Entity player) {
  const LoadoutBuilder loadout(level, player);
  loadout.issue_tools();
  loadout.issue_side_arms();
  const Weapon main_weapon = level.get<Inventory>(player).main_weapon = loadout.issue_main_weapon();
  player_state_of(level, player).weapon = static_cast<int>(main_weapon);
  auto& persistent = level.get<ClientPersistent>(player);
  persistent.issued_main_weapon = main_weapon;
  persistent.issued_side_arm = weapons_for(level, player, team_of(level, player), persistent.player_class, {}).side_arm;
}

int supply_limit(const Level& level, const ClientPersistent& persistent, Weapon weapon) {
  const AmmoInfo& ammunition = tuned_ammo(level, weapon);
  if (hand_grenade.is(weapon)) {
    const bool one_more = is_skilled(persistent, PlayerClass::medic, Skill::first_aid, 1) ||
                          is_skilled(persistent, PlayerClass::field_ops, Skill::signals, 1);
    const auto& supply = figures<GrenadeSupplyFigures>(level).of(weapon);
    return supply.most.at(static_cast<std::size_t>(persistent.player_class)) + (one_more ? 1 : 0);
  }
  if (rifle_grenade.is(weapon)) return ammunition.most_spare + extra_grenades(persistent);
  if (weapon == Weapon::syringe && persistent.level_of(Skill::first_aid) >= 2) {
    return ammunition.clip + first_aid_extra_syringes;
  }
  if (ammunition.reload_ms == 0) return ammunition.clip;
  return ammunition.most_spare +
         (is_light(weapon) && persistent.level_of(Skill::light_weapons) >= 1 ? ammunition.clip : 0);
}

std::optional<Weapon> launcher_on(Weapon weapon) {
  if (!engineer_rifle.is(weapon)) return std::nullopt;
  return rifle_grenade.of(weapon == engineer_rifle.for_axis ? axis : allies);
}

}  // namespace gentity::et
