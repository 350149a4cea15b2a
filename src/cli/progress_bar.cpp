#include "cli/progress_bar.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "cli/console.hpp"
#include "cli/summary.hpp"

namespace gentity::cli {
namespace {

constexpr Time first_delay = 500ms;
constexpr Time redraw_interval = 100ms;
constexpr int width = 30;
constexpr std::string_view clear_line = "\r\x1b[K";

}  // namespace

ProgressBar::ProgressBar(Time total, bool wanted)
    : total_(total),
      on_(wanted && total > 0ms && isatty(STDERR_FILENO) != 0),
      next_drawing_(std::chrono::steady_clock::now() + first_delay) {}

void ProgressBar::update(Time done, std::size_t entities) {
  if (!on_) return;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_drawing_) return;
  next_drawing_ = now + redraw_interval;
  const std::string bar(std::clamp(done, 0ms, total_) * width / total_, '#');
  print_aside(fmt::format("{}[{:{}}] {} of {} s, {}", clear_line, bar, width, done / 1s, total_ / 1s,
                          counted(entities, "entity", "entities")));
  shown_ = true;
}

void ProgressBar::erase() {
  if (shown_) print_aside(clear_line);
  shown_ = false;
}

}  // namespace gentity::cli
