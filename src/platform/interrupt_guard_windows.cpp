#include <atomic>
#include <csignal>
#include <stdexcept>
#include <tuple>

#include "platform/interrupt_guard.hpp"
#include "platform/process.hpp"
#include "platform/wide_windows.hpp"

namespace gentity {
namespace {

// A signal handler can reach nothing but a global. Here it runs on another thread.
std::atomic<bool> is_interrupted = false;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

/// The C library puts the default action back before it calls this, so a second Ctrl-C acts at once.
void note_interruption(int /*number*/) { is_interrupted = true; }

}  // namespace

InterruptGuard::InterruptGuard() {
  for (const int number : stop_signals()) std::ignore = std::signal(number, note_interruption);
}

InterruptGuard::~InterruptGuard() {
  for (const int number : stop_signals()) std::ignore = std::signal(number, SIG_DFL);
  // `raise` would exit with status 3, which has another meaning for us.
  if (is_interrupted) ExitProcess(STATUS_CONTROL_C_EXIT);
}

bool InterruptGuard::is_pending() { return is_interrupted; }

void InterruptGuard::check() {
  if (is_pending()) throw std::runtime_error("interrupted");
}

}  // namespace gentity
