#include "games/et/weapons/loadout.hpp"

#include "engine/level/client.hpp"
#include "games/et/edition.hpp"
#include "games/et/weapons/inventory.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

/// A skilled player is issued every side arm that they could choose, and not just the chosen one.
constexpr PerEdition<bool> issues_every_side_arm{.v2_60 = true, .legacy = false};
/// First Aid 1 gives a medic one more clip at a spawn. Otherwise it raises how many they can carry.
constexpr PerEdition<bool> first_aid_issues_a_clip{.v2_60 = true, .legacy = false};
constexpr PerEdition<bool> covert_skill_adds_a_clip{.v2_60 = false, .legacy = true};

/// How many hand grenades each class has, by `PlayerClass`.
struct GrenadeSupplyFigures {
  static constexpr std::string_view figures_name = "hand_grenade_supply";

  struct Supply {
    std::array<int, class_count> at_spawn{4, 1, 4, 1, 2};
    std::array<int, class_count> most{4, 1, 8, 1, 2};
  };

  Supply of_axis;
  Supply of_allies;

  [[nodiscard]] const Supply& of(Weapon grenade) const { return grenade == Weapon::axis_grenade ? of_axis : of_allies; }

  void declare(FigureList& list) {
    constexpr std::array<std::string_view, class_count> spawn_names{"soldier_rounds", "medic_rounds", "engineer_rounds",
                                                                    "fieldops_rounds", "covertops_rounds"};
    constexpr std::array<std::string_view, class_count> limit_names{"soldier_limit", "medic_limit", "engineer_limit",
                                                                    "fieldops_limit", "covertops_limit"};
    for (Supply* supply : {&of_axis, &of_allies}) {
      list.weapon(name_of(supply == &of_axis ? Weapon::axis_grenade : Weapon::allied_grenade));
      for (std::size_t i = 0; i < class_count; ++i) {
        list.add(spawn_names.at(i), supply->at_spawn.at(i), "How many that class spawns with.", {0, 1000});
        list.add(limit_names.at(i), supply->most.at(i), "The most that packs bring that class up to.", {0, 1000});
      }
    }
  }
};

/// For a submachine gun or a covert ops' rifle, by `PlayerClass`.
constexpr std::array<int, class_count> spare_clips{2, 0, 1, 1, 2};

constexpr int pistol_spare_clips = 3;
constexpr int engineering_extra_grenades = 4;
constexpr int first_aid_extra_syringes = 2;
constexpr std::uint32_t light_weapons = weapon_trait::pistol | weapon_trait::submachine_gun | weapon_trait::rifle;

bool is_either_version(Weapon weapon, Weapon version) { return weapon == version || weapon == counterpart_of(version); }

bool is_skilled(const ClientPersistent& persistent, PlayerClass player_class, Skill skill, int least) {
  return persistent.player_class == player_class && persistent.level_of(skill) >= least;
}

int extra_grenades(const ClientPersistent& persistent) {
  return is_skilled(persistent, PlayerClass::engineer, Skill::engineering, 1) ? engineering_extra_grenades : 0;
}

int extra_syringes(const ClientPersistent& persistent) {
  return persistent.level_of(Skill::first_aid) >= 2 ? first_aid_extra_syringes : 0;
}

/// The side arms that the player may choose, the plainest first. Each is the Axis' version.
std::vector<Weapon> side_arms_of(const ClientPersistent& persistent, PlayerClass player_class, Weapon main_weapon) {
  const bool covert = player_class == PlayerClass::covert_ops;
  std::vector<Weapon> choices{covert ? Weapon::silenced_luger : Weapon::luger};
  if (persistent.level_of(Skill::light_weapons) >= 4) {
    choices.push_back(covert ? Weapon::twin_silenced_lugers : Weapon::twin_lugers);
  }
  if (player_class == PlayerClass::soldier && persistent.level_of(Skill::heavy_weapons) >= 4 &&
      !is_either_version(main_weapon, Weapon::mp40)) {
    choices.push_back(Weapon::mp40);
  }
  return choices;
}

class LoadoutBuilder {
 public:
  LoadoutBuilder(Level& level, Entity player)
      : level_(level),
        player_(player),
        persistent_(level.get<ClientPersistent>(player)),
        inventory_(level.get<Inventory>(player)),
        team_(team_of(level, player)) {}

