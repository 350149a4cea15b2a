#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace gentity {

class Fields;

/// A level's one source of chance. It yields the sequence of the GNU C library's `rand`, so with the same seed the
/// level makes the same choices as the stock server on Linux.
class Random {
 public:
  explicit Random(std::uint32_t seed = 1);

  /// The next 31 random bits.
  int next();
  /// From 0 to 1, both included: the original's `random()`.
  float unit() { return static_cast<float>(next() & 0x7fff) / 32767.0F; }
  /// From -1 to 1: the original's `crandom()`.
  double spread() { return 2 * (static_cast<double>(unit()) - 0.5); }
  /// A random index below `count`, which must not be 0.
  std::size_t pick(std::size_t count) { return static_cast<std::size_t>(next()) % count; }

  void declare(Fields& fields);

 private:
  std::array<std::uint32_t, 31> words_{};
  std::uint32_t oldest_ = 0;
};

}  // namespace gentity
