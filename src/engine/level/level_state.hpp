// The inside of a `Level`. Only this layer sees it; games and tools use level_access.hpp.
#pragma once

#include "engine/collision/box_index.hpp"
#include "engine/collision/space.hpp"
#include "engine/core/outbox.hpp"
#include "engine/core/part_store.hpp"
#include "engine/core/scheduler.hpp"
#include "engine/core/target_names.hpp"
#include "engine/level/diagnostics.hpp"
#include "engine/level/event_logger.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/make_level.hpp"
#include "engine/level/trait_bits.hpp"

namespace gentity {

class HostLink;
struct HookTable;

/// A part that an entity of any class gets if the map gives it one of these keys.
struct CommonPart {
  std::uint16_t type = 0;
  std::vector<std::string> keys;
};

/// What a level is made from. It changes only when a Lua mod is loaded.
struct LevelSetup {
  Map map;
  std::shared_ptr<const Rules> rules;
  std::vector<Mod> mods;
  std::vector<LuaMod> lua_mods;
  ModLoader load_mods = nullptr;
  std::shared_ptr<ModHost> mod_host;  ///< Null without Lua mods and wrappers.
  std::shared_ptr<const Definitions> definitions;
  std::vector<CommonPart> common_parts;
  bool sleep = true;
};

/// One outermost call of `fire_targets`, with all that it sets off.
struct TargetChain {
  enum class Selection : std::uint8_t { all, one_at_random };
  struct Firing {
    Entity firer;
    Entity activator;
    Selection selection = Selection::all;
    std::uint64_t cause = 0;
  };

  std::vector<Entity> stack;
  std::vector<Firing> postponed;  ///< Firings that nest too deeply for the call stack, and run after it unwinds.
  std::size_t pinned = 0;         ///< This many at the bottom of the stack still have a postponed firing.
  std::vector<Entity> spent;      ///< Stay marked as firing: the pinned, and all that fire after a loop is found.
  std::size_t uses = 0;
  bool looped = false;
};

/// A mod's spawn function that waits until the game has finished setting the entity up.
struct LateSpawn {
  Entity entity;
  Think spawn = nullptr;  ///< Null once it has begun.
  std::uint64_t cause = 0;
};

struct LevelState {
  LevelState(LevelSetup fixed, const LevelClock& start_clock);
  ~LevelState();

  const LevelSetup setup;
  const Rules& rules = *setup.rules;
  const Definitions& definitions = *setup.definitions;

  // State that is saved.
  LevelClock clock;
  std::size_t max_entities = 0;
  std::map<std::string, std::string> settings;  ///< As given, by name in lower case.
  Random random;
  EntityPool pool;
  PartStore parts{definitions, pool.records()};
  CollisionSpace space;
  Outbox outbox;

  // Indices, which a restore rebuilds from the saved state.
  std::uint64_t joined = 0;  ///< A bit for each client.
  TargetNames names;
  Scheduler scheduler;
  SlotSet networked;  ///< The entities that have a networked part.
  SlotSet flying;     ///< Missiles that are awake.
  BoxIndex resting;   ///< Missiles that sleep until something solid is linked over them.

  // State that lasts only for one call.
  int depth = 0;  ///< How deeply callbacks are nested; a frame or an input counts as one.
  TargetChain chain;
  std::vector<Entity> ran_early;
  std::vector<LateSpawn> late_spawns;

  EventLogger event_logger{nullptr};
  InputLog input_log;
  std::shared_ptr<HookTable> hook_observers;  ///< Null if there are none.
  std::shared_ptr<HostLink> host_link;
  DiagnosticLog reports;
  std::vector<std::weak_ptr<SlotSet>> change_sets;  ///< See changes.hpp.
};

struct detail::LevelAccess {
  static Level make(std::unique_ptr<LevelState> state) { return Level(std::move(state)); }
  static LevelState& state(const Level& level) { return *level.state_; }
};

inline LevelState& level_state(Level& level) { return detail::LevelAccess::state(level); }
inline const LevelState& level_state(const Level& level) { return detail::LevelAccess::state(level); }

/// Throws `std::logic_error`, naming `what`, if a callback is running.
void require_between_frames(const LevelState& state, std::string_view what);
/// Gives a freshly allocated entity its class's parts and callbacks, without running its spawn function.
void give_class(LevelState& state, Entity entity, std::uint16_t class_index);
// These two do the work of their namesakes in turn.hpp.
void wake(LevelState& state, Entity entity);
void update_roles(LevelState& state, Entity entity);

// A missile at rest is still tested for contact in every frame. It can sleep as long as nothing solid is near.
void wake_missile(LevelState& state, Entity missile);
void wake_missiles_in(LevelState& state, const Bounds& box);
/// Removes a missile from both `LevelState::flying` and `LevelState::resting`.
void forget_missile(LevelState& state, Entity missile);

}  // namespace gentity
