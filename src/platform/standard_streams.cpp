#include "platform/standard_streams.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <tuple>

namespace gentity {

void guard_standard_streams() {
  // `open` returns the lowest free descriptor.
  int descriptor = 0;
  while (descriptor >= 0 && descriptor <= STDERR_FILENO) descriptor = open("/dev/null", O_RDWR);
  if (descriptor >= 0) close(descriptor);
  std::ignore = std::signal(SIGPIPE, SIG_IGN);
}

}  // namespace gentity
