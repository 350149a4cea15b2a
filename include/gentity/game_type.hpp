// Game types: what players must do to win. The setting `g_gametype` chooses one as a level starts.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gentity/classes.hpp"
#include "gentity/match.hpp"

namespace gentity {

struct BotGoal;

/// Why a player has to give up the team item that they carry.
enum class Release : std::uint8_t {
  drop,       ///< They take a personal teleporter or a portal. The item stays where they were.
  send_home,  ///< They kill themselves, leave their team, or meet a `target_remove_powerups`.
};

/// The arena game's hooks for the objects of team games: flags, skulls, the markers of domination, and obelisks.
/// Without them nobody can take such an item, and obelisks are removed.
struct TeamItemHooks {
  /// A team item or an obelisk has spawned.
  std::function<void(Level&, Entity item)> spawn;
  /// A player has dropped the item. It is removed after 30 seconds, unless the hook sets another think.
  std::function<void(Level&, Entity item)> drop;
  /// A living player touches the item. Returning true picks it up: it is hidden until `arena::respawn_item`.
  std::function<bool(Level&, Entity item, Entity player)> touch;
  /// The item is about to be crushed, or has fallen into a pit. Returning true means that the hook has dealt with it.
  std::function<bool(Level&, Entity item)> lost;
  /// Called whether or not the player carries anything. A flag that is still carried at a death is dropped.
  std::function<void(Level&, Entity player, Release how)> release;
  /// A player is about to lose health or armor.
  std::function<void(Level&, Entity victim, Entity attacker)> hurt;
  /// Where a team's base is. Its mines do not last long there.
  std::function<std::optional<Vec3>(Level&, Team team)> base;
  /// Something other than a player, such as an obelisk, is about to be hurt. Returning true spares it.
  std::function<bool(Level&, Entity target, Entity attacker)> protects;
  /// A player has died. It runs after `GameType::kill`, and before they drop their weapon, powerups and flag.
  std::function<void(Level&, Entity victim)> after_death;
};

/// The arena game's rules for types in which a death puts a player out of a round; see arena/rounds.hpp.
struct RoundRules {
  bool load_out = false;  ///< As `g_elimination` 1, and `elimination_selfdamage` takes the place of `g_friendlyFire`.
  bool locked_spawns = false;    ///< Each life begins with the weapons locked, and a respawn shows no teleport effect.
  bool forced_respawns = false;  ///< The dead respawn unasked as soon as their wait is over.
  bool kill_awards = false;      ///< Kills earn medals even without `scores_kills`.

  /// Runs at the end of each frame until the intermission, before `GameType::frame`. Unlike that, it runs in a warm-up.
  std::function<void(Level&)> frame;
  /// Whether a player who joins a team begins a life. False makes them start eliminated.
  std::function<bool(Level&, Entity player)> may_enter;
  /// Whether a death has an obituary and scores.
  std::function<bool(Level&, Entity victim)> counts_death;
  /// How long a player who has just died must wait. Nothing leaves that to the game.
  std::function<std::optional<Time>(Level&, Entity victim)> respawn_wait;
  /// Asked once in each second of a living player who has neither regeneration nor the guard: the damage that they
  /// take.
  std::function<int(Level&, Entity player)> drain;
  /// The lead that wins the match, by default 1. Under any limit a smaller one counts as a tie.
  std::function<int(const Level&)> winning_lead;
};

/// Every hook may be empty. Like any callback, a hook keeps what it must remember in parts, usually the world's.
struct GameType {
  int number = 0;     ///< Its `g_gametype`, from 0 to 255. The stock games use those up to `last_stock_game_type`.
  std::string name;   ///< One word, such as "ctf".
  std::string title;  ///< Such as "capture the flag". By default the name.
  /// The word that means this type in the `gametype` keys of an arena map. By default "team" or "ffa".
  std::string map_key;
  bool teams = false;  ///< In W:ET this must be true.
  /// The setting that holds the score at which the match ends, such as "fraglimit" or a mod's own. Empty for none.
  std::string limit;
  /// The stock type whose scoreboard and displays OpenArena's clients show. By default 3 with teams, and otherwise 0.
  std::optional<int> shown_as;

  bool scores_kills = true;   ///< A kill earns the usual points and awards, and in the arena game a suicide costs one.
  bool pools_scores = false;  ///< Arena game: a team gains whatever its players gain.
  /// Arena game: as in team deathmatch, the machinegun is weaker, weapons come back late, and powerups are not dropped.
  bool scarce_weapons = false;

  /// The map's entities have spawned. It runs again for each round that `restart_round` begins.
  std::function<void(Level&)> start;
  /// Runs at the end of each frame of play: not once the match is decided, nor while a round waits to restart.
  std::function<void(Level&)> frame;
  /// A player has died, and still has what they carried.
  std::function<void(Level&, Entity victim, const Hit& hit)> kill;
  /// The team for a player who joins or asks for `wish`. In the arena game `Team::free` asks to play on any side.
  std::function<Team(Level&, Entity player, Team wish)> choose_team;
  /// The entity at which a player's next life begins; null leaves the choice to the game. `first` is set for their
  /// first life, and in the arena game for their first on each team.
  std::function<Entity(Level&, Entity player, bool first)> spawn_point;
  /// Whether a dead player whose wait is over comes back now. It is asked again at each later chance.
  std::function<bool(Level&, Entity player)> respawn;
  /// Says at the end of each frame whether the match is decided. It takes the place of `check_limits`.
  std::function<std::optional<Decision>(Level&)> outcome;
  /// W:ET: the map's script has run `wm_endround` for the entity `by`. Without this hook, play goes on.
  std::function<void(Level&, Team winner, Entity by)> objective_won;
  TeamItemHooks team_items;
  RoundRules rounds;

  /// The classes of which a map needs an entity. A level that lacks one warns of it, and runs.
  std::vector<std::string> needs;
  /// Arena game: as in a tournament, players get no chat from spectators, and an entry is not announced.
  bool duel = false;
  bool allows_runes = true;  ///< Arena game: if false, runes cannot be seen or taken, whatever `g_runes` says.

  /// Runs in place of `frame` during the warm-up and its countdown.
  std::function<void(Level&)> warm_up;
  /// Arena game: asked in each frame in which someone plays, before the intermission. While it says no, the match is in
  /// warm-up, whatever `g_doWarmup` says.
  std::function<bool(Level&)> has_players;
  /// Arena game: a client has entered the game or changed team, and needs to be told the type's displays.
  std::function<void(Level&, Entity player)> enter;
  /// Arena game: a player is disconnecting, and has died of it but is still on their team.
  std::function<void(Level&, Entity player)> leave;
  /// Arena game: the intermission begins.
  std::function<void(Level&)> intermission;
  /// Arena game: the intermission is over. With this hook the match then starts again, and the map never changes.
  std::function<void(Level&)> rematch;
  /// Adds what a bot should do now; see bot_goals.hpp.
  std::function<void(const Level&, Entity bot, std::vector<BotGoal>& goals)> bot_goals;
};

inline constexpr int last_stock_game_type = 12;

/// Declares a game type. Throws `CallError` if its number or name is taken, or the game cannot play it.
void add_game_type(Registry& registry, GameType type);
/// A copy of a declared type, as the base of a variant. Throws `CallError` if none has this name.
GameType game_type_named(Registry& registry, std::string_view name);

/// The types that the game and its mods declare. The first is the default.
std::span<const GameType> game_types(const Level& level);
/// The type that is being played. In a level that has none, it has no name, no teams and no hooks.
const GameType& game_type(const Level& level);

}  // namespace gentity
