// Text on its way to a standard stream, whose reader must not be able to stall the game.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "gentity/time.hpp"
#include "platform/unblocked_stream.hpp"

namespace gentity::server {

class OutputQueue {
 public:
  /// New text is dropped if this much is queued and the reader has taken nothing for `longest_stall`.
  static constexpr std::size_t most_bytes_stalled = std::size_t{64} << 10;
  static constexpr Time longest_stall = 1s;
  /// The limit for a reader that is slow, but still reads.
  static constexpr std::size_t most_bytes = std::size_t{32} << 20;

  explicit OutputQueue(int descriptor);
  /// Calls `drain`.
  ~OutputQueue();
  OutputQueue(const OutputQueue&) = delete;
  OutputQueue& operator=(const OutputQueue&) = delete;

  /// Queues or drops whole lines, and then calls `flush`.
  void write(std::string_view lines, Time now);
  /// Writes as much as the stream takes without blocking.
  void flush(Time now);
  /// Waits while the reader makes progress, for a few seconds at most, and drops the rest. For the program's end.
  void drain();

  /// Whether text is queued, for a reader that has not stalled.
  [[nodiscard]] bool is_being_read(Time now) const { return !queued().empty() && now - progress_at_ < longest_stall; }
  [[nodiscard]] std::uint64_t lines_dropped() const { return lines_dropped_; }

 private:
  [[nodiscard]] std::string_view queued() const { return std::string_view(buffer_).substr(written_); }
  [[nodiscard]] bool write_chunk(Time timeout);
  void drop_queued();
  void queue_drop_notice();

  UnblockedStream stream_;
  std::string buffer_;
  std::size_t written_ = 0;  ///< Of `buffer_`.
  Time progress_at_{};
  std::uint64_t lines_dropped_ = 0;
  std::uint64_t lines_reported_ = 0;  ///< How many of the dropped lines a notice in the stream has counted.
};

}  // namespace gentity::server
