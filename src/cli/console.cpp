#include "cli/console.hpp"

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "cli/colours.hpp"
#include "engine/content/report.hpp"
#include "platform/desktop.hpp"
#include "platform/standard_streams.hpp"

namespace gentity::cli {
namespace {

constexpr std::size_t most_warnings_shown = 100;

bool print_to(StandardStream stream, std::string_view text) {
  const bool has_colours = is_terminal(stream) && environment_variable("NO_COLOR").value_or("").empty() &&
                           environment_variable("TERM") != "dumb";
  return has_colours ? write_to_stream(stream, with_colours(text)) : write_to_stream(stream, text);
}

}  // namespace

bool print_result(std::string_view text) {
  if (print_to(standard_output, text)) return true;
  if (errno == EPIPE) return false;
  refuse("standard output", "cannot be written: " + std::generic_category().message(errno));
}

void print_to_stderr(std::string_view text) { print_to(standard_error, text); }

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
