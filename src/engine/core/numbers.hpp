// Telling a number from text that only begins like one.
#pragma once

#include <charconv>
#include <cmath>
#include <string_view>

namespace gentity {

/// Whether all of the text is one number, so that the games lose nothing of it by reading its prefix.
inline bool is_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() && std::isfinite(value);
}

}  // namespace gentity
