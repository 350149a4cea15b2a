#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>

#include "platform/unblocked_stream.hpp"

namespace gentity {
namespace {

// A pipe that polls as writable takes this many bytes without blocking.
static_assert(UnblockedStream::most_bytes <= PIPE_BUF);

/// A terminal that polls as writable can still block a write. It is opened again, because O_NONBLOCK on the inherited
/// descriptor would also affect the shell.
int reopen_terminal(int descriptor) {
  std::array<char, PATH_MAX> name{};
  if (ttyname_r(descriptor, name.data(), name.size()) != 0) return -1;
  return open(name.data(), O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
}

}  // namespace

struct UnblockedStream::Native {
  int inherited = -1;
  int terminal = -1;  ///< A non-blocking descriptor of our own, if the stream is a terminal.
};

UnblockedStream::UnblockedStream(int descriptor)
    : native_(std::make_shared<Native>(Native{descriptor, reopen_terminal(descriptor)})) {}

UnblockedStream::~UnblockedStream() {
  if (native_->terminal >= 0) close(native_->terminal);
}

std::optional<std::size_t> UnblockedStream::write(std::string_view bytes, Time timeout) {
  pollfd room{.fd = native_->terminal >= 0 ? native_->terminal : native_->inherited, .events = POLLOUT};
  if (poll(&room, 1, static_cast<int>(timeout.count())) != 1) return 0;
  const ssize_t count = ::write(room.fd, bytes.data(), bytes.size());
  if (count > 0) return count;
  return errno == EAGAIN || errno == EINTR ? std::optional<std::size_t>(0) : std::nullopt;
}

}  // namespace gentity
