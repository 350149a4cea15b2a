#pragma once

#include <memory>

#include "collision/world.hpp"
#include "content/map_content.hpp"
#include "gentity/map.hpp"

namespace gentity {

/// What the files held, with the geometry prepared for traces.
struct LoadedMap {
  explicit LoadedMap(MapContent files) : content(std::move(files)), world(content.geometry, content.game) {}

  MapContent content;
  World world;
};

struct MapData {
  std::shared_ptr<const LoadedMap> loaded;  ///< Shared with edited copies.
  std::optional<std::vector<MapEntity>> edited_entities;
  std::uint64_t hash = 0;  ///< Of the files and the edits.

  [[nodiscard]] const MapContent& content() const { return loaded->content; }
  [[nodiscard]] const World& world() const { return loaded->world; }
  [[nodiscard]] const std::vector<MapEntity>& entities() const {
    return edited_entities ? *edited_entities : content().entities;
  }
};

}  // namespace gentity
