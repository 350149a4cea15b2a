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

class ServerQueries;
class Storage;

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
  bool sleep = true;             ///< If false, every entity is visited in every frame: slower, with the same results.

  // These two are in host.hpp.
  std::shared_ptr<Storage> storage;       ///< By default, what mods store ends with the level.
  const ServerQueries* server = nullptr;  ///< Null if no server hosts the level.
};

enum class Trait : std::uint16_t {
  damageable = 1,
  god = 2,
  no_knockback = 4,
  never_free = 8,           ///< `free` only unlinks it, and while unlinked it has no turn.
  free_after_event = 16,    ///< The entity has no more turns, and is freed when its latest event is 300 ms old.
  unlink_after_event = 32,  ///< The entity is unlinked when its latest event is 300 ms old.
};

/// Thrown by a call that cannot be carried out, such as one with an unknown name. The call has then changed nothing.
/// If a callback or a hook's handler lets it escape, the level reports a diagnostic and goes on.
class CallError : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

/// Thrown for reading or changing an entity through a null or dead handle.
class DeadEntity : public CallError {
 public:
  using CallError::CallError;
};

class Level;
struct LevelState;

namespace detail {
struct LevelAccess;
inline const RecordTable& records_of(const Level& level);
}  // namespace detail

/// A running map. Make one with `open_level`. Levels share nothing that changes, so each may run on its own thread.
///
/// References to an entity's state stay readable until the end of the frame, even if it is freed meanwhile; check
/// `alive` after any call that runs callbacks.
class Level {
 public:
  Level(Level&& other) noexcept;
  Level& operator=(Level&& other) noexcept;
  ~Level();

  // Running. None of these may be called from a callback.

  /// Applies an input at once, between frames. Throws `InputError` if the game cannot make sense of it.
  void apply(const Input& input);
  /// Advances to `next_frame_time` and gives each entity its turn, in slot order.
  void frame();
  /// Runs frames until `span` has passed; while paused, none.
  void run(Time span);
  /// The whole level as bytes. `restore` takes them into a level of the same map and mods, in any process; it throws
  /// `InputError` and changes nothing if they are damaged or do not fit, as when the save's Lua mods are not the
  /// level's. The settings and the edition are the save's.
  [[nodiscard]] std::string save() const;
  void restore(std::string_view bytes);
  /// As `restore`, but the Lua mods whose sources are in the save take the place of the level's.
  void restore_with_mods(std::string_view bytes);
  /// A hash of the whole state. It is equal for equal levels, with any compiler and on any machine that has the same C
  /// library.
  [[nodiscard]] std::uint64_t hash() const;
  /// A hash of how far the game has come, which is equal for levels that differ only in time. It covers which of the
  /// map's entities exist, are linked and can be hurt or touched, where its movers rest, and what parts give to
  /// `Fields::digest`. It leaves out the clock, health, angles, missiles and where players are.
  [[nodiscard]] std::uint64_t digest() const;
  /// A level in the same state, which shares nothing that changes with this one. It has no event log or input log.
  [[nodiscard]] Level clone() const;

  [[nodiscard]] Time now() const;
  [[nodiscard]] Time next_frame_time() const;
  [[nodiscard]] bool paused() const;
  [[nodiscard]] const Map& map() const;
  Random& random();

  // The pool.

  /// Makes an entity. Returns null, with a diagnostic, if the class is unknown or the cap is reached. The class's spawn
  /// function may also free the entity at once.
  Entity spawn(Symbol classname, Vec3 origin = {});
  /// Makes an entity as if these keys, `classname` among them, stood in the map.
  Entity spawn_from_keys(std::span<const KeyValue> keys);
  /// Does nothing to a dead entity, the world or a player.
  void free(Entity entity);
  [[nodiscard]] bool alive(Entity entity) const { return records_->find(entity) != nullptr; }
  /// Null if nobody has joined as this client.
  [[nodiscard]] Entity player(int client) const;
  /// The live entities in slot order, and their number. Neither includes the world.
  [[nodiscard]] std::vector<Entity> entities() const;
  [[nodiscard]] std::size_t entity_count() const;

  // An entity's shared, networked and private parts.

  /// A player's box and networked part are derived from `player_state` at each command. An origin written here moves
  /// the player by the next command or frame, as `set_origin` does at once.
  SharedState& shared(Entity entity) { return record_to_change(entity).shared; }
  [[nodiscard]] const SharedState& shared(Entity entity) const { return record(entity).shared; }
  /// An entity gets its networked part at the first call of this function.
  NetState& net(Entity entity);
  /// Null if the entity is dead or lacks that part. The same holds for `player_state` and `find`.
  [[nodiscard]] const NetState* find_net(Entity entity) const;
  [[nodiscard]] PlayerState* player_state(Entity entity);
  [[nodiscard]] const PlayerState* player_state(Entity entity) const;

  /// Gives the entity a part, or returns the one that it already has. The type must be registered.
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

