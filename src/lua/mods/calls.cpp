#include "lua/mods/calls.hpp"

#include <fmt/core.h>

#include <cctype>

#include "engine/level/diagnostics.hpp"
#include "lua/mods/legacy_api.hpp"

namespace gentity::lua {
namespace {

std::string report_key(const ModSandbox& mod) { return fmt::format("mod-error {}\n", mod.name); }

}  // namespace

void report_error(Level& level, const ModFunction& handler, const Diagnostic& fault) {
  Diagnostic error{.rule = "mod-error",
                   .message = fault.message,
                   .file = handler.mod->name,
                   .line = fault.line != 0 ? fault.line : handler.line};
  explain_legacy_failure(error);
  // One fault can repeat for many entities, with messages that differ only in the entity's number.
  std::string without_digits = error.message;
  std::erase_if(without_digits, [](unsigned char c) { return std::isdigit(c) != 0; });
  auto& log = diagnostic_log_of(level);
  if (log.has_room() &&
      log.seen.insert(fmt::format("{}{} {}", report_key(*handler.mod), error.line, without_digits)).second) {
    log.diagnostics.push_back(error);
  }
  if (level.logging()) level.log("warning", {}, with_location(error.file, error.line, error.message));
}

void report_skipped(Level& level, const ModFunction& handler) {
  report_error(level, handler,
               {.message = fmt::format("skipped: a mod may run {} instructions in a frame", instructions_per_step)});
}

void forget_reports(Level& level, const ModSandbox& mod) {
  const std::string own = report_key(mod);
  std::erase_if(diagnostic_log_of(level).seen, [&](const std::string& key) { return key.starts_with(own); });
}

}  // namespace gentity::lua
