// How the summary and the report word their figures.
#pragma once

#include <optional>

#include "tools/playtest/statistics.hpp"

namespace gentity::playtest {

inline constexpr std::string_view bots_are_not_people =
    "Bots are not people. They do not talk, bluff, learn the map or invent tricks, and they favour the shortest way. "
    "Take these figures as hints of where to look, and try the map with players before you trust its balance.";

/// Such as "1 match" or "1,200 matches".
std::string count_text(Count count, std::string_view one, std::string_view many);
/// Such as "4:07".
std::string clock_text(Time time);
/// A share from 0 to 1, such as "63%", "4.2%" or "0.08%".
std::string percent_text(double share);
/// Such as "47% to 76%".
std::string range_text(const Interval& share);
/// The change in points of percentage, and whether chance may have caused it.
std::string verdict_text(const WinsChange& change);
/// Such as "128 -64 24", which is how `route` and the inspector take a place.
std::string point_text(const Point& point);
/// Such as "seeds 1 to 40".
std::string seeds_text(const Results& results);
/// A team, or a player with their skill.
std::string side_text(const SideWins& side);
/// Such as "supply.script:12". It is empty for a fault that is in no file.
std::string place_text(const Fault& fault);
/// The line that opens this match in the inspector, for a POSIX shell; paused at `at`, if that is given.
std::string view_command(const Results& results, int seed, std::optional<Time> at = {});

}  // namespace gentity::playtest
