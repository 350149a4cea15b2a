// How commands format numbers, and the rows of a summary.
#pragma once

#include <string>
#include <string_view>

#include "gentity/level.hpp"

namespace gentity::cli {

/// "1 frame", "1,200 frames".
std::string counted(std::size_t count, std::string_view one, std::string_view many);

/// Unlike the float of `to_seconds`, it prints every millisecond of a long game.
inline double seconds_of(Time time) { return std::chrono::duration<double>(time).count(); }

/// The level's hash as 16 hexadecimal digits.
std::string hash_text(const Level& level);

/// A line with its label in a column. The value is made safe for a terminal.
std::string summary_row(std::string_view label, std::string_view value);

/// The row that names the winner; empty until the round has ended.
std::string winner_row(const Level& level);

}  // namespace gentity::cli
