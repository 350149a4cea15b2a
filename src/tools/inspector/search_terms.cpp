#include "tools/inspector/search_terms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "engine/core/text.hpp"
#include "gentity/diagnostic.hpp"

namespace gentity::inspector {

SearchTerms::SearchTerms(std::string_view typed) : typed_(typed) {
  if (typed.size() > most_bytes) throw InputError(fmt::format("a search may have {} bytes", most_bytes));
  std::istringstream stream(lowercase(typed));
  for (std::string word; stream >> word;) words_.push_back(word);
  phrase_ = fmt::format("{}", fmt::join(words_, " "));
}

bool SearchTerms::is(std::string_view text) const { return equal_ignoring_case(text, phrase_); }

bool SearchTerms::matches(std::initializer_list<std::string_view> texts) const {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; };
  return std::ranges::all_of(words_, [&](const std::string& word) {
    return std::ranges::any_of(
        texts, [&](std::string_view text) { return !std::ranges::search(text, word, {}, lower).empty(); });
  });
}

}  // namespace gentity::inspector
