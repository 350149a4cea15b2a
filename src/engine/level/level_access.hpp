// What games and tools may reach of a level beyond its public interface. The rest of `LevelState` is this layer's own.
#pragma once

#include "gentity/level.hpp"

namespace gentity {

class Outbox;
class SlotSet;
class CollisionSpace;

using detail::Callback;
using detail::MotionKind;
using detail::Record;

struct LevelClock {
  static constexpr Time longest_frame = 1000ms;

  Time start{};
  Time now{};
  Time previous{};  ///< The time of the frame before.
  Time frame_length{};
  std::int64_t frames = 0;
  bool paused = false;
};

const LevelClock& clock_of(const Level& level);
/// For a level that only shows what happened elsewhere. It must never play again.
void set_clock(Level& level, Time now, std::int64_t frames);

/// The classes, parts and callbacks that the game and its mods have declared.
const Definitions& definitions_of(const Level& level);
/// The definitions as a shared pointer, for a cache that must notice when a mod is loaded.
const std::shared_ptr<const Definitions>& shared_definitions_of(const Level& level);
/// The map's geometry with the linked entities, for traces and visibility.
const CollisionSpace& space_of(const Level& level);
Outbox& outbox_of(Level& level);
const Outbox& outbox_of(const Level& level);

/// The settings that were given, by name in lower case.
const std::map<std::string, std::string>& given_settings(const Level& level);
const std::vector<Mod>& cpp_mods_of(const Level& level);
const std::vector<LuaMod>& lua_mods_of(const Level& level);

/// Puts this storage in place of the level's, between frames. A level that is opened only to be restored gets its
/// storage afterwards, so that what its mods write as they start is thrown away.
void attach_storage(Level& level, std::shared_ptr<Storage> storage);

/// A bit for each client that has joined.
std::uint64_t joined_clients(const Level& level);
/// The entity in a slot; null if the slot is empty.
Entity entity_at(const Level& level, std::uint32_t slot);
/// The pool's high-water mark: no slot from this one on has been used, apart from the world's.
std::uint32_t slots_used(const Level& level);
/// The pool's capacity: no slot from this one on exists.
inline std::uint32_t slot_capacity(const Level& level) { return detail::records_of(level).capacity; }
/// The slots of the entities that have a networked part.
const SlotSet& networked_slots(const Level& level);
/// The first entity with this targetname; null if there is none. Unlike `Level::named`, it allocates nothing.
Entity first_named(const Level& level, std::string_view targetname);
/// The next of the level's random numbers, without drawing it.
int peek_random(const Level& level);

/// Null if the entity is dead.
inline Record* find_record(const Level& level, Entity entity) { return detail::records_of(level).find(entity); }
/// As `find_record` but unchecked, so the entity must be alive.
inline Record& record_of(const Level& level, Entity entity) { return detail::records_of(level)[entity.slot]; }

/// Null if the entity lacks the part.
inline void* find_part(const Record& record, const PartType& type) {
  return detail::find_part(record, static_cast<std::uint32_t>(type.name.hash));
}
/// Gives a live entity a part that it lacks, by the type's index among the definitions.
void* add_part(Level& level, Entity entity, std::uint16_t type);

/// Restarts the delay before a freed slot is reused, as when the original frees an entity twice.
void restart_reuse_delay(Level& level, std::uint32_t slot);

/// Like `Level::find_net`, but throws `DeadEntity` where that returns null.
inline const NetState& net_of(const Level& level, Entity entity) {
  const NetState* net = level.find_net(entity);
  if (net == nullptr) throw DeadEntity("the entity has no networked part");
  return *net;
}

}  // namespace gentity