  void issue_main_weapon(Weapon weapon) const {
    const WeaponInfo& info = tuned_weapon(level_, weapon);
    if (!info.is(weapon_trait::magazine)) return issue_rounds(weapon, supply_limit(level_, persistent_, weapon));
    int clips = spare_clips.at(static_cast<std::size_t>(persistent_.player_class));
    if (skilled(PlayerClass::medic, Skill::first_aid, 1) && first_aid_issues_a_clip(level_)) ++clips;
    if (const std::optional<Weapon> launcher = launcher_on(weapon)) {
      ++clips;
      const WeaponInfo& grenade = tuned_weapon(level_, *launcher);
      issue_rounds(*launcher, supply_limit(level_, persistent_, *launcher) +
                                  (grenade.is(weapon_trait::magazine) ? grenade.ammunition.clip : 0));
    }
    issue_gun(weapon, info.is(light_weapons) ? clips : 0);
  }

  void issue_side_arms(const ChosenWeapons& chosen) const {
    if (!issues_every_side_arm(level_)) return issue_side_arm(chosen.side_arm);
    for (const Weapon weapon : side_arms_of(persistent_, persistent_.player_class, chosen.main_weapon)) {
      issue_side_arm(own_version(weapon));
    }
  }

  void issue_grenades() const {
    const Weapon grenade = own_version(Weapon::axis_grenade);
    const auto& supply = figures<GrenadeSupplyFigures>(level_).of(grenade);
    issue_rounds(grenade, supply.at_spawn.at(static_cast<std::size_t>(persistent_.player_class)) +
                              extra_grenades(persistent_) + (skilled(PlayerClass::medic, Skill::first_aid, 1) ? 1 : 0));
  }

  void issue_tools() const {
    issue({own_version(Weapon::knife)});
    switch (persistent_.player_class) {
      case PlayerClass::soldier: break;
      case PlayerClass::medic: issue_medical_kit(); break;
      case PlayerClass::engineer: issue({Weapon::pliers, Weapon::dynamite, Weapon::landmine}); break;
      case PlayerClass::field_ops: return issue({Weapon::ammo_pack, Weapon::smoke_canister, Weapon::binoculars});
      case PlayerClass::covert_ops: return issue({Weapon::smoke_bomb, Weapon::satchel, Weapon::binoculars});
    }
    if (persistent_.level_of(Skill::battle_sense) == 0) return;
    issue({Weapon::binoculars});
    unload(Weapon::binoculars);
  }

 private:
  [[nodiscard]] bool skilled(PlayerClass player_class, Skill skill, int least) const {
    return is_skilled(persistent_, player_class, skill, least);
  }
  [[nodiscard]] Weapon own_version(Weapon weapon) const { return version_for(level_.map().edition(), team_, weapon); }

  void unload(Weapon weapon) const {
    Magazine& magazine = inventory_.magazine(weapon);
    magazine.spare = static_cast<std::int16_t>(magazine.spare + magazine.clip);
    magazine.clip = 0;
  }

  /// What loads in no time is issued unloaded.
  void issue_rounds(Weapon weapon, int rounds) const {
    give_weapon(level_, player_, weapon, rounds);
    const WeaponInfo& info = tuned_weapon(level_, weapon);
    if (info.is(weapon_trait::reloads) && !info.is(weapon_trait::magazine)) unload(weapon);
  }

  void issue_gun(Weapon weapon, int spare) const {
    const WeaponInfo& gun = figures<WeaponTable>(level_).plain_form(weapon);
    const int hands = gun.slots.second_clip != Weapon::none ? 2 : 1;
    const int extra = gun.is(light_weapons) && persistent_.level_of(Skill::light_weapons) >= 1 ? 1 : 0;
    give_weapon(level_, player_, weapon, gun.ammunition.clip * (hands * (1 + spare) + extra));
  }

  void issue_side_arm(Weapon weapon) const {
    const bool is_pistol = weapon_info(weapon).is(weapon_trait::pistol);
    issue_gun(weapon, is_pistol ? pistol_spare_clips : spare_clips.at(static_cast<std::size_t>(PlayerClass::soldier)));
  }

  void issue_medical_kit() const {
    const bool has_adrenaline = persistent_.level_of(Skill::first_aid) >= 4;
    const WeaponInfo& syringe = tuned_weapon(level_, Weapon::syringe);
    int syringes = supply_limit(level_, persistent_, Weapon::syringe);
    // ET: Legacy issues a loaded one besides, and the skill's extra ones again with adrenaline.
    if (syringe.is(weapon_trait::reloads)) syringes += 1 + (has_adrenaline ? extra_syringes(persistent_) : 0);
    give_weapon(level_, player_, has_adrenaline ? Weapon::adrenaline : Weapon::syringe, syringes);
    issue({Weapon::health_pack});
  }

  void issue(std::initializer_list<Weapon> tools) const {
    for (const Weapon tool : tools) give_weapon(level_, player_, tool, 1);
  }

