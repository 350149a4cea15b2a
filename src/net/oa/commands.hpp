// The reliable commands on their way to one client. Each goes into every message until it is acknowledged.
#pragma once

#include <bitset>
#include <deque>

#include "net/oa/bits.hpp"
#include "net/oa/stage.hpp"

namespace gentity::net::oa {

class CommandQueue {
 public:
  /// Cleans the text, and cuts it to the longest that a command may be.
  void add(std::string_view text);
  /// Ahead of all that waits, which is dropped.
  void add_last_word(std::string_view text);
  /// More is waiting than a client that keeps up could ever have.
  [[nodiscard]] bool overflowed() const { return waiting_.size() >= most_waiting; }

  /// A gamestate is about to tell the client every configstring.
  void start_over(const Configstrings& configstrings);
  /// Numbers as many commands as the client can take now: changed configstrings first.
  void release(const Configstrings& configstrings, Time now);
  void write_unacknowledged(BitWriter& out) const;

  [[nodiscard]] std::int32_t last_number() const { return issued_; }

  /// Nothing for a number that the client cannot be acknowledging.
  [[nodiscard]] std::optional<std::string_view> text(std::int32_t number) const;
  void acknowledge(std::int32_t number, Time now);

 private:
  static constexpr std::size_t most_waiting = 4096;

  struct Issued {
    std::string text;
    std::optional<int> configstring;
    Time acknowledged_at{};
  };

  Issued& at(std::int32_t number) { return ring_[number % commands_kept]; }
  [[nodiscard]] const Issued& at(std::int32_t number) const { return ring_[number % commands_kept]; }
  void note_changes(const Configstrings& configstrings);
  void queue_configstring(int index, std::string_view text);

  std::array<Issued, commands_kept> ring_;
  std::int32_t issued_ = 0;
  std::int32_t acknowledged_ = 0;
  std::int32_t executed_ = 0;  ///< As far as can be told.
  std::size_t bytes_in_flight_ = 0;

  std::deque<Issued> parts_;  ///< Of one configstring; nothing may come between them.
  std::bitset<configstring::count> stale_;
  std::uint64_t revision_ = 0;
  std::deque<std::string> waiting_;
};

}  // namespace gentity::net::oa
