// A W:ET player's class, skills, charge and posture; ../player.hpp has what both games share.
//
// The functions that ask answer no or 0 for what is not a player. Those whose names begin with `set` throw `CallError`
// for it, and in a level of another game.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "gentity/player.hpp"

namespace gentity::et {

using gentity::is_player;

enum class PlayerClass : std::uint8_t { soldier, medic, engineer, field_ops, covert_ops };
inline constexpr auto class_names =
    std::to_array<std::string_view>({"soldier", "medic", "engineer", "fieldops", "covertops"});

/// Nothing for what is not a W:ET player.
std::optional<PlayerClass> player_class_of(const Level& level, Entity entity);
/// Changes the class at once and for later lives. A player who is not in limbo gets its weapons in place of their own.
/// By default the main weapon is the class's usual one.
void set_player_class(Level& level, Entity player, PlayerClass player_class, std::string_view main_weapon = {});

enum class Skill : std::uint8_t { battle_sense, engineering, first_aid, signals, light_weapons, heavy_weapons, covert };
inline constexpr auto skill_names = std::to_array<std::string_view>(
    {"battlesense", "engineering", "firstaid", "signals", "lightweapons", "heavyweapons", "covert"});
inline constexpr int highest_skill_level = 4;

int skill_level(const Level& level, Entity player, Skill skill);
/// The points stay, so a level below what they have earned comes back with the next point.
void set_skill_level(Level& level, Entity player, Skill skill, int skill_level);
float skill_points_of(const Level& level, Entity player, Skill skill);
/// Adds points to a skill, and so to the score. Its levels are reached at 20, 50, 90 and 140 points.
void add_skill_points(Level& level, Entity player, Skill skill, float points);

/// How full the charge bar is, from 0 to 1.
float charge_share(const Level& level, Entity player);
void set_charge_share(Level& level, Entity player, float share);

/// Whether the player is on a team, and neither wounded nor in limbo.
bool is_standing(const Level& level, Entity entity);
/// Whether the player is down, but can still be revived by a medic.
bool is_wounded(const Level& level, Entity entity);
/// Whether the player is dead and waiting for the team's next respawn wave.
bool is_in_limbo(const Level& level, Entity entity);
bool is_crouched(const Level& level, Entity entity);
bool is_prone(const Level& level, Entity entity);
/// Whether the player wears an enemy's uniform.
bool is_disguised(const Level& level, Entity entity);

}  // namespace gentity::et
