// Where a command's results go: a file, whole or not at all, or standard output.
#pragma once

#include <optional>
#include <string>

#include "cli/console.hpp"
#include "platform/file.hpp"

namespace gentity::cli {

/// Where an option sends its lines: a file that appears whole on `commit`, or for "-" standard output.
class OutputSink {
 public:
  explicit OutputSink(const std::string& path) {
    if (path != "-") file_.emplace(path);
  }

  void write(std::string_view text) {
    if (file_) {
      file_->write(text);
    } else if (wanted_ && !text.empty()) {
      wanted_ = print_result(text);
    }
  }

  void commit() {
    if (file_) file_->commit();
  }

  /// False once the reader of standard output has gone.
  [[nodiscard]] bool wanted() const { return wanted_; }

 private:
  std::optional<OutputFile> file_;
  bool wanted_ = true;
};

/// Writes a complete result to the file `out`, or without one to standard output.
void write_result(std::string_view text, const std::optional<std::string>& out);

}  // namespace gentity::cli
