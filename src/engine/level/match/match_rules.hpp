// A game's side of the match API, and the steps by which a game plays its game type.
#pragma once

#include "gentity/game_type.hpp"
#include "gentity/level.hpp"

namespace gentity {

/// Where the games' matches differ. Like `Rules`, it holds no state. This base class is enough for a level with no
/// game.
class MatchRules {
 public:
  virtual ~MatchRules() = default;

  /// Throws `CallError` for a game type that the game cannot play.
  virtual void check_declared(const GameType& /*type*/) const {}
  /// Throws `InputError` for a `g_gametype` that cannot be chosen.
  virtual void check_choice(const Level& level, int number) const;
  /// Called as the level starts, with the number of a declared type.
  virtual void choose_game_type(Level& level, int number) const;
  /// Nothing stands for the first type.
  [[nodiscard]] virtual std::optional<int> game_type_number(const Level& level) const;

  /// In these three, the team is red or blue.
  [[nodiscard]] virtual std::string_view team_name(Team team) const { return team == Team::red ? "red" : "blue"; }
  [[nodiscard]] virtual int team_score(const Level& level, Team team) const;
  virtual void set_team_score(Level& level, Team team, int score) const;
  /// Called after `add_team_score` has raised the team's score by `points`.
  virtual void team_scored(Level& /*level*/, Team /*team*/, int /*points*/, Vec3 /*origin*/) const {}

  /// By default a match is in play until it has an outcome.
  [[nodiscard]] virtual MatchPhase phase(const Level& level) const;
  /// When the match last started again within the level, if `match_start` is to count from there.
  [[nodiscard]] virtual std::optional<Time> restarted_at(const Level& /*level*/) const { return std::nullopt; }
  /// The match's outcome, given that of a round that has ended. By default they are the same.
  [[nodiscard]] virtual std::optional<GameOutcome> outcome_after(const Level& /*level*/, GameOutcome round) const {
    return round;
  }
  /// A line from the server's console that no mod has taken. Returns false for a verb that the game lacks too.
  virtual bool console_command(Level& /*level*/, std::string_view /*verb*/, std::string_view /*rest*/) const {
    return false;
  }

  [[nodiscard]] virtual bool time_is_up(const Level& /*level*/) const { return false; }
  /// Called once the outcome is recorded. The decision has a reason and a message.
  virtual void end_match(Level& level, const Decision& decision) const;

  // A restart of the round, in the order of its steps.

  /// Takes a player out of the old round, while its entities still exist.
  virtual void withdraw(Level& /*level*/, Entity /*player*/) const {}
  /// Resets what the world remembers of the old round's entities, which are gone.
  virtual void reset_world(Level& /*level*/) const {}
  /// How long the map's new entities need before players can spawn.
  [[nodiscard]] virtual Time set_up_time() const { return 0ms; }
};

/// Declares the parts that every level's match has.
void declare_match(Registry& registry);
/// A game calls this before it declares its game types.
void set_match_rules(Registry& registry, std::shared_ptr<const MatchRules> rules);
const MatchRules& match_rules_of(const Level& level);

inline constexpr std::string_view game_type_setting = "g_gametype";

/// Null if no type has this number.
const GameType* find_game_type(std::span<const GameType> types, int number);
/// Throws `InputError`, which lists the types. `title` says what the number stands for.
[[noreturn]] void refuse_game_type(std::span<const GameType> types, int number, std::string_view title);

// The engine calls these three.

/// Chooses the game type, once the settings are known and before anything spawns. Throws `InputError`.
void begin_match(Level& level);
/// Runs the `start` hook.
void start_game_type(Level& level);
/// Throws `InputError` if a restored level's game type is not declared.
void check_saved_match(const Level& level);

// A game calls these at the end of each frame, in this order.

/// Runs the `frame` hook, or takes the restart of a round a step further.
void run_game_type_frame(Level& level);
/// Ends the match if the `outcome` hook or the limits say so.
void check_outcome(Level& level);

/// Restarts at once as `restart_round` would, but also after a round has ended, and with the team scores at 0. The new
/// round has this number. Call it only at the end of a frame.
void restart_match(Level& level, int round);
/// Sets what `round_number` and `round_start` give, for a game type whose rounds need no restart.
void set_round_number(Level& level, int number, Time start);
/// As `restart_match` for round 1, but the players come back at once: `enter` is called for each, spectators too, once
/// the game type has started.
void restart_match_now(Level& level, const std::function<void(Level&, Entity)>& enter);
/// As `input::Pause`. Call it only for an input, since a paused level's frames are not recorded.
void set_paused(Level& level, bool paused);

// These ask a hook of the game type, and give the game's usual answer without one.

Team team_chosen_for(Level& level, Entity player, Team wish);
/// Null leaves the choice to the game.
Entity spawn_point_chosen_for(Level& level, Entity player, bool first);
bool may_respawn(Level& level, Entity player);

/// Raises `hook::Finish` at the end of this turn or input, when the death or the script that ended the match is over.
void raise_finish(Level& level);
/// The outcome that `end_match` recorded.
std::optional<GameOutcome> recorded_outcome(const Level& level);
/// A sum of scores, held to a range in which no further sum or difference overflows.
int add_scores(int score, std::int64_t points);
/// Gives the world's part of this name its initial values again, if the world has it.
void reset_world_part(Level& level, Symbol name);

}  // namespace gentity
