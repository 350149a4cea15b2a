#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "platform/descriptors.hpp"

namespace gentity::os {

namespace fs = std::filesystem;

OutputTarget output_target(const fs::path& path) {
  struct stat found{};
  if (stat(path.c_str(), &found) != 0) {
    return errno == ENOENT && !path.empty() ? OutputTarget::missing : OutputTarget::unusable;
  }
  if (!S_ISREG(found.st_mode)) return OutputTarget::device;
  return access(path.c_str(), W_OK) == 0 ? OutputTarget::file : OutputTarget::unusable;
}

// Unlike `canonical`, this also follows a link to a file that does not exist yet.
fs::path follow_links(fs::path path) {
  constexpr int most_links = 40;
  std::error_code error;
  for (int i = 0; i < most_links && fs::is_symlink(path, error); ++i) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

int open_to_read(const fs::path& path) { return open(path.c_str(), O_RDONLY | O_CLOEXEC); }

int open_device(const fs::path& path) { return open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC); }

int open_or_create(const fs::path& path) { return open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, DEFFILEMODE); }

int create_like(const fs::path& path, const fs::path& model) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
  if (struct stat old{}; descriptor >= 0 && stat(model.c_str(), &old) == 0) {
    fchmod(descriptor, old.st_mode & ACCESSPERMS);
  }
  return descriptor;
}

int duplicate(int descriptor) { return fcntl(descriptor, F_DUPFD_CLOEXEC, 0); }

bool close_descriptor(int descriptor) { return descriptor >= 0 && close(descriptor) == 0; }

std::ptrdiff_t write_some(int descriptor, std::string_view bytes) {
  return TEMP_FAILURE_RETRY(write(descriptor, bytes.data(), bytes.size()));
}

std::ptrdiff_t read_some_at(int descriptor, std::span<char> bytes, std::uint64_t offset) {
  return TEMP_FAILURE_RETRY(pread(descriptor, bytes.data(), bytes.size(), static_cast<off_t>(offset)));
}

bool flush_to_disk(int descriptor) { return fdatasync(descriptor) == 0; }

bool rename_file(const fs::path& from, const fs::path& to) { return std::rename(from.c_str(), to.c_str()) == 0; }

bool try_lock(int descriptor, LockKind kind) {
  return flock(descriptor, (kind == LockKind::shared ? LOCK_SH : LOCK_EX) | LOCK_NB) == 0;
}

void unlock(int descriptor) { flock(descriptor, LOCK_UN); }

// The lock is the descriptor plus one.
std::intptr_t lock_folder(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor >= 0) flock(descriptor, LOCK_EX);
  return descriptor + 1;
}

void unlock_folder(std::intptr_t lock) { close_descriptor(static_cast<int>(lock - 1)); }

std::int64_t write_stamp(const fs::path& path) {
  std::error_code error;
  const fs::file_time_type time = fs::last_write_time(path, error);
  return error ? 0 : time.time_since_epoch().count();
}

std::string error_text(int number) { return std::generic_category().message(number); }

}  // namespace gentity::os
