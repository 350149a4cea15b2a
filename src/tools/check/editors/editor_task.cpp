#include <fmt/core.h>

#include "tools/check/editors/editors.hpp"

namespace gentity::check {

std::string EditorTask::command_line(std::string_view file) const {
  std::string line = fmt::format(R"("{}" check "{}")", program, file);
  for (const std::string& option : options) {
    // On Windows a backslash would escape the closing quote.
    const char* padding = option.ends_with('\\') ? "." : "";
    line += option.starts_with("--") ? ' ' + option : fmt::format(R"( "{}{}")", option, padding);
  }
  return line;
}

}  // namespace gentity::check
