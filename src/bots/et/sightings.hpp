// The enemies that a team's bots have seen and called out to each other.
#pragma once

#include "bots/senses.hpp"

namespace gentity::bots {

struct Sighting {
  Entity player;
  Vec3 origin;
  Vec3 eye;
  Time time{};
};

class Sightings {
 public:
  void report(const Contact& enemy, Time now);
  /// Drops what is too old to go by.
  void forget(Time now);

  /// The eyes of an enemy who has been called out in the last seconds.
  [[nodiscard]] std::optional<Vec3> latest(Time now) const;
  /// Where each enemy was last seen holding still, the latest last.
  [[nodiscard]] std::span<const Sighting> nests() const { return nests_; }

 private:
  std::optional<Sighting> latest_;
  std::vector<Sighting> nests_;
};

}  // namespace gentity::bots
