// The server's picture of the ring in which a client keeps the entities of its latest snapshots. A snapshot whose base
// has left that ring is thrown away, so a client whose acknowledgements take long is sent fewer entities.
#pragma once

#include <algorithm>
#include <array>

#include "gentity/time.hpp"
#include "net/q3/limits.hpp"

namespace gentity::net::q3 {

class EntityRing {
 public:
  explicit EntityRing(std::size_t size) : size_(size) {}

  /// Notes how many messages back the base of a new snapshot is.
  void note_distance(std::uint32_t distance, Time now) {
    if (distance < distance_ && now < held_until_) return;
    distance_ = distance >= distance_ ? distance : distance_ - 1;
    held_until_ = now + hold;
  }

  /// With so many entities in each snapshot, a base lasts one message longer than has lately been needed.
  [[nodiscard]] std::size_t steady_count() const { return std::max(size_ / (distance_ + 2), fewest); }

  /// How many entities a snapshot with this base can hold.
  [[nodiscard]] std::size_t room_after(std::uint32_t base) const {
    return size_ - std::min<std::uint64_t>(size_, total_ - before_[base % snapshots_kept]);
  }

  void add(std::uint32_t sequence, std::size_t count) {
    before_[sequence % snapshots_kept] = total_;
    total_ += count;
  }

 private:
  static constexpr Time hold = 3s;            ///< The count rises slowly, so that entities at the cut do not flicker.
  static constexpr std::size_t fewest = 128;  ///< Room for every player, and as much again.

  std::size_t size_;
  std::uint32_t distance_ = 0;
  Time held_until_{};
  std::uint64_t total_ = 0;
  std::array<std::uint64_t, snapshots_kept> before_{};  ///< `total_` before each snapshot.
};

}  // namespace gentity::net::q3
