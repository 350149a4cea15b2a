#include "tools/playtest/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/core/text.hpp"

namespace gentity::playtest {
namespace {

std::string shell_word(std::string_view word) {
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
           std::string_view("_-+=:,./").find(c) != std::string_view::npos;
  };
  if (!word.empty() && word.front() != '=' && std::ranges::all_of(word, is_plain)) return std::string(word);
  std::string quoted = "'";
  for (const char c : printable(word)) quoted += c == '\'' ? std::string_view(R"('\'')") : std::string_view(&c, 1);
  return quoted + '\'';
}

}  // namespace

std::string count_text(Count count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", fmt::group_digits(static_cast<std::uint64_t>(count)), count == 1 ? one : many);
}

std::string clock_text(Time time) {
  const auto seconds = std::chrono::round<std::chrono::seconds>(time).count();
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::string percent_text(double share) {
  const double percent = share * 100;
  const bool is_nearly_all = percent > 99 && percent < 100;
  return fmt::format("{:.{}f}%", percent, percent == 0 || (percent >= 10 && !is_nearly_all) ? 0 : percent >= 1 ? 1 : 2);
}

std::string range_text(const Interval& share) {
  return fmt::format("{:.0f}% to {:.0f}%", share.low * 100, share.high * 100);
}

std::string verdict_text(const WinsChange& change) {
  return fmt::format("{:+.0f} points (95% interval {:+.0f} to {:+.0f}), {}", change.change.value * 100,
                     change.change.low * 100, change.change.high * 100,
                     change.is_beyond_chance ? "which chance is unlikely to explain" : "which may be chance");
}

std::string point_text(const Point& point) { return fmt::format("{} {} {}", point[0], point[1], point[2]); }

std::string seeds_text(const Results& results) {
  const int first = results.matches.front().seed;
  const int last = results.matches.back().seed;
  if (first == last) return fmt::format("seed {}", first);
  return fmt::format("seeds {} to {}{}", first, last, last - first < std::ssize(results.matches) ? "" : ", with gaps");
}

std::string side_text(const SideWins& side) {
  return side.skill == 0 ? side.side : fmt::format("{} (skill {})", side.side, side.skill);
}

std::string place_text(const Fault& fault) {
  return fault.line > 0 ? fmt::format("{}:{}", fault.file, fault.line) : fault.file;
}

std::string view_command(const Results& results, int seed, std::optional<Time> at) {
  std::string line = "gentity view";
  for (const std::string& word : results.view_arguments) line.append(" ").append(shell_word(word));
  line += fmt::format(" --seed {}", seed);
  return at ? line + fmt::format(" --at {}", *at / 1s) : line;
}

}  // namespace gentity::playtest
