#include "et/weapons/arms.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "et/classes/items.hpp"
#include "et/team.hpp"
#include "game/client.hpp"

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

std::uint64_t bit_of(Weapon weapon) { return std::uint64_t{1} << static_cast<int>(weapon); }

bool is_light(Weapon weapon) {
  const WeaponKind kind = facts_of(weapon).kind;
  return kind >= WeaponKind::pistol && kind <= WeaponKind::scoped_rifle;
}

/// The weapon's own bit, and those of the forms that need no skill or class: scoped, set up, and the detonator.
std::uint64_t bits_with_forms(Weapon weapon) {
  std::uint64_t bits = bit_of(weapon) | bit_of(magazine_of(weapon));
  for (const Weapon form : {Weapon::scoped_fg42, Weapon::scoped_k43, Weapon::scoped_garand, Weapon::set_mg42,
                            Weapon::set_mortar, Weapon::detonator}) {
    if (magazine_of(form) == magazine_of(weapon)) bits |= bit_of(form);
  }
  return bits;
}

Weapon launcher_on(Weapon rifle) { return rifle_grenade.of(rifle == Weapon::k43 ? axis : allies); }

bool is_skilled(const Combatant& combatant, PlayerClass player_class, Skill skill, int least) {
  return combatant.player_class == player_class && combatant.level_of(skill) >= least;
}

int extra_grenades(const Combatant& combatant) {
  return is_skilled(combatant, PlayerClass::engineer, Skill::engineering, 1) ? engineering_extra_grenades : 0;
}

/// How many rounds the player may carry outside the clip; for a weapon that is never reloaded, in all.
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

/// Returns whether there was room. With 0 rounds it only asks.
bool top_up(const Combatant& combatant, Arms& arms, Weapon weapon, std::int64_t rounds) {
  Magazine& magazine = arms.magazine(weapon);
  std::int16_t& store = facts_of(weapon).ammunition.reload_ms == 0 ? magazine.clip : magazine.spare;
  const int limit = supply_limit(combatant, weapon);
  if (magazine.clip == unlimited_rounds || store >= limit) return false;
  store = static_cast<std::int16_t>(std::clamp<std::int64_t>(store + rounds, 0, limit));
  return true;
}

