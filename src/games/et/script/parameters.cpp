#include "games/et/script/parameters.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/text.hpp"

namespace gentity::et {
namespace {

using ParameterType = ActionParameter::Type;

bool has_values(const ActionParameter& choice) {
  return std::ranges::any_of(choice.keywords, [](const ActionKeyword& keyword) { return !keyword.values.empty(); });
}

std::string usage_of(const ActionParameter& parameter) {
  std::vector<std::string> words;
  words.reserve(parameter.keywords.size());
  for (const ActionKeyword& keyword : parameter.keywords) words.push_back(usage_of(keyword));
  if (parameter.type == ParameterType::options) return '[' + joined(words, "] [") + ']';
  if (parameter.type == ParameterType::pairs) return "{ KEY VALUE ... }";
  if (is_long_choice(parameter)) return std::string(parameter.name) + (has_values(parameter) ? " ..." : "");
  if (parameter.type != ParameterType::choice) return std::string(parameter.name);
  return has_values(parameter) ? '<' + joined(words, " | ") + '>' : joined(words, "|");
}

}  // namespace

std::string usage_of(const std::vector<ActionParameter>& parameters) {
  std::vector<std::string> words;
  for (const ActionParameter& parameter : parameters) {
    if (parameter.type == ParameterType::ignored) continue;
    const std::string word = usage_of(parameter);
    words.push_back(parameter.presence == ActionParameter::Presence::optional ? '[' + word + ']' : word);
  }
  return joined(words);
}

std::string usage_of(const ActionKeyword& keyword) {
  const std::string values = usage_of(keyword.values);
  return fmt::format("{}{}{}", keyword.word, keyword.word.empty() || values.empty() ? "" : " ", values);
}

bool is_long_choice(const ActionParameter& parameter) {
  constexpr std::size_t most_listed = 5;
  return parameter.type == ParameterType::choice && parameter.keywords.size() > most_listed;
}

std::string to_string(IntRange range) {
  return range.most == no_limit ? fmt::format("at least {}", range.least)
                                : fmt::format("from {} to {}", range.least, range.most);
}

namespace arg {

ActionParameter text(std::string_view name) { return {.name = name}; }

ActionParameter rest(std::string_view name) { return {.type = ParameterType::rest, .name = name}; }

ActionParameter integer(std::string_view name, IntRange range) { return integer_by_edition(name, {range, range}); }

ActionParameter integer_by_edition(std::string_view name, PerEdition<IntRange> range) {
  return {.type = ParameterType::integer, .name = name, .range = range};
}

ActionParameter real(std::string_view name) { return {.type = ParameterType::real, .name = name}; }

ActionParameter choice(std::string_view name, std::vector<ActionKeyword> keywords) {
  return {.type = ParameterType::choice, .name = name, .keywords = std::move(keywords)};
}

ActionParameter options(std::vector<ActionKeyword> keywords) {
  return {.type = ParameterType::options, .keywords = std::move(keywords)};
}

ActionParameter pairs() { return {.type = ParameterType::pairs}; }

ActionParameter ignored() { return {.type = ParameterType::ignored}; }

ActionParameter reference(std::string_view name, ReferenceKind kind) { return naming(kind, text(name)); }

ActionParameter naming(ReferenceKind kind, ActionParameter parameter) {
  parameter.reference = kind;
  return parameter;
}

ActionParameter optional(ActionParameter parameter) {
  parameter.presence = ActionParameter::Presence::optional;
  return parameter;
}

ActionParameter expected(ActionParameter parameter) {
  parameter.presence = ActionParameter::Presence::expected;
  return parameter;
}

ActionParameter checked(ActionParameter parameter, ActionParameter::Check check) {
  parameter.check = check;
  return parameter;
}

}  // namespace arg
}  // namespace gentity::et
