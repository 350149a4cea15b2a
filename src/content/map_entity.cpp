#include "content/map_entity.hpp"

#include "core/text.hpp"

namespace gentity {

std::string_view value_of(const MapEntity& entity, std::string_view key) {
  for (const KeyValue& pair : entity.pairs) {
    if (equal_ignoring_case(pair.key, key)) return pair.value;
  }
  return {};
}

}  // namespace gentity
