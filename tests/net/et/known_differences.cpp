#include "net/et/known_differences.hpp"

#include <algorithm>
#include <regex>
#include <vector>

namespace gentity::net::et {
namespace {

struct KnownDifference {
  std::string_view reason;
  std::string_view recordings;  ///< A regular expression, as is the next.
  std::string_view line;
};

constexpr std::string_view everywhere = ".*";

const std::vector<KnownDifference>& known_differences() {
  static const std::vector<KnownDifference> list{
      {"The server writes these, and not the level.", everywhere, "missing: string (0|1|10|905)( =|:).*"},
  };
  return list;
}

}  // namespace

bool is_known_difference(std::string_view recording, const std::string& line) {
  static const std::vector<std::pair<std::regex, std::regex>> patterns = [] {
    std::vector<std::pair<std::regex, std::regex>> compiled;
    compiled.reserve(known_differences().size());
    for (const KnownDifference& known : known_differences()) {
      compiled.emplace_back(std::string(known.recordings), std::string(known.line));
    }
    return compiled;
  }();
  return std::ranges::any_of(patterns, [&](const auto& pattern) {
    return std::regex_match(line, pattern.second) && std::regex_match(std::string(recording), pattern.first);
  });
}

}  // namespace gentity::net::et
