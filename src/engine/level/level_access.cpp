#include "engine/level/level_access.hpp"

#include "engine/level/level_state.hpp"

namespace gentity {

const Rules& rules_of(const Level& level) { return level_state(level).rules; }
const LevelClock& clock_of(const Level& level) { return level_state(level).clock; }

void set_clock(Level& level, Time now, std::int64_t frames) {
  LevelClock& clock = level_state(level).clock;
  clock.previous = clock.now = now;
  clock.frames = frames;
}

EventLogger& event_logger_of(Level& level) { return level_state(level).event_logger; }
const Definitions& definitions_of(const Level& level) { return level_state(level).definitions; }
const std::shared_ptr<const Definitions>& shared_definitions_of(const Level& level) {
  return level_state(level).setup.definitions;
}
const CollisionSpace& space_of(const Level& level) { return level_state(level).space; }
Outbox& outbox_of(Level& level) { return level_state(level).outbox; }
const Outbox& outbox_of(const Level& level) { return level_state(level).outbox; }

const std::map<std::string, std::string>& given_settings(const Level& level) { return level_state(level).settings; }
const std::vector<Mod>& cpp_mods_of(const Level& level) { return level_state(level).setup.mods; }
const std::vector<LuaMod>& lua_mods_of(const Level& level) { return level_state(level).setup.lua_mods; }

std::uint64_t joined_clients(const Level& level) { return level_state(level).joined; }
Entity entity_at(const Level& level, std::uint32_t slot) { return level_state(level).pool.at(slot); }
std::uint32_t slots_used(const Level& level) { return level_state(level).pool.high_water_mark(); }
const SlotSet& networked_slots(const Level& level) { return level_state(level).networked; }

Entity first_named(const Level& level, std::string_view targetname) {
  const TargetNames::Slots* slots = level_state(level).names.find_slots_named(targetname);
  return slots == nullptr || slots->empty() ? Entity{} : entity_at(level, *slots->begin());
}

int peek_random(const Level& level) { return Random(level_state(level).random).next(); }

void* add_part(Level& level, Entity entity, std::uint16_t type) {
  return level_state(level).parts.add(record_of(level, entity), type);
}

void restart_reuse_delay(Level& level, std::uint32_t slot) { level_state(level).pool.cool_again(slot, level.now()); }

}  // namespace gentity
