#include "gentity/map.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/content/limits.hpp"
#include "engine/content/report.hpp"
#include "engine/core/save_format.hpp"
#include "engine/level/map_data.hpp"

namespace gentity {
namespace {

void change_key(MapEntity& entity, const std::string& key, const std::optional<std::string>& value) {
  const auto same_key = [&](const KeyValue& pair) { return pair.key == key; };
  if (!value) {
    remove_pairs(entity, same_key);
  } else if (std::ranges::none_of(entity.pairs, same_key)) {
    entity.pairs.push_back({key, *value});
  } else {
    std::ranges::replace_if(entity.pairs, same_key, KeyValue{key, *value});
  }
}

std::uint64_t hash_of(MapData& map) {
  std::uint64_t files = map.files_hash();
  std::string script = map.script->file().bytes;
  if (!map.edited_entities && script.empty()) return files;

  SaveWriter writer(SaveWriter::Keep::hash_only);
  writer.state("files", files);
  if (!script.empty()) writer.state("script", script);
  if (map.edited_entities) {
    for (MapEntity& entity : *map.edited_entities) {
      writer.state("entity", entity.index);
      for (KeyValue& pair : entity.pairs) writer.state(pair.key, pair.value);
    }
  }
  return writer.hash();
}

std::shared_ptr<const MapData> with_hash(MapData map) {
  map.hash = hash_of(map);
  return std::make_shared<const MapData>(std::move(map));
}

/// Gives the map a script, and the tags of the models that the script names.
std::shared_ptr<const MapData> with_script_file(MapData map, GameFile script) {
  const MapContent& content = map.content();
  map.tags = content.tag_finder ? content.tag_finder->find(script.bytes, content.hash) : MapTags{.hash = content.hash};
  map.warnings = content.warnings;
  map.warnings.insert(map.warnings.end(), map.tags.warnings.begin(), map.tags.warnings.end());
  map.script = std::make_shared<const ScriptFile>(std::move(script));
  return with_hash(std::move(map));
}

std::shared_ptr<const MapData> prepare(MapContent content) {
  GameFile script = std::exchange(content.script, {}).value_or(GameFile{});
  return with_script_file({.loaded = std::make_shared<const LoadedMap>(std::move(content))}, std::move(script));
}

}  // namespace

Map Map::load(std::string_view map, const MapOptions& options) {
  const Map loaded(prepare(read_map(map, options.data_folders, options.game, options.script)));
  return loaded.with_edition(options.edition.value_or(loaded.edition()));
}

Map Map::from_source(std::string_view text, std::string_view file_name, std::optional<GameKind> game) {
  return Map(prepare(read_map_source(text, file_name, game)));
}

Map Map::edited(std::span<const EntityEdit> edits) const {
  if (edits.empty()) return *this;
  MapData changed = *data_;
  std::vector<MapEntity>& entities = changed.edited_entities.emplace(data_->entities());
  for (const EntityEdit& edit : edits) {
    if (!edit.index) entities.push_back({.index = entities.back().index + 1});
    const int position = edit.index.value_or(static_cast<int>(entities.size()) - 1);
    if (position < 0 || position >= std::ssize(entities)) {
      throw InputError(fmt::format("{} has no entity {}: its last is {}", name(), position, entities.size() - 1));
    }
    for (const auto& [key, value] : edit.keys) change_key(entities[position], key, value);
  }
  return Map(with_hash(std::move(changed)));
}

Map Map::with_script(std::string_view text, std::string_view file_name) const {
  if (text.size() > limits::script_bytes) refuse_as_too_large(file_name, limits::script_bytes);
  return Map(with_script_file(*data_, {.name = std::string(file_name), .bytes = std::string(text)}));
}

Map Map::with_edition(Edition edition) const {
  if (game() != GameKind::et || edition == data_->edition) return *this;
  MapData changed = *data_;
  changed.edition = edition;
  return Map(std::make_shared<const MapData>(std::move(changed)));
}

const std::string& Map::name() const { return data_->content().name; }

GameKind Map::game() const { return data_->content().game; }

Edition Map::edition() const { return data_->edition; }

std::span<const Diagnostic> Map::warnings() const { return data_->warnings; }

Trace Map::trace(const Sweep& sweep) const { return data_->world().trace(sweep); }

}  // namespace gentity
