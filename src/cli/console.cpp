#include "cli/console.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include "content/report.hpp"

namespace gentity::cli {
namespace {

constexpr std::size_t most_warnings_shown = 100;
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

bool print_result(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) return true;
  if (errno == EPIPE) return false;
  refuse("standard output", "cannot be written: " + std::generic_category().message(errno));
}

void print_aside(std::string_view text) { std::ignore = std::fwrite(text.data(), 1, text.size(), stderr); }

void WarningPrinter::print(std::span<const Diagnostic> warnings) {
  for (const Diagnostic& warning : warnings) {
    if (++count_ <= most_warnings_shown) print_aside(to_string(warning) + '\n');
    if (count_ == most_warnings_shown + 1) print_aside("Further warnings are counted, but not shown.\n");
  }
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", fmt::group_digits(count), count == 1 ? one : many);
}

void require_distinct(const std::optional<std::string>& output, const std::optional<std::string>& other) {
  namespace fs = std::filesystem;
  if (!output || !other || *output == "-" || *other == "-") return;
  std::error_code error;
  if (fs::is_other(*output, error)) return;
  const fs::path target = fs::weakly_canonical(fs::absolute(*output, error), error);
  if (!target.empty() && target == fs::weakly_canonical(fs::absolute(*other, error), error)) {
    refuse(*output, "is named twice in this command, and would be overwritten");
  }
}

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
