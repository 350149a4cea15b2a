// A running map: its entities, its clock, and all that callbacks can do to them.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "gentity/classes.hpp"
#include "gentity/detail/record.hpp"
#include "gentity/input.hpp"
#include "gentity/key_value.hpp"
#include "gentity/log_event.hpp"
#include "gentity/map.hpp"
#include "gentity/random.hpp"

namespace gentity {

/// Declares a mod's classes, callbacks and parts, after the game's own.
using Mod = std::function<void(Registry&)>;

struct LevelOptions {
  std::uint32_t seed = 1;
  Time frame_length = 50ms;  ///< From 1 to 1000 ms.
  Time start_time = 0ms;
  std::vector<KeyValue> settings;
  std::vector<Mod> mods;
  std::vector<LuaMod> lua_mods;  ///< Loaded in this order, after `mods`.
  EventLog event_log;
  InputLog input_log;
  std::size_t max_entities = 0;  ///< A spawn past this many fails. 0 is no cap.
  bool sleep = true;             ///< Off, every entity is visited in every frame: slower, with the same results.
};

enum class Trait : std::uint16_t {
  damageable = 1,
  god = 2,
  no_knockback = 4,
  never_free = 8,           ///< `free` only unlinks it, and while unlinked it has no turn.
  free_after_event = 16,    ///< It has no more turns, and goes when its latest event is 300 ms old.
  unlink_after_event = 32,  ///< It is unlinked then.
};

/// Thrown for reading or changing an entity through a null or dead handle. If a callback lets it escape, the level
/// reports a diagnostic and goes on.
class DeadEntity : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

struct LevelState;

/// Make one with `open_level`. Levels share nothing that changes, so each may run on its own thread.
///
/// References to an entity's state stay readable until the end of the frame, even if it is freed meanwhile; check
/// `alive` after any call that runs callbacks.
class Level {
 public:
  Level(Level&& other) noexcept;
  Level& operator=(Level&& other) noexcept;
  ~Level();

  // Running. None of these may be called from a callback.

  /// Takes effect at once, between frames. Throws `InputError` if the game cannot make sense of it.
  void apply(const Input& input);
  /// Advances to `next_frame_time` and gives each entity its turn, in slot order.
  void frame();
  /// Runs frames until `span` has passed; while paused, none.
  void run(Time span);
  /// The whole level as bytes. `restore` takes them into a level of the same map and mods, in any process; it throws
  /// `InputError` and changes nothing if they are damaged or do not fit.
  [[nodiscard]] std::string save() const;
  void restore(std::string_view bytes);
  /// Equal for equal levels, with any compiler and on any machine that has the same C library.
  [[nodiscard]] std::uint64_t hash() const;

  [[nodiscard]] Time now() const;
  [[nodiscard]] Time next_frame_time() const;
  [[nodiscard]] bool paused() const;
  [[nodiscard]] const Map& map() const;
  Random& random();

  // The pool.

  /// Null, with a diagnostic, if the class is unknown or the cap is reached. The class may also free it at once.
  Entity spawn(Symbol classname, Vec3 origin = {});
  /// As if these keys, `classname` among them, stood in the map.
  Entity spawn_from_keys(std::span<const KeyValue> keys);
  /// Does nothing to a dead entity, the world or a player.
  void free(Entity entity);
  [[nodiscard]] bool alive(Entity entity) const { return records_->find(entity) != nullptr; }
  /// Null if nobody has joined as this client.
  [[nodiscard]] Entity player(int client) const;
  /// In slot order. Neither includes the world.
  [[nodiscard]] std::vector<Entity> entities() const;
  [[nodiscard]] std::size_t entity_count() const;

  // The three parts.

  SharedState& shared(Entity entity) { return record(entity).shared; }
  [[nodiscard]] const SharedState& shared(Entity entity) const { return record(entity).shared; }
  /// An entity gets its networked part when this first asks for it.
  NetState& net(Entity entity);
  /// Null if the entity is dead or has none. So too for the next two, and for `find`.
  [[nodiscard]] const NetState* find_net(Entity entity) const;
  [[nodiscard]] PlayerState* player_state(Entity entity);
  [[nodiscard]] const PlayerState* player_state(Entity entity) const;

  /// Returns the part that the entity already has, if any. The type must be registered.
  template <Part T>
  T& add(Entity entity) {
    return *static_cast<T*>(add_part(entity, part<T>));
  }
  template <Part T>
  [[nodiscard]] T* find(Entity entity) {
    return static_cast<T*>(find_part(entity, part<T>));
  }
  template <Part T>
  [[nodiscard]] const T* find(Entity entity) const {
    return static_cast<const T*>(find_part(entity, part<T>));
  }
  /// Throws `DeadEntity` if the entity is dead or lacks the part.
  template <Part T>
  [[nodiscard]] T& get(Entity entity) {
    return *static_cast<T*>(get_part(entity, part<T>));
  }
  template <Part T>
  [[nodiscard]] const T& get(Entity entity) const {
    return *static_cast<const T*>(get_part(entity, part<T>));
  }

  [[nodiscard]] std::string_view classname(Entity entity) const;
  [[nodiscard]] std::uint32_t spawnflags(Entity entity) const { return record(entity).spawnflags; }
  [[nodiscard]] int health(Entity entity) const { return record(entity).health; }
  void set_health(Entity entity, int health);
  /// False for a dead entity.
  [[nodiscard]] bool has(Entity entity, Trait trait) const {
    const detail::Record* found = records_->find(entity);
    return found != nullptr && (found->traits & static_cast<std::uint32_t>(trait)) != 0;
  }
  void set(Entity entity, Trait trait, bool on = true);

