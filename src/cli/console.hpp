// The standard streams.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "gentity/diagnostic.hpp"

namespace gentity::cli {

/// Prints to standard output. Returns false once its reader has gone, as `head` does; any other failure is an
/// `InputError`.
bool print_result(std::string_view text);

/// To standard error.
void print_to_stderr(std::string_view text);

/// Warns if a file that the user named is empty, as it may be after an editor has failed to save it.
void warn_if_empty(const std::string& file);

/// Shows the first few warnings of a command, and counts them all.
class WarningPrinter {
 public:
  void print(std::span<const Diagnostic> warnings);
  [[nodiscard]] std::size_t count() const { return count_; }

 private:
  std::size_t count_ = 0;
};

}  // namespace gentity::cli
