#include "engine/content/tags.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/content/limits.hpp"
#include "engine/content/little_endian.hpp"
#include "engine/content/report.hpp"
#include "engine/content/store.hpp"
#include "engine/core/text.hpp"

namespace gentity {
namespace {

/// The header has a magic word that the game does not check, the version, the count and the offset of the end.
constexpr std::size_t tag_header_bytes = 16;
/// A tag has a name, an origin and three axes.
constexpr std::size_t tag_bytes = stored_name_bytes + 12 * sizeof(float);

bool ends_word(char c) { return static_cast<unsigned char>(c) <= ' ' || c == '"'; }

}  // namespace

std::vector<ModelTag> read_tags(std::string_view bytes, std::string_view file_name) {
  if (bytes.size() < tag_header_bytes) refuse(file_name, "too short to be a tag file");
  if (const int version = int32_at(bytes, 4); version != 1) {
    refuse(file_name, fmt::format("a tag file has version 1, not {}", version));
  }
  const std::size_t count = uint32_at(bytes, 8);
  if (count > (bytes.size() - tag_header_bytes) / tag_bytes)
    refuse(file_name, fmt::format("too short for {} tags", count));

  std::vector<ModelTag> tags(count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::string_view record = bytes.substr(tag_header_bytes + i * tag_bytes, tag_bytes);
    tags[i].name = name_at(record, 0);
    for (int axis = 0; axis < 3; ++axis) {
      tags[i].offset[axis] = float_at(record, stored_name_bytes + axis * sizeof(float));
      if (!(std::fabs(tags[i].offset[axis]) <= limits::coordinate)) {
        refuse(file_name, fmt::format("the tag {} is out of range", in_quotes(tags[i].name)));
      }
    }
  }
  return tags;
}

std::string tag_file_of(std::string_view model) {
  if (model.empty() || model.starts_with('*')) return {};
  return game_path_stem(model) + ".tag";
}

std::set<std::string> tag_files_named_in(std::string_view script) {
  std::set<std::string> paths;
  bool model_is_next = false;
  for (auto at = script.begin(); (at = std::find_if_not(at, script.end(), ends_word)) != script.end();) {
    const std::string_view word(at, std::find_if(at, script.end(), ends_word));
    at += std::ssize(word);
    if (model_is_next) paths.insert(tag_file_of(word));
    model_is_next = equal_ignoring_case(word, "changemodel") || equal_ignoring_case(word, "model") ||
                    equal_ignoring_case(word, "model2");
  }
  return paths;
}

}  // namespace gentity
