#include "cli/summary.hpp"

#include <fmt/format.h>

#include "engine/core/text.hpp"
#include "engine/level/rules.hpp"

namespace gentity::cli {

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", fmt::group_digits(count), count == 1 ? one : many);
}

std::string hash_text(const Level& level) { return fmt::format("{:016x}", level.hash()); }

std::string summary_row(std::string_view label, std::string_view value) {
  return fmt::format("{:<10}{}\n", label, printable(value));
}

std::string winner_row(const Level& level) {
  const std::optional<GameOutcome> outcome = rules_of(level).outcome(level);
  if (!outcome) return {};
  const std::optional<GameOutcome> match = match_outcome(level);
  return summary_row("Winner",
                     fmt::format("{}, at {} s ({}){}", match.value_or(*outcome).winner, seconds_of(outcome->time),
                                 outcome->reason, match ? "" : ", of a round; the match goes on"));
}

}  // namespace gentity::cli
