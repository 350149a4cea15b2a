#include "server/block_sender.hpp"

#include <algorithm>

namespace gentity::server {
namespace {

constexpr Time longest_block_wait = 1s;
/// A client that downloads sends 20 packets a second, and one may be lost.
constexpr Time acknowledgement_delay = 75ms;
constexpr int most_copies = 3;
/// Two losses fewer than this many blocks apart add a copy, and a run of `long_run` takes one away.
constexpr int short_run = 6;
constexpr int long_run = 100;

}  // namespace

std::optional<int> BlockSender::due(Time now, Time heard_at) {
  if (is_overdue(now, heard_at)) go_back();
  // Block 0 alone holds the file's size, and a client misreads a second copy. So it is never sent on a guess.
  const int end = acknowledged_ == 0 ? 1 : std::min(count_, acknowledged_ + window);
  return next_ < end ? std::optional(next_) : std::nullopt;
}

bool BlockSender::is_overdue(Time now, Time heard_at) const {
  if (next_ == acknowledged_) return false;
  const Time sent = sent_at_.at(acknowledged_ % window);
  if (acknowledged_ == 0) return heard_at >= sent + longest_block_wait;
  const Time wait = (round_trip_ + acknowledgement_delay) * (1 + silent_rounds_ / 2);
  return now >= sent + std::min(wait, std::max(longest_block_wait, 2 * round_trip_));
}

void BlockSender::go_back() {
  if (acknowledged_ != 0 && silent_rounds_ == 0 && clean_run_ < short_run) copies_ = std::min(copies_ + 1, most_copies);
  ++silent_rounds_;
  clean_run_ = 0;
  next_ = acknowledged_;
  copies_sent_ = 0;
}

void BlockSender::sent(Time now) {
  sent_at_.at(next_ % window) = now;
  ever_sent_ = std::max(ever_sent_, next_ + 1);
  if (++copies_sent_ < copies_) return;
  copies_sent_ = 0;
  ++next_;
}

void BlockSender::acknowledge(int block, Time now) {
  if (block != acknowledged_ || block >= ever_sent_) return;
  const Time sample = now - sent_at_.at(block % window);
  // After going back, an acknowledgement may be the earlier copy's, so it may only lengthen the estimate.
  if (block == 0) {
    round_trip_ = sample;
  } else if (silent_rounds_ == 0 || sample > round_trip_) {
    round_trip_ += (sample - round_trip_) / (sample > round_trip_ ? 2 : 8);
  }
  ++acknowledged_;
  if (next_ < acknowledged_) {
    next_ = acknowledged_;
    copies_sent_ = 0;
  }
  silent_rounds_ = 0;
  progress_at_ = now;
  if (++clean_run_ == long_run) {
    copies_ = std::max(copies_ - 1, 1);
    clean_run_ = short_run;
  }
}

}  // namespace gentity::server
