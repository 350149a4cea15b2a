// Writes to a standard stream without waiting for its reader.
#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "gentity/time.hpp"

namespace gentity {

class UnblockedStream {
 public:
  /// So many bytes are written in one piece, even to a pipe that another stream shares.
  static constexpr std::size_t most_bytes = 4096;

  /// On Windows it must be standard output or standard error.
  explicit UnblockedStream(int descriptor);
  ~UnblockedStream();
  UnblockedStream(const UnblockedStream&) = delete;
  UnblockedStream& operator=(const UnblockedStream&) = delete;

  /// Waits up to `timeout` for room, and returns how many of at most `most_bytes` were taken. Returns nothing if the
  /// stream is broken.
  std::optional<std::size_t> write(std::string_view bytes, Time timeout);

 private:
  struct Native;
  std::shared_ptr<Native> native_;
};

}  // namespace gentity
