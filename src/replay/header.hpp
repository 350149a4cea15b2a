// What a recording or a saved level says about itself.
#pragma once

#include "engine/level/version.hpp"
#include "gentity/level.hpp"
#include "replay/chunk.hpp"
#include "replay/map_identity.hpp"

namespace gentity::replay {

struct RecordingHeader {
  int simulation = simulation_version;
  MapIdentity map;
  std::uint32_t seed = 1;
  Time frame_length = 50ms;
  Time start_time{};
  /// The settings and mods as they were when recording began. Later changes are inputs.
  std::vector<KeyValue> settings;
  std::vector<LuaMod> lua_mods;
  bool has_events = true;
  std::vector<KeyValue> notes;  ///< Free-form notes, such as the command that made the file.

  void declare(Fields& fields);
};

/// Fills in what the level knows; the seed, `has_events` and the notes are left to the caller.
RecordingHeader make_header(const Level& level, const MapOrigin& origin, const std::filesystem::path& file);

Chunk pack(RecordingHeader header, const RecordingPosition& position);
/// Throws `InputError`.
RecordingHeader read_header(std::string_view bytes);

/// The last chunk of a file that was finished.
Chunk pack_end(std::optional<std::uint64_t> final_hash, const RecordingPosition& position);
std::optional<std::uint64_t> read_final_hash(std::string_view bytes);

}  // namespace gentity::replay
