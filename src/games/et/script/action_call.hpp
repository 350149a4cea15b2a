// The argument of every action's function: the level, the running entity and the parsed action.
#pragma once

#include <exception>

#include "games/et/script/runner.hpp"

namespace gentity::et {

/// Thrown by an action that cannot go on. The runner reports the diagnostic and skips the action.
struct ActionError : std::exception {
  explicit ActionError(Diagnostic cause) : diagnostic(std::move(cause)) {}

  Diagnostic diagnostic;
};

/// One run of an action. Arguments are looked up by the parameter names in the action's row of the table.
struct ActionCall {
  Level& level;
  Entity self;  ///< The entity whose script is running. It is alive when the call begins.
  ScriptInstance& own;
  const ScriptAction& action;
  bool first_try = true;

  [[nodiscard]] const std::string& text(std::string_view name) const { return action.arguments.at(name).text; }
  [[nodiscard]] int integer(std::string_view name) const { return action.arguments.at(name).integer; }
  [[nodiscard]] float real(std::string_view name) const { return action.arguments.at(name).real; }
  /// The value of an optional argument, or `fallback` if it was left out.
  [[nodiscard]] int integer_or(std::string_view name, int fallback) const;
  [[nodiscard]] bool is_given(std::string_view name) const { return action.arguments.find(name) != nullptr; }
  /// Whether this keyword was given, as an option or as a choice.
  [[nodiscard]] bool has(std::string_view word) const { return action.arguments.has(word); }
  /// The first entity whose targetname is the argument. Calls `not_found` if there is none.
  [[nodiscard]] Entity target(std::string_view name) const;

  /// Whether no time has passed since the action was reached. The game then starts even a blocked action over.
  [[nodiscard]] bool is_fresh() const { return own.progress.started >= level.now(); }
  /// Blocks the action, and lets the entity sleep until `time`.
  [[nodiscard]] ActionResult block_until(Time time) const;

  /// Reports the diagnostic at the action's line.
  void report(Diagnostic diagnostic) const;
  /// Reports that an argument names nothing. Throws `ActionError` if the game would stop for that.
  void not_found(std::string_view name) const;
};

/// For the actions that have no effect on a server.
ActionResult do_nothing(const ActionCall& call);

}  // namespace gentity::et
