#include "server/output_queue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace gentity::server {

OutputQueue::OutputQueue(int descriptor) : stream_(descriptor) {}

OutputQueue::~OutputQueue() { drain(); }

void OutputQueue::write(std::string_view lines, Time now) {
  flush(now);
  const bool is_stalled = now - progress_at_ >= longest_stall;
  if (queued().size() >= (is_stalled ? most_bytes_stalled : most_bytes)) {
    lines_dropped_ += std::ranges::count(lines, '\n');
    return;
  }
  queue_drop_notice();
  buffer_ += lines;
  flush(now);
}

void OutputQueue::flush(Time now) {
  while (!queued().empty() && write_chunk(0ms)) progress_at_ = now;
  if (queued().empty()) {
    progress_at_ = now;
    queue_drop_notice();
  }
  if (written_ > queued().size()) buffer_.erase(0, std::exchange(written_, 0));
}

void OutputQueue::drain() {
  constexpr Time longest_pause = 500ms;
  const auto deadline = std::chrono::steady_clock::now() + 5s;
  while (!queued().empty() && std::chrono::steady_clock::now() < deadline && write_chunk(longest_pause)) {
  }
  drop_queued();
}

/// Chunks end with a line, so that two streams that share a pipe do not cut into each other's lines.
bool OutputQueue::write_chunk(Time timeout) {
  std::string_view chunk = queued().substr(0, UnblockedStream::most_bytes);
  if (const std::size_t end = chunk.rfind('\n'); end != std::string_view::npos) chunk = chunk.substr(0, end + 1);
  const std::optional<std::size_t> count = stream_.write(chunk, timeout);
  if (!count) drop_queued();
  written_ += count.value_or(0);
  return count.value_or(0) > 0;
}

/// The stream is broken or given up, so a notice would be lost too.
void OutputQueue::drop_queued() {
  lines_dropped_ += std::ranges::count(queued(), '\n');
  lines_reported_ = lines_dropped_;
  written_ = buffer_.size();
}

void OutputQueue::queue_drop_notice() {
  if (const std::uint64_t count = lines_dropped_ - std::exchange(lines_reported_, lines_dropped_); count != 0) {
    buffer_ += fmt::format("(Lines dropped here, because nothing read them: {})\n", count);
  }
}

}  // namespace gentity::server
