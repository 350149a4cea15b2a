// The `{ "key" "value" }` blocks of a compiled map or an `.ent` file, read as the game reads them.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/content/map_entity.hpp"
#include "engine/content/report.hpp"

namespace gentity {

/// Line numbers mean nothing to someone who cannot open the text, so a compiled map's entities get none.
enum class EntityTextSource : std::uint8_t { text_file, compiled_map };

struct TextLocation {
  std::string_view file;
  int line = 0;
  std::optional<int> entity;
};

/// Parses entity text. The first entity is the worldspawn. Throws `InputError`.
std::vector<MapEntity> read_entity_text(std::string_view text, std::string_view file, EntityTextSource origin,
                                        WarningList& warnings);

/// Throws `InputError` unless `first` is a worldspawn.
void require_worldspawn(const MapEntity& first, std::string_view file);

/// Throws `InputError` if either count is past its limit.
void require_within_limits(std::size_t entities, std::size_t pairs, std::string_view file, int line);

/// The game keeps only the start of a very long key or value. If this one is cut, warns at the given place.
std::string_view cut_as_the_game_does(std::string_view token, const TextLocation& place, WarningList& warnings);

}  // namespace gentity
