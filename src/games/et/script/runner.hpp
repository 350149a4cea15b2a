// The state of running scripts.
#pragma once

#include <set>

#include "games/et/script/accumulators.hpp"
#include "games/et/script/animation.hpp"
#include "games/et/script/events.hpp"
#include "games/et/script/syntax.hpp"

namespace gentity::et {

inline constexpr Time never = Time::max();

/// An entity's position in its current handler. If another handler interrupts it and runs to its end, all of this is
/// restored.
struct HandlerProgress {
  int handler = -1;  ///< The handler's index in the entity's block; -1 if none is running.
  int action = 0;
  std::uint32_t run = 0;  ///< Distinguishes this run of a handler from the entity's other runs.
  Time started{};         ///< When the action was reached.
  Time tick{};            ///< `started`, on the grid of `stock_tick`.
  Time due{};             ///< The action has blocked, and need not be tried before this.
  Entity awaited;         ///< The entity that a blocked `setautospawn` has found.
  bool moves_in_background = false;
  bool animates = false;

  void declare(Fields& fields);
};

/// The state of one entity's script. Every entity with a script name has this part.
struct ScriptInstance {
  static constexpr std::string_view part_name = "scripted";

  int block = -1;  ///< The index of its block in the map's script; -1 if no block has its name.
  Accumulators accumulators{};
  std::uint32_t runs = 0;
  HandlerProgress progress;
  ScriptAnimation animation;

  void declare(Fields& fields);
};

/// Who dealt a scripted entity fatal damage. A `script_mover` keeps its killer in its own part.
struct ScriptKiller {
  static constexpr std::string_view part_name = "script_killed";

  Entity killer;

  void declare(Fields& fields) { fields.state("killer", killer, "Who destroyed it."); }
};

/// The nested handlers that are running. The stack is empty between frames, so it is not saved.
struct HandlerStack {
  struct Frame {
    Entity entity;
    int block = 0;
    int handler = 0;
  };

  std::vector<Frame> frames;
  std::set<std::pair<std::uint32_t, int>> barred;  ///< Slot and handler of each member of a loop that was cut.
  std::optional<std::size_t> runs_left;
  std::optional<Time> tick;  ///< When the `wait` that led to these handlers was due to end.
};

/// What `cvar NAME inc` has added to a setting.
struct CvarIncrement {
  std::string setting;
  std::int32_t amount = 0;

  void declare(Fields& fields);
};

/// The script state that all entities share. It is a part of the world entity.
struct ScriptGlobals {
  static constexpr std::string_view part_name = "script_world";

  Accumulators accumulators{};
  std::vector<CvarIncrement> increments;
  Entity game_manager;
  int debug_level = 0;
  bool loading = true;

  // The members below are not saved.
  HandlerStack stack;
  /// Entities by script name in lower case; some may be dead.
  std::unordered_map<std::string, std::vector<Entity>> entities_by_name;
  /// False after a restore, until the first lookup rebuilds the index.
  bool is_indexed = false;
  /// How many blocks have had their `diagnostics_when_skipped` reported.
  std::size_t blocks_passed = 0;

  void declare(Fields& fields);
};

inline ScriptGlobals& script_globals(Level& level) { return level.get<ScriptGlobals>(world_entity); }

/// Adds a diagnostic about a line of the script to the level. A repeat is dropped.
void report(Level& level, Entity entity, Diagnostic diagnostic);

/// Changes the name by which `trigger` finds the entity. The entity keeps its current block.
void rename_script(Level& level, Entity entity, std::string_view name);

}  // namespace gentity::et