  // Callbacks. Each must have been registered, by a class or by name; null removes one. Players and the world do not
  // think. A call that breaks these rules changes nothing: in a callback it is a diagnostic, so that the frame can
  // finish, and elsewhere it throws `std::logic_error`.

  /// Thinks once, in the first frame at least `delay` from now. This replaces any pending think.
  void think(Entity entity, Time delay);
  void think(Entity entity, Think callback, Time delay);
  /// The original's `nextthink`: a time no later than the level's start means never.
  void think_at(Entity entity, Time time);
  void cancel_think(Entity entity) { record(entity).next_think = 0ms; }
  /// When the entity will think; 0 if no think is pending.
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

  /// The two views are valid until the end of the frame in which the entity is freed or renamed.
  [[nodiscard]] std::string_view targetname(Entity entity) const;
  [[nodiscard]] std::string_view target(Entity entity) const;
  void set_targetname(Entity entity, std::string_view name);
  void set_target(Entity entity, std::string_view name);
  /// The entities that have this targetname, in slot order.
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
  /// Puts the entity at `origin`, stationary; a player keeps their velocity. Like any move, this reaches searches at
  /// the next `link`. Moving the world is refused, as a think for it is.
  void set_origin(Entity entity, Vec3 origin);
  /// Sweeps a box through the level. It ignores `pass`, what `pass` owns, and what has the same owner as `pass`.
  [[nodiscard]] Trace trace(const Sweep& sweep, Entity pass = {}) const;
  [[nodiscard]] Contents point_contents(Vec3 point, Entity pass = {}) const;
  /// The entities that reach into `box` and have any of these contents or roles, in the original's order.
  [[nodiscard]] std::vector<Entity> entities_in(const Bounds& box, Contents contents, Roles roles = 0) const;

  /// From now on `child` is put at `offset` in its parent's axes, each frame, after the parent's turn. A null parent
  /// detaches it.
  void attach(Entity child, Entity parent, Vec3 offset = {});
  /// Where an entity's latest turn moved it from, and how fast in units per second. Missiles report no velocity.
  [[nodiscard]] Vec3 old_origin(Entity entity) const;
  [[nodiscard]] Vec3 instant_velocity(Entity entity) const;

  // What clients see and hear.

  void add_event(Entity entity, Event event, int parameter = 0);
  /// Spawns an entity that exists only to show an event at a place. Null if the cap is reached.
  Entity temp_entity(Vec3 origin, Event event, int parameter = 0);
  /// The numbers by which clients know models and sounds. They count from 1, in order of first request.
  int model_index(std::string_view path);
  int sound_index(std::string_view path);

  // What people see.

  /// Adds to the event log, if it is on. What the callback does next has this event as its cause.
  /// `line` is the line of the map's script that the event is about, if any.
  void log(std::string_view kind, Entity entity, std::string_view text = {}, int line = 0);
  /// Whether it is worth composing a text for `log`.
  [[nodiscard]] bool logging() const;
  /// Reports a fault of the content, naming the entity and its place in the map. A repeat is dropped.
  void warn(Entity entity, std::string_view rule, std::string_view message);
  /// The first 10,000 diagnostics that the level has reported.
  [[nodiscard]] std::span<const Diagnostic> diagnostics() const;
  /// How many entities of each unknown class the map has.
  [[nodiscard]] const std::map<std::string, int>& unknown_classes() const;

 private:
  friend struct detail::LevelAccess;
  friend const detail::RecordTable& detail::records_of(const Level& level);

  explicit Level(std::unique_ptr<LevelState> state);
  [[nodiscard]] detail::Record& record(Entity entity) const {
    detail::Record* found = records_->find(entity);
    if (found == nullptr) throw_dead(entity, {});
    return *found;
  }
  [[nodiscard]] detail::Record& record_to_change(Entity entity) {
    detail::Record& found = record(entity);
    if ((found.traits & detail::watched_mark) != 0) report_change(entity);
    return found;
  }
  [[gnu::cold]] void report_change(Entity entity);
  // These two are inlined so that, for the world, the choice and the hash's place in the table are constants.
  [[nodiscard, gnu::always_inline]] void* find_part(Entity entity, const PartType& type) const {
    const detail::Record* found = records_->find(entity);
    if (found == nullptr) return nullptr;
    const auto name_hash = static_cast<std::uint32_t>(type.name.hash);
    return entity.slot == world_entity.slot ? detail::find_world_part(*records_, *found, name_hash)
                                            : detail::find_part(*found, name_hash);
  }
  [[nodiscard, gnu::always_inline]] void* get_part(Entity entity, const PartType& type) const {
    void* found = find_part(entity, type);
    if (found == nullptr) throw_dead(entity, type.name.text);
    return found;
  }
  void* add_part(Entity entity, const PartType& type);
  [[noreturn]] void throw_dead(Entity entity, std::string_view part_name) const;

  std::unique_ptr<LevelState> state_;
  const detail::RecordTable* records_;
};

inline const detail::RecordTable& detail::records_of(const Level& level) { return *level.records_; }

}  // namespace gentity
