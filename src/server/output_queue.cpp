#include "server/output_queue.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <utility>

namespace gentity::server {
namespace {

/// A terminal that polls as writable can still block a write. It is opened again, because O_NONBLOCK on the inherited
/// descriptor would also affect the shell.
int reopen_terminal(int descriptor) {
  std::array<char, PATH_MAX> name{};
  if (ttyname_r(descriptor, name.data(), name.size()) != 0) return -1;
  return open(name.data(), O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
}

}  // namespace

OutputQueue::OutputQueue(int descriptor)
    : terminal_(reopen_terminal(descriptor)), descriptor_(terminal_ >= 0 ? terminal_ : descriptor) {}

OutputQueue::~OutputQueue() {
  drain();
  if (terminal_ >= 0) close(terminal_);
}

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

/// A pipe that polls as writable takes PIPE_BUF bytes without blocking. Chunks end with a line, so that two streams
/// that share a pipe do not cut into each other's lines.
bool OutputQueue::write_chunk(Time timeout) {
  pollfd room{.fd = descriptor_, .events = POLLOUT};
  if (poll(&room, 1, static_cast<int>(timeout.count())) != 1) return false;
  std::string_view chunk = queued().substr(0, PIPE_BUF);
  if (const std::size_t end = chunk.rfind('\n'); end != std::string_view::npos) chunk = chunk.substr(0, end + 1);
  const ssize_t count = ::write(descriptor_, chunk.data(), chunk.size());
  if (count > 0) {
    written_ += count;
  } else if (errno != EAGAIN && errno != EINTR) {
    drop_queued();
  }
  return count > 0;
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
