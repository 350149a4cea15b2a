#include "platform/draft_file.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>

#include "gentity/diagnostic.hpp"
#include "platform/descriptors.hpp"
#include "platform/process.hpp"
#include "platform/standard_streams.hpp"

namespace gentity {

namespace fs = std::filesystem;

bool names_a_descriptor(std::string_view path) {
  return path == "/dev/stdout" || path == "/dev/stderr" || path.starts_with("/dev/fd/") || path.starts_with("/proc/");
}

DraftFile::DraftFile(const fs::path& path)
    : name_(path == "-" ? "standard output" : path.string()), descriptor_(open_output(path)) {
  if (descriptor_ < 0) fail();
}

DraftFile::~DraftFile() {
  os::close_descriptor(descriptor_);
  if (std::error_code ignored; !draft_.empty()) fs::remove(draft_, ignored);
}

int DraftFile::open_output(const fs::path& path) {
  if (path == "-" || path == "/dev/stdout") return std::fflush(stdout) == 0 ? os::duplicate(standard_output) : -1;
  const os::OutputTarget found = os::output_target(path);
  if (found == os::OutputTarget::missing) return open_draft(path);
  if (found == os::OutputTarget::device || names_a_descriptor(path.string())) return os::open_device(path);
  return found == os::OutputTarget::file ? open_draft(path) : -1;
}

int DraftFile::open_draft(const fs::path& path) {
  target_ = os::follow_links(path);
  draft_ = target_.parent_path() / fmt::format(".gentity-{:08x}{:08x}", system_random(), system_random());
  return os::create_like(draft_, target_);
}

void DraftFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const std::ptrdiff_t count = os::write_some(descriptor_, bytes);
    if (count < 0) fail();
    bytes.remove_prefix(count);
  }
}

void DraftFile::publish() {
  if (!draft_.empty() && !os::rename_file(draft_, target_)) fail();
  draft_.clear();
}

void DraftFile::fail() const {
  throw InputError(fmt::format("{}: cannot be written: {}", name_, os::error_text(errno)));
}

}  // namespace gentity
