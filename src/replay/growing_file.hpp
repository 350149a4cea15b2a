#pragma once

#include <filesystem>
#include <string_view>

namespace gentity::replay {

/// A file that can be read under its own name while it is written, without costing an earlier file of that name. It
/// begins as a hidden draft. A device or pipe just gets the bytes. Throws `InputError`.
class GrowingFile {
 public:
  explicit GrowingFile(const std::filesystem::path& path);
  /// Unless `finish` was reached: an earlier file gets its name back, and this one becomes NAME.partial.
  ~GrowingFile();
  GrowingFile(const GrowingFile&) = delete;
  GrowingFile& operator=(const GrowingFile&) = delete;

  /// When this returns, a kill can no longer lose the bytes.
  void write(std::string_view bytes);
  /// Takes the name. An earlier file waits as NAME.earlier.
  void publish();
  /// Removes the earlier file.
  void finish();
  /// Removes this file, and gives an earlier one its name back.
  void discard();

 private:
  [[noreturn]] void fail() const;
  void open_draft();

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path own_;      ///< Where the bytes are. Empty for a device or pipe, and once all is settled.
  std::filesystem::path earlier_;  ///< Empty if no file is waiting.
  int descriptor_ = -1;
};

}  // namespace gentity::replay
