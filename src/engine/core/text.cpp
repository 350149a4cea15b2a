#include "engine/core/text.hpp"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <numeric>

namespace gentity {
namespace {

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// Reads a number off the front of `text`. After junk, nothing is left to read.
template <class Number>
Number take_number(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  if (text.starts_with('+')) text.remove_prefix(1);
  Number value = 0;
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  text.remove_prefix(error == std::errc::invalid_argument ? text.size() : rest - text.data());
  return std::isfinite(static_cast<double>(value)) ? value : 0;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == b[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

/// C0 and C1 controls, line and paragraph separators, and the marks that change the direction of text.
bool is_control(char32_t point) {
  return point < 0x20 || (point >= 0x7F && point < 0xA0) || point == 0x061C || point == 0x200E || point == 0x200F ||
         (point >= 0x2028 && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
}

/// Takes one UTF-8 character off the front. Any other byte is taken as Latin-1, which the games' own files use.
char32_t take_character(std::string_view& text) {
  constexpr std::size_t longest = 4;
  const std::string_view front = text.substr(0, longest);
  const char* next = front.begin();
  const bool is_utf8 = utf8::find_invalid(front.begin(), front.end()) != next;
  const char32_t point = is_utf8 ? utf8::unchecked::next(next) : static_cast<unsigned char>(*next++);
  text.remove_prefix(next - front.begin());
  return point;
}

}  // namespace

std::string lowercase(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), lower);
  return result;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) { return std::ranges::equal(a, b, {}, lower, lower); }

int leading_int(std::string_view text) { return take_number<int>(text); }

float leading_float(std::string_view text) { return take_number<float>(text); }

Vec3 leading_vector(std::string_view text) {
  return {take_number<float>(text), take_number<float>(text), take_number<float>(text)};
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const char* begin = text.data();
    const std::uint32_t point = take_character(text);
    if (!is_control(point)) {
      result.append(begin, static_cast<std::size_t>(text.data() - begin));
    } else {
      result += text.data() - begin == 1 ? fmt::format("\\x{:02x}", point) : fmt::format("\\u{:04x}", point);
    }
  }
  return result;
}

std::string as_utf8(std::string_view text) {
  std::string result;
  while (!text.empty()) utf8::append(take_character(text), std::back_inserter(result));
  return result;
}

std::string without_colours(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const bool is_colour = text.size() >= 2 && text[0] == '^' && text[1] != '^' && text[1] > ' ' && text[1] <= '~';
    if (!is_colour) plain += text.front();
    text.remove_prefix(is_colour ? 2 : 1);
  }
  return plain;
}

std::string in_quotes(std::string_view word) {
  constexpr std::size_t longest = 64;
  std::string_view rest = word;
  while (!rest.empty() && word.size() - rest.size() < longest) take_character(rest);
  return fmt::format("'{}{}'", printable(word.substr(0, word.size() - rest.size())), rest.empty() ? "" : "...");
}

std::string to_string(Vec3 point) {
  // Adding zero turns -0 into 0.
  const auto tenths = [](float value) { return std::round(static_cast<double>(value) * 10) / 10 + 0.0; };
  return fmt::format("({:g} {:g} {:g})", tenths(point.x), tenths(point.y), tenths(point.z));
}

std::string did_you_mean(std::string_view word, std::span<const std::string> candidates) {
  constexpr std::size_t longest_word = 100;
  constexpr std::size_t most_suggestions = 3;
  const std::string wanted = lowercase(word.substr(0, longest_word));
  const std::size_t reach = std::max<std::size_t>(2, wanted.size() / 3);

  std::vector<std::pair<std::size_t, std::string_view>> close;
  for (const std::string& candidate : candidates) {
    const std::string name = lowercase(candidate);
    const std::size_t distance = edit_distance(wanted, name);
    if (distance <= reach || (wanted.size() >= 3 && name.find(wanted) != std::string::npos)) {
      close.emplace_back(distance, candidate);
    }
  }
  if (close.empty()) return {};
  std::ranges::sort(close);
  close.resize(std::min(close.size(), most_suggestions));

  std::string result = "; did you mean ";
  for (std::size_t i = 0; i < close.size(); ++i) {
    if (i > 0) result += i + 1 == close.size() ? " or " : ", ";
    result += close[i].second;
  }
  return result + '?';
}

std::vector<std::string> command_words(std::string_view text) {
  constexpr std::size_t most_words = 250;
  constexpr std::string_view spaces = " \t\r\n";
  std::vector<std::string> words;
  while (words.size() < most_words) {
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
    if (text.empty()) break;
    const bool is_quoted = text.starts_with('"');
    if (is_quoted) text.remove_prefix(1);
    words.emplace_back(text.substr(0, text.find_first_of(is_quoted ? "\"" : spaces)));
    text.remove_prefix(std::min(words.back().size() + 1, text.size()));
  }
  return words;
}

}  // namespace gentity
