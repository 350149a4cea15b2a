#include "games/et/players/wounded.hpp"

#include "games/et/commands/following.hpp"
#include "games/et/edition.hpp"
#include "games/et/players/life.hpp"
#include "games/et/settings.hpp"
#include "games/et/weapons/inventory.hpp"
#include "games/et/weapons/throw.hpp"

namespace gentity::et {
namespace {

/// A player who is blown apart goes to limbo with their next command, and does not wait until they could give up.
constexpr PerEdition<bool> gibbed_leave_at_once{.v2_60 = false, .legacy = true};
constexpr Time before_giving_up = 800ms;

Entity nearest_medic(Level& level, Entity patient) {
  float distance = 1024;
  const Vec3 eye = eye_of(level, patient);
  Entity nearest;
  for_each_player(level, [&](Entity player, const Client& /*client*/) {
    if (!is_standing(level, player) || !is_class(level, player, PlayerClass::medic)) return;
    const Vec3 medic_eye = eye_of(level, player);
    if (!team_mates(level, patient, player) || length(medic_eye - eye) >= distance) return;
    if (level.trace({.start = eye, .end = medic_eye}, patient).fraction < 1) return;
    nearest = player;
    distance = length(medic_eye - eye);
  });
  return nearest;
}

Time time_lain(const Level& level, Entity player) { return level.now() - level.get<PlayerLife>(player).fell_at; }

}  // namespace

void wait_for_medic(Level& level, Entity player, const Command& command) {
  if (!is_wounded(level, player)) return;
  if (level.health(player) <= gib_health && gibbed_leave_at_once(level)) return enter_limbo(level, player);
  auto& inventory = level.get<Inventory>(player);
  inventory.view_lock_entity = nearest_medic(level, player);
  inventory.view_lock = inventory.view_lock_entity ? ViewLock::medic : ViewLock::none;
  if (command.up > 0 && time_lain(level, player) > before_giving_up) give_up(level, player);
}

void end_hopeless_wait(Level& level, Entity player) {
  const Time lain = time_lain(level, player);
  const std::chrono::seconds patience{et_settings(level).force_respawn};
  if ((level.health(player) <= gib_health && lain > before_giving_up) || (patience > 0s && lain > patience)) {
    enter_limbo(level, player);
  }
}

}  // namespace gentity::et
