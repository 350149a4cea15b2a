#include "engine/content/tag_finder.hpp"

#include <xxhash.h>

#include "engine/content/report.hpp"

namespace gentity {

TagFinder::TagFinder(SearchPath search_path, std::span<const MapEntity> entities)
    : search_path_(std::move(search_path)) {
  for (const MapEntity& entity : entities) {
    for (const char* key : {"model", "model2"}) entity_paths_.insert(tag_file_of(value_of(entity, key)));
  }
}

MapTags TagFinder::find(std::string_view script, std::uint64_t hash) const {
  std::set<std::string> paths = tag_files_named_in(script);
  paths.insert(entity_paths_.begin(), entity_paths_.end());
  paths.erase("");
  MapTags tags{.hash = hash};
  WarningList warnings;
  const std::scoped_lock lock(mutex_);
  for (const std::string& path : paths) {
    try {
      if (!cache_.contains(path)) cache_.emplace(path, search_path_.read(path, GameKind::et, limits::script_bytes));
      const std::optional<GameFile>& file = cache_.at(path);
      if (!file) continue;
      tags.by_file.emplace(path, read_tags(file->bytes, file->name));
      tags.hash = XXH3_64bits_withSeed(file->bytes.data(), file->bytes.size(), tags.hash);
    } catch (const InputError& error) {
      warnings.add({.rule = "bad-tag-file", .message = std::string("ignored ") + error.what()});
    }
  }
  tags.warnings = warnings.list();
  return tags;
}

}  // namespace gentity
