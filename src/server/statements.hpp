// The syntax of configs and consoles.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace gentity::server {

using Words = std::span<const std::string>;

/// One command with its arguments.
struct Statement {
  std::vector<std::string> words;  ///< Never empty, and without their quotes.
  int line = 0;                    ///< From 1.
  std::string_view warning;        ///< What the writer probably did not mean; usually empty.
};

/// As the stock server reads them: statements end at a line's end or a `;`, and comments are C++'s.
std::vector<Statement> parse_statements(std::string_view text);

/// A program's arguments, in which each word that begins with `+` begins a statement. Throws `InputError` if the first
/// does not.
std::vector<Statement> parse_plus_arguments(Words arguments);

/// In the pattern `*` stands for any text, and `?` for any one byte.
bool matches_pattern(std::string_view text, std::string_view pattern);

}  // namespace gentity::server
