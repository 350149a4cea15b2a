#include "engine/level/call_errors.hpp"

#include <fmt/core.h>

#include "engine/core/definitions.hpp"
#include "engine/core/text.hpp"

namespace gentity {

std::string unknown_name(std::string_view what, std::string_view name, std::span<const std::string> names) {
  constexpr std::size_t most_listed = 20;
  std::string advice = did_you_mean(name, names);
  if (advice.empty() && !names.empty() && names.size() <= most_listed) {
    advice = "; the choices are " + joined(names, ", ");
  }
  return fmt::format("there is no {} {}{}", what, in_quotes(name), advice);
}

void require_within(std::string_view what, double value, double low, double high) {
  if (value >= low && value <= high) return;
  throw CallError(fmt::format("{} must be from {} to {}, but is {}", what, low, high, value));
}

void require_vector(std::string_view what, Vec3 vector) {
  for (int axis = 0; axis < 3; ++axis) require_within(what, vector[axis], -largest_number, largest_number);
}

void require_duration(Time duration) {
  constexpr double longest = 1e9;
  require_within("a duration in ms", static_cast<double>(duration.count()), 0, longest);
}

std::uint16_t require_class(const Definitions& definitions, std::string_view classname) {
  if (const std::uint16_t found = definitions.find_class(classname)) return found;
  std::vector<std::string> names;
  for (const ClassDefinition& each : definitions.classes()) names.push_back(each.name);
  throw CallError(unknown_name("class", classname, names));
}

}  // namespace gentity
