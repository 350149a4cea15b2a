#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "gentity/diagnostic.hpp"
#include "platform/descriptors.hpp"
#include "platform/named_pipe.hpp"

namespace gentity {

NamedPipe::NamedPipe(std::filesystem::path path) : path_(std::move(path)) {
  const auto fail = [&](std::string_view cause) {
    os::close_descriptor(descriptor_);
    throw InputError(fmt::format("{}: {}", path_.string(), cause));
  };
  if (mkfifo(path_.c_str(), S_IRUSR | S_IWUSR) != 0 && errno != EEXIST) fail(os::error_text(errno));
  // As a writer too, so that the pipe does not end with each program that writes to it.
  descriptor_ = open(path_.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC | O_NOFOLLOW | O_NOCTTY);
  struct stat status{};
  if (descriptor_ < 0 || fstat(descriptor_, &status) != 0) fail(os::error_text(errno));
  if (!S_ISFIFO(status.st_mode) || status.st_uid != geteuid()) fail("exists, and is not a pipe of this user's");
  if (!os::try_lock(descriptor_, os::LockKind::exclusive) && errno == EWOULDBLOCK) fail("is in use by another program");
}

NamedPipe::~NamedPipe() {
  if (std::error_code ignored; std::filesystem::is_fifo(path_, ignored)) std::filesystem::remove(path_, ignored);
  os::close_descriptor(descriptor_);
}

std::string NamedPipe::read() const {
  std::string text(4096, '\0');
  const ssize_t count = ::read(descriptor_, text.data(), text.size());
  text.resize(count > 0 ? count : 0);
  return text;
}

}  // namespace gentity
