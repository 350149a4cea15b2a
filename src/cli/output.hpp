// Where a command's results go: a file, whole or not at all, or standard output.
#pragma once

#include <optional>
#include <span>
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

/// Throws `InputError` if writing `output` would replace `other`, which the same command reads or writes.
void require_distinct(const std::optional<std::string>& output, const std::optional<std::string>& other);
void require_distinct(const std::optional<std::string>& output, std::span<const std::string> others);

/// For an option whose file cannot be standard output. Throws `InputError` for "-".
void require_file(std::string_view option, const std::optional<std::string>& path);

/// A result that is complete: to the file, or with none to standard output. None of the inputs may be that file.
void deliver(std::string_view text, const std::optional<std::string>& out, std::span<const std::string> inputs = {});

}  // namespace gentity::cli
