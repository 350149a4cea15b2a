#include "replay/header.hpp"

#include "engine/core/save_format.hpp"
#include "engine/level/level_access.hpp"
#include "replay/input_codec.hpp"

namespace gentity::replay {

void RecordingHeader::declare(Fields& fields) {
  fields.state("simulation", simulation);
  fields.state("map", map);
  fields.state("seed", seed);
  fields.state("frame_length", frame_length);
  fields.state("start_time", start_time);
  fields.state("settings", settings);
  declare_mods(fields, lua_mods);
  fields.state("has_events", has_events);
  fields.state("notes", notes);
}

RecordingHeader make_header(const Level& level, const MapOrigin& origin, const std::filesystem::path& file) {
  RecordingHeader header{.map = identify(level.map(), origin, file),
                         .frame_length = clock_of(level).frame_length,
                         .start_time = clock_of(level).start,
                         .lua_mods = lua_mods_of(level)};
  for (const auto& [name, value] : given_settings(level)) header.settings.push_back({name, value});
  return header;
}

Chunk pack(RecordingHeader header, const RecordingPosition& position) {
  SaveWriter writer(SaveWriter::Keep::bytes);
  header.declare(writer);
  return pack(ChunkKind::header, position, writer.fields());
}

RecordingHeader read_header(std::string_view bytes) {
  SaveReader reader = SaveReader::of_fields(bytes);
  RecordingHeader header;
  header.declare(reader);
  if (header.map.game != GameKind::arena && header.map.game != GameKind::et) {
    throw InputError("is of a game that this gentity does not know");
  }
  if (header.map.edition > Edition::legacy) throw InputError("is of an edition that this gentity does not know");
  return header;
}

Chunk pack_end(std::optional<std::uint64_t> final_hash, const RecordingPosition& position) {
  SaveWriter writer(SaveWriter::Keep::bytes);
  writer.state("hash", final_hash);
  return pack(ChunkKind::end, position, writer.fields());
}

std::optional<std::uint64_t> read_final_hash(std::string_view bytes) {
  std::optional<std::uint64_t> hash;
  SaveReader::of_fields(bytes).state("hash", hash);
  return hash;
}

}  // namespace gentity::replay
