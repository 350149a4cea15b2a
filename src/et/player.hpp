// A W:ET player, as the rest of the game sees one: class, skills, charge, health and what they carry.
// Unless it says otherwise, a function here does nothing, or answers no, for what is not a player.
#pragma once

#include "et/weapons/numbers.hpp"
#include "gentity/level.hpp"

namespace gentity::et {

enum class PlayerClass : std::uint8_t { soldier, medic, engineer, field_ops, covert_ops };
inline constexpr auto class_names =
    std::to_array<std::string_view>({"soldier", "medic", "engineer", "fieldops", "covertops"});
inline constexpr std::size_t class_count = class_names.size();

/// In any letter case.
std::optional<PlayerClass> class_named(std::string_view name);

enum class Skill : std::uint8_t { battle_sense, engineering, first_aid, signals, light_weapons, heavy_weapons, covert };
inline constexpr std::size_t skill_count = 7;
inline constexpr int highest_skill_level = 4;

inline constexpr Bounds standing_box{{-18, -18, -24}, {18, 18, 48}};
/// The `Client::water_level` at which the head is under.
inline constexpr int submerged = 3;
/// With this little health a player is blown apart.
inline constexpr int gib_health = -175;

/// What a W:ET player has beyond a `Client`, and keeps from one life to the next.
struct Combatant {
  static constexpr std::string_view part_name = "combatant";

  PlayerClass player_class = PlayerClass::soldier;
  PlayerClass next_class = PlayerClass::soldier;  ///< This and the weapon take effect at the next spawn.
  Weapon next_weapon = Weapon::none;              ///< One that the class cannot have gives its usual one.
  int spawn_area = 0;                             ///< Counted from 1; 0 for the team's default.
  std::array<int, skill_count> skill_levels{};
  std::array<float, skill_count> skill_points{};
  Time charge_empty_at{};  ///< The bar holds the time since then, so nothing has to fill it.
  Time protected_until{};
  Time quiet_until{};  ///< No cry of pain before this.
  bool disguised = false;
  std::uint16_t buttons = 0;  ///< Of the last command, to tell a press from a hold.
  int followed = -1;          ///< The client through whose eyes a spectator, or a player in limbo, sees.

  [[nodiscard]] int level_of(Skill skill) const { return skill_levels.at(static_cast<std::size_t>(skill)); }
  void declare(Fields& fields);
};

bool is_player(const Level& level, Entity entity);
bool is_class(const Level& level, Entity entity, PlayerClass player_class);
/// On a team, and neither wounded nor in limbo.
bool is_standing(const Level& level, Entity entity);
/// Down, but a medic can still revive them.
bool is_wounded(const Level& level, Entity entity);
/// Waiting for the team's next wave.
bool is_in_limbo(const Level& level, Entity entity);
bool is_crouched(const Level& level, Entity entity);
bool is_prone(const Level& level, Entity entity);
bool is_disguised(const Level& level, Entity entity);
void end_disguise(Level& level, Entity player);

int skill_level(const Level& level, Entity player, Skill skill);
/// Levels come at 20, 50, 90 and 140 points.
void add_skill_points(Level& level, Entity player, Skill skill, float points);
/// The skill that a kill or a demolition by these means trains.
std::optional<Skill> skill_behind(Means means);
void add_score(Level& level, Entity player, int points);

// The charge bar, measured in the time that it takes to fill.

Time full_charge(const Level& level, Entity player);
Time charge_of(const Level& level, Entity player);
/// What one use of a tool costs this player, with their skills; 0 for one that is free.
Time charge_cost(const Level& level, Entity player, Weapon tool);
/// What must be in the bar for it. That is the cost, except that a landmine needs less one level sooner.
Time charge_needed(const Level& level, Entity player, Weapon tool);
bool has_charge(const Level& level, Entity player, Time cost);
/// The bar stays between empty and full. A negative cost is a refund.
void spend_charge(Level& level, Entity player, Time cost);
void fill_charge(Level& level, Entity player);

/// The most that packs and cabinets heal to: the maximum, or for a medic 112% of it.
int health_limit(const Level& level, Entity player);
/// Returns whether the player had a use for it.
bool heal(Level& level, Entity player, int amount);

// What they carry. These are defined in weapons/arms.cpp.

/// A unit is a grenade, a syringe, a rocket, a tank of fuel, and a clip for each other gun. Returns whether the player
/// had room for any of it.
bool give_ammo(Level& level, Entity player, int units);
bool needs_ammo(const Level& level, Entity player);

Weapon weapon_in_hand(const Level& level, Entity player);
bool has_weapon(const Level& level, Entity player, Weapon weapon);
/// Adds it, with its other forms, and sets its ammunition: first the clip, and the rest spare. -1 is unlimited.
void give_weapon(Level& level, Entity player, Weapon weapon, int rounds);
/// A player has come upon a weapon with these rounds in it. One who has the same takes the rounds. With `swaps`, one
/// whose class may carry it drops their main weapon for it. Returns whether it is gone from the ground.
bool pick_up_weapon(Level& level, Entity player, Weapon weapon, int rounds, bool swaps);
/// The satchel that a player threw has gone, one way or another. A new one takes the place of the detonator.
void return_satchel(Level& level, Entity player);

bool is_scoped(const Level& level, Entity player);
bool is_using_binoculars(const Level& level, Entity player);
bool holds_lit_grenade(const Level& level, Entity player);
/// Between pressing fire and the shot.
bool is_about_to_fire(const Level& level, Entity player);

}  // namespace gentity::et
