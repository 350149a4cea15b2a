// Where the games differ. This layer asks the rules, and never which game is running.
#pragma once

#include <optional>
#include <span>

#include "game/map_keys.hpp"
#include "gentity/level.hpp"

namespace gentity {

struct Figures {
  /// When the first frames run, from the level's start. Regular frames follow the last of them.
  std::span<const Time> first_frames;
  KeyRules keys;
  bool boxes_stand_for_brushes = false;  ///< A brush class may have `mins` and `maxs` instead of a model.
  bool takes_cooling_slots = false;
  bool missiles_move_last = false;      ///< In a pass of their own, after every turn.
  bool missiles_stop_in_solid = false;  ///< A sweep that starts in something hits it at once.
  bool missiles_ride_movers = false;
  int shader_swap_configstring = 0;

  float blast_search_scale = 1;  ///< The half-width of a blast's box query, in radii.
  float timer_spread = 1;        ///< The `random` of a `func_timer` that gives none, in seconds.
  int gib_health = 0;            ///< At or below this a player's body is blown apart.
  Bounds item_reach;             ///< Where a player's origin must be, relative to an item, to take it.
};

/// How a round was decided.
struct Outcome {
  std::string winner;  ///< A team, a player's name or "nobody".
  std::string reason;
  Time time{};
};

/// Holds no state of its own: that lives in parts of the level's entities.
class Rules {
 public:
  explicit Rules(const Figures& own_figures) : figures(own_figures) {}
  virtual ~Rules() = default;

  const Figures figures;

  /// Declares the game's classes, callbacks, parts and settings.
  virtual void declare(Registry& registry) const = 0;

  // The level.

  /// Throws `InputError` for a value that the game cannot play with. Returns whether the setting is one that the game
  /// reads by name, without declaring it.
  virtual bool check_setting(std::string_view /*name*/, std::string_view /*value*/) const { return false; }
  /// After the worldspawn and before the other entities.
  virtual void begin_level(Level& /*level*/) const {}
  /// Whether a map entity takes part, and as which class.
  [[nodiscard]] virtual std::optional<std::string> admit(const Level& level, const MapKeys& keys) const = 0;
  /// After the map's last entity, once teams have formed.
  virtual void finish_loading(Level& /*level*/) const {}
  virtual void end_frame(Level& level) const = 0;
  /// Nothing until the round is over.
  [[nodiscard]] virtual std::optional<Outcome> outcome(const Level& /*level*/) const { return std::nullopt; }
  /// Throws `InputError` if a restored entity's parts point outside the game's tables, or outside each other.
  virtual void check_saved(const Level& /*level*/, Entity /*entity*/) const {}

  // Wiring.

  /// Whether a use of a live entity goes through.
  [[nodiscard]] virtual bool allows_use(const Level& /*level*/, Entity /*entity*/, Entity /*activator*/) const {
    return true;
  }
  /// What firing does to each target.
  virtual void use_target(Level& level, Entity target, Entity firer, Entity activator) const {
    level.use(target, firer, activator);
  }

  // Players.

  /// Throws `InputError` for a team or class that the game does not have.
  virtual void check_join(const Level& level, const input::Join& request) const = 0;
  /// The entity already has its `Client`.
  virtual void join(Level& level, Entity player, const input::Join& request) const = 0;
  /// `Client::user_info` and `Client::name` are new.
  virtual void user_info_changed(Level& /*level*/, Entity /*player*/, std::string_view /*old_name*/) const {}
  /// The entity goes after this.
  virtual void leave(Level& /*level*/, Entity /*player*/) const {}
  virtual void respawn(Level& level, Entity player) const = 0;
  /// Plays `Client::command`.
  virtual void run_command(Level& level, Entity player) const = 0;
  /// Returns false for a command that the game does not know.
  virtual bool client_command(Level& level, Entity player, std::string_view verb, std::string_view rest) const = 0;
  virtual void give(Level& level, Entity player, const input::Give& gift) const = 0;
  virtual void fire(Level& level, Entity player, const input::Fire& shot) const = 0;
  /// The player is somewhere else all at once.
  virtual void player_jumped(Level& /*level*/, Entity /*player*/) const {}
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

  // Scripts. Only an entity marked with `set_scripted` has them in its turn.

  /// An entity made from keys has been set up by its class, and is still alive.
  virtual void spawned(Level& /*level*/, Entity /*entity*/, const MapKeys& /*keys*/) const {}
  /// Before the entity moves, and after the turn of the leader that it was given with `set_leader`.
  virtual void steer(Level& /*level*/, Entity /*entity*/) const {}
  /// After it has moved, and before its think.
  virtual void continue_script(Level& /*level*/, Entity /*entity*/) const {}
  /// Until then the last two would change nothing, so the entity may sleep. Nothing means for ever.
  [[nodiscard]] virtual std::optional<Time> script_deadline(const Level& /*level*/, Entity /*entity*/) const {
    return std::nullopt;
  }

  // Missiles and loose objects.

  /// Returns true if the game has moved the missile itself in this turn.
  virtual bool steer_missile(Level& /*level*/, Entity /*missile*/) const { return false; }
  virtual void missile_meets_sky(Level& level, Entity missile, const Trace& /*hit*/) const { level.free(missile); }
  virtual void missile_impact(Level& level, Entity missile, const Trace& hit) const = 0;
  virtual void explode(Level& level, Entity missile) const = 0;
  /// An object is about to be crushed or lost. Returns true if it is an objective, which has gone home instead.
  virtual bool recall(Level& /*level*/, Entity /*object*/) const { return false; }
};

}  // namespace gentity
