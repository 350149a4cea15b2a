#include "tools/check/strings.hpp"

#include <fmt/core.h>
#include <fnmatch.h>
#include <utf8.h>

#include <algorithm>

namespace gentity::check {
namespace {

/// The length in bytes of the character that the text begins with; 0 if that is malformed or a control character.
std::size_t printable_length(std::string_view text) {
  const std::string_view front = text.substr(0, 4);
  const char* next = front.data();
  if (utf8::find_invalid(next, next + front.size()) == next) return 0;
  const char32_t code = utf8::unchecked::next(next);
  const bool is_control = code < ' ' || (code >= 0x7F && code < 0xA0);
  // XML forbids these two code points.
  return is_control || code == 0xFFFE || code == 0xFFFF ? 0 : next - front.data();
}

}  // namespace

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (std::size_t start = 0; (start = text.find_first_not_of(separators, start)) != std::string_view::npos;) {
    start += pieces.emplace_back(text.substr(start, text.find_first_of(separators, start) - start)).size();
  }
  return pieces;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool is_typo_of(std::string_view a, std::string_view b) {
  constexpr std::size_t shortest = 5;
  if (a.size() < shortest || b.size() < shortest) return false;
  for (; !a.empty() && !b.empty() && a.front() == b.front(); b.remove_prefix(1)) a.remove_prefix(1);
  for (; !a.empty() && !b.empty() && a.back() == b.back(); b.remove_suffix(1)) a.remove_suffix(1);
  const auto is_numbering = [](std::string_view rest) {
    return rest.find_first_not_of("0123456789") == std::string_view::npos;
  };
  if (is_numbering(a) && is_numbering(b)) return false;
  return (a.size() <= 1 && b.size() <= 1) || (a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0]);
}

std::string escaped_text(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    result += length > 0 ? std::string(text.substr(0, length))
                         : fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

bool matches_glob(const std::string& pattern, const std::string& name) {
  return fnmatch(pattern.c_str(), name.c_str(), FNM_CASEFOLD | FNM_NOESCAPE) == 0;
}

}  // namespace gentity::check
