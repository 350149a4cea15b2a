#include "gentity/map.hpp"

#include <fmt/core.h>

#include <utility>

#include "content/limits.hpp"
#include "content/report.hpp"
#include "core/save_format.hpp"
#include "game/map_data.hpp"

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
  std::uint64_t files = map.content().hash;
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

std::shared_ptr<const MapData> sealed(MapData map) {
  map.hash = hash_of(map);
  return std::make_shared<const MapData>(std::move(map));
}

std::shared_ptr<const MapData> prepare(MapContent content) {
  auto script = std::make_shared<const ScriptFile>(std::exchange(content.script, {}).value_or(GameFile{}));
  return sealed({.loaded = std::make_shared<const LoadedMap>(std::move(content)), .script = std::move(script)});
}

}  // namespace

Map Map::load(std::string_view map, const MapOptions& options) {
  return Map(prepare(read_map(map, options.data_folders, options.game, options.script)));
}

Map Map::from_source(std::string_view text, std::string_view file_name, std::optional<GameKind> game) {
  return Map(prepare(read_map_source(text, file_name, game)));
}

Map Map::edited(std::span<const EntityEdit> edits) const {
  if (edits.empty()) return *this;
  std::vector<MapEntity> entities = data_->entities();
  for (const EntityEdit& edit : edits) {
    if (!edit.index) entities.push_back({.index = entities.back().index + 1});
    const int position = edit.index.value_or(static_cast<int>(entities.size()) - 1);
    if (position < 0 || position >= std::ssize(entities)) {
      throw InputError(fmt::format("{} has no entity {}: its last is {}", name(), position, entities.size() - 1));
    }
    for (const auto& [key, value] : edit.keys) change_key(entities[position], key, value);
  }
  return Map(sealed({data_->loaded, std::move(entities), data_->script}));
}

Map Map::with_script(std::string_view text, std::string_view file_name) const {
  if (text.size() > limits::script_bytes) refuse_as_too_large(file_name, limits::script_bytes);
  const GameFile file{.name = std::string(file_name), .bytes = std::string(text)};
  return Map(sealed({data_->loaded, data_->edited_entities, std::make_shared<const ScriptFile>(file)}));
}

const std::string& Map::name() const { return data_->content().name; }

GameKind Map::game() const { return data_->content().game; }

std::span<const Diagnostic> Map::warnings() const { return data_->content().warnings; }

Trace Map::trace(const Sweep& sweep) const { return data_->world().trace(sweep); }

}  // namespace gentity
