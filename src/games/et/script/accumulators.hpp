// The integers that scripts count with, and the operations of `accum`, `globalaccum` and `cvar`.
#pragma once

#include <array>

#include "games/et/script/parameters.hpp"
#include "gentity/et/script.hpp"

namespace gentity::et {

using Accumulators = std::array<std::int32_t, accumulator_count>;

enum class AccumOperation : std::uint8_t {
  set,
  inc,
  random,
  bitset,
  bitreset,
  set_to_dynamitecount,
  // The operations from here on test the value and do not change it.
  abort_if_equal,
  abort_if_not_equal,
  abort_if_less_than,
  abort_if_greater_than,
  abort_if_bitset,
  abort_if_not_bitset,
  trigger_if_equal,
  wait_while_equal,
};

constexpr bool is_test(AccumOperation operation) { return operation >= AccumOperation::abort_if_equal; }

/// Whether a test aborts, triggers or waits at this value.
bool holds(AccumOperation test, std::int32_t value, std::int32_t operand);

/// The mask of bit `number`, which is taken modulo 32 as on the processors that the game runs on.
constexpr std::int32_t bit_of(int number) {
  return static_cast<std::int32_t>(1U << (static_cast<unsigned>(number) % 32));
}

/// Where the value of an operation is kept: `accum`, `globalaccum` or `cvar`.
enum class AccumKind : std::uint8_t { own_accumulator, global_accumulator, setting };

namespace arg {

/// The INDEX parameter, with the range that this kind of accumulator has in each edition.
ActionParameter index(AccumKind counter);
/// The OPERATION parameter and its operands. Its code is an `AccumOperation`.
ActionParameter operation(AccumKind counter);

}  // namespace arg
}  // namespace gentity::et
