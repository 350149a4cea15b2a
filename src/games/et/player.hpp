// A W:ET player, as the rest of the game sees one: class, skills, charge, health and what they carry.
// Unless it says otherwise, a function here does nothing, or answers no, for what is not a player.
#pragma once

#include "gentity/et/hands.hpp"
#include "gentity/et/objectives.hpp"
#include "gentity/et/weapon.hpp"
#include "gentity/level.hpp"

namespace gentity::et {

inline constexpr std::size_t class_count = class_names.size();

/// The class of this name, in any letter case.
std::optional<PlayerClass> class_named(std::string_view name);

inline constexpr std::size_t skill_count = skill_names.size();
/// The points in a skill that each of its levels takes.
inline constexpr std::array<float, highest_skill_level> points_for_level{20, 50, 90, 140};

inline constexpr Bounds standing_box{{-18, -18, -24}, {18, 18, 48}};
/// The `Client::water_level` at which the head is under.
inline constexpr int submerged = 3;
/// With this little health a player is blown apart.
inline constexpr int gib_health = -175;

/// What a W:ET player has beyond a `Client`, and keeps from one life to the next.
struct ClientPersistent {
  static constexpr std::string_view part_name = "combatant";

  PlayerClass player_class = PlayerClass::soldier;
  PlayerClass next_class = PlayerClass::soldier;  ///< This and the weapon take effect at the next spawn.
  Weapon next_weapon = Weapon::none;              ///< One that the class cannot have gives its usual one.
  Weapon next_side_arm = Weapon::none;            ///< Likewise.
  Weapon issued_main_weapon = Weapon::none;       ///< These two are what the present life began with.
  Weapon issued_side_arm = Weapon::none;
  int spawn_area = 0;  ///< Counted from 1; 0 for the team's default.
  std::array<int, skill_count> skill_levels{};
  std::array<float, skill_count> skill_points{};
  int points_in_score = 0;   ///< How much of `skill_points` the score has been given.
  int objective_points = 0;  ///< A tally of its own, which is no part of the score.
  int revives = 0;
  Time charge_empty_at{};  ///< The bar holds the time since then, so nothing has to fill it.
  Time protected_until{};
  Time quiet_until{};  ///< No cry of pain before this.
  bool disguised = false;
  int uniform_owner = -1;  ///< While disguised: the client whose uniform it is, and that player's class.
  PlayerClass uniform_class = PlayerClass::soldier;
  std::uint16_t buttons = 0;  ///< Of the last command, to tell a press from a hold.
  int followed = -1;          ///< The client through whose eyes a spectator, or a player in limbo, sees.

  [[nodiscard]] int level_of(Skill skill) const { return skill_levels.at(static_cast<std::size_t>(skill)); }
  void declare(Fields& fields);
};

bool is_class(const Level& level, Entity entity, PlayerClass player_class);

/// The skill that a kill or a demolition by these means trains.
std::optional<Skill> skill_behind(Means means);
/// Adds any change in the sum of the skill points to the score. Only the change is added, so a score that a mod sets is
/// kept.
void update_score(Level& level, Entity player);

// The charge bar, measured in the time that it takes to fill.

Time full_charge(const Level& level, Team team, PlayerClass player_class);
Time full_charge(const Level& level, Entity player);
Time charge_of(const Level& level, Entity player);
/// This share of the player's full bar.
Time share_of_charge(const Level& level, Entity player, double share);
/// What one use of a tool costs this player, with their skills; 0 for one that is free. `Weapon::air_strike`, which
/// nobody holds, stands for a call for artillery.
Time charge_cost(const Level& level, Entity player, Weapon tool);
/// The charge that the player must have to use a tool. That is its cost, except that in 2.60 a landmine's requirement
/// drops one skill level before its cost does.
Time charge_needed(const Level& level, Entity player, Weapon tool);
void fill_charge(Level& level, Entity player);

/// The most that packs and cabinets heal to: the maximum, or in 2.60 for a medic 112% of it.
int health_limit(const Level& level, Entity player);
/// Adds health, up to `health_limit`. Returns false if the player needed none or is not standing.
bool heal(Level& level, Entity player, int amount);

// What a player carries. These are defined in weapons/inventory.cpp.

/// Gives ammunition. One unit is a grenade, a syringe, a rocket, a tank of fuel, and a clip for each other gun. Returns
/// whether the player had room for any of it.
bool give_ammo(Level& level, Entity player, int units);
bool needs_ammo(const Level& level, Entity player);

Weapon weapon_in_hand(const Level& level, Entity player);
bool has_weapon(const Level& level, Entity player, Weapon weapon);
/// Gives a weapon with its other forms, and sets its ammunition: the clip is filled first, and the rest is spare. -1 is
/// unlimited.
void give_weapon(Level& level, Entity player, Weapon weapon, int rounds);
/// Lets a player pick up a weapon that holds `rounds`. A player who has that weapon takes only the rounds. With
/// `swaps`, a player whose class may carry it drops their main weapon for it. Returns whether it was taken.
bool pick_up_weapon(Level& level, Entity player, Weapon weapon, int rounds, bool swaps);
/// Whether `pick_up_weapon` would take it.
bool wants_weapon(const Level& level, Entity player, Weapon weapon, bool swaps);
/// Gives a new satchel, and has the detonator put away, once the satchel that the player threw is gone.
void return_satchel(Level& level, Entity player);

bool is_using_binoculars(const Level& level, Entity player);
/// Whether the player has pressed fire and the shot is still to come.
bool is_about_to_fire(const Level& level, Entity player);

}  // namespace gentity::et
