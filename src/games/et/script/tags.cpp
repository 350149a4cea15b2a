#include "games/et/script/tags.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "engine/level/map_data.hpp"

namespace gentity::et {
namespace {

std::span<const ModelTag> tags_of(const Map& map, std::string_view model) {
  const auto& files = map.data().tags.by_file;
  const auto file = files.find(tag_file_of(model));
  return file != files.end() ? std::span(file->second) : std::span<const ModelTag>();
}

}  // namespace

ModelTags::ModelTags(const Map& map, const std::function<std::string(std::string_view key)>& value_of) : map_(map) {
  for (const char* key : {"model2", "model"}) {
    std::string model = value_of(key);
    if (!model.empty() && !model.starts_with('*')) models_.push_back(std::move(model));
  }
}

std::optional<Vec3> ModelTags::offset(std::string_view tag) const {
  for (const std::string& model : models_) {
    for (const ModelTag& each : tags_of(map_, model)) {
      if (equal_ignoring_case(each.name, tag)) return each.offset;
    }
  }
  return std::nullopt;
}

bool ModelTags::lacks_file() const {
  return !models_.empty() &&
         std::ranges::all_of(models_, [&](const std::string& model) { return tags_of(map_, model).empty(); });
}

Diagnostic ModelTags::explain_missing(std::string_view entity_name, std::string_view tag) const {
  if (models_.empty()) {
    return script_warning(
        missing_tag_rule,
        fmt::format("{} has no model, and so no tags; its origin stands in for them", in_quotes(entity_name)));
  }
  const std::string model = printable(lowercase(models_.front()));
  if (lacks_file()) {
    return script_warning(
        missing_tag_rule,
        fmt::format("the .tag file of the model {} is not at hand, so its origin stands in for its tags, which is "
                    "a guess; for a stock model, give the game's etmain folder with --data",
                    model));
  }
  std::vector<std::string> known;
  for (const std::string& each : models_) {
    for (const ModelTag& other : tags_of(map_, each)) known.push_back(other.name);
  }
  return script_warning(missing_tag_rule,
                        fmt::format("the model {} has no tag {}{}", model, in_quotes(tag), did_you_mean(tag, known)));
}

}  // namespace gentity::et
