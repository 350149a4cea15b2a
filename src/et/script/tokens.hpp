// Cuts a script's text into words as the game does.
#pragma once

#include "et/script/syntax.hpp"

namespace gentity::et {

/// What the game keeps of one word, or of one action's arguments.
inline constexpr std::size_t longest_text = 1023;

struct Token {
  std::string text;  ///< Without its quotes.
  int line = 0;
  bool begins_line = false;  ///< Line ends inside comments and quotes do not count.
  std::size_t offset = 0;    ///< In bytes from the start of the text, of its opening quote if it has one.

  // Only the first byte counts, quoted or not.
  [[nodiscard]] bool opens() const { return text.starts_with('{'); }
  [[nodiscard]] bool closes() const { return text.starts_with('}'); }
};

/// Adds to `flaws` the first of each kind of thing that the game reads otherwise than a person would.
std::vector<Token> cut_into_tokens(std::string_view text, std::vector<Flaw>& flaws);

}  // namespace gentity::et
