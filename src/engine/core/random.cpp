#include "gentity/random.hpp"

#include "gentity/fields.hpp"

namespace gentity {

// An additive lagged Fibonacci generator, with lags 31 and 3, filled from a Lehmer generator and then warmed up.
Random::Random(std::uint32_t seed) {
  constexpr std::uint64_t multiplier = 16807;
  constexpr std::uint64_t modulus = 2147483647;
  constexpr int warm_up_draws = 310;

  words_[0] = seed == 0 ? 1 : seed;
  for (std::size_t i = 1; i < words_.size(); ++i) words_[i] = multiplier * words_[i - 1] % modulus;
  oldest_ = 3;
  for (int i = 0; i < warm_up_draws; ++i) next();
}

int Random::next() {
  const std::size_t size = words_.size();
  std::uint32_t& word = words_[oldest_ % size];
  word += words_[(oldest_ + size - 3) % size];
  oldest_ = (oldest_ + 1) % size;
  return static_cast<int>(word >> 1);
}

void Random::declare(Fields& fields) {
  fields.state("words", words_);
  fields.state("oldest", oldest_);
}

}  // namespace gentity
