#include "games/arena/accuracy.hpp"

#include <fmt/core.h>

#include "engine/core/outbox.hpp"
#include "games/arena/player.hpp"

namespace gentity::arena {
namespace {

int weapon_behind(Means means) {
  switch (means) {
    case Means::machinegun: return weapon::machinegun;
    case Means::shotgun: return weapon::shotgun;
    case Means::grenade:
    case Means::grenade_splash: return weapon::grenade;
    case Means::rocket:
    case Means::rocket_splash: return weapon::rocket;
    case Means::lightning: return weapon::lightning;
    case Means::railgun: return weapon::railgun;
    case Means::plasma:
    case Means::plasma_splash: return weapon::plasma;
    case Means::bfg:
    case Means::bfg_splash: return weapon::bfg;
    case Means::nail: return weapon::nailgun;
    case Means::chaingun: return weapon::chaingun;
    default: return weapon::none;
  }
}

}  // namespace

void count_shot(Level& level, Entity player, int which) {
  if (which == weapon::gauntlet || which == weapon::hook) return;
  auto& career = level.get<ClientPersistent>(player);
  ++career.shots;
  ++career.shots_by_weapon.at(which);
}

void count_further_nails(Level& level, Entity shooter, int nails) {
  if (auto* career = level.find<ClientPersistent>(shooter)) career->shots += nails;
}

void count_shot_that_hit(Level& level, Entity attacker, Means means) {
  auto& career = level.get<ClientPersistent>(attacker);
  const bool is_counted = career.last_hit_shot == career.shots && career.last_hit_at == level.now();
  if (means == Means::gauntlet || (is_counted && means != Means::nail)) return;
  ++career.hits;
  ++career.hits_by_weapon.at(weapon_behind(means));
  career.last_hit_shot = career.shots;
  career.last_hit_at = level.now();
}

void send_accuracy(Level& level, Entity player) {
  const auto& career = level.get<ClientPersistent>(player);
  std::string text = "accs ";
  for (int which = weapon::machinegun; which <= weapon::chaingun; ++which) {
    // A mine's hit may come long after it, so neither is counted. One shot of nails may hit many times.
    const int shots = which == weapon::prox ? 0 : career.shots_by_weapon.at(which);
    text += fmt::format("{} {} ", shots, std::min(career.hits_by_weapon.at(which), shots));
  }
  outbox_of(level).send(static_cast<int>(player.slot), std::move(text));
}

}  // namespace gentity::arena
