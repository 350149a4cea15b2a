#include "bots/et/sightings.hpp"

namespace gentity::bots {

void Sightings::report(const Contact& enemy, Time now) {
  constexpr float still = 20;
  latest_ = {enemy.player, enemy.origin, enemy.eye, now};
  if (length(enemy.velocity) > still) return;
  std::erase_if(nests_, [&](const Sighting& nest) { return nest.player == enemy.player; });
  nests_.push_back(*latest_);
}

void Sightings::forget(Time now) {
  constexpr Time memory = 45s;
  std::erase_if(nests_, [&](const Sighting& nest) { return now - nest.time > memory; });
}

std::optional<Vec3> Sightings::latest(Time now) const {
  return latest_ && now - latest_->time < 2s ? std::optional(latest_->eye) : std::nullopt;
}

}  // namespace gentity::bots
