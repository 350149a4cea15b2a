// The data behind a `Map`.
#pragma once

#include <memory>
#include <mutex>

#include "engine/collision/world.hpp"
#include "engine/content/map_content.hpp"
#include "engine/content/tag_finder.hpp"
#include "gentity/map.hpp"

namespace gentity {

/// What the files held, with the geometry prepared for traces.
struct LoadedMap {
  explicit LoadedMap(MapContent files) : content(std::move(files)), world(content.geometry, content.game) {}

  MapContent content;
  CollisionWorld world;
  /// The navigation layer's graphs of this map, in a type of its own. That layer makes it at its first use.
  mutable std::shared_ptr<void> graph_cache;
  mutable std::once_flag graph_cache_made;
};

/// A map's script. This layer knows it only as text.
class ScriptFile {
 public:
  explicit ScriptFile(GameFile file) : file_(std::move(file)) {}

  [[nodiscard]] const GameFile& file() const { return file_; }

  /// The script as `parse` returns it. It is parsed once for all levels of the map, on any thread, so every call must
  /// pass the same function.
  template <class Parsed>
  const Parsed& parsed(Parsed (*parse)(std::string_view text, std::string_view file_name)) const {
    std::call_once(once_, [&] { parsed_ = std::make_shared<const Parsed>(parse(file_.bytes, file_.name)); });
    return *static_cast<const Parsed*>(parsed_.get());
  }

 private:
  GameFile file_;
  mutable std::once_flag once_;
  mutable std::shared_ptr<const void> parsed_;
};

struct MapData {
  std::shared_ptr<const LoadedMap> loaded;  ///< Shared with edited copies.
  std::optional<std::vector<MapEntity>> edited_entities;
  std::shared_ptr<const ScriptFile> script;  ///< Never null; empty if the map has none.
  Edition edition = Edition::legacy;
  MapTags tags;                      ///< They depend on the script.
  std::vector<Diagnostic> warnings;  ///< The content's, and then the tags'.
  std::uint64_t hash = 0;  ///< Of the files, the edits and the script. A save opens only on a map with its hash.

  /// The hash without the edits and the script's own text.
  [[nodiscard]] std::uint64_t files_hash() const { return tags.hash; }
  [[nodiscard]] const MapContent& content() const { return loaded->content; }
  [[nodiscard]] const CollisionWorld& world() const { return loaded->world; }
  [[nodiscard]] const std::vector<MapEntity>& entities() const {
    return edited_entities ? *edited_entities : content().entities;
  }
};

}  // namespace gentity
