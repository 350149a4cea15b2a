// The standard streams, and the signals that a terminal sends.
#pragma once

#include <optional>
#include <span>
#include <string>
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

/// "1 frame", "1,200 frames".
std::string counted(std::size_t count, std::string_view one, std::string_view many);

/// Throws `InputError` if writing `output` would replace `other`, which the same command reads or writes.
void require_distinct(const std::optional<std::string>& output, const std::optional<std::string>& other);

/// While one exists, Ctrl-C or a request to terminate waits for the next `check`, so that half-written files are
/// removed on the way out. A second one acts at once.
class Interruption {
 public:
  Interruption();
  /// Ends the process by the signal that came, if one did.
  ~Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;

  /// Throws if a signal has come.
  static void check();
  /// For a command that a signal ends in good order.
  [[nodiscard]] static bool has_come();
};

}  // namespace gentity::cli
