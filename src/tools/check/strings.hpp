// String helpers of the linter.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace gentity::check {

/// Splits at any of the separators, and drops the empty pieces.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// Replaces every `from` with `to`.
std::string replaced(std::string text, std::string_view from, std::string_view to);

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words);

/// Whether the words differ by one added, lost, changed or swapped letter. Words that differ in a digit do not count,
/// since they are numbered on purpose; nor do short words, which may be alike by chance.
bool is_typo_of(std::string_view a, std::string_view b);

/// Returns valid UTF-8 with no control characters: any other byte becomes `\xNN`.
std::string escaped_text(std::string_view text);

/// Letter case is ignored, and `*` and `?` are wild cards.
bool matches_glob(const std::string& pattern, const std::string& name);

}  // namespace gentity::check
