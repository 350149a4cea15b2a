// The tags of an entity's model, on which `attachtotag` hangs other entities.
#pragma once

#include <functional>

#include "games/et/script/script_diagnostic.hpp"

namespace gentity::et {

inline constexpr std::string_view missing_tag_rule = "missing-tag";

class ModelTags {
 public:
  /// `value_of` gives the text of one of the entity's keys, and an empty one if it has no such key.
  ModelTags(const Map& map, const std::function<std::string(std::string_view key)>& value_of);

  /// The tag's offset from the model's origin. Ignores letter case.
  [[nodiscard]] std::optional<Vec3> offset(std::string_view tag) const;
  /// Whether the entity has a model whose `.tag` file was not found, so that no tag can be judged.
  [[nodiscard]] bool lacks_file() const;
  /// The diagnostic for a tag that `offset` does not find. A missing file gives the same text for every tag and entity.
  [[nodiscard]] Diagnostic explain_missing(std::string_view entity_name, std::string_view tag) const;

 private:
  const Map& map_;
  std::vector<std::string> models_;
};

}  // namespace gentity::et
