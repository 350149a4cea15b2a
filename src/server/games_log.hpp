// `games.log`, as statistics tools read it.
#pragma once

#include <filesystem>
#include <string>
#include <utility>

#include "gentity/time.hpp"

namespace gentity::server {

class GamesLog {
 public:
  /// `clock` counts from the loading of the map. Control characters are left out, so a line stays one.
  void add(Time clock, std::string_view line);

  /// Hands over the lines added since the last call.
  std::string take() { return std::exchange(pending_, {}); }

 private:
  std::string pending_;
};

/// The file is opened for each call, so it may be rotated at any time. Throws `InputError`.
void append_to_file(const std::filesystem::path& path, std::string_view lines);

}  // namespace gentity::server
