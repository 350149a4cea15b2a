// The inside of a `Level`.
#pragma once

#include <set>

#include "collision/box_index.hpp"
#include "collision/space.hpp"
#include "core/names.hpp"
#include "core/outbox.hpp"
#include "core/part_store.hpp"
#include "core/scheduler.hpp"
#include "game/journal.hpp"
#include "game/rules.hpp"

namespace gentity {

/// The level's own bits in `Record::traits`.
namespace mark {
inline constexpr std::uint32_t has_event = 1 << 16;
inline constexpr std::uint32_t has_motion = 1 << 17;
inline constexpr std::uint32_t attached = 1 << 18;
inline constexpr std::uint32_t moved = 1 << 19;  ///< In its latest turn.
inline constexpr std::uint32_t team_slave = 1 << 20;
inline constexpr std::uint32_t scripted = 1 << 21;
inline constexpr std::uint32_t suspended = 1 << 22;
/// The marks below differ between a level that lets entities sleep and one that does not, or last only for a call.
inline constexpr std::uint32_t saved = (1 << 24) - 1;
inline constexpr std::uint32_t resting = 1 << 24;  ///< A sleeping missile.
inline constexpr std::uint32_t ran_early = 1 << 25;
inline constexpr std::uint32_t firing = 1 << 26;
inline constexpr std::uint32_t freeing = 1 << 27;
}  // namespace mark

constexpr std::uint32_t bit(Trait trait) { return static_cast<std::uint32_t>(trait); }

class ModHost;

/// Starts the mods and declares what they define. Throws `InputError` for one that does not load.
using ModLoader = std::shared_ptr<ModHost> (*)(std::span<const LuaMod> mods, GameKind game, Registry& registry);

/// A part that an entity of any class gets if the map gives it one of these keys.
struct CommonPart {
  std::uint16_t type = 0;
  std::vector<std::string> keys;
};

/// What changes only when a Lua mod is loaded.
struct Setup {
  Map map;
  std::shared_ptr<const Rules> rules;
  std::vector<Mod> mods;
  std::vector<LuaMod> lua_mods;
  ModLoader load_mods = nullptr;
  std::shared_ptr<ModHost> mod_host;  ///< Null without Lua mods.
  std::shared_ptr<const Definitions> definitions;
  std::vector<CommonPart> common_parts;
  bool sleep = true;
};

struct Clock {
  static constexpr Time longest_frame = 1000ms;

  Time start{};
  Time now{};
  Time previous{};  ///< The time of the frame before.
  Time frame_length{};
  std::int64_t frames = 0;
  bool paused = false;
};

/// What the level has told people. It is not state: a restore leaves it alone.
struct Reports {
  std::vector<Diagnostic> diagnostics;
  std::set<std::string> seen;
  std::map<std::string, int> unknown_classes;
};

/// One outermost call of `fire_targets`, with all that it sets off.
struct Firing {
  enum class Aim : std::uint8_t { all, one_at_random };
  struct Shot {
    Entity firer;
    Entity activator;
    Aim aim = Aim::all;
    std::uint64_t cause = 0;
  };

  std::vector<Entity> stack;
  std::vector<Shot> postponed;  ///< Too deep for the call stack.
  std::size_t pinned = 0;     ///< This many at the bottom of the stack have a postponed shot, so they are still firing.
  std::vector<Entity> spent;  ///< Those that stay marked: the pinned, and all that fire after a loop is found.
  std::size_t uses = 0;
  bool looped = false;
};

struct LevelState {
  LevelState(Setup fixed, const Clock& start_clock);
  ~LevelState();

  const Setup setup;
  const Rules& rules = *setup.rules;
  const Definitions& definitions = *setup.definitions;

  // Saved.
  Clock clock;
  std::size_t max_entities = 0;
  std::map<std::string, std::string> settings;  ///< As given, by name in lower case.
  Random random;
  Pool pool;
  PartStore parts{definitions};
  Space space;
  Outbox outbox;

  // Derived from that.
  std::uint64_t joined = 0;  ///< A bit for each client.
  Names names;
  Scheduler scheduler;
  SlotSet networked;  ///< The entities that have a networked part.
  SlotSet flying;     ///< Missiles that are awake, if they move in a pass of their own.
  BoxIndex resting;   ///< Missiles that sleep until something solid is linked over them.

  // Only during a call.
  int depth = 0;  ///< Of nested callbacks; a frame or an input counts as one.
  Firing firing;
  std::vector<Entity> ran_early;

  Journal journal{nullptr};
  InputLog input_log;
  Reports reports;
};

inline const Rules& rules_of(const Level& level) { return level.state().rules; }
inline Outbox& outbox_of(Level& level) { return level.state().outbox; }
inline const Clock& clock_of(const Level& level) { return level.state().clock; }
/// Of an entity known to be alive.
inline Record& record_of(const Level& level, Entity entity) { return level.state().pool[entity.slot]; }

/// Null if the entity lacks the part.
inline void* find_part(const Record& record, const PartType& type) {
  return detail::find_part(record, static_cast<std::uint32_t>(type.name.hash));
}

/// Spawns the map's entities in a new level. Throws `InputError` for unusable options.
Level make_level(const Map& map, std::shared_ptr<const Rules> rules, const LevelOptions& options,
                 ModLoader load_mods = nullptr);

}  // namespace gentity