bool resupply(const PlayerState& state, const Combatant& combatant, Arms& arms, int units) {
  bool had_room = false;
  for (std::size_t number = 0; number < weapon_count; ++number) {
    const auto weapon = static_cast<Weapon>(number);
    if (!owns(state, weapon) || magazine_of(weapon) != weapon) continue;
    had_room |= top_up(combatant, arms, weapon, std::int64_t{units} * facts_of(weapon).ammunition.per_unit);
  }
  return had_room;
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
    if (engineer_rifle.is(weapon)) {
      ++clips;
      const Weapon launcher = launcher_on(weapon);
      give_weapon(level_, player_, launcher, 1 + supply_limit(combatant_, launcher));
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

void Magazine::declare(Fields& fields) {
  fields.state("clip", clip);
  fields.state("spare", spare);
  fields.state("heat", heat);
}

void Arms::declare(Fields& fields) {
  fields.state("magazines", magazines);
  fields.state("main_weapon", main_weapon);
  fields.state("delay_ms", delay_ms);
  fields.state("fuse_ms", fuse_ms);
  fields.state("disturbance", disturbance);
  fields.state("released", released);
  fields.state("zooming", zooming);
  fields.state("odd_shot", odd_shot);
  fields.state("set_up_angles", set_up_angles);
  fields.state("next_artillery_call", next_artillery_call);
}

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
  level.player_state(player)->weapon = static_cast<int>(main_weapon);
}

void drop_main_weapon(Level& level, Entity player) {
  constexpr float toss_speed = 75;
  constexpr Vec3 lift{0, 0, 50};
  auto& arms = level.get<Arms>(player);
  PlayerState& state = *level.player_state(player);
  const Weapon weapon = std::exchange(arms.main_weapon, Weapon::none);
  if (!owns(state, weapon)) return;

  const Magazine magazine = std::exchange(arms.magazine(weapon), {});
  state.weapons &= ~bits_with_forms(weapon);
  if (engineer_rifle.is(weapon)) state.weapons &= ~bit_of(launcher_on(weapon));
  if (!owns(state, held_by(state))) {
    state.weapon = 0;
    arms.delay_ms = 0;
  }
  const Vec3 velocity = axes_of({0, state.view_angles.y, 0}).forward * toss_speed + lift;
  drop_weapon(level, {.dropper = player, .from = state.origin, .velocity = velocity}, static_cast<int>(weapon),
              std::max(magazine.clip + magazine.spare, 0));
}

Weapon require_weapon(std::string_view name) {
  if (const auto weapon = weapon_named(lowercase(name))) return *weapon;
  std::string names;
  for (std::size_t number = 0; number < weapon_count; ++number) {
    const std::string_view known = name_of(static_cast<Weapon>(number));
    if (!known.empty()) names += fmt::format("{}{}", names.empty() ? "" : ", ", known);
  }
  throw InputError(fmt::format(R"(W:ET has no weapon "{}"; it has {})", printable(name), names));
}

bool give_ammo(Level& level, Entity player, int units) {
  if (!is_standing(level, player)) return false;
  return resupply(*level.player_state(player), level.get<Combatant>(player), level.get<Arms>(player), units);
}

bool needs_ammo(const Level& level, Entity player) {
  if (!is_standing(level, player)) return false;
  Arms copy = level.get<Arms>(player);
  return resupply(*level.player_state(player), level.get<Combatant>(player), copy, 0);
}

Weapon weapon_in_hand(const Level& level, Entity player) {
  const PlayerState* state = level.player_state(player);
  return state != nullptr ? held_by(*state) : Weapon::none;
}

bool has_weapon(const Level& level, Entity player, Weapon weapon) {
  const PlayerState* state = level.player_state(player);
  return state != nullptr && owns(*state, weapon);
}

void give_weapon(Level& level, Entity player, Weapon weapon, int rounds) {
  PlayerState* state = level.player_state(player);
  if (state == nullptr || facts_of(weapon).kind == WeaponKind::none) return;
  state->weapons |= bits_with_forms(weapon);
  const Ammunition& ammunition = facts_of(weapon).ammunition;
  const int all = std::clamp(rounds, unlimited_rounds, int{INT16_MAX});
  const int loaded = ammunition.reload_ms == 0 ? all : std::min(all, ammunition.clip);
  Magazine& magazine = level.get<Arms>(player).magazine(weapon);
  magazine.clip = static_cast<std::int16_t>(loaded);
  magazine.spare = static_cast<std::int16_t>(all - loaded);
}

bool pick_up_weapon(Level& level, Entity player, Weapon weapon, int rounds, bool swaps) {
  if (!is_standing(level, player)) return false;
  const auto& combatant = level.get<Combatant>(player);
  auto& arms = level.get<Arms>(player);
  PlayerState& state = *level.player_state(player);
  const Weapon gun = magazine_of(weapon);
  if (owns(state, gun)) return top_up(combatant, arms, gun, rounds);
  if (!may_carry(combatant.player_class, gun) || (!swaps && arms.main_weapon != Weapon::none)) return false;

  drop_main_weapon(level, player);
  give_weapon(level, player, gun, std::max(rounds, 0));
  if (engineer_rifle.is(gun)) state.weapons |= bit_of(launcher_on(gun));
  arms.main_weapon = gun;
  if (held_by(state) == Weapon::none) state.weapon = static_cast<int>(gun);
  return true;
}

void return_satchel(Level& level, Entity player) {
  if (weapon_in_hand(level, player) != Weapon::detonator) return;
  level.player_state(player)->weapon = static_cast<int>(Weapon::satchel);
  // A press that was meant for the detonator must not throw the new satchel.
  level.get<Arms>(player).delay_ms = 0;
}

bool is_scoped(const Level& level, Entity player) {
  return facts_of(weapon_in_hand(level, player)).kind == WeaponKind::scoped_rifle;
}

bool is_using_binoculars(const Level& level, Entity player) {
  return is_player(level, player) && level.get<Arms>(player).zooming;
}

bool holds_lit_grenade(const Level& level, Entity player) {
  return is_player(level, player) && level.get<Arms>(player).fuse_ms > 0;
}

bool is_about_to_fire(const Level& level, Entity player) {
  return is_player(level, player) && level.get<Arms>(player).delay_ms > 0;
}

}  // namespace gentity::et
