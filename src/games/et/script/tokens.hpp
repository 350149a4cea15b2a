// Splits a script's text into tokens as the game does.
#pragma once

#include "games/et/script/script_diagnostic.hpp"

namespace gentity::et {

/// How many bytes the game keeps of one token, or of one action's arguments.
inline constexpr std::size_t longest_text = 1023;

struct ScriptToken {
  std::string text;  ///< Without its quotes.
  int line = 0;
  bool begins_line = false;  ///< Line ends inside comments and quotes do not count.
  std::size_t offset = 0;    ///< The token's position in the text, in bytes, including an opening quote.

  // The game takes any token that starts with a brace for that brace, even a quoted one.
  [[nodiscard]] bool opens() const { return text.starts_with('{'); }
  [[nodiscard]] bool closes() const { return text.starts_with('}'); }
};

/// Reports text that the game reads differently from how it looks, once for each rule.
std::vector<ScriptToken> tokenize(std::string_view text, std::vector<Diagnostic>& diagnostics);

}  // namespace gentity::et
