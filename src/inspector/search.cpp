#include "inspector/search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "core/text.hpp"
#include "gentity/diagnostic.hpp"

namespace gentity::inspector {

Search::Search(std::string_view typed) : typed_(typed) {
  if (typed.size() > most_bytes) throw InputError(fmt::format("a search may have {} bytes", most_bytes));
  std::istringstream stream(lowercase(typed));
  for (std::string word; stream >> word;) words_.push_back(word);
}

bool Search::matches(std::initializer_list<std::string_view> texts) const {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; };
  return std::ranges::all_of(words_, [&](const std::string& word) {
    return std::ranges::any_of(
        texts, [&](std::string_view text) { return !std::ranges::search(text, word, {}, lower).empty(); });
  });
}

}  // namespace gentity::inspector
