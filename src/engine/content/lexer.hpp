// Splits entity text, map sources and shader scripts into words and quoted strings, skipping comments.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace gentity {

struct LexerToken {
  std::string_view text;  ///< Without its quotes.
  int line = 0;           ///< Where it starts, from 1.
  bool quoted = false;

  /// Whether the token is this punctuation or keyword, as opposed to a string that spells it.
  [[nodiscard]] bool is(std::string_view word) const { return !quoted && text == word; }
};

enum class LexerDialect : std::uint8_t {
  game,  ///< Outside quotes, bytes beyond ASCII separate tokens.
  /// Bytes beyond ASCII are letters; `;` and `#` also start comments; a string ends with its line; CR may end lines.
  compiler,
};

class Lexer {
 public:
  Lexer(std::string_view text, LexerDialect dialect);

  /// Nothing at the end of the text.
  std::optional<LexerToken> next();

  /// The first line with a string that lacks its closing quote, or 0.
  [[nodiscard]] int unclosed_quote_line() const { return unclosed_quote_line_; }
  void forget_unclosed_quote() { unclosed_quote_line_ = 0; }
  /// The first line on which bytes beyond ASCII were skipped as separators, or 0.
  [[nodiscard]] int skipped_letter_line() const { return skipped_letter_line_; }

 private:
  [[nodiscard]] bool separates(char c) const;
  std::string_view take(std::size_t count);
  void skip_to_token();
  LexerToken take_string();

  std::string_view rest_;
  LexerDialect dialect_;
  char line_end_ = '\n';
  int line_ = 1;
  int unclosed_quote_line_ = 0;
  int skipped_letter_line_ = 0;
};

/// Whether text is UTF-16, which neither the games nor their compilers read.
bool is_wide_text(std::string_view text);
inline constexpr std::string_view wide_text_fault = "is UTF-16 text, which the game cannot read; save it as UTF-8";

}  // namespace gentity
