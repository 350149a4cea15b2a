#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace gentity::inspector {

/// What was typed into a search box: words that must all be found, in any letter case.
class Search {
 public:
  static constexpr std::size_t most_bytes = 256;

  Search() = default;
  /// Throws `InputError` if it is too long.
  explicit Search(std::string_view typed);

  /// Whether each word is part of one of the texts.
  [[nodiscard]] bool matches(std::initializer_list<std::string_view> texts) const;
  [[nodiscard]] bool empty() const { return words_.empty(); }
  [[nodiscard]] const std::string& typed() const { return typed_; }

 private:
  std::string typed_;
  std::vector<std::string> words_;  ///< In lower case.
};

}  // namespace gentity::inspector
