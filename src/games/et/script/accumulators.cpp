#include "games/et/script/accumulators.hpp"

#include <fmt/core.h>

#include "engine/core/game_names.hpp"
#include "games/et/script/arguments.hpp"

namespace gentity::et {
namespace {

constexpr IntRange indices{0, std::tuple_size_v<Accumulators> - 1};

void check_global_index(ActionArguments& all, const ActionArgument& index) {
  constexpr int globals_of_2_60 = 8;
  if (index.integer < globals_of_2_60 || !indices.contains(index.integer)) return;
  all.warn(fmt::format("{} has only {} global accumulators; it takes index {}, and overwrites other state with it",
                       title_of(Edition::v2_60), globals_of_2_60, index.integer),
           only_2_60);
}

void check_random_bound(ActionArguments& all, const ActionArgument& bound) {
  if (bound.integer == 0) all.refuse("random needs a number other than 0");
}

void check_change_of_setting(ActionArguments& all, const ActionArgument& given) {
  const auto operation = static_cast<AccumOperation>(given.integer);
  if (!is_test(operation) && operation != AccumOperation::inc) all.warn("the game loses this change to a setting");
}

ActionKeyword keyword(AccumOperation operation, std::string_view word, std::string_view help,
                      std::vector<ActionParameter> values = {arg::integer("VALUE")}) {
  std::optional<Blocking> blocking;
  if (is_test(operation) && operation != AccumOperation::trigger_if_equal) {
    blocking = operation == AccumOperation::wait_while_equal ? Blocking::may_block : Blocking::may_abort;
  }
  return {word, std::move(values), blocking, help, static_cast<int>(operation)};
}

}  // namespace

bool holds(AccumOperation test, std::int32_t value, std::int32_t operand) {
  switch (test) {
    case AccumOperation::abort_if_not_equal: return value != operand;
    case AccumOperation::abort_if_less_than: return value < operand;
    case AccumOperation::abort_if_greater_than: return value > operand;
    case AccumOperation::abort_if_bitset: return (value & bit_of(operand)) != 0;
    case AccumOperation::abort_if_not_bitset: return (value & bit_of(operand)) == 0;
    default: return value == operand;
  }
}

ActionParameter arg::index(AccumKind counter) {
  return checked(integer("INDEX", indices), counter == AccumKind::global_accumulator ? check_global_index : nullptr);
}

ActionParameter arg::operation(AccumKind counter) {
  using enum AccumOperation;
  const bool is_setting = counter == AccumKind::setting;
  std::vector<ActionKeyword> keywords{
      keyword(set, "set", "Assigns the value."),
      keyword(inc, "inc", "Adds the value, which may be negative."),
      keyword(random, "random", "Assigns a number from 0 to one less than the value.",
              {checked(integer("VALUE"), is_setting ? nullptr : check_random_bound)}),
      keyword(bitset, "bitset", "Sets the bit of that number."),
      keyword(bitreset, "bitreset", "Clears that bit."),
      keyword(abort_if_equal, "abort_if_equal", "Ends the handler if it equals the value."),
      keyword(abort_if_not_equal, "abort_if_not_equal", "Ends the handler if it differs."),
      keyword(abort_if_not_equal, "abort_if_not_equals", "Another name for `abort_if_not_equal`."),
      keyword(abort_if_less_than, "abort_if_less_than", "Ends the handler if it is less than the value."),
      keyword(abort_if_greater_than, "abort_if_greater_than", "Ends the handler if it is greater."),
      keyword(abort_if_bitset, "abort_if_bitset", "Ends the handler if the bit of that number is set."),
      keyword(abort_if_not_bitset, "abort_if_not_bitset", "Ends the handler if that bit is clear."),
      keyword(trigger_if_equal, "trigger_if_equal",
              "As `trigger`, if it equals the value. `self` and `global` are taken for script names here.",
              {integer("VALUE"), text("SCRIPTNAME"), reference("HANDLER", ReferenceKind::script)}),
      keyword(wait_while_equal, "wait_while_equal", "Blocks for as long as it equals the value."),
  };
  if (counter == AccumKind::own_accumulator) {
    keywords.push_back(keyword(set_to_dynamitecount, "set_to_dynamitecount",
                               "Assigns the number of armed dynamites at the target.",
                               {reference("TARGET", ReferenceKind::target)}));
  }
  if (is_setting) keywords.push_back(keyword(abort_if_equal, "abort_if_equals", "Another name for `abort_if_equal`."));
  return checked(choice("OPERATION", std::move(keywords)), is_setting ? check_change_of_setting : nullptr);
}

}  // namespace gentity::et
