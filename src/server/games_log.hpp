// `games.log`, as statistics tools read it.
#pragma once

#include <filesystem>
#include <string>
#include <utility>

namespace gentity::server {

class GamesLog {
 public:
  /// `stamp` is the time that begins the line. Control characters are left out, so a line stays one.
  void add(std::string_view stamp, std::string_view line);

  /// Hands over the lines added since the last call.
  std::string take() { return std::exchange(pending_, {}); }

 private:
  std::string pending_;
};

/// Throws `InputError` if the file holds something other than a log, which added lines would damage.
void require_log_file(const std::filesystem::path& path);

/// The file is opened and checked for each call, so it may be rotated at any time. Its folder is made if need be.
/// Throws `InputError`.
void append_to_file(const std::filesystem::path& path, std::string_view lines);

}  // namespace gentity::server
