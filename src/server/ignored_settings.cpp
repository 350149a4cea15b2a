#include "server/ignored_settings.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/content/report.hpp"

namespace gentity::server {
namespace {

std::string take_names(std::map<std::string, std::string>& by_key) {
  constexpr std::size_t most_listed = 300;
  std::vector<std::string> names;
  names.reserve(by_key.size());
  for (auto& [key, name] : std::exchange(by_key, {})) names.push_back(std::move(name));
  return listed(names, most_listed);
}

}  // namespace

bool IgnoredSettings::summarize(std::string_view name, std::string_view value, const MissingFeature* feature) {
  const std::string key = lowercase(name);
  if (feature != nullptr && feature->is_told_once) {
    add_missing(*feature, std::string(name));
    return true;
  }
  const auto matches = [&](std::string_view pattern) { return matches_pattern(key, pattern); };
  const KeyValue* const fixed = fixed_setting(name);
  const bool is_meaningless = fixed != nullptr ? leading_float(value) == leading_float(fixed->value)
                                               : feature == nullptr && std::ranges::any_of(facts_.meaningless, matches);
  if (is_meaningless) {
    passed_over_.emplace(key, name);
  } else if (facts_.summarizes_ignored || (!other_mod.empty() && feature == nullptr && fixed == nullptr)) {
    unknown_.emplace(key, name);
  } else {
    return false;
  }
  return true;
}

const KeyValue* IgnoredSettings::fixed_setting(std::string_view name) const {
  const auto found = std::ranges::find_if(facts_.fixed_settings,
                                          [&](const KeyValue& pair) { return equal_ignoring_case(pair.key, name); });
  return found != facts_.fixed_settings.end() ? &*found : nullptr;
}

std::string IgnoredSettings::take_note() {
  return passed_over_.empty() ? "" : "Passed over, since they change nothing here: " + take_names(passed_over_);
}

std::vector<std::string> IgnoredSettings::take_warnings() {
  std::vector<std::string> warnings;
  for (const auto& [feature, names] : std::exchange(missing_, {})) {
    warnings.push_back(fmt::format("{}. Ignored: {}", feature->reason, joined(names, ", ")));
  }
  if (!unknown_.empty()) {
    warnings.push_back("these settings and commands are ignored, since gentity does not have them: " +
                       take_names(unknown_));
  }
  return warnings;
}

}  // namespace gentity::server
