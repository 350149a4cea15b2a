// An action's arguments, parsed by its row of the action table. The runner and the linter share one parse, which serves
// both editions.
#pragma once

#include <span>

#include "games/et/script/parameters.hpp"

namespace gentity::et {

inline constexpr std::string_view argument_rule = "script-argument";
/// Only the linter reports this rule, because real scripts are full of remarks after their arguments.
inline constexpr std::string_view ignored_word_rule = "script-ignored-word";

struct ActionArgument {
  const ActionParameter* parameter = nullptr;
  std::string text;  ///< As written in the script.
  int integer = 0;   ///< The text as the game converts it; for a choice, the `code` of the chosen word.
  float real = 0;
};

struct ActionArguments {
  std::vector<ActionArgument> given;
  std::vector<const ActionKeyword*> keywords;  ///< The choices made and the options given, in their order.
  /// Faults that the game meets when the action runs. Their line is not set.
  std::vector<EditionDiagnostic> diagnostics;
  Blocking blocking = Blocking::goes_on;

  /// The argument for the parameter of this name; null if it was not given. Of a repeated option, the last.
  [[nodiscard]] const ActionArgument* find(std::string_view name) const;
  /// Like `find`, but throws `std::logic_error` if the argument was not given.
  [[nodiscard]] const ActionArgument& at(std::string_view name) const;
  /// Whether a keyword was given.
  [[nodiscard]] bool has(std::string_view word) const;

  /// For `ActionParameter::check`: adds a diagnostic at which the game stops.
  void refuse(std::string message, Editions editions = both_editions);
  /// Adds a diagnostic that the game survives.
  void warn(std::string message, Editions editions = both_editions);
};

/// `line` is the words joined as the game keeps them. `blocking` is the action's default, which a keyword may override.
ActionArguments read_arguments(const std::vector<ActionParameter>& parameters, Blocking blocking,
                               std::span<const std::string> words, const std::string& line);

}  // namespace gentity::et
