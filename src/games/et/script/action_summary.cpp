#include "games/et/script/action_summary.hpp"

#include <utility>

namespace gentity::et {
namespace {

std::optional<AccumulatorUse> accumulator_use(const ScriptAction& action, Edition edition) {
  const std::string_view name = action.definition().name;
  const ActionArgument* index = action.arguments.find("INDEX");
  if ((name != "accum" && name != "globalaccum") || index == nullptr) return std::nullopt;
  if (!index->parameter->range(edition).contains(index->integer)) return std::nullopt;

  // An operation that cannot be read has been reported already, and may have been meant to write.
  AccumulatorUse use{.global = name == "globalaccum", .index = index->integer, .writes = true};
  if (const ActionArgument* value = action.arguments.find("VALUE")) {
    const auto operation = static_cast<AccumOperation>(action.arguments.at("OPERATION").integer);
    use.operation = operation;
    use.operand = value->integer;
    use.writes = !is_test(operation);
    use.holds_at_zero = !use.writes && holds(operation, 0, value->integer);
  }
  return use;
}

}  // namespace

ActionSummary summarize_action(const ScriptAction& action, Edition edition) {
  if (!action.definition().editions(edition)) return {};
  const std::vector<ActionArgument>& given = action.arguments.given;
  ActionSummary summary{.accumulator = accumulator_use(action, edition),
                        .blocking = action.arguments.blocking,
                        .conditional = action.arguments.has("trigger_if_equal"),
                        .moves = action.definition().moves};
  for (std::size_t i = 0; i < given.size(); ++i) {
    const std::optional<ReferenceKind> kind = given[i].parameter->reference;
    if (!kind) continue;
    NameReference& reference = summary.references.emplace_back(NameReference{*kind, given[i].text});
    if (reference.triggers()) reference.trigger = std::exchange(reference.name, given.at(i - 1).text);
  }
  return summary;
}

}  // namespace gentity::et
