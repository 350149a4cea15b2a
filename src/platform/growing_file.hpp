#pragma once

#include <string_view>

#include "platform/draft_file.hpp"

namespace gentity {

/// A file that can be read under its own name while it is written. An earlier file of that name is kept until the new
/// one is finished. The file is locked, so that no other process replaces it meanwhile. Throws `InputError`.
class GrowingFile {
 public:
  explicit GrowingFile(const std::filesystem::path& path);
  /// Without `finish`, an earlier file gets its name back, and this one becomes NAME.partial.
  ~GrowingFile();
  GrowingFile(const GrowingFile&) = delete;
  GrowingFile& operator=(const GrowingFile&) = delete;

  /// Does not buffer, so killing the process afterwards cannot lose the bytes.
  void write(std::string_view bytes);
  /// Gives the file its name. An earlier file is renamed to NAME.earlier.
  void publish();
  /// Removes the earlier file, and unlocks this one.
  void finish();
  /// In place of `finish`: removes this file, and gives an earlier one its name back.
  void discard();

 private:
  DraftFile file_;
  std::filesystem::path earlier_;  ///< Where the earlier file is kept; empty if there is none.
};

}  // namespace gentity
