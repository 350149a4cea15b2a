#include "replay/heading.hpp"

#include "core/save_format.hpp"
#include "game/level_state.hpp"
#include "replay/input_codec.hpp"

namespace gentity::replay {

void Heading::declare(Fields& fields) {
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

Heading heading_of(const Level& level, const MapOrigin& origin, const std::filesystem::path& file) {
  const LevelState& state = level.state();
  Heading heading{.map = identify(level.map(), origin, file),
                  .frame_length = state.clock.frame_length,
                  .start_time = state.clock.start,
                  .lua_mods = state.setup.lua_mods};
  for (const auto& [name, value] : state.settings) heading.settings.push_back({name, value});
  return heading;
}

Chunk pack(Heading heading, const Position& position) {
  SaveWriter writer(SaveWriter::Keep::bytes);
  heading.declare(writer);
  return pack(ChunkKind::heading, position, writer.fields());
}

Heading read_heading(std::string_view bytes) {
  SaveReader reader = SaveReader::of_fields(bytes);
  Heading heading;
  heading.declare(reader);
  if (heading.map.game != GameKind::arena && heading.map.game != GameKind::et) {
    throw InputError("is of a game that this gentity does not know");
  }
  return heading;
}

Chunk pack_end(std::optional<std::uint64_t> final_hash, const Position& position) {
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
