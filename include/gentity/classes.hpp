// Declaring what entities can be: classes, their callbacks and their private parts.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "gentity/damage.hpp"
#include "gentity/fields.hpp"
#include "gentity/symbol.hpp"

namespace gentity {

class Level;

// Callbacks are plain functions. They may nest, and may spawn and free entities, their own included.
using Think = void (*)(Level& level, Entity self);
using Touch = void (*)(Level& level, Entity self, Entity other);
/// `other` is the entity that fired `self`, and `activator`, which may be null or dead, started the chain.
using Use = void (*)(Level& level, Entity self, Entity other, Entity activator);
using Hurt = void (*)(Level& level, Entity self, const Hit& hit);

/// A piece of an entity's private state; see fields.hpp.
template <class T>
concept Part = std::default_initializable<T> && alignof(T) <= 16 && requires(T part, Fields& fields) {
  { T::part_name } -> std::convertible_to<std::string_view>;
  part.declare(fields);
};

/// A part's type as a value. Write `part<T>`.
struct PartType {
  template <Part T>
  constexpr explicit PartType(std::type_identity<T> /*type*/)
      : name(std::string_view(T::part_name)),
        size(sizeof(T)),
        construct([](void* memory, const void* /*schema*/) { new (memory) T(); }),
        destroy([](void* object) { static_cast<T*>(object)->~T(); }),
        declare([](void* object, Fields& fields) { static_cast<T*>(object)->declare(fields); }) {}

  Symbol name;
  std::size_t size;
  const void* schema = nullptr;  ///< For a type whose members are known only at run time, as a Lua class's are.
  void (*construct)(void* memory, const void* schema);
  void (*destroy)(void* object);
  void (*declare)(void* object, Fields& fields);
};

template <Part T>
inline constexpr PartType part{std::type_identity<T>()};

struct Spawnflag {
  std::uint32_t bit = 0;
  std::string name;
  std::string help;
};

enum class Shape : std::uint8_t {
  point,    ///< Placed in a map by its `origin` and `angles`.
  brush,    ///< Drawn in a map with brushes. It starts with that model, its bounds and all contents, unlinked.
  runtime,  ///< Made only during play; in a map it counts as unknown.
};

/// Everything about a classname, in one place. Every class also takes the keys `origin`, `angle`, `angles`,
/// `spawnflags`, `health`, `targetname`, `target` and `team`.
struct Class {
  std::string name;
  std::string help;
  Shape shape = Shape::point;
  std::vector<PartType> parts;  ///< Given to each new entity, with their keys read.
  std::vector<Spawnflag> spawnflags;

  Think spawn = nullptr;  ///< Sets up a new entity, which already has its parts and the callbacks below.

  Think free = nullptr;     ///< Runs just before the entity is freed, while it is still whole.
  Think think = nullptr;    ///< Runs when the time set by `Level::think` has come.
  Think reached = nullptr;  ///< A mover has arrived.
  Touch blocked = nullptr;  ///< A mover could not push `other` away.
  Touch touch = nullptr;    ///< A player or a walker is in this trigger, or bumped into this solid.
  Use use = nullptr;        ///< Another entity fired this one as a target.
  Hurt pain = nullptr;      ///< The entity lost health and has some left.
  Hurt die = nullptr;       ///< The entity lost health and has none left.
};

class Definitions;

/// Where games and mods declare things. Names are what saves hold, so keep them stable.
class Registry {
 public:
  /// Declares a class, with its parts and callbacks. It replaces an earlier class of the same name. If that is one that
  /// the game sets up after spawning it, such as a missile, the new `spawn` runs at the end of that turn or input.
  void add(Class declaration);
  /// Declares a part that is added to entities during play.
  void add(const PartType& type);

  /// Declares a callback that is set on entities during play.
  void add(std::string_view name, Think callback);
  void add(std::string_view name, Touch callback);
  void add(std::string_view name, Use callback);
  void add(std::string_view name, Hurt callback);

  /// Declares a part of the world entity whose keys are settings, such as `g_gravity`.
  void add_settings(const PartType& type);
  /// Declares a part that an entity of any class gets if the map gives it one of the part's keys.
  void add_common_keys(const PartType& type);

  /// Declares a handler, `void(Level&, Hook&)`, for one of the hooks of hooks.hpp or a mod's own. What it captures is
  /// not saved, so keep whatever changes in a part.
  template <class Hook, class Handler>
  void on(Handler handler) {
    add_hook(Hook::hook_name,
             [handler = std::move(handler)](Level& level, void* event) { handler(level, *static_cast<Hook*>(event)); });
  }

  // For gentity's own layers.
  void add_hook(Symbol name, std::function<void(Level&, void* event)> handler);
  explicit Registry(Definitions& definitions) : definitions_(definitions) {}
  Definitions& definitions() { return definitions_; }

 private:
  Definitions& definitions_;
};

}  // namespace gentity
