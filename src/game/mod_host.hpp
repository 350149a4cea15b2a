// Where mods that bring their own interpreter join a level. This layer knows nothing of their language.
#pragma once

#include "game/tuning.hpp"

namespace gentity {

/// One call of one of an entity's eight callbacks, with the arguments that its kind has.
struct Occasion {
  Callback which = Callback::think;
  Entity self;
  Entity other;
  Entity activator;
  const Hit* hit = nullptr;
};

/// Runs the function that the entity has for this callback, with no mod in between.
void call_own(Level& level, const Occasion& occasion);

/// The running mods of one level. It outlives the level's entities, and all that it must remember lives in their parts.
class ModHost {
 public:
  virtual ~ModHost() = default;

  Tuning tuning;

  // The level.

  /// The world has its parts, and the operator's settings come next. Throws `InputError`.
  virtual void begin_level(Level& level) = 0;
  /// The map's entities are in place.
  virtual void start(Level& level) = 0;
  /// Fits a level that ran under `earlier`, which may be null, to this code, in which the mod `name` is new. It calls
  /// no mod. Throws `InputError`.
  virtual void take_over(Level& level, const ModHost* earlier, std::string_view name) = 0;
  /// The level that was taken over is now the real one.
  virtual void resume(Level& level, const ModHost* earlier, std::string_view name) = 0;
  /// After the entities' turns, and before the rules end the frame.
  virtual void frame(Level& level) = 0;
  /// A frame or an input is over, however it ended. The level may be saved after this.
  virtual void end_step(Level& level) = 0;

  // Entities.

  /// Stands in for `call_own`.
  virtual void call(Level& level, const Occasion& occasion) = 0;
  /// For the event log; empty unless the coming think is a mod's own.
  [[nodiscard]] virtual std::string think_name(const Level& level, Entity entity) const = 0;
  /// May change the amount.
  virtual bool allows_damage(Level& level, Entity target, Hit& hit) = 0;

  // Players.

  /// Why this client may not join; nothing if it may.
  virtual std::optional<std::string> refusal(Level& level, const input::Join& request) = 0;
  virtual void joined(Level& level, Entity player) = 0;
  virtual void user_info_changed(Level& level, Entity player) = 0;
  virtual void leaving(Level& level, Entity player) = 0;
  virtual bool allows_shot(Level& level, Entity player, std::string_view weapon) = 0;
  /// Returns true if a mod has carried the command out or forbidden it. With a null player it is the console's.
  virtual bool takes_command(Level& level, Entity player, std::string_view verb, std::string_view rest) = 0;
};

/// Null without Lua mods.
inline ModHost* mod_host_of(const Level& level) { return level.state().setup.mod_host.get(); }

/// Replaces the level with one that has this mod and the same state. Throws `InputError` and changes nothing if the mod
/// does not load, or does not fit the level's entities.
void load_mod(Level& level, const LuaMod& mod);

}  // namespace gentity
