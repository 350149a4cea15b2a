#include "et/weapons/load_out.hpp"

#include "et/team.hpp"
#include "et/weapons/arms.hpp"
#include "game/lookup.hpp"

namespace gentity::et {
namespace {

/// One weapon as each side has it.
struct Issue {
  Weapon for_axis;
  Weapon for_allies;

  [[nodiscard]] Weapon of(Team team) const { return team == axis ? for_axis : for_allies; }
  [[nodiscard]] bool is(Weapon weapon) const { return weapon == for_axis || weapon == for_allies; }
};

constexpr Issue pistol{Weapon::luger, Weapon::colt};
constexpr Issue silenced_pistol{Weapon::silenced_luger, Weapon::silenced_colt};
constexpr Issue twin_pistols{Weapon::twin_lugers, Weapon::twin_colts};
constexpr Issue twin_silenced_pistols{Weapon::twin_silenced_lugers, Weapon::twin_silenced_colts};
constexpr Issue submachine_gun{Weapon::mp40, Weapon::thompson};
constexpr Issue engineer_rifle{Weapon::k43, Weapon::garand};
constexpr Issue covert_rifle{Weapon::covert_k43, Weapon::covert_garand};
constexpr Issue hand_grenade{Weapon::axis_grenade, Weapon::allied_grenade};
constexpr Issue rifle_grenade{Weapon::axis_rifle_grenade, Weapon::allied_rifle_grenade};

constexpr std::array heavy_weapons{Weapon::panzerfaust, Weapon::flamethrower, Weapon::mobile_mg42, Weapon::mortar};

// By class.
constexpr std::array<int, class_count> grenades_at_spawn{4, 1, 4, 1, 2};
constexpr std::array<int, class_count> most_grenades{4, 1, 8, 1, 2};
constexpr std::array<int, class_count> spare_clips{2, 0, 1, 1, 2};

constexpr int pistol_spare_clips = 3;
constexpr int engineering_extra_grenades = 4;
constexpr int first_aid_extra_syringes = 2;

bool is_light(Weapon weapon) {
  const WeaponKind kind = facts_of(weapon).kind;
  return kind >= WeaponKind::pistol && kind <= WeaponKind::scoped_rifle;
}

bool is_skilled(const Combatant& combatant, PlayerClass player_class, Skill skill, int least) {
  return combatant.player_class == player_class && combatant.level_of(skill) >= least;
}

int extra_grenades(const Combatant& combatant) {
  return is_skilled(combatant, PlayerClass::engineer, Skill::engineering, 1) ? engineering_extra_grenades : 0;
}

Weapon choose_main_weapon(const Combatant& combatant, Team team) {
  const Weapon wish = combatant.next_weapon;
  if (!may_carry(combatant.player_class, wish)) {
    return combatant.player_class == PlayerClass::covert_ops ? Weapon::sten : submachine_gun.of(team);
  }
  for (const Issue& issue : {submachine_gun, engineer_rifle, covert_rifle}) {
    if (issue.is(wish)) return issue.of(team);
  }
  return wish;
}

class Quartermaster {
 public:
  Quartermaster(Level& level, Entity player)
      : level_(level), player_(player), combatant_(level.get<Combatant>(player)), team_(team_of(level, player)) {}

  Weapon issue_main_weapon() const {
    const Weapon weapon = choose_main_weapon(combatant_, team_);
    int clips = spare_clips.at(static_cast<std::size_t>(combatant_.player_class));
    if (skilled(PlayerClass::medic, Skill::first_aid, 1)) ++clips;
    if (const std::optional<Weapon> launcher = launcher_on(weapon)) {
      ++clips;
      give_weapon(level_, player_, *launcher, 1 + supply_limit(combatant_, *launcher));
    }
    issue_gun(weapon, is_light(weapon) ? clips : 0);
    return weapon;
  }

