#include "game/tuning.hpp"

#include "game/mod_host.hpp"
#include "gentity/missile.hpp"

namespace gentity {

const Tuning& tuning_of(const Level& level) { return mod_host_of(level)->tuning; }

void tune_payload(const Level& level, int weapon, Missile& missile) {
  if (mod_host_of(level) == nullptr) return;
  missile.damage = tuned(level, weapon, Figure::damage, missile.damage);
  missile.splash_damage = tuned(level, weapon, Figure::splash_damage, missile.splash_damage);
  missile.splash_radius = tuned(level, weapon, Figure::splash_radius, missile.splash_radius);
}

bool may_fire(Level& level, Entity player, std::string_view weapon) {
  ModHost* host = mod_host_of(level);
  return host == nullptr || host->allows_shot(level, player, weapon);
}

}  // namespace gentity
