// How an entity lies in memory. Not part of the API: it is here so that a handle lookup can be inlined.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "gentity/net_state.hpp"
#include "gentity/shared_state.hpp"

namespace gentity::detail {

/// Precedes each private part. An entity's parts form a list, newest first.
struct alignas(16) PartHeader {
  PartHeader* next = nullptr;
  std::uint32_t name_hash = 0;
  std::uint16_t type = 0;

  void* part() { return this + 1; }
};

/// How an entity moves in its turn, before it thinks.
enum class MotionKind : std::uint8_t { none, missile, physics, mover, client };

enum class Callback : std::uint8_t { free, think, reached, blocked, touch, use, pain, die };
inline constexpr std::size_t callback_count = 8;
using CallbackIds = std::array<std::uint16_t, callback_count>;

/// A bit of `Record::traits`: an observer is to be told when the entity may next have changed.
inline constexpr std::uint32_t watched_mark = 1U << 31;

/// One slot of the entity pool: the original's `gentity_t`. Its first cache line holds all that a lookup or a plain
/// think reads.
struct alignas(64) Record {
  std::uint32_t generation = 0;  ///< Odd while an entity lives here.
  std::uint32_t traits = 0;      ///< The bits of `Trait`, and above them the level's own marks.
  Time next_think{};             ///< 0 if no think is pending.
  Time wake_at{};                ///< The slot's earliest pending timer. It outlives the entity, and is not saved.
  CallbackIds callbacks{};
  SharedState shared;
  NetState* net = nullptr;
  PartHeader* parts = nullptr;
  std::uint32_t spawnflags = 0;
  std::uint16_t class_index = 0;
  MotionKind motion = MotionKind::none;
  std::int32_t health = 0;
  std::int32_t map_index = -1;   ///< Its index in the map's entity list; -1 if made during play.
  std::uint32_t targetname = 0;  ///< This and the next are ids in the level's name table.
  std::uint32_t target = 0;
};

/// Records by slot, in pages that never move.
struct RecordTable {
  static constexpr std::uint32_t page_size = 1024;

  std::vector<Record*> pages;
  std::uint32_t capacity = 0;
  /// The world's list of parts is long, and is searched for every setting. Each part is therefore also filed here by
  /// the hash of its name, unless an older part has that place.
  std::array<PartHeader*, 256> world_parts{};

  Record& operator[](std::uint32_t slot) const { return pages[slot / page_size][slot % page_size]; }

  /// Null for a null or dead handle.
  [[nodiscard]] Record* find(Entity entity) const {
    if (entity.slot >= capacity || entity.generation % 2 == 0) return nullptr;
    Record& record = (*this)[entity.slot];
    return record.generation == entity.generation ? &record : nullptr;
  }
};

inline void* find_part(const Record& record, std::uint32_t name_hash) {
  for (PartHeader* header = record.parts; header != nullptr; header = header->next) {
    if (header->name_hash == name_hash) return header->part();
  }
  return nullptr;
}

/// As `find_part`, for the world's record.
inline void* find_world_part(const RecordTable& records, const Record& world, std::uint32_t name_hash) {
  PartHeader* filed = records.world_parts[name_hash % records.world_parts.size()];
  if (filed == nullptr) return nullptr;
  return filed->name_hash == name_hash ? filed->part() : find_part(world, name_hash);
}

}  // namespace gentity::detail
