// Small things that the checker does to text.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace gentity::check {

/// The pieces between any of these characters, without the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words);

/// Whether all of the text is one number, so that the games lose nothing of it by reading its prefix.
bool is_number(std::string_view text);

/// Whether one letter added, lost, changed or swapped makes the one of the other. Names that differ in a digit are
/// numbered on purpose, and short ones may be alike by chance.
bool is_typo_of(std::string_view a, std::string_view b);

/// Valid UTF-8 with no control characters: any other byte becomes `\xNN`.
std::string legible(std::string_view text);

/// Letter case is ignored, and `*` and `?` are wild cards.
bool matches(const std::string& pattern, const std::string& name);

}  // namespace gentity::check
