#include "engine/content/lexer.hpp"

#include <algorithm>

namespace gentity {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

bool beyond_ascii(char c) { return static_cast<unsigned char>(c) > 127; }

}  // namespace

Lexer::Lexer(std::string_view text, LexerDialect dialect) : rest_(text), dialect_(dialect) {
  if (dialect == LexerDialect::compiler && text.find('\n') == std::string_view::npos) line_end_ = '\r';
  if (rest_.starts_with(byte_order_mark)) rest_.remove_prefix(byte_order_mark.size());
}

bool Lexer::separates(char c) const { return beyond_ascii(c) ? dialect_ == LexerDialect::game : c <= ' '; }

std::string_view Lexer::take(std::size_t count) {
  const std::string_view taken = rest_.substr(0, count);
  rest_.remove_prefix(taken.size());
  line_ += static_cast<int>(std::ranges::count(taken, line_end_));
  return taken;
}

void Lexer::skip_to_token() {
  while (!rest_.empty()) {
    const char c = rest_.front();
    if (separates(c)) {
      if (beyond_ascii(c) && skipped_letter_line_ == 0) skipped_letter_line_ = line_;
      take(1);
    } else if (rest_.starts_with("//") || (dialect_ == LexerDialect::compiler && (c == ';' || c == '#'))) {
      take(rest_.find(line_end_));
    } else if (rest_.starts_with("/*")) {
      take(rest_.find("*/", 2));
      take(2);
    } else {
      return;
    }
  }
}

LexerToken Lexer::take_string() {
  const int first_line = line_;
  take(1);
  const std::string_view text = take(dialect_ == LexerDialect::game ? rest_.find('"') : rest_.find_first_of("\"\r\n"));
  if (take(1) != "\"" && unclosed_quote_line_ == 0) unclosed_quote_line_ = first_line;
  return {text, first_line, true};
}

std::optional<LexerToken> Lexer::next() {
  skip_to_token();
  if (rest_.empty()) return {};
  if (rest_.front() == '"') return take_string();
  std::size_t length = 1;
  while (length < rest_.size() && !separates(rest_[length])) ++length;
  const LexerToken word{rest_.substr(0, length), line_};
  rest_.remove_prefix(length);
  return word;
}

bool is_wide_text(std::string_view text) {
  const bool marked = text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
  const auto is_nul = [text](std::size_t at) { return text[at] == '\0'; };
  const bool every_other_nul =
      text.size() >= 4 && is_nul(0) == is_nul(2) && is_nul(1) == is_nul(3) && is_nul(0) != is_nul(1);
  return marked || every_other_nul;
}

}  // namespace gentity
