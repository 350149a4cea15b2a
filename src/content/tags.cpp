#include "content/tags.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "content/limits.hpp"
#include "content/little_endian.hpp"
#include "content/report.hpp"
#include "content/store.hpp"
#include "core/text.hpp"

namespace gentity {
namespace {

/// A magic word that the game does not check, the version, the count and the offset of the end.
constexpr std::size_t header_bytes = 16;
constexpr std::size_t name_bytes = 64;
/// The name, the origin and three axes.
constexpr std::size_t tag_bytes = name_bytes + 12 * sizeof(float);

bool ends_word(char c) { return static_cast<unsigned char>(c) <= ' ' || c == '"'; }

}  // namespace

std::vector<Tag> read_tags(std::string_view bytes, std::string_view file_name) {
  if (bytes.size() < header_bytes) refuse(file_name, "too short to be a tag file");
  if (const int version = int32_at(bytes, 4); version != 1) {
    refuse(file_name, fmt::format("a tag file has version 1, not {}", version));
  }
  const std::size_t count = uint32_at(bytes, 8);
  if (count > (bytes.size() - header_bytes) / tag_bytes) refuse(file_name, fmt::format("too short for {} tags", count));

  std::vector<Tag> tags(count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::string_view record = bytes.substr(header_bytes + i * tag_bytes, tag_bytes);
    tags[i].name = record.substr(0, std::min(record.find('\0'), name_bytes));
    for (int axis = 0; axis < 3; ++axis) {
      tags[i].offset[axis] = float_at(record, name_bytes + axis * sizeof(float));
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