  void issue_side_arms() const {
    const bool covert = combatant_.player_class == PlayerClass::covert_ops;
    issue_gun((covert ? silenced_pistol : pistol).of(team_), pistol_spare_clips);
    if (combatant_.level_of(Skill::light_weapons) >= 4) {
      issue_gun((covert ? twin_silenced_pistols : twin_pistols).of(team_), pistol_spare_clips);
    }
    if (skilled(PlayerClass::soldier, Skill::heavy_weapons, 4)) issue_gun(submachine_gun.of(team_), 2);
    give_weapon(level_, player_, hand_grenade.of(team_),
                grenades_at_spawn.at(static_cast<std::size_t>(combatant_.player_class)) + extra_grenades(combatant_) +
                    (skilled(PlayerClass::medic, Skill::first_aid, 1) ? 1 : 0));
  }

  void issue_tools() const {
    issue({Weapon::knife});
    if (combatant_.level_of(Skill::battle_sense) >= 1) issue({Weapon::binoculars});
    switch (combatant_.player_class) {
      case PlayerClass::soldier: return;
      case PlayerClass::medic:
        issue({Weapon::syringe, Weapon::health_pack});
        if (combatant_.level_of(Skill::first_aid) >= 4) issue({Weapon::adrenaline});
        return;
      case PlayerClass::engineer: return issue({Weapon::pliers, Weapon::dynamite, Weapon::landmine});
      case PlayerClass::field_ops: return issue({Weapon::ammo_pack, Weapon::smoke_canister, Weapon::binoculars});
      case PlayerClass::covert_ops: return issue({Weapon::smoke_bomb, Weapon::satchel, Weapon::binoculars});
    }
  }

 private:
  [[nodiscard]] bool skilled(PlayerClass player_class, Skill skill, int least) const {
    return is_skilled(combatant_, player_class, skill, least);
  }

  void issue_gun(Weapon weapon, int clips) const {
    if (is_light(weapon) && combatant_.level_of(Skill::light_weapons) >= 1) ++clips;
    give_weapon(level_, player_, weapon, facts_of(weapon).ammunition.clip * (1 + clips));
  }

  void issue(std::initializer_list<Weapon> tools) const {
    for (const Weapon tool : tools) give_weapon(level_, player_, tool, supply_limit(combatant_, magazine_of(tool)));
  }

  Level& level_;
  Entity player_;
  const Combatant& combatant_;
  Team team_;
};

}  // namespace

bool may_carry(PlayerClass player_class, Weapon weapon) {
  if (player_class == PlayerClass::covert_ops) {
    return weapon == Weapon::sten || weapon == Weapon::fg42 || covert_rifle.is(weapon);
  }
  if (player_class == PlayerClass::engineer && engineer_rifle.is(weapon)) return true;
  if (player_class == PlayerClass::soldier && std::ranges::count(heavy_weapons, weapon) != 0) return true;
  return submachine_gun.is(weapon);
}

void issue_load_out(Level& level, Entity player) {
  const Quartermaster quartermaster(level, player);
  quartermaster.issue_tools();
  quartermaster.issue_side_arms();
  const Weapon main_weapon = level.get<Arms>(player).main_weapon = quartermaster.issue_main_weapon();
  player_state_of(level, player).weapon = static_cast<int>(main_weapon);
}

int supply_limit(const Combatant& combatant, Weapon weapon) {
  const Ammunition& ammunition = facts_of(weapon).ammunition;
  if (hand_grenade.is(weapon)) {
    const bool one_more = is_skilled(combatant, PlayerClass::medic, Skill::first_aid, 1) ||
                          is_skilled(combatant, PlayerClass::field_ops, Skill::signals, 1);
    return most_grenades.at(static_cast<std::size_t>(combatant.player_class)) + (one_more ? 1 : 0);
  }
  if (rifle_grenade.is(weapon)) return ammunition.most_spare + extra_grenades(combatant);
  if (weapon == Weapon::syringe && combatant.level_of(Skill::first_aid) >= 2) {
    return ammunition.clip + first_aid_extra_syringes;
  }
  if (ammunition.reload_ms == 0) return ammunition.clip;
  return ammunition.most_spare +
         (is_light(weapon) && combatant.level_of(Skill::light_weapons) >= 1 ? ammunition.clip : 0);
}

std::optional<Weapon> launcher_on(Weapon weapon) {
  if (!engineer_rifle.is(weapon)) return std::nullopt;
  return rifle_grenade.of(weapon == engineer_rifle.for_axis ? axis : allies);
}

}  // namespace gentity::et
