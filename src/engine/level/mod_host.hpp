// Where mods' wrappers, and mods that bring an interpreter, join a level. This layer knows nothing of their language.
#pragma once

#include "engine/level/level_access.hpp"

namespace gentity {

/// One call of one of an entity's eight callbacks, with the arguments that its kind has.
struct CallbackArgs {
  Callback which = Callback::think;
  Entity self;
  Entity other;
  Entity activator;
  const Hit* hit = nullptr;
  bool is_set_up = false;  ///< For a spawn: the game's own spawn function has run already.
};

/// The spawn function of a class that a mod wraps: the game's own function, and the mods' wrapper.
struct WrappedSpawn {
  Think games = nullptr;
  Think mods = nullptr;
};

/// Runs the function that the entity has for this callback, with no mod in between.
void call_unwrapped(Level& level, const CallbackArgs& args);

/// The names of the parts whose members a script has declared begin with this.
inline constexpr std::string_view script_part_prefix = "lua";

/// Runs the callbacks of a level whose mods wrap some. This class runs the wrappers of C++ mods, and a subclass adds an
/// interpreter. It outlives the level's entities, and all that it must remember lives in their parts.
class ModHost {
 public:
  virtual ~ModHost() = default;

  Entity unspawned;  ///< The entity whose `spawn` wrapper is running and has not yet called the original.

  // The level.

  /// Called once the world has its parts, before the operator's settings are applied. Throws `InputError`.
  virtual void begin_level(Level& /*level*/) {}
  /// Called once the map's entities have spawned.
  virtual void start(Level& /*level*/) {}
  /// Adapts a level that ran under the host `earlier`, which may be null, to this host, in which the mod `name` is new
  /// or changed. It runs no mod's code. Throws `InputError`.
  virtual void take_over(Level& /*level*/, const ModHost* /*earlier*/, std::string_view /*name*/) {}
  /// Called after `take_over`, once the adapted level has replaced the old one.
  virtual void resume(Level& /*level*/, const ModHost* /*earlier*/, std::string_view /*name*/) {}
  /// Called when a frame or an input is over. The level may be saved after this.
  virtual void end_step(Level& /*level*/) {}
  /// Called in place of `end_step` when mods have refused an input, which is then not recorded.
  virtual void drop_step() {}

  // Entities.

  /// Runs a callback with the mods' wrappers, in place of `call_unwrapped`.
  virtual void call(Level& level, const CallbackArgs& args);
  /// Nothing unless a mod wraps the spawn of this class.
  [[nodiscard]] virtual std::optional<WrappedSpawn> wrapped_spawn(const Level& level, std::uint16_t class_index) const;
  /// The think's name for the event log; empty unless the coming think is a script's own.
  [[nodiscard]] virtual std::string think_name(const Level& /*level*/, Entity /*entity*/) const { return {}; }
};

/// Null unless the level has Lua mods, or C++ mods that extend a class.
ModHost* mod_host_of(const Level& level);

/// Replaces the level with one that has this mod and the same state. Throws `InputError` and changes nothing if the mod
/// does not load, or does not fit the level's entities.
void load_mod(Level& level, const LuaMod& mod);

}  // namespace gentity