  // Callbacks. Each must have been registered, by a class or by name; null removes one.

  /// Thinks once, in the first frame at least `delay` from now. This replaces any pending think.
  void think(Entity entity, Time delay);
  void think(Entity entity, Think callback, Time delay);
  /// The original's `nextthink`: a time no later than the level's start means never.
  void think_at(Entity entity, Time time);
  void cancel_think(Entity entity) { record(entity).next_think = 0ms; }
  /// 0 if none is pending.
  [[nodiscard]] Time next_think(Entity entity) const { return record(entity).next_think; }

  void on_free(Entity entity, Think callback);
  void on_think(Entity entity, Think callback);
  void on_reached(Entity entity, Think callback);
  void on_blocked(Entity entity, Touch callback);
  void on_touch(Entity entity, Touch callback);
  void on_use(Entity entity, Use callback);
  void on_pain(Entity entity, Hurt callback);
  void on_die(Entity entity, Hurt callback);

  // Names and targets. Names ignore letter case.

  [[nodiscard]] std::string_view targetname(Entity entity) const;
  [[nodiscard]] std::string_view target(Entity entity) const;
  void set_targetname(Entity entity, std::string_view name);
  void set_target(Entity entity, std::string_view name);
  /// In slot order.
  [[nodiscard]] std::vector<Entity> named(std::string_view targetname) const;
  /// One of the entity's first 32 targets, at random. Null, with a diagnostic, if there is none.
  Entity pick_target(Entity entity);
  /// Uses each of the entity's targets, depth first. A loop is cut and reported.
  void fire_targets(Entity entity, Entity activator);
  /// This and `damage` do nothing to a dead entity.
  void use(Entity entity, Entity other, Entity activator);

  void damage(Entity target, const Hit& hit);
  void damage(const Blast& blast);

  // Space. Only linked entities are hit, touched, hurt by blasts or sent to clients.

  void link(Entity entity);
  void unlink(Entity entity);
  /// Makes it stationary there. Like any move, this reaches searches at the next `link`.
  void set_origin(Entity entity, Vec3 origin);
  /// Ignores `pass`, what it owns, and what has the same owner.
  [[nodiscard]] Trace trace(const Sweep& sweep, Entity pass = {}) const;
  [[nodiscard]] Contents point_contents(Vec3 point, Entity pass = {}) const;
  /// The entities that reach into `box` and have any of these contents or roles, in the original's order.
  [[nodiscard]] std::vector<Entity> entities_in(const Bounds& box, Contents contents, Roles roles = 0) const;

  /// From now on `child` is put at `offset` in its parent's axes, each frame, after the parent's turn. A null parent
  /// detaches it.
  void attach(Entity child, Entity parent, Vec3 offset = {});
  /// Where its latest turn moved it from, and how fast in units per second. Missiles report no velocity.
  [[nodiscard]] Vec3 old_origin(Entity entity) const;
  [[nodiscard]] Vec3 instant_velocity(Entity entity) const;

  // What clients see and hear.

  void add_event(Entity entity, Event event, int parameter = 0);
  /// An entity that exists only to show an event at a place. Null if the cap is reached.
  Entity temp_entity(Vec3 origin, Event event, int parameter = 0);
  /// Indices count from 1, in order of first request.
  int model_index(std::string_view path);
  int sound_index(std::string_view path);

  // What people see.

  /// Adds to the event log, if it is on. What the callback does next has this event as its cause.
  void log(std::string_view kind, Entity entity, std::string_view text = {});
  /// Whether it is worth composing a text for `log`.
  [[nodiscard]] bool logging() const;
  /// Reports a fault of the content, naming the entity and its place in the map. A repeat is dropped.
  void warn(Entity entity, std::string_view rule, std::string_view message);
  /// The first 10,000.
  [[nodiscard]] std::span<const Diagnostic> diagnostics() const;
  /// How many entities of each unknown class the map has.
  [[nodiscard]] const std::map<std::string, int>& unknown_classes() const;

  // For gentity's own layers.
  explicit Level(std::unique_ptr<LevelState> state);
  LevelState& state() { return *state_; }
  [[nodiscard]] const LevelState& state() const { return *state_; }

 private:
  [[nodiscard]] detail::Record& record(Entity entity) const {
    detail::Record* found = records_->find(entity);
    if (found == nullptr) throw_dead(entity, {});
    return *found;
  }
  [[nodiscard]] void* find_part(Entity entity, const PartType& type) const {
    const detail::Record* found = records_->find(entity);
    return found != nullptr ? detail::find_part(*found, static_cast<std::uint32_t>(type.name.hash)) : nullptr;
  }
  [[nodiscard]] void* get_part(Entity entity, const PartType& type) const {
    void* found = find_part(entity, type);
    if (found == nullptr) throw_dead(entity, type.name.text);
    return found;
  }
  void* add_part(Entity entity, const PartType& type);
  [[noreturn]] void throw_dead(Entity entity, std::string_view part_name) const;

  std::unique_ptr<LevelState> state_;
  const detail::RecordTable* records_;
};

}  // namespace gentity
