#include "engine/content/map_entity.hpp"

#include "engine/core/text.hpp"

namespace gentity {

void remove_pairs(MapEntity& entity, const std::function<bool(const KeyValue&)>& unwanted) {
  std::vector<int> lines;
  for (std::size_t i = 0; i < entity.pair_lines.size(); ++i) {
    if (!unwanted(entity.pairs[i])) lines.push_back(entity.pair_lines[i]);
  }
  entity.pair_lines = std::move(lines);
  std::erase_if(entity.pairs, unwanted);
}

void set_value(MapEntity& entity, std::string_view key, std::string value) {
  remove_pairs(entity, [key](const KeyValue& pair) { return equal_ignoring_case(pair.key, key); });
  entity.pairs.push_back({std::string(key), std::move(value)});
}

std::string_view value_of(const MapEntity& entity, std::string_view key) {
  for (const KeyValue& pair : entity.pairs) {
    if (equal_ignoring_case(pair.key, key)) return pair.value;
  }
  return {};
}

}  // namespace gentity
