#include "gentity/diagnostic.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"

namespace gentity {

std::string to_string(const Diagnostic& diagnostic) {
  std::string place = diagnostic.file;
  if (diagnostic.line > 0) place += fmt::format(":{}", diagnostic.line);
  if (!place.empty()) place += ": ";
  return printable(fmt::format("{}warning: {} [{}]", place, diagnostic.message, diagnostic.rule));
}

}  // namespace gentity
