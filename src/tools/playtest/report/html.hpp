// Markup that is put together so that a text can never become a tag.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

namespace gentity::playtest {

struct Html {
  std::string markup;

  Html& operator+=(const Html& more) {
    markup += more.markup;
    return *this;
  }
  friend Html operator+(Html first, const Html& second) { return first += second; }
};

/// Safe between tags and in a quoted attribute.
std::string as_markup(std::string_view text);
inline const std::string& as_markup(const Html& part) { return part.markup; }
template <class Number>
  requires std::is_arithmetic_v<Number>
Number as_markup(Number number) {
  return number;
}

/// As `fmt::format`, and each argument that is not `Html` is escaped. Only a literal may be the pattern.
template <std::size_t length, class... Arguments>
Html html(const char (&pattern)[length], const Arguments&... arguments) {  // NOLINT(modernize-avoid-c-arrays)
  return {fmt::format(fmt::runtime(pattern), as_markup(arguments)...)};
}

/// Each heading that begins with `#` is for a column of numbers, and is shown without it.
Html table(std::initializer_list<std::string_view> headings, const Html& rows);

}  // namespace gentity::playtest
