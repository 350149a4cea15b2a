// How often something may be asked for.
#pragma once

#include <vector>

#include "gentity/time.hpp"
#include "net/q3/address.hpp"

namespace gentity::server {

/// So many at once, and then one in each interval.
struct RateLimit {
  int burst = 1;
  Time interval{};
};

/// Even without `sv_floodProtect`, one client's commands must not fill the others' queues or the log.
inline constexpr RateLimit unprotected_commands{32, 100ms};

class LeakyBucket {
 public:
  [[nodiscard]] bool has_room(const RateLimit& rate, Time now) const {
    return full_at_ - now <= (rate.burst - 1) * rate.interval;
  }

  /// Returns false, and takes nothing, if none is left.
  bool take(const RateLimit& rate, Time now) {
    if (!has_room(rate, now)) return false;
    full_at_ = std::max(full_at_, now) + rate.interval;
    return true;
  }

 private:
  Time full_at_{};
};

/// An allowance for each IPv4 address and each IPv6 /64, in a table of fixed size. A newcomer may displace another
/// source, which then starts afresh: so a flood from forged addresses locks nobody out.
class LeakyBucketTable {
 public:
  LeakyBucketTable();

  LeakyBucket& of(const net::q3::Address& source);

 private:
  struct Entry {
    std::uint64_t source = 0;
    LeakyBucket bucket;
  };

  std::uint64_t seed_;  ///< Secret, so that nobody can choose addresses that displace each other.
  std::vector<Entry> entries_;
};

}  // namespace gentity::server
