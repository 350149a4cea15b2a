// Diagnostics about a map script, which is parsed once for both editions.
#pragma once

#include "games/et/edition.hpp"
#include "gentity/diagnostic.hpp"

namespace gentity::et {

/// A diagnostic that may apply to only one edition.
struct EditionDiagnostic : Diagnostic {
  Editions editions = both_editions;
};

/// A fault that the real server survives. Whoever reports it adds the file.
inline Diagnostic script_warning(std::string_view rule, std::string message, int line = 0) {
  return {.rule = std::string(rule), .message = std::move(message), .line = line};
}

/// A fault at which the real server stops or crashes.
inline Diagnostic script_fatal(std::string_view rule, std::string message, int line = 0) {
  return {.rule = std::string(rule), .message = std::move(message), .line = line, .fatal = true};
}

}  // namespace gentity::et
