// Defers SIGINT, SIGTERM and SIGHUP.
#pragma once

namespace gentity {

/// While one exists, Ctrl-C or a request to terminate waits for the next `check`, so that half-written files are
/// removed on the way out. A second signal acts at once.
class InterruptGuard {
 public:
  InterruptGuard();
  /// Raises the pending signal again, if there is one, which ends the process.
  ~InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;

  /// Throws if a signal is pending.
  static void check();
  /// For a command that finishes its work normally when a signal is pending.
  [[nodiscard]] static bool is_pending();
};

}  // namespace gentity
