#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <tuple>

#include "platform/standard_streams.hpp"

namespace gentity {

void guard_standard_streams() {
  // `open` returns the lowest free descriptor.
  int descriptor = 0;
  while (descriptor >= 0 && descriptor <= STDERR_FILENO) descriptor = open("/dev/null", O_RDWR);
  if (descriptor >= 0) close(descriptor);
  std::ignore = std::signal(SIGPIPE, SIG_IGN);
}

bool write_to_stream(StandardStream stream, std::string_view text) {
  std::FILE* const file = stream == standard_output ? stdout : stderr;
  return std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0;
}

bool is_terminal(StandardStream stream) { return isatty(stream) != 0; }

std::string read_standard_input() {
  // A job in the background is otherwise stopped when it reads the terminal.
  std::ignore = std::signal(SIGTTIN, SIG_IGN);
  std::string text(4096, '\0');
  for (;;) {
    // Such a job keeps its input if it comes to the foreground before anything is typed.
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&input, 1, -1) != 1) continue;
    const ssize_t count = read(STDIN_FILENO, text.data(), text.size());
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) continue;
    text.resize(count > 0 ? count : 0);
    return text;
  }
}

}  // namespace gentity
