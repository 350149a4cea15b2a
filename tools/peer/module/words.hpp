// Splits console text as the engine does.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace peer {

/// A statement ends at a line's end, or at a `;` outside quotes.
inline std::vector<std::string> statements_of(std::string_view text) {
  std::vector<std::string> statements(1);
  bool is_quoted = false;
  for (const char c : text) {
    if (c == '\n' || (c == ';' && !is_quoted)) {
      statements.emplace_back();
      is_quoted = false;
    } else {
      statements.back() += c;
      is_quoted = is_quoted != (c == '"');
    }
  }
  return statements;
}

inline std::vector<std::string> words_of(std::string_view line) {
  std::vector<std::string> words;
  for (std::size_t at = line.find_first_not_of(' '); at < line.size(); at = line.find_first_not_of(' ', at)) {
    const bool is_quoted = line[at] == '"';
    if (is_quoted) ++at;
    const std::size_t end = std::min(line.find_first_of(is_quoted ? "\"" : " \"", at), line.size());
    words.emplace_back(line.substr(at, end - at));
    at = is_quoted ? end + 1 : end;
  }
  return words;
}

inline std::string lowercase(std::string text) {
  for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return text;
}

}  // namespace peer
