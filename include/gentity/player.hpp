// What a mod can do with a player, in either game. et/player.hpp has W:ET's classes, skills and charge.
//
// Each function throws `CallError` for an entity that is not a player, and for a change that could have no effect.
// Health is `Level::health`, messages are in messages.hpp, and a player's model and visibility in effects.hpp.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "gentity/level.hpp"

namespace gentity {

/// False for a player who has left, and for any other entity.
inline bool is_player(const Level& level, Entity entity) {
  return entity.slot < max_clients && level.player_state(entity) != nullptr;
}
/// Everyone who has joined, spectators included, in client order.
std::vector<Entity> players(const Level& level);

// Who the player is.

std::string_view player_name(const Level& level, Entity player);
/// One of the client's own settings, such as "model" or "cl_guid".
std::optional<std::string_view> user_info_of(const Level& level, Entity player, std::string_view key);
/// Whether the player joined as a bot.
bool is_bot(const Level& level, Entity player);

Team player_team(const Level& level, Entity player);
/// As the player's own `team` command, but with no wait and whatever the game type would choose. A living player dies,
/// and a new life begins at once. Setting the player's present team does nothing.
void set_team(Level& level, Entity player, Team team);

int player_score(const Level& level, Entity player);
/// Ranks, limits and a team's pooled score take the change into account by the end of the frame.
void set_score(Level& level, Entity player, int score);

// Life and death. The dead of the arena game count as wounded until they respawn.

/// Whether the player is on a team and has health left.
bool is_living(const Level& level, Entity player);
/// Kills a living player whatever protects them, and leaves a body that can be revived. A player who is `attacker`
/// gets the credit.
void wound_player(Level& level, Entity player, Entity attacker = {});
/// Kills a player as their own `kill` command does.
void slay(Level& level, Entity player);
/// A wounded player stands up where they lie, with their weapons, and by default half of their maximum health. Returns
/// false if they are not wounded, or there is no room for them.
bool revive_player(Level& level, Entity player, std::optional<int> health = {});
/// Begins a new life at a spawn point, for a living player too.
void respawn(Level& level, Entity player);

/// The health that ordinary items heal to, and that a surplus runs down to. It lasts until the player's next life.
int max_health_of(const Level& level, Entity player);
void set_max_health(Level& level, Entity player, int health);

/// How much longer spawn protection lasts. In the arena game it stops only weapons.
Time spawn_protection_of(const Level& level, Entity player);
void set_spawn_protection(Level& level, Entity player, Time duration);

// Movement. What is set here lasts until the player's next life, and clients predict it.

Vec3 eye_position(const Level& level, Entity player);
bool is_on_ground(const Level& level, Entity player);

/// `use` is the arena game's key for holdables, and W:ET's activate key.
enum class PlayerKey : std::uint8_t { attack, use, jump, crouch, forward, back, left, right };
/// Whether the player's latest command holds the key down.
bool is_pressing(const Level& level, Entity player, PlayerKey key);

/// Turns the player's view.
void set_view(Level& level, Entity player, Vec3 angles);
/// Moves the player as a teleporter does. Without angles they keep their view.
void teleport(Level& level, Entity player, Vec3 origin, std::optional<Vec3> angles = {});

/// The player's own `g_speed` and `g_gravity`, from 0 to 20,000. Setting nothing goes back to the level's.
float player_speed(const Level& level, Entity player);
void set_player_speed(Level& level, Entity player, std::optional<float> speed);
float player_gravity(const Level& level, Entity player);
void set_player_gravity(Level& level, Entity player, std::optional<float> gravity);

MoveType move_type_of(const Level& level, Entity player);
/// Sets how a living player moves. `freeze` lets them only look around: they can be hurt, but cannot move, fire or
/// touch anything. `spectator` lets them fly unseen and unharmed, while they stay on their team. `noclip` flies through
/// walls.
void set_move_type(Level& level, Entity player, MoveType type);

// What the player carries. Weapons go by the names that `gentity classes` lists.

/// Gives a weapon and sets its ammunition; -1 is unlimited. In W:ET a count also limits what otherwise costs only
/// charge.
void give_weapon(Level& level, Entity player, std::string_view weapon, int ammo);
void take_weapon(Level& level, Entity player, std::string_view weapon);
std::vector<std::string_view> weapons_of(const Level& level, Entity player);
/// Nothing if the player lacks the weapon.
std::optional<int> ammo_of(const Level& level, Entity player, std::string_view weapon);
/// Nothing if the player's hands are empty.
std::optional<std::string_view> held_weapon(const Level& level, Entity player);
/// Puts a weapon that the player has into their hand, until they choose another.
void hold_weapon(Level& level, Entity player, std::string_view weapon);
/// Launches one of the missiles of `input::Fire` as if the player had fired it.
void shoot(Level& level, Entity player, std::string_view missile, Vec3 from, Vec3 direction);

/// W:ET has no armor.
int armor_of(const Level& level, Entity player);
void set_armor(Level& level, Entity player, int armor);

/// The arena game's powerups are quad, battle_suit, haste, invisibility, regeneration and flight. W:ET's is adrenaline.
/// A duration of 0 takes the powerup away.
Time powerup_left(const Level& level, Entity player, std::string_view powerup);
void set_powerup(Level& level, Entity player, std::string_view powerup, Time duration);

/// The arena game's holdables are teleporter, medkit, kamikaze, portal and invulnerability.
std::optional<std::string_view> holdable_of(const Level& level, Entity player);
void set_holdable(Level& level, Entity player, std::optional<std::string_view> holdable);

}  // namespace gentity
