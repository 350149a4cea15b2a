// The wrappers that C++ mods have put around the callbacks of classes.
#pragma once

#include "engine/level/mod_host.hpp"

namespace gentity {

/// Whether any class has a wrapper, so that the level needs a `ModHost`.
bool has_extensions(const Definitions& definitions);

/// Runs the function that the entity has for this callback, inside the C++ wrappers of its class.
void call_extended(Level& level, const CallbackArgs& args);

/// Nothing unless a C++ mod wraps the spawn of this class.
std::optional<WrappedSpawn> extended_spawn(const Definitions& definitions, std::uint16_t class_index);

/// Throws `CallError` if the class has a spawnflag of that name or bit. The list stays in order of bit.
void add_spawnflag(Class& declared, Spawnflag flag);

/// Empty callbacks that mark where a class has only a wrapper or a script's function, so that the game makes the call.
/// Each `Owner` has functions of its own, which saves know under names of their own.
template <class Owner>
struct Placeholders {
  static void think(Level& /*level*/, Entity /*self*/) {}
  static void touch(Level& /*level*/, Entity /*self*/, Entity /*other*/) {}
  static void use(Level& /*level*/, Entity /*self*/, Entity /*other*/, Entity /*activator*/) {}
  static void hurt(Level& /*level*/, Entity /*self*/, const Hit& /*hit*/) {}

  static void declare(Registry& registry, const std::string& prefix) {
    registry.add(prefix + ".think", think);
    registry.add(prefix + ".touch", touch);
    registry.add(prefix + ".use", use);
    registry.add(prefix + ".hurt", hurt);
  }

  /// Gives the class a placeholder, unless it has that callback.
  static void add(Class& declared, Callback which) {
    const auto fill = []<class Function>(Function& callback, Function placeholder) {
      if (callback == nullptr) callback = placeholder;
    };
    switch (which) {
      case Callback::free: return fill(declared.free, think);
      case Callback::think: return fill(declared.think, think);
      case Callback::reached: return fill(declared.reached, think);
      case Callback::blocked: return fill(declared.blocked, touch);
      case Callback::touch: return fill(declared.touch, touch);
      case Callback::use: return fill(declared.use, use);
      case Callback::pain: return fill(declared.pain, hurt);
      case Callback::die: return fill(declared.die, hurt);
    }
  }
};

}  // namespace gentity
