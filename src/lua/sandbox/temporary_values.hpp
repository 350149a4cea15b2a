// Storage for the vectors and trace results of one call. A script holds only an index, so they need no allocation and
// leave no garbage. This is safe because Lua variables do not survive between calls.
#pragma once

#include <bit>
#include <vector>

#include "gentity/trace.hpp"
#include "lua/sandbox/handle_packing.hpp"

namespace gentity::lua {

/// The multiplier of Fibonacci hashing, which spreads a number over the high bits.
inline constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;

class TemporaryValues {
 public:
  /// Equal vectors get the same index, so that Lua's `==` compares them.
  std::uint32_t add(Vec3 vector) {
    if (vectors_.size() * 2 >= buckets_.size()) rehash();
    const std::uint32_t bucket = bucket_of(vector);
    if (buckets_[bucket] == no_vector) {
      buckets_[bucket] = static_cast<std::uint32_t>(vectors_.size());
      vectors_.push_back({vector, bucket});
    }
    return buckets_[bucket];
  }
  std::uint32_t add(const Trace& trace) {
    traces_.push_back(trace);
    return static_cast<std::uint32_t>(traces_.size() - 1);
  }

  /// The reference is valid until the next vector is added.
  [[nodiscard]] const Vec3& vector(std::uint32_t index) const { return vectors_.at(index).vector; }
  [[nodiscard]] Trace trace(std::uint32_t index) const { return traces_.at(index); }

  [[nodiscard]] PointerPacking& handles() { return handles_; }

  /// Counts a fixed size for each value, because the real capacity depends on earlier calls.
  [[nodiscard]] std::size_t bytes() const {
    return vectors_.size() * bytes_of_vector + traces_.size() * bytes_of_trace;
  }

  /// Makes the present vectors permanent, since a loaded mod's constants refer to them. Until this is called, `clear`
  /// does nothing.
  void keep() {
    kept_ = vectors_.size();
    kept_handles_ = handles_.size();
  }
  void clear() {
    if (kept_ == everything) return;
    traces_.clear();
    handles_.truncate(kept_handles_);
    if (vectors_.size() == kept_) return;
    // The latest entries are dropped, and no search for an earlier one passes their buckets.
    for (; vectors_.size() > kept_; vectors_.pop_back()) buckets_[vectors_.back().bucket] = no_vector;
    if (buckets_.size() > wanted_buckets()) rehash();
  }

 private:
  static constexpr std::size_t everything = SIZE_MAX;
  static constexpr std::uint32_t no_vector = UINT32_MAX;
  static constexpr std::size_t fewest_buckets = 256;
  static constexpr std::size_t bytes_of_vector = 48;
  static constexpr std::size_t bytes_of_trace = 128;

  struct Entry {
    Vec3 vector;
    std::uint32_t bucket = 0;
  };

  /// Returns the bucket that holds the vector, or else the free bucket for it.
  [[nodiscard]] std::uint32_t bucket_of(Vec3 vector) const {
    const auto mixed = [](std::uint64_t hash, float each) {
      return (hash + std::bit_cast<std::uint32_t>(each)) * golden_ratio;
    };
    const std::uint64_t hash = mixed(mixed(mixed(0, vector.x), vector.y), vector.z);
    const auto last = static_cast<std::uint32_t>(buckets_.size() - 1);
    std::uint32_t bucket = static_cast<std::uint32_t>(hash >> 36) & last;
    while (buckets_[bucket] != no_vector && vectors_[buckets_[bucket]].vector != vector) bucket = (bucket + 1) & last;
    return bucket;
  }

  [[nodiscard]] std::size_t wanted_buckets() const { return std::bit_ceil(4 * vectors_.size() + fewest_buckets); }

  [[gnu::noinline]] void rehash() {
    buckets_.assign(wanted_buckets(), no_vector);
    for (std::uint32_t index = 0; index < vectors_.size(); ++index) {
      buckets_[vectors_[index].bucket = bucket_of(vectors_[index].vector)] = index;
    }
  }

  std::vector<Entry> vectors_;
  std::vector<std::uint32_t> buckets_;
  std::vector<Trace> traces_;
  PointerPacking handles_;
  std::size_t kept_ = everything;
  std::size_t kept_handles_ = 0;
};

}  // namespace gentity::lua
