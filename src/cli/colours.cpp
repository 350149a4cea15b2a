#include "cli/colours.hpp"

#include <algorithm>
#include <array>

namespace gentity::cli {
namespace {

struct ColouredLabel {
  std::string_view label;
  std::string_view colour;
};

constexpr auto coloured_labels =
    std::to_array<ColouredLabel>({{"error:", "\x1b[1;31m"}, {"warning:", "\x1b[1;33m"}, {"note:", "\x1b[1;36m"}});
constexpr std::string_view plain_colour = "\x1b[0m";

void append_coloured_line(std::string& out, std::string_view line) {
  for (std::size_t at = 0; at != std::string_view::npos;) {
    for (const auto& [label, colour] : coloured_labels) {
      if (!line.substr(at).starts_with(label)) continue;
      out.append(line.substr(0, at)).append(colour).append(label).append(plain_colour);
      out.append(line.substr(at + label.size()));
      return;
    }
    at = line.find(": ", at);
    if (at != std::string_view::npos) at += 2;
  }
  out += line;
}

}  // namespace

std::string with_colours(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const std::size_t length = std::min(text.find('\n'), text.size() - 1) + 1;
    append_coloured_line(out, text.substr(0, length));
    text.remove_prefix(length);
  }
  return out;
}

}  // namespace gentity::cli
