// What a recording or a saved level says about itself.
#pragma once

#include "gentity/level.hpp"
#include "replay/chunk.hpp"
#include "replay/map_identity.hpp"
#include "replay/version.hpp"

namespace gentity::replay {

struct Heading {
  int simulation = simulation_version;
  MapIdentity map;
  std::uint32_t seed = 1;
  Time frame_length = 50ms;
  Time start_time{};
  /// These two as they were when recording began. Later changes are inputs.
  std::vector<KeyValue> settings;
  std::vector<LuaMod> lua_mods;
  bool has_events = true;
  std::vector<KeyValue> notes;  ///< The driver's own, such as the command that made the file.

  void declare(Fields& fields);
};

/// With all that the level knows; the seed, `has_events` and the notes are left to the caller.
Heading heading_of(const Level& level, const MapOrigin& origin, const std::filesystem::path& file);

Chunk pack(Heading heading, const Position& position);
/// Throws `InputError`.
Heading read_heading(std::string_view bytes);

/// The last chunk of a file that was finished.
Chunk pack_end(std::optional<std::uint64_t> final_hash, const Position& position);
std::optional<std::uint64_t> read_final_hash(std::string_view bytes);

}  // namespace gentity::replay
