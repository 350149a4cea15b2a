#include "engine/content/store.hpp"

#include <algorithm>

#include "engine/core/text.hpp"

namespace gentity {

std::string game_path(std::string_view name) {
  std::string result = lowercase(name);
  std::ranges::replace_if(result, [](char c) { return c == '\\' || c == ':'; }, '/');
  return result;
}

std::string game_path_stem(std::string_view name) {
  std::string path = game_path(name);
  const std::size_t mark = path.find_last_of("./");
  if (mark != std::string::npos && path[mark] == '.') path.resize(mark);
  return path;
}

}  // namespace gentity
