// The standard streams.
#pragma once

#include <span>
#include <string_view>

#include "gentity/diagnostic.hpp"

namespace gentity::cli {

/// To standard output. Returns false once its reader has gone, as `head` does; any other failure is an `InputError`.
bool print_result(std::string_view text);

/// To standard error.
void print_aside(std::string_view text);

/// Shows the first few warnings of a command, and counts them all.
class WarningPrinter {
 public:
  void print(std::span<const Diagnostic> warnings);
  [[nodiscard]] std::size_t count() const { return count_; }

 private:
  std::size_t count_ = 0;
};

}  // namespace gentity::cli
