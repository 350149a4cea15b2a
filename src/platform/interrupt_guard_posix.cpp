#include <array>
#include <csignal>
#include <stdexcept>
#include <tuple>

#include "platform/interrupt_guard.hpp"

namespace gentity {
namespace {

constexpr std::array ending_signals = {SIGINT, SIGTERM, SIGHUP};

// A signal handler can reach nothing but a global.
volatile std::sig_atomic_t pending_signal = 0;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

void note_signal(int number) { pending_signal = number; }

/// Installs the handler, except for a signal that is being ignored, as under `nohup`.
void handle_ending_signals(void (*handler)(int)) {
  for (const int number : ending_signals) {
    struct sigaction action{};
    sigaction(number, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;
    action.sa_handler = handler;
    action.sa_flags = static_cast<int>(SA_RESETHAND);
    sigaction(number, &action, nullptr);
  }
}

}  // namespace

InterruptGuard::InterruptGuard() { handle_ending_signals(note_signal); }

InterruptGuard::~InterruptGuard() {
  handle_ending_signals(SIG_DFL);
  if (pending_signal != 0) std::ignore = std::raise(pending_signal);
}

bool InterruptGuard::is_pending() { return pending_signal != 0; }

void InterruptGuard::check() {
  if (is_pending()) throw std::runtime_error("interrupted");
}

}  // namespace gentity
