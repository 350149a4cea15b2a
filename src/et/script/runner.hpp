// The state of running scripts.
#pragma once

#include <set>

#include "et/script/events.hpp"
#include "et/script/syntax.hpp"

namespace gentity::et {

using Accumulators = std::array<std::int32_t, 10>;

inline constexpr Time never = Time::max();

/// Where an entity is in its one current handler. A handler that interrupts it and ends puts all of this back.
struct Progress {
  int handler = -1;  ///< In its block; -1 if none is running.
  int action = 0;
  std::uint32_t run = 0;  ///< Tells this run of a handler from every other of the entity.
  Time started{};         ///< When the action was reached.
  Time tick{};            ///< The same, on the grid of `stock_tick`.
  Time due{};             ///< The action has blocked, and need not be tried before this.
  Entity awaited;         ///< What `setautospawn` has found.
  bool moves_in_background = false;
  bool animates = false;

  void declare(Fields& fields);
};

/// `playanim` steps through these frames.
struct Animation {
  int first = 0;
  int count = 1;
  int rate = 20;  ///< Frames per second.
  Time start{};

  void declare(Fields& fields);
};

/// On every entity that has a script name.
struct Scripted {
  static constexpr std::string_view part_name = "scripted";

  int block = -1;  ///< In the map's script; -1 if it has none of that name.
  Accumulators accumulators{};
  std::uint32_t runs = 0;
  Progress progress;
  Animation animation;

  void declare(Fields& fields);
};

/// The handlers that are running inside each other right now. It is empty between frames, so it is not saved.
struct CallStack {
  struct Frame {
    Entity entity;
    int block = 0;
    int handler = 0;
  };

  std::vector<Frame> frames;
  std::set<std::pair<std::uint32_t, int>> barred;  ///< The slots and handlers of loops that have been cut.
  std::optional<std::size_t> runs_left;
  std::optional<Time> tick;  ///< Where the wait that set all this off was due to end.
};

/// What `cvar NAME inc` has added to a setting.
struct Increment {
  std::string setting;
  std::int32_t amount = 0;

  void declare(Fields& fields);
};

/// A part of the world.
struct ScriptWorld {
  static constexpr std::string_view part_name = "script_world";

  Accumulators accumulators{};
  std::vector<Increment> increments;
  Entity game_manager;
  int debug_level = 0;
  bool loading = true;

  // Not state.
  CallStack stack;
  std::unordered_map<std::string, std::vector<Entity>> bearers;  ///< By script name in lower case; some may be dead.
  bool has_bearers = false;                                      ///< A restored level lists them when first asked.
  std::size_t blocks_passed = 0;                                 ///< The flaws on the way past these are reported.

  void declare(Fields& fields);
};

inline ScriptWorld& script_world(Level& level) { return level.get<ScriptWorld>(world_entity); }

const Script& script_of(const Map& map);

/// A diagnostic about a line of the script. A repeat is dropped.
void report(Level& level, Entity entity, const Flaw& flaw);

/// From now on `trigger` finds the entity by this name. It keeps the block that it has.
void rename_script(Level& level, Entity entity, std::string_view name);

/// Shows the frame that the entity's animation has come to.
void step_animation(Level& level, Entity entity, const Animation& animation);

}  // namespace gentity::et
