#include "tools/inspector/script_errors.hpp"

#include <fmt/core.h>

#include "engine/level/map_data.hpp"
#include "tools/check/check.hpp"

namespace gentity::inspector {

std::vector<Diagnostic> script_errors(const Level& level, const LevelOptions& options) {
  const std::string& script = level.map().data().script->file().name;
  std::vector<Diagnostic> errors;
  if (script.empty() || std::ranges::count(level.diagnostics(), script, &Diagnostic::file) == 0) return errors;
  // The level sees only what follows from a missing brace. The checker finds its line, by the indentation.
  for (const Diagnostic& finding : check::check_map(level.map(), options).findings) {
    if (finding.rule == "script-brace" && finding.severity == Severity::error) {
      errors.push_back({std::string(finding.rule), finding.message, finding.file, finding.line});
    }
  }
  std::ranges::copy_if(level.diagnostics(), std::back_inserter(errors),
                       [&](const Diagnostic& diagnostic) { return diagnostic.fatal && diagnostic.file == script; });
  return errors;
}

std::string describe(const Diagnostic& error) {
  return fmt::format("{}:{}: {}", error.file, error.line, error.message);
}

}  // namespace gentity::inspector
