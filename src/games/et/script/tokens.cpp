#include "games/et/script/tokens.hpp"

#include <algorithm>
#include <utility>

namespace gentity::et {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::string_view escaped_quote = "\\\"";

bool is_beyond_ascii(char c) { return static_cast<unsigned char>(c) >= 0x80; }

/// The game compares signed bytes, so every accented letter is a space to it.
bool is_space(char c) { return static_cast<unsigned char>(c) <= ' ' || is_beyond_ascii(c); }

class Tokenizer {
 public:
  Tokenizer(std::string_view text, std::vector<Diagnostic>& diagnostics)
      : start_(text.data()), rest_(text), diagnostics_(diagnostics) {}

  std::vector<ScriptToken> cut() {
    stop_at_nul();
    if (rest_.starts_with(byte_order_mark)) rest_.remove_prefix(byte_order_mark.size());
    if (rest_.find('\r') < rest_.size() - 1 && rest_.find('\n') == std::string_view::npos) {
      note("script-line-ends", "lines end in a bare CR, so the game reads the whole file as one line");
    }
    std::vector<ScriptToken> tokens;
    while (skip_to_token()) {
      ScriptToken token{.line = line_, .begins_line = std::exchange(line_ended_, false)};
      token.offset = rest_.data() - start_;
      token.text = rest_.front() == '"' ? quoted() : word();
      tokens.push_back(std::move(token));
    }
    return tokens;
  }

 private:
  void note(std::string_view rule, const char* message, int line = 0) {
    if (std::ranges::find(diagnostics_, rule, &Diagnostic::rule) == diagnostics_.end()) {
      diagnostics_.push_back(script_warning(rule, message, line != 0 ? line : line_));
    }
  }

  void stop_at_nul() {
    const std::size_t end = rest_.find('\0');
    if (end == std::string_view::npos) return;
    const bool loses_text = !std::ranges::all_of(rest_.substr(end), is_space);
    rest_ = rest_.substr(0, end);
    if (loses_text) {
      note("script-nul", "the game stops reading at a NUL byte; if the file is UTF-16, save it as UTF-8",
           1 + static_cast<int>(std::ranges::count(rest_, '\n')));
    }
  }

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    line_ += static_cast<int>(std::ranges::count(taken, '\n'));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void skip_block_comment() {
    const std::size_t end = rest_.find("*/", 2);
    if (end == std::string_view::npos) note("script-open-comment", "this comment is never closed, and hides the rest");
    take(end == std::string_view::npos ? end : end + 2);
  }

  /// Returns false at the end of the text.
  bool skip_to_token() {
    while (!rest_.empty()) {
      if (rest_.starts_with("//")) {
        take(rest_.find('\n'));
      } else if (rest_.starts_with("/*")) {
        skip_block_comment();
      } else if (!is_space(rest_.front())) {
        return true;
      } else {
        if (is_beyond_ascii(rest_.front())) {
          note("script-accent", "the game reads an accented letter as a space, unless the word is in quotes");
        }
        line_ended_ = take(1) == "\n" || line_ended_;
      }
    }
    return false;
  }

  std::string word() {
    const std::string_view text = take(std::ranges::find_if(rest_, is_space) - rest_.begin());
    if (text.size() <= longest_text) return std::string(text);
    note("script-long-word", "the game reads a word of more than 1023 bytes as an empty one");
    return {};
  }

  std::string quoted() {
    const int first_line = line_;
    std::string text;
    bool in_inner_quotes = false;
    for (take(1); !rest_.empty() && (in_inner_quotes || rest_.front() != '"');) {
      const bool is_escape = rest_.starts_with(escaped_quote);
      in_inner_quotes = in_inner_quotes != is_escape;
      text += take(is_escape ? escaped_quote.size() : 1).back();
    }
    if (take(1).empty()) note("script-open-quote", "this quote is never closed, and takes in the rest", first_line);
    text.resize(std::min(text.size(), longest_text));
    return text;
  }

  const char* start_;
  std::string_view rest_;
  std::vector<Diagnostic>& diagnostics_;
  int line_ = 1;
  bool line_ended_ = true;
};

}  // namespace

std::vector<ScriptToken> tokenize(std::string_view text, std::vector<Diagnostic>& diagnostics) {
  return Tokenizer(text, diagnostics).cut();
}

}  // namespace gentity::et
