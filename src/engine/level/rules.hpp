// Where the games differ. This layer asks the rules, and never which game is running.
#pragma once

#include <optional>
#include <span>

#include "engine/level/map_keys.hpp"
#include "gentity/level.hpp"
#include "gentity/match.hpp"

namespace gentity {

struct GameConstants {
  /// When the first frames run, from the level's start. Regular frames follow the last of them.
  std::span<const Time> first_frames;
  GameKeys keys;
  std::uint32_t client_slots = max_clients;  ///< This many of the first slots are kept for players.
  bool boxes_stand_for_brushes = false;      ///< A brush class may have `mins` and `maxs` instead of a model.
  bool takes_cooling_slots = false;
  bool missiles_move_last = false;      ///< Missiles move in a pass of their own, after all the turns.
  bool missiles_stop_in_solid = false;  ///< A missile that starts in something hits it at once.
  bool missiles_ride_movers = false;
  bool pushes_are_passed_on = false;   ///< A pushed entity pushes a player in its way, or else tries nearby spots.
  bool members_reverse_alone = false;  ///< Each mover of a team turns back by its own elapsed time, not the master's.
  bool movers_hurt_corpses = false;    ///< A corpse blocks a door as a player does, and is not removed.
  std::optional<Time> movers_silent_until;   ///< Up to this long after the level's start, a use makes no sound.
  Contents physics_mask = mask::dead_solid;  ///< What stops a loose object that has no mask of its own.
  bool players_have_armor = false;
  bool players_have_one_event_ring = false;  ///< The server's events on a player go among those that it predicts.
  /// The game crashes when a private `target_print` is used with no activator.
  bool private_print_needs_activator = false;
  int shader_swap_configstring = 0;

  float blast_search_scale = 1;  ///< The half-width of a blast's box query, in radii.
  float timer_spread = 1;        ///< The `random` of a `func_timer` that gives none, in seconds.
  int gib_health = 0;            ///< At or below this a player's body is blown apart.
  Bounds item_reach;             ///< Where a player's origin must be, relative to an item, to take it.
};

/// What one game decides. It holds no state of its own: that lives in parts of the level's entities.
class Rules {
 public:
  explicit Rules(const GameConstants& own_constants) : constants(own_constants) {}
  virtual ~Rules() = default;

  const GameConstants constants;

  /// Declares the game's classes, callbacks, parts and settings.
  virtual void declare(Registry& registry, Edition edition) const = 0;

  // The level.

  /// Throws `InputError` for a value that the game cannot play with. Returns whether the setting is one that the game
  /// reads by name, without declaring it.
  virtual bool check_setting(std::string_view /*name*/, std::string_view /*value*/) const { return false; }
  /// Called after the worldspawn has spawned, and before the other entities.
  virtual void begin_level(Level& /*level*/) const {}
  /// The class as which a map entity is spawned; nothing if the entity is left out.
  [[nodiscard]] virtual std::optional<std::string> admit(const Level& level, const MapKeys& keys) const = 0;
  /// Called after the map's last entity has spawned, once teams have formed.
  virtual void finish_loading(Level& /*level*/) const {}
  virtual void end_frame(Level& level) const = 0;
  /// Nothing until the round is over.
  [[nodiscard]] virtual std::optional<GameOutcome> outcome(const Level& /*level*/) const { return std::nullopt; }
  /// Throws `InputError` if a restored entity's parts point outside the game's tables, or outside each other.
  virtual void check_saved(const Level& /*level*/, Entity /*entity*/) const {}

  // Targets.

  /// Whether a use of a live entity goes through.
  [[nodiscard]] virtual bool allows_use(const Level& /*level*/, Entity /*entity*/, Entity /*activator*/) const {
    return true;
  }
  /// Called for each target of an entity that fires.
  virtual void use_target(Level& level, Entity target, Entity firer, Entity activator) const {
    level.use(target, firer, activator);
  }

  /// Whether a team's slave keeps its targetname, which its master gets in any case.
  [[nodiscard]] virtual bool keeps_name_in_team(const Level& /*level*/, Entity /*slave*/) const { return false; }

  // Players.

