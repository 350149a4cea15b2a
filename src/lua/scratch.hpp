// Vectors and traces, which scripts make by the million. A script holds only an index into this, so they cost no
// allocation and leave no garbage. That is safe because a mod can keep nothing from one call to the next.
#pragma once

#include <bit>
#include <vector>

#include "gentity/trace.hpp"

namespace gentity::lua {

/// Multiplying by this spreads a number over the high bits.
inline constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;

class Scratch {
 public:
  /// Equal vectors get the same index, so that Lua's `==` compares them.
  std::uint32_t add(Vec3 vector) {
    if (vectors_.size() * 2 >= places_.size()) rehash();
    const std::uint32_t place = place_of(vector);
    if (!is_taken(place)) {
      places_[place] = static_cast<std::uint32_t>(vectors_.size());
      vectors_.push_back({vector, place});
    }
    return places_[place];
  }
  std::uint32_t add(const Trace& trace) {
    traces_.push_back(trace);
    return static_cast<std::uint32_t>(traces_.size() - 1);
  }

  /// Until the next one is added.
  [[nodiscard]] const Vec3& vector(std::uint32_t index) const { return vectors_.at(index).vector; }
  [[nodiscard]] Trace trace(std::uint32_t index) const { return traces_.at(index); }

  /// At flat rates, since how far the lists have grown depends on earlier calls.
  [[nodiscard]] std::size_t bytes() const {
    return vectors_.size() * bytes_of_vector + traces_.size() * bytes_of_trace;
  }

  /// What there is now stays for good, and from now on `clear` drops the rest.
  void keep() { kept_ = vectors_.size(); }
  void clear() {
    if (kept_ == everything) return;
    vectors_.resize(kept_);
    traces_.clear();
    if (places_.size() > wanted_places()) rehash();
  }

 private:
  static constexpr std::size_t everything = SIZE_MAX;
  static constexpr std::size_t fewest_places = 256;
  static constexpr std::size_t bytes_of_vector = 48;
  static constexpr std::size_t bytes_of_trace = 128;

  struct Entry {
    Vec3 vector;
    std::uint32_t place = 0;
  };

  /// A place counts only if its entry points back to it, so dropping entries frees their places.
  [[nodiscard]] bool is_taken(std::uint32_t place) const {
    return places_[place] < vectors_.size() && vectors_[places_[place]].place == place;
  }

  /// Where the vector is, or would go.
  [[nodiscard]] std::uint32_t place_of(Vec3 vector) const {
    std::uint64_t hash = 0;
    for (const float each : {vector.x, vector.y, vector.z})
      hash = (hash + std::bit_cast<std::uint32_t>(each)) * golden_ratio;
    const auto last = static_cast<std::uint32_t>(places_.size() - 1);
    std::uint32_t place = static_cast<std::uint32_t>(hash >> 36) & last;
    while (is_taken(place) && vectors_[places_[place]].vector != vector) place = (place + 1) & last;
    return place;
  }

  [[nodiscard]] std::size_t wanted_places() const { return std::bit_ceil(4 * vectors_.size() + fewest_places); }

  void rehash() {
    places_.assign(wanted_places(), UINT32_MAX);
    for (std::uint32_t index = 0; index < vectors_.size(); ++index) {
      places_[vectors_[index].place = place_of(vectors_[index].vector)] = index;
    }
  }

  std::vector<Entry> vectors_;
  std::vector<std::uint32_t> places_;
  std::vector<Trace> traces_;
  std::size_t kept_ = everything;
};

}  // namespace gentity::lua
