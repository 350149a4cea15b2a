// Finds the `.tag` files of the models that a map's entities and its script name.
#pragma once

#include <map>
#include <mutex>

#include "engine/content/map_entity.hpp"
#include "engine/content/search_path.hpp"
#include "engine/content/tags.hpp"

namespace gentity {

/// The tags that a map has under one script.
struct MapTags {
  std::map<std::string, std::vector<ModelTag>> by_file;  ///< By `tag_file_of` the model.
  std::vector<Diagnostic> warnings;
  std::uint64_t hash = 0;  ///< Of the map's other files, and then of these.
};

/// Outlives the loading of a map, because the map can be given another script. It reads each file only once, so all
/// copies of a map agree even if the file changes. Safe on any thread.
class TagFinder {
 public:
  TagFinder(SearchPath search_path, std::span<const MapEntity> entities);

  /// `hash` is that of the map's other files.
  [[nodiscard]] MapTags find(std::string_view script, std::uint64_t hash) const;

 private:
  std::set<std::string> entity_paths_;
  mutable std::mutex mutex_;  ///< Also guards the search path, whose stores keep caches.
  SearchPath search_path_;
  mutable std::map<std::string, std::optional<GameFile>> cache_;
};

}  // namespace gentity
