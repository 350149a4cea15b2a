#include "cli/timeline.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/text.hpp"

namespace gentity::cli {

void Timeline::add(const LogEvent& event) {
  if (event.time == 0ms || event.kind == "think" || event.kind == "touch") return;
  text_ += printable(fmt::format("{:8.2f}  {} {}  {} {}", to_seconds(event.time), event.classname, event.entity.slot,
                                 event.kind, event.text)) +
           '\n';
}

std::string Timeline::end_frame() { return std::exchange(text_, {}); }
std::string Timeline::finish() { return end_frame(); }

}  // namespace gentity::cli
