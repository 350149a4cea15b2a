#pragma once

#include <optional>
#include <string>

#include "cli/console.hpp"
#include "content/file.hpp"

namespace gentity::cli {

/// Where an option sends its lines: a file that appears whole on `commit`, or for "-" standard output.
class Output {
 public:
  explicit Output(const std::string& path) {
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

}  // namespace gentity::cli
