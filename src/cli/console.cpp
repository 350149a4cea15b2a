#include "cli/console.hpp"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>
#include <tuple>

#include "engine/content/report.hpp"

namespace gentity::cli {
namespace {

constexpr std::size_t most_warnings_shown = 100;

}  // namespace

bool print_result(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) return true;
  if (errno == EPIPE) return false;
  refuse("standard output", "cannot be written: " + std::generic_category().message(errno));
}

void print_to_stderr(std::string_view text) { std::ignore = std::fwrite(text.data(), 1, text.size(), stderr); }

void warn_if_empty(const std::string& file) {
  if (std::error_code none; std::filesystem::is_empty(file, none))
    print_to_stderr(printable(file) + ": warning: the file is empty\n");
}

void WarningPrinter::print(std::span<const Diagnostic> warnings) {
  for (const Diagnostic& warning : warnings) {
    if (++count_ <= most_warnings_shown) print_to_stderr(to_string(warning) + '\n');
    if (count_ == most_warnings_shown + 1) print_to_stderr("Further warnings are counted, but not shown.\n");
  }
}

}  // namespace gentity::cli
