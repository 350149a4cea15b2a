#include "server/statements.hpp"

#include <fmt/format.h>

#include "engine/content/report.hpp"

namespace gentity::server {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

bool beyond_ascii(char c) { return static_cast<unsigned char>(c) > 127; }

class StatementParser {
 public:
  explicit StatementParser(std::string_view text) : rest_(text) {}

  std::vector<Statement> parse() {
    while (!rest_.empty()) step();
    end_statement();
    return std::move(statements_);
  }

 private:
  void step() {
    const char c = rest_.front();
    if (c == '\n' || c == '\r' || c == ';') {
      end_statement();
      take(1);
    } else if (rest_.starts_with(byte_order_mark)) {
      take(byte_order_mark.size());
    } else if (rest_.starts_with("//")) {
      take(rest_.find_first_of("\r\n"));
    } else if (rest_.starts_with("/*")) {
      const std::size_t end = rest_.find("*/", 2);
      take(end == std::string_view::npos ? end : end + 2);
    } else if (c == '"') {
      read_quoted();
    } else if (beyond_ascii(c)) {
      current_.warning = "outside straight quotes, what is not ASCII counts as a space";
      take(1);
    } else if (c <= ' ') {
      take(1);
    } else {
      read_word();
    }
  }

  void read_quoted() {
    take(1);
    add(take(rest_.find_first_of("\"\r\n")));
    if (rest_.starts_with('"')) {
      take(1);
    } else {
      current_.warning = "a quote is not closed, so it runs to the end of the line";
    }
  }

  void read_word() {
    std::size_t length = 0;
    for (; length < rest_.size(); ++length) {
      const std::string_view ahead = rest_.substr(length);
      const char c = ahead.front();
      if (beyond_ascii(c) || c <= ' ' || c == '"' || c == ';' || ahead.starts_with("//") || ahead.starts_with("/*"))
        break;
    }
    if (rest_.substr(length - 1).starts_with("://")) current_.warning = "a URL needs quotes, since // begins a comment";
    add(take(length));
  }

  void add(std::string_view word) {
    if (current_.words.empty()) current_.line = line_;
    current_.words.emplace_back(word);
  }

  void end_statement() {
    if (!current_.words.empty()) statements_.push_back(std::move(current_));
    current_ = {};
  }

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    for (std::size_t i = 0; i < taken.size(); ++i) {
      if (rest_[i] == '\n' || (rest_[i] == '\r' && !rest_.substr(i).starts_with("\r\n"))) ++line_;
    }
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view rest_;
  int line_ = 1;
  Statement current_;
  std::vector<Statement> statements_;
};

}  // namespace

std::vector<Statement> parse_statements(std::string_view text) { return StatementParser(text).parse(); }

std::vector<Statement> parse_plus_arguments(Words arguments) {
  std::vector<Statement> statements;
  for (const std::string& argument : arguments) {
    const bool begins = argument.starts_with('+');
    const std::vector<Statement> begun = parse_statements(begins ? argument.substr(1) : "");
    if (begins ? begun.empty() : statements.empty()) {
      throw InputError(
          fmt::format("unexpected argument {}; a command is written as in +map oa_dm1", in_quotes(argument)));
    }
    statements.insert(statements.end(), begun.begin(), begun.end());
    // Start scripts for the stock server pass its quotes through the shell.
    const bool quoted = argument.size() >= 2 && argument.starts_with('"') && argument.ends_with('"');
    if (!begins) statements.back().words.push_back(quoted ? argument.substr(1, argument.size() - 2) : argument);
  }
  return statements;
}

bool matches_pattern(std::string_view text, std::string_view pattern) {
  std::size_t at = 0;
  std::size_t star = std::string_view::npos;  // The latest, and where the text that it covers ends.
  std::size_t covered = 0;
  for (std::size_t read = 0; read < text.size();) {
    if (at < pattern.size() && pattern[at] == '*') {
      star = at++;
      covered = read;
    } else if (at < pattern.size() && (pattern[at] == '?' || pattern[at] == text[read])) {
      ++at;
      ++read;
    } else if (star != std::string_view::npos) {
      at = star + 1;
      read = ++covered;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', at) == std::string_view::npos;
}

}  // namespace gentity::server
