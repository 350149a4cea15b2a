#include "engine/content/report.hpp"

#include <fmt/core.h>

#include "engine/content/parse_error.hpp"

namespace gentity {

void refuse(std::string_view file, std::string_view cause) {
  throw InputError(printable(fmt::format("{}: {}", file, cause)));
}

void refuse(std::string_view file, int line, std::string_view cause) {
  if (line == 0) refuse(file, cause);
  throw ParseError(printable(fmt::format("{}:{}: {}", file, line, cause)),
                   {.message = std::string(cause), .file = std::string(file), .line = line});
}

std::string listed(const std::vector<std::string>& names, std::size_t most) {
  std::string result;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i == most) return fmt::format("{} and {} more", result, names.size() - most);
    if (i > 0) result += ", ";
    result += names[i];
  }
  return result;
}

void WarningList::add(Diagnostic warning) {
  Tally& tally = rules_[warning.rule];
  if (++tally.count > most_per_rule) return;
  tally.last_kept = kept_.size();
  kept_.push_back(std::move(warning));
}

std::vector<Diagnostic> WarningList::list() const {
  std::vector<Diagnostic> result = kept_;
  for (const auto& [rule, tally] : rules_) {
    if (tally.count <= most_per_rule) continue;
    result[tally.last_kept].message += fmt::format(" (and {} more like this)", tally.count - most_per_rule);
  }
  return result;
}

}  // namespace gentity
