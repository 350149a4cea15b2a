// The one place where an output file is opened, and takes its name.
#pragma once

#include <filesystem>
#include <string>

namespace gentity {

/// Whether the path names a descriptor that is already open. Such a file is appended to, and never replaced.
bool names_a_descriptor(std::string_view path);

/// A hidden file beside its target, with the target's permissions, that `publish` renames over the target. A device, a
/// pipe or standard output ("-") cannot be replaced, so it is opened directly. Throws `InputError`.
class DraftFile {
 public:
  explicit DraftFile(const std::filesystem::path& path);
  /// Closes the file, and removes it unless it was published.
  ~DraftFile();
  DraftFile(const DraftFile&) = delete;
  DraftFile& operator=(const DraftFile&) = delete;

  [[nodiscard]] int descriptor() const { return descriptor_; }
  /// The path with its symbolic links followed. Empty for a device or pipe.
  [[nodiscard]] const std::filesystem::path& target() const { return target_; }
  [[nodiscard]] bool is_published() const { return !target_.empty() && draft_.empty(); }

  /// Writes all of the bytes, and does not buffer.
  void write(std::string_view bytes);
  void publish();

  /// Throws `InputError` with the file's name and the cause that `errno` holds.
  [[noreturn]] void fail() const;

 private:
  // These two return a descriptor, or -1 with `errno` set.
  int open_output(const std::filesystem::path& path);
  int open_draft(const std::filesystem::path& path);

  std::string name_;  ///< For messages.
  std::filesystem::path target_;
  std::filesystem::path draft_;  ///< Empty once the file is published.
  int descriptor_;
};

}  // namespace gentity
