#include "cli/interruption.hpp"

#include <array>
#include <csignal>
#include <stdexcept>
#include <tuple>

namespace gentity::cli {
namespace {

constexpr std::array ending_signals = {SIGINT, SIGTERM, SIGHUP};

// A signal handler can reach nothing but a global.
volatile std::sig_atomic_t pending_signal = 0;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

void note_signal(int number) { pending_signal = number; }

/// A signal that is ignored, as under `nohup`, stays so.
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

Interruption::Interruption() { handle_ending_signals(note_signal); }

Interruption::~Interruption() {
  handle_ending_signals(SIG_DFL);
  if (pending_signal != 0) std::ignore = std::raise(pending_signal);
}

bool Interruption::has_come() { return pending_signal != 0; }

void Interruption::check() {
  if (has_come()) throw std::runtime_error("interrupted");
}

}  // namespace gentity::cli
