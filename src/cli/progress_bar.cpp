#include "cli/progress_bar.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/console.hpp"
#include "cli/summary.hpp"
#include "platform/standard_streams.hpp"

namespace gentity::cli {
namespace {

constexpr Time first_delay = 500ms;
constexpr Time redraw_interval = 100ms;
constexpr int width = 30;
constexpr std::string_view clear_line = "\r\x1b[K";

}  // namespace

ProgressBar::ProgressBar(Time total, bool wanted)
    : total_(total),
      on_(wanted && total > 0ms && is_terminal(standard_error)),
      next_drawing_(std::chrono::steady_clock::now() + first_delay) {}

void ProgressBar::update(Time done, std::size_t entities) {
  if (!is_due()) return;
  update(static_cast<double>(done.count()) / static_cast<double>(total_.count()),
         fmt::format("{} of {} s, {}", done / 1s, total_ / 1s, counted(entities, "entity", "entities")));
}

void ProgressBar::update(double share, std::string_view label) {
  if (!is_due()) return;
  next_drawing_ = std::chrono::steady_clock::now() + redraw_interval;
  const std::string bar(static_cast<std::size_t>(std::clamp(share, 0.0, 1.0) * width), '#');
  print_to_stderr(fmt::format("{}[{:{}}] {}", clear_line, bar, width, label));
  shown_ = true;
}

void ProgressBar::announce(std::string_view label) {
  if (!on_) return;
  print_to_stderr(fmt::format("{}{}", clear_line, label));
  shown_ = true;
}

void ProgressBar::erase() {
  if (shown_) print_to_stderr(clear_line);
  shown_ = false;
}

}  // namespace gentity::cli
