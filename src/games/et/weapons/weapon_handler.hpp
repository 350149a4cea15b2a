// The weapon in a player's hand, as clients predict it. Its timers run on the player's commands, and not on frames:
//
//   ready --fire--> delay --> shot --> cycle --fire still held--> shot ...
//     |--another weapon wanted--> dropping --> raising --> ready
//     |--clip empty, or the reload key--> reloading --> ready
//
// It needs no level: it lists its shots, and the server carries them out after the command.
#pragma once

#include <functional>

#include "games/et/edition.hpp"
#include "games/et/movement/et_move.hpp"
#include "games/et/weapons/inventory.hpp"

namespace gentity::et {

/// A gun that a player mans.
struct MannedGun {
  Mount mount = Mount::none;
  AimLimits limits;
  int cycle_ms = 66;
  BarrelInfo barrel{66, 1500, 330};
};

/// What the handling of weapons depends on, besides the state that it changes.
struct WeaponUser {
  Edition edition = Edition::legacy;
  PlayerClass player_class = PlayerClass::soldier;
  std::array<int, skill_count> skill_levels{};
  std::array<Time, class_count> full_charges{};  ///< Of the player's team, by class.
  bool reloads_automatically = true;
  MannedGun gun;              ///< On foot, it only says how a mounted gun's heat wears off.
  std::function<int()> draw;  ///< Gives 31 random bits.

  [[nodiscard]] int level_of(Skill skill) const { return skill_levels.at(static_cast<std::size_t>(skill)); }
};

/// One use of a weapon, and what it took from the player.
struct Shot {
  Weapon weapon =
      Weapon::none;            ///< `Weapon::mounted_mg42` for any manned gun; the binoculars for a call for artillery.
  Time fuse{};                 ///< What is left of a grenade's.
  std::optional<Weapon> clip;  ///< The slot that lost a round.
  Time charge_empty_before{};
  bool overheats = false;
};

/// The share of their speed that a weapon leaves a player.
float speed_scale_of(const WeaponTable& table, Weapon weapon, int heavy_weapons_level, bool attacking);

/// Lives for one command. Pass it to `move_player`.
class WeaponHandler final : public HeldWeapon {
 public:
  WeaponHandler(const WeaponTable& table, const WeaponUser& user, PlayerState& state, Inventory& inventory,
                Time& charge_empty_at);

  void spread_aim(EtMove& move) override;
  void read_trigger(EtMove& move) override;
  void force_changes(EtMove& move) override;
  void work(EtMove& move) override;

  [[nodiscard]] std::span<const Shot> shots() const { return shots_; }

 private:
  [[nodiscard]] Weapon held() const { return held_by(state_); }
  [[nodiscard]] const WeaponInfo& info() const { return table_[held()]; }
  [[nodiscard]] const WeaponInfo& plain_form() const { return table_.plain_form(held()); }
  [[nodiscard]] bool is_in(WeaponState doing) const { return state_.weapon_state == doing; }
  [[nodiscard]] bool is_ready_or_firing() const { return is_in(WeaponState::ready) || is_in(WeaponState::firing); }
  [[nodiscard]] bool shows(WeaponAnimation animation) const {
    return (inventory_.animation & ~animation_toggle) == static_cast<int>(animation);
  }
  [[nodiscard]] bool shows_change_of_form() const {
    return shows(WeaponAnimation::fit) || shows(WeaponAnimation::remove);
  }

  // weapon_handler.cpp: the order of a slice.
  void update_grip(const EtMove& move);
  void start(const EtMove& move, WeaponAnimation animation);
  void keep_showing(const EtMove& move, WeaponAnimation animation);
  [[nodiscard]] WeaponAnimation idle() const;
  static void act(EtMove& move, Action action, Playing playing = Playing::started);
  void work_in_hand(EtMove& move);
  bool holds_back_throw(EtMove& move);
  bool run_timers(const EtMove& move);
  bool finish_state(EtMove& move);
  void rest(const EtMove& move);

  // weapon_changes.cpp: changing and reloading.
  void begin_change(EtMove& move, Weapon wanted, WeaponState dropping = WeaponState::dropping);
  void begin_change_of_form(EtMove& move);
  [[nodiscard]] bool is_holstered_in_other_form(const WeaponInfo& wanted) const;
  void finish_change(EtMove& move);
  void finish_change_of_form(EtMove& move, const WeaponInfo& old);
  bool must_leave_scope(const EtMove& move);
  [[nodiscard]] bool reloads_fast() const;
  [[nodiscard]] bool has_room_in_clip() const;
  void consider_reload(EtMove& move);
  void begin_reload(EtMove& move);
  void fill_clips();

  // weapon_shots.cpp: from the trigger to the shot.
  [[nodiscard]] bool uses_second_hand() const;
  [[nodiscard]] Weapon clip_slot() const;
  [[nodiscard]] bool lacks_round() const;
  void pull_trigger(EtMove& move, bool is_due);
  bool is_prevented(EtMove& move);
  void wind_up(EtMove& move, bool is_due);
  void act_fire(EtMove& move);
  void shoot(EtMove& move);
  void show_shot(const EtMove& move, bool by_second_hand, bool is_last);
  [[nodiscard]] int cycle_after(bool by_second_hand) const;
  void put_away_if_used_up(EtMove& move);
  [[nodiscard]] Time full_charge() const;
  [[nodiscard]] int charge_skill_level() const;
  void spend_charge();

  // weapon_heat.cpp: heat and mounted guns.
  void cool(const EtMove& move);
  bool heat_barrel();
  void work_manned_gun(EtMove& move);

  // weapon_aim.cpp: spread and recoil.
  [[nodiscard]] float random_share() const;
  [[nodiscard]] double random_spread() const;
  [[nodiscard]] bool has_steady_scope() const;
  void start_recoil(const EtMove& move);
  void run_recoil(EtMove& move);
  void disturb_aim();

  const WeaponTable& table_;
  const WeaponUser& user_;
  PlayerState& state_;
  Inventory& inventory_;
  Time& charge_empty_at_;
  Time previous_time_;  ///< These two are the previous command's.
  std::optional<std::array<std::uint16_t, 2>> previous_aim_;
  std::vector<Shot> shots_;
};

}  // namespace gentity::et
