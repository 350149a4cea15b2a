#include "tools/check/strings.hpp"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>

#include "engine/core/text.hpp"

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

/// The length of the pattern's first item, which is `?`, a set in brackets or a plain byte, if it matches `c`; else 0.
std::size_t match_glob_item(std::string_view pattern, unsigned char c) {
  const bool is_negated = pattern.starts_with("[!") || pattern.starts_with("[^");
  const std::size_t first = is_negated ? 2 : 1;
  // A `]` that comes first in a set is a member, and does not close it.
  const std::size_t end = pattern[0] == '[' ? pattern.find(']', first + 1) : std::string_view::npos;
  const auto at = [&](std::size_t i) { return static_cast<unsigned char>(pattern[i]); };
  if (end == std::string_view::npos) return pattern[0] == '?' || at(0) == c ? 1 : 0;
  bool is_member = false;
  for (std::size_t i = first; i < end; ++i) {
    const unsigned char lowest = at(i);
    if (i + 2 < end && pattern[i + 1] == '-') i += 2;
    is_member = is_member || (lowest <= c && c <= at(i));
  }
  return is_member != is_negated ? end + 1 : 0;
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
  const std::string items = lowercase(pattern);
  const std::string text = lowercase(name);
  // After a mismatch only the latest star takes one more byte, so the time is at most the product of the lengths.
  std::size_t after_star = std::string::npos;
  std::size_t star_end = 0;
  std::size_t item = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = std::string_view(items).substr(item);
    if (rest.starts_with('*')) {
      after_star = ++item;
      star_end = at;
    } else if (const std::size_t length = rest.empty() ? 0 : match_glob_item(rest, text[at])) {
      item += length;
      ++at;
    } else if (after_star != std::string::npos) {
      item = after_star;
      at = ++star_end;
    } else {
      return false;
    }
  }
  return items.find_first_not_of('*', item) == std::string::npos;
}

}  // namespace gentity::check
