// The reliable commands on their way to one client. Each goes into every message until it is acknowledged.
#pragma once

#include <bitset>
#include <deque>
#include <optional>
#include <vector>

#include "gentity/time.hpp"
#include "net/q3/bits.hpp"
#include "net/q3/configstrings.hpp"
#include "net/q3/wire_format.hpp"

namespace gentity::net::q3 {

class ReliableCommandQueue {
 public:
  explicit ReliableCommandQueue(const WireFormat& format)
      : ring_(format.commands_kept), configstring_bytes_at_once_(format.configstring_bytes_at_once) {}

  /// Cleans the text, and cuts it to the longest that a command may be.
  void add(std::string_view text);
  /// Ahead of all that waits, configstrings too.
  void add_next(std::string_view text);
  /// Ahead of all that waits, which is dropped.
  void add_final(std::string_view text);
  /// Drops the commands that have not been numbered yet.
  void drop_waiting() { waiting_.clear(); }
  /// More is waiting than a client that keeps up could ever have.
  [[nodiscard]] bool overflowed() const { return waiting_.size() >= most_waiting; }

  /// A gamestate is about to tell the client every configstring.
  void reset(const Configstrings& configstrings);
  /// Whether or not it changes.
  void send_configstring(int index) { stale_.set(index); }
  /// Numbers as many commands as the client can take now: changed configstrings first.
  void release(const Configstrings& configstrings, Time now);
  void write_unacknowledged(BitWriter& out) const;

  [[nodiscard]] std::int32_t last_number() const { return issued_; }

  /// Nothing for a number that the client cannot be acknowledging.
  [[nodiscard]] std::optional<std::string_view> text(std::int32_t number) const;
  void acknowledge(std::int32_t number, Time now);

 private:
  static constexpr std::size_t most_waiting = 4096;

  struct ReliableCommand {
    std::string text;
    std::optional<int> configstring;
    Time acknowledged_at{};
  };

  ReliableCommand& at(std::int32_t number) { return ring_[number % ring_.size()]; }
  [[nodiscard]] const ReliableCommand& at(std::int32_t number) const { return ring_[number % ring_.size()]; }
  void note_changes(const Configstrings& configstrings);
  void queue_configstring(int index, std::string_view text);

  std::vector<ReliableCommand> ring_;
  std::size_t configstring_bytes_at_once_;
  std::int32_t issued_ = 0;
  std::int32_t acknowledged_ = 0;
  std::int32_t executed_ = 0;  ///< As far as can be told.
  std::size_t bytes_in_flight_ = 0;

  std::deque<ReliableCommand> parts_;  ///< Of one configstring; nothing may come between them.
  std::bitset<configstring::count> stale_;
  std::uint64_t revision_ = 0;
  std::deque<std::string> waiting_;
};

}  // namespace gentity::net::q3
