#include "plan/search/script_index.hpp"

#include <algorithm>

#include "engine/core/text.hpp"
#include "engine/level/digest.hpp"

namespace gentity::plan {
namespace {

using et::AccumOperation;
using et::ReferenceKind;

/// How much further a counter is followed if it also counts back, since it can then return to a tested value.
constexpr int return_margin = 3;

void note_line(std::vector<int>& table, int line, int number) {
  if (line >= std::ssize(table)) table.resize(line + 1, none);
  if (table[line] == none) table[line] = number;
}

bool shares_topic_with(const et::ScriptAction& action, std::string_view other) {
  const std::optional<std::size_t> row = et::find_action(other);
  return row && et::action_definitions()[*row].topic == action.definition().topic;
}

}  // namespace

std::uint64_t IndexedAccumulator::class_of(std::int32_t value) const {
  const std::int64_t count = compared.empty() ? 0 : std::clamp<std::int64_t>(value, least, most);
  return mixed(static_cast<std::uint64_t>(count),
               static_cast<std::uint64_t>(static_cast<std::uint32_t>(value) & tested_bits) << 32U);
}

std::string_view IndexedScriptAction::changed_name() const {
  if (summary.accumulator) return {};
  for (const et::NameReference& reference : summary.references) {
    switch (reference.kind) {
      case ReferenceKind::any_targets:
      case ReferenceKind::target:
      case ReferenceKind::usable:
      case ReferenceKind::constructible: return reference.name;
      default: break;
    }
  }
  return {};
}

ScriptIndex::ScriptIndex(const Map& map)
    : script(et::script_of(map)), block_handlers_(script.blocks.size()), block_accumulators_(script.blocks.size() + 1) {
  for (int block = 0; block < std::ssize(script.blocks); ++block) {
    for (const et::ScriptHandler& handler : script.blocks[block].handlers) {
      const auto number = static_cast<int>(handlers.size());
      handlers.push_back({.source = &handler, .block = block});
      block_handlers_[block].push_back(number);
      note_line(handler_lines_, handler.line, number);
      for (const et::ScriptAction& action : handler.actions) add_action(action, map.edition());
    }
  }
  for (int action = 0; action < std::ssize(actions); ++action) find_callees(action);
  for (int accumulator = 0; accumulator < std::ssize(accumulators); ++accumulator) find_range(accumulator);
}

void ScriptIndex::add_action(const et::ScriptAction& source, Edition edition) {
  IndexedHandler& handler = handlers.back();
  IndexedScriptAction action{.source = &source,
                             .handler = static_cast<int>(handlers.size()) - 1,
                             .summary = et::summarize_action(source, edition)};
  if (const auto& use = action.summary.accumulator) {
    action.accumulator = accumulator_for(use->global ? none : handler.block, use->index);
  } else if (const et::ActionArgument* index = source.arguments.find("INDEX");
             action.summary.moves && index != nullptr && index->parameter->range(edition).contains(index->integer)) {
    // `followspline` takes its direction from whether an accumulator is 0.
    action.accumulator = accumulator_for(source.arguments.has("accum") ? handler.block : none, index->integer);
    accumulators[action.accumulator].compared.push_back(0);
  }
  action.can_wait =
      action.summary.blocking == et::Blocking::blocks || action.summary.blocking == et::Blocking::may_block;
  action.polls = source.arguments.has("wait_while_equal") || action.name() == "setautospawn";
  action.changes_self =
      action.changed_name().empty() &&
      (shares_topic_with(source, "halt") || shares_topic_with(source, "remove") || action.name() == "set");
  // A move without `wait` is held up by one that is under way.
  handler.can_wait = handler.can_wait || action.can_wait || action.summary.moves;
  handler.actions.push_back(static_cast<int>(actions.size()));
  note_line(action_lines_, source.line, handler.actions.back());
  actions.push_back(std::move(action));
}

int ScriptIndex::accumulator_for(int block, int index) {
  std::vector<int>& known = block_accumulators_.at(block + 1);
  const auto found = std::ranges::find(known, index, [&](int number) { return accumulators[number].index; });
  if (found != known.end()) return *found;
  accumulators.push_back({.block = block, .index = index});
  return known.emplace_back(static_cast<int>(accumulators.size()) - 1);
}

void ScriptIndex::find_callees(int action) {
  const auto call = [&](int block, const std::string& trigger) {
    for (const int number : block_handlers_[block]) {
      const et::ScriptHandler& handler = *handlers[number].source;
      if (handler.event != et::ScriptEvent::trigger) continue;
      if (!handler.parameter.empty() && !equal_ignoring_case(handler.parameter, trigger)) continue;
      actions[action].callees.push_back(number);
      return handlers[number].callers.push_back(action);
    }
  };
  for (const et::NameReference& reference : actions[action].summary.references) {
    if (reference.kind == ReferenceKind::self) call(handlers[actions[action].handler].block, reference.trigger);
    if (reference.kind == ReferenceKind::everyone) {
      for (int block = 0; block < std::ssize(script.blocks); ++block) call(block, reference.trigger);
    }
    if (reference.kind != ReferenceKind::script) continue;
    if (const auto block = script.find_block(reference.name)) call(static_cast<int>(*block), reference.trigger);
  }
}

void ScriptIndex::find_range(int accumulator) {
  IndexedAccumulator& own = accumulators[accumulator];
  bool counts_up = false;
  bool counts_down = false;
  for (const IndexedScriptAction& action : actions) {
    const std::optional<et::AccumulatorUse>& use = action.summary.accumulator;
    if (action.accumulator != accumulator || !use) continue;
    if (!use->operation || use->operation == AccumOperation::random) {
      own.is_predictable = false;
    } else if (use->operation == AccumOperation::inc) {
      (use->operand < 0 ? counts_down : counts_up) = true;
    } else if (use->operation == AccumOperation::abort_if_bitset ||
               use->operation == AccumOperation::abort_if_not_bitset) {
      own.tested_bits |= static_cast<std::uint32_t>(et::bit_of(use->operand));
    } else if (!use->writes || use->operation == AccumOperation::set) {
      if (!use->writes) own.compared.push_back(use->operand);
      own.least = std::min<std::int64_t>(own.least, use->operand);
      own.most = std::max<std::int64_t>(own.most, use->operand);
    }
  }
  const int margin = counts_up && counts_down ? return_margin : 1;
  own.least -= margin;
  own.most += margin;
}

std::optional<std::int32_t> value_after(const et::AccumulatorUse& write, std::int32_t before) {
  if (write.operation == AccumOperation::set) return write.operand;
  if (write.operation == AccumOperation::inc) return static_cast<std::int32_t>(std::int64_t{before} + write.operand);
  if (write.operation == AccumOperation::bitset) return before | et::bit_of(write.operand);
  if (write.operation == AccumOperation::bitreset) return before & ~et::bit_of(write.operand);
  return std::nullopt;
}

}  // namespace gentity::plan