  Level& level_;
  Entity player_;
  const ClientPersistent& persistent_;
  Inventory& inventory_;
  Team team_;
};

}  // namespace

void declare_loadouts(Registry& registry) { declare_figures<GrenadeSupplyFigures>(registry); }

bool may_carry(PlayerClass player_class, Weapon weapon) {
  const auto is_among = [&](std::initializer_list<Weapon> choices) {
    return weapon != Weapon::none &&
           std::ranges::any_of(choices, [&](Weapon choice) { return is_either_version(weapon, choice); });
  };
  switch (player_class) {
    case PlayerClass::soldier:
      return is_among({Weapon::mp40, Weapon::panzerfaust, Weapon::flamethrower, Weapon::mobile_mg42, Weapon::mortar});
    case PlayerClass::engineer: return is_among({Weapon::mp40, Weapon::k43});
    case PlayerClass::covert_ops: return is_among({Weapon::sten, Weapon::fg42, Weapon::covert_k43});
    default: return is_among({Weapon::mp40});
  }
}

ChosenWeapons weapons_for(const Level& level, Entity player, Team team, PlayerClass player_class,
                          ChosenWeapons wishes) {
  const Weapon usual = player_class == PlayerClass::covert_ops ? Weapon::sten : Weapon::mp40;
  const Weapon main_weapon = may_carry(player_class, wishes.main_weapon) ? wishes.main_weapon : usual;
  const std::vector<Weapon> choices = side_arms_of(level.get<ClientPersistent>(player), player_class, main_weapon);
  Weapon side_arm = wishes.side_arm == Weapon::none ? choices.back() : choices.front();
  for (const Weapon choice : choices) {
    if (is_either_version(wishes.side_arm, choice)) side_arm = choice;
  }
  const Edition edition = level.map().edition();
  return {version_for(edition, team, main_weapon), version_for(edition, team, side_arm)};
}

void give_loadout(Level& level, Entity player) {
  auto& persistent = level.get<ClientPersistent>(player);
  const ChosenWeapons chosen = weapons_for(level, player, team_of(level, player), persistent.player_class,
                                           {persistent.next_weapon, persistent.next_side_arm});
  const LoadoutBuilder loadout(level, player);
  loadout.issue_tools();
  loadout.issue_grenades();
  loadout.issue_side_arms(chosen);
  loadout.issue_main_weapon(chosen.main_weapon);

  auto& inventory = level.get<Inventory>(player);
  inventory.main_weapon = persistent.issued_main_weapon = chosen.main_weapon;
  inventory.silencer_fitted = persistent.player_class == PlayerClass::covert_ops;
  persistent.issued_side_arm = chosen.side_arm;
  player_state_of(level, player).weapon = static_cast<int>(chosen.main_weapon);
}

int supply_limit(const Level& level, const ClientPersistent& persistent, Weapon weapon) {
  const WeaponInfo& gun = figures<WeaponTable>(level).plain_form(weapon);
  const bool is_skilled_medic = is_skilled(persistent, PlayerClass::medic, Skill::first_aid, 1);
  if (gun.is(weapon_trait::hand_grenade)) {
    const bool one_more = is_skilled_medic || is_skilled(persistent, PlayerClass::field_ops, Skill::signals, 1);
    const auto& supply = figures<GrenadeSupplyFigures>(level).of(weapon);
    return supply.most.at(static_cast<std::size_t>(persistent.player_class)) + (one_more ? 1 : 0);
  }
  const int usual = gun.is(weapon_trait::reloads) ? gun.ammunition.most_spare : gun.ammunition.clip;
  if (gun.is(weapon_trait::rifle_grenade)) return usual + extra_grenades(persistent);
  if (gun.weapon == Weapon::syringe) return usual + extra_syringes(persistent);

  const bool by_light_weapons = gun.is(light_weapons) && persistent.level_of(Skill::light_weapons) >= 1;
  const bool by_first_aid = gun.is(weapon_trait::submachine_gun) && is_skilled_medic && !first_aid_issues_a_clip(level);
  const bool by_covert = gun.is(weapon_trait::takes_scope) && gun.is(weapon_trait::rifle) &&
                         persistent.level_of(Skill::covert) >= 1 && covert_skill_adds_a_clip(level);
  return usual + (by_light_weapons || by_first_aid || by_covert ? gun.ammunition.clip : 0);
}

std::optional<Weapon> launcher_on(Weapon weapon) {
  const Weapon alternate = weapon_info(weapon).alternate;
  return weapon_info(alternate).is(weapon_trait::rifle_grenade) ? std::optional(alternate) : std::nullopt;
}

}  // namespace gentity::et
