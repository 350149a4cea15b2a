#include "games/et/script/action_call.hpp"

#include <fmt/core.h>

#include "engine/level/level_access.hpp"

namespace gentity::et {

int ActionCall::integer_or(std::string_view name, int fallback) const {
  const ActionArgument* argument = action.arguments.find(name);
  return argument != nullptr ? argument->integer : fallback;
}

Entity ActionCall::target(std::string_view name) const {
  const Entity first = first_named(level, text(name));
  if (!first) not_found(name);
  return first;
}

ActionResult ActionCall::block_until(Time time) const {
  own.progress.due = time;
  return ActionResult::blocks;
}

void ActionCall::report(Diagnostic diagnostic) const {
  diagnostic.message = fmt::format("{}: {}", action.definition().name, diagnostic.message);
  diagnostic.line = action.line;
  level.log("warning", self, diagnostic.message);
  et::report(level, self, std::move(diagnostic));
}

void ActionCall::not_found(std::string_view name) const {
  const ActionArgument& argument = action.arguments.at(name);
  Diagnostic diagnostic = name_not_found(argument.parameter->reference.value_or(ReferenceKind::script), argument.text);
  if (!diagnostic.fatal) return report(std::move(diagnostic));
  if (script_globals(level).loading) diagnostic.message += "; later entities exist only after a wait";
  throw ActionError(std::move(diagnostic));
}

ActionResult do_nothing(const ActionCall& /*call*/) { return ActionResult::finishes; }

}  // namespace gentity::et
