// A W:ET player's life: spawning, being hurt, and dying.
#pragma once

#include "gentity/level.hpp"

namespace gentity::et {

enum class PlayerClass : std::uint8_t { soldier, medic, engineer, field_ops, covert_ops };

enum class Skill : std::uint8_t { battle_sense, engineering, first_aid, signals, light_weapons, heavy_weapons, covert };
inline constexpr std::size_t skill_count = 7;
inline constexpr int highest_skill_level = 4;

inline constexpr Bounds standing_box{{-18, -18, -24}, {18, 18, 48}};
/// With this little health a player is blown apart.
inline constexpr int gib_health = -175;

/// What a W:ET player has beyond a `Client`.
struct Combatant {
  static constexpr std::string_view part_name = "combatant";

  PlayerClass player_class = PlayerClass::soldier;
  std::array<int, skill_count> skill_levels{};
  Time protected_until{};
  Time quiet_until{};  ///< No cry of pain before this.

  [[nodiscard]] int level_of(Skill skill) const { return skill_levels.at(static_cast<std::size_t>(skill)); }
  void declare(Fields& fields);
};

void declare_player(Registry& registry);

/// Starts a new life at one of the team's spots.
void spawn_player(Level& level, Entity player);

/// Nothing is left to hit or to see.
void gib(Level& level, Entity player);

/// Kills a living player, whatever protects them.
void commit_suicide(Level& level, Entity player);

/// The player keeps their velocity, and telefrags nobody.
void teleport_player(Level& level, Entity player, Vec3 origin, Vec3 angles);

/// Plays `Client::command`: the player touches the triggers that they are in.
void run_player_command(Level& level, Entity player);

/// Shows each player's state and the frame's wounds.
void show_players(Level& level);

}  // namespace gentity::et