  /// Throws `InputError` for a team or class that the game does not have.
  virtual void check_join(const Level& level, const input::Join& request) const = 0;
  /// Sets up a player who joins. The entity already has its `Client`.
  virtual void join(Level& level, Entity player, const input::Join& request) const = 0;
  /// Called after `Client::user_info` and `Client::name` have changed.
  virtual void user_info_changed(Level& /*level*/, Entity /*player*/, std::string_view /*old_name*/) const {}
  /// Called just before the entity of a player who leaves is freed.
  virtual void leave(Level& /*level*/, Entity /*player*/) const {}
  virtual void respawn(Level& level, Entity player) const = 0;
  /// Plays `Client::command`.
  virtual void run_command(Level& level, Entity player) const = 0;
  /// Returns false for a command that the game does not know.
  virtual bool client_command(Level& level, Entity player, std::string_view verb, std::string_view rest) const = 0;
  virtual void give(Level& level, Entity player, const input::Give& gift) const = 0;
  virtual void fire(Level& level, Entity player, const input::Fire& shot) const = 0;
  /// Called before a player is moved to another place without travelling there.
  virtual void player_jumped(Level& /*level*/, Entity /*player*/) const {}
  /// Called after an `input::Place` has moved the player.
  virtual void player_placed(Level& /*level*/, Entity /*player*/) const {}
  virtual void teleport(Level& level, Entity player, Vec3 origin, Vec3 angles) const = 0;
  /// Whether jump pads and their like move the player.
  [[nodiscard]] virtual bool can_be_launched(const PlayerState& player) const {
    return player.move_type == MoveType::normal;
  }

  // Damage. The target is damageable, and the hit's attacker and inflictor are alive.

  virtual void damage(Level& level, Entity target, Hit hit) const = 0;
  /// How much of a blast reaches the target; nothing if it is out of reach or under cover.
  [[nodiscard]] virtual std::optional<int> blast_damage(const Level& level, const Blast& blast,
                                                        Entity target) const = 0;
  /// Who is credited when a mover crushes someone.
  [[nodiscard]] virtual Entity crush_credit(const Level& /*level*/, Entity mover, Entity /*activator*/) const {
    return mover;
  }

  // Scripts. Only an entity marked with `set_scripted` gets `steer` and `continue_script` in its turn.

  /// Called when an entity made from keys has been set up by its class, and is still alive.
  virtual void spawned(Level& /*level*/, Entity /*entity*/, const MapKeys& /*keys*/) const {}
  /// Called before the entity moves, and after the turn of the leader that it was given with `set_leader`.
  virtual void steer(Level& /*level*/, Entity /*entity*/) const {}
  /// Called after the entity has moved, and before its think.
  virtual void continue_script(Level& /*level*/, Entity /*entity*/) const {}
  /// Until this time `steer` and `continue_script` would change nothing, so the entity may sleep. Nothing means for
  /// ever.
  [[nodiscard]] virtual std::optional<Time> script_deadline(const Level& /*level*/, Entity /*entity*/) const {
    return std::nullopt;
  }
  /// The name by which the map's script knows the entity; empty if it has none.
  [[nodiscard]] virtual std::string_view script_name(const Level& /*level*/, Entity /*entity*/) const { return {}; }

  // Movers.

  [[nodiscard]] virtual bool can_be_pushed(const Level& /*level*/, Entity /*entity*/) const { return true; }
  /// Whether a mover that turns also turns the view of a player whom it moves.
  [[nodiscard]] virtual bool turns_with_mover(const Level& /*level*/, Entity /*player*/) const { return true; }
  /// Whether a pushed entity fits, and what it is stuck in if not. `box` is the stationary sweep of its own box.
  [[nodiscard]] virtual Trace test_position(const Level& level, Entity entity, const Sweep& box) const {
    return level.trace(box, entity);
  }
  /// A mover has run into a missile. Returns true if that has ended the missile, which is otherwise pushed.
  virtual bool run_over(Level& /*level*/, Entity /*missile*/) const { return false; }

  // Missiles and loose objects.

  /// Returns true if the game has moved the missile itself in this turn.
  virtual bool steer_missile(Level& /*level*/, Entity /*missile*/) const { return false; }
  virtual void missile_meets_sky(Level& level, Entity missile, const Trace& /*hit*/) const { level.free(missile); }
  virtual void missile_impact(Level& level, Entity missile, const Trace& hit) const = 0;
  virtual void explode(Level& level, Entity missile) const = 0;
  /// An object is about to be crushed or lost. Returns true if it is an objective, which has been returned instead.
  virtual bool recall(Level& /*level*/, Entity /*object*/) const { return false; }
};

const Rules& rules_of(const Level& level);

}  // namespace gentity
