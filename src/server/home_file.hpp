// A file of the home that the server rewrites, and that the operator or another server may change meanwhile.
#pragma once

#include "server/context.hpp"

namespace gentity::server {

class HomeFile {
 public:
  explicit HomeFile(const Context& context) : context_(context) {}

  /// Reads the file of this name, which may be missing. Returns whether `text` is new. Throws `InputError`.
  bool refresh(const std::string& name);
  /// Replaces the text and the file; call `refresh` just before. Returns why the file could not be written, or nothing.
  /// The text then holds until the file changes.
  [[nodiscard]] std::string save(std::string text);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] Diagnostic fault(int line, std::string rule, std::string message) const {
    return {.rule = std::move(rule), .message = std::move(message), .file = name(), .line = line};
  }
  /// For messages.
  [[nodiscard]] std::string name() const { return path_.string(); }

 private:
  const Context& context_;
  std::filesystem::path path_;  ///< Empty if the server has no folder to write to.
  std::string on_disk_;
  std::string text_;
};

/// One line of a text, without its end, spaces around it or a byte-order mark.
struct TextLine {
  std::string_view text;
  int number = 0;         ///< From 1.
  std::size_t begin = 0;  ///< The bytes that it takes up, with its end.
  std::size_t end = 0;
};

std::vector<TextLine> text_lines(std::string_view text);
std::string_view without_outer_spaces(std::string_view text);
/// Adds whole lines to a text whose last line may lack its end.
std::string with_lines_added(std::string text, std::string_view lines);

}  // namespace gentity::server
