// Text as the games treat it: bytes, with ASCII letter case, and numbers read by their prefix.
#pragma once

#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gentity/math.hpp"

namespace gentity {

std::string lowercase(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);

/// The number at the start of a text, as C's `atoi` and `atof` read it: junk is 0, and so is anything that is not
/// finite.
int leading_int(std::string_view text);
float leading_float(std::string_view text);
/// The three numbers at the start of a text. Missing components are 0.
Vec3 leading_vector(std::string_view text);

/// Escapes control characters, Unicode's too, so that a user's text cannot break or reorder a log line, or drive a
/// terminal.
std::string printable(std::string_view text);

/// Bytes that are not UTF-8 are taken as Latin-1.
std::string as_utf8(std::string_view text);

/// The text without W:ET's colour codes, such as ^1 and ^a. OpenArena has only the digits among them.
std::string without_colours(std::string_view text);

/// A user's word in quotes, shortened to fit a message.
std::string in_quotes(std::string_view word);

/// The words of a command's arguments. Text in double quotes is one word.
std::vector<std::string> command_words(std::string_view text);

/// Joins the words, with the separator `between`.
template <std::ranges::range Words>
std::string joined(const Words& words, std::string_view between = " ") {
  std::string text;
  std::string_view gap;
  for (const auto& word : words) text.append(std::exchange(gap, between)).append(word);
  return text;
}

/// Formats a point as "(x y z)", to a tenth of a unit.
std::string to_string(Vec3 point);

/// "; did you mean a, b or c?" for the closest few candidates, or nothing if none is close.
std::string did_you_mean(std::string_view word, std::span<const std::string> candidates);

}  // namespace gentity
