// Chooses which block of a download to send next. The client takes blocks only in order, and acknowledges each.
#pragma once

#include <array>
#include <optional>

#include "gentity/time.hpp"

namespace gentity::server {

/// A lost block wastes all that follow it for a round trip. So this goes back as soon as an acknowledgement is overdue,
/// and on a line that loses much it sends each block more than once.
class BlockSender {
 public:
  /// So many blocks may be unacknowledged, which keeps every client within its reliable commands.
  static constexpr int window = 48;

  /// `count` includes the empty block that ends the file.
  BlockSender(int count, Time now) : count_(count), progress_at_(now) {}

  /// Nothing if the sender has to wait. `heard_at` is when the client last sent anything.
  std::optional<int> due(Time now, Time heard_at);
  /// The block that `due` named has been sent.
  void sent(Time now);
  /// Anything but the next block that has been sent is ignored.
  void acknowledge(int block, Time now);

  [[nodiscard]] int acknowledged() const { return acknowledged_; }
  [[nodiscard]] bool is_done() const { return acknowledged_ == count_; }
  [[nodiscard]] Time progress_at() const { return progress_at_; }

 private:
  [[nodiscard]] bool is_overdue(Time now, Time heard_at) const;
  void go_back();

  int count_;
  int acknowledged_ = 0;  ///< A count, as is `ever_sent_`.
  int ever_sent_ = 0;
  int next_ = 0;
  int copies_ = 1;
  int copies_sent_ = 0;    ///< Of `next_`.
  int clean_run_ = 0;      ///< Blocks acknowledged since the last loss, or change of `copies_`.
  int silent_rounds_ = 0;  ///< Losses since the last acknowledgement.
  Time round_trip_ = 200ms;
  Time progress_at_;
  std::array<Time, window> sent_at_{};
};

}  // namespace gentity::server
