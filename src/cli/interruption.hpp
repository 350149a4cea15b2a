// The signals that a terminal sends.
#pragma once

namespace gentity::cli {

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
