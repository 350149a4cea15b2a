#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace gentity::inspector {

/// What was typed into a search box: words that must all be found, in any letter case.
class SearchTerms {
 public:
  static constexpr std::size_t most_bytes = 256;

  SearchTerms() = default;
  /// Throws `InputError` if it is too long.
  explicit SearchTerms(std::string_view typed);

  /// Whether each word is part of one of the texts.
  [[nodiscard]] bool matches(std::initializer_list<std::string_view> texts) const;
  /// Whether the text is these words and nothing more.
  [[nodiscard]] bool is(std::string_view text) const;
  [[nodiscard]] bool empty() const { return words_.empty(); }
  [[nodiscard]] const std::string& typed() const { return typed_; }

 private:
  std::string typed_;
  std::vector<std::string> words_;  ///< In lower case.
  std::string phrase_;              ///< The words, with one space between them.
};

}  // namespace gentity::inspector
