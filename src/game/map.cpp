#include "gentity/map.hpp"

#include <fmt/core.h>

#include "core/save_format.hpp"
#include "game/map_data.hpp"

namespace gentity {
namespace {

std::shared_ptr<const MapData> prepare(MapContent content) {
  const std::uint64_t hash = content.hash;
  return std::make_shared<const MapData>(
      MapData{.loaded = std::make_shared<const LoadedMap>(std::move(content)), .hash = hash});
}

void change_key(MapEntity& entity, const std::string& key, const std::optional<std::string>& value) {
  const auto same_key = [&](const KeyValue& pair) { return pair.key == key; };
  if (!value) {
    std::erase_if(entity.pairs, same_key);
  } else if (std::ranges::none_of(entity.pairs, same_key)) {
    entity.pairs.push_back({key, *value});
  } else {
    std::ranges::replace_if(entity.pairs, same_key, KeyValue{key, *value});
  }
}

std::uint64_t hash_of(std::uint64_t files, std::vector<MapEntity>& entities) {
  SaveWriter writer(SaveWriter::Keep::hash_only);
  writer.state("files", files);
  for (MapEntity& entity : entities) {
    writer.state("entity", entity.index);
    for (KeyValue& pair : entity.pairs) writer.state(pair.key, pair.value);
  }
  return writer.hash();
}

}  // namespace

Map Map::load(std::string_view map, const MapOptions& options) {
  return Map(prepare(read_map(map, options.data_folders, options.game)));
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
  const std::uint64_t hash = hash_of(data_->content().hash, entities);
  return Map(std::make_shared<const MapData>(MapData{data_->loaded, std::move(entities), hash}));
}

const std::string& Map::name() const { return data_->content().name; }

GameKind Map::game() const { return data_->content().game; }

std::span<const Diagnostic> Map::warnings() const { return data_->content().warnings; }

Trace Map::trace(const Sweep& sweep) const { return data_->world().trace(sweep); }

}  // namespace gentity
