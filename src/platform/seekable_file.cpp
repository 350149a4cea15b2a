#include "platform/seekable_file.hpp"

#include <cerrno>

#include "gentity/diagnostic.hpp"
#include "platform/descriptors.hpp"

namespace gentity {
namespace {

[[noreturn]] void fail_to_read() { throw InputError("cannot be read: " + os::error_text(errno)); }

}  // namespace

SeekableFile::SeekableFile(const std::filesystem::path& path) : descriptor_(os::open_to_read(path)) {
  if (descriptor_ < 0) fail_to_read();
}

SeekableFile::~SeekableFile() { os::close_descriptor(descriptor_); }

std::string SeekableFile::read(std::uint64_t offset, std::size_t count) const {
  std::string bytes(count, '\0');
  for (std::size_t done = 0; done < count;) {
    const std::ptrdiff_t got = os::read_some_at(descriptor_, std::span(bytes).subspan(done), offset + done);
    if (got == 0) throw InputError("has shrunk since it was opened");
    if (got < 0) fail_to_read();
    done += got;
  }
  return bytes;
}

}  // namespace gentity
