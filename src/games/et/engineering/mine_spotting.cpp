// Covert ops find the enemy's landmines with binoculars.
#include "engine/level/client.hpp"
#include "engine/level/level_access.hpp"
#include "games/et/engineering/charge.hpp"
#include "games/et/engineering/landmine.hpp"
#include "games/et/objectives/notice.hpp"
#include "games/et/players/rewards.hpp"
#include "games/et/players/sight.hpp"
#include "gentity/et/deeds.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

constexpr Time look_period = 500ms;
/// A mine is spotted after five sightings, each of which counts for one period.
constexpr Time spotting_time = 5 * look_period;

void reveal(Level& level, Entity mine, Entity spotter) {
  const CallScope deed(level);
  log_done_by(level, "spotted", mine, spotter);
  notify(level, spotter, "You have spotted a landmine.");
  earn(level, spotter, reward::mine_spotted);
  level.set(mine, Trait::damageable);
  level.shared(mine).contents = spotted_mine_contents(level);
  level.link(mine);
  raise_deed(level, DeedKind::spot, spotter, mine);
}

void look(Level& level, Entity spotter) {
  for (const Entity mine : waiting_mines(level)) {
    // A hook on the spotting of one mine may have removed the next.
    if (!level.alive(mine)) continue;
    Time& watched_for = level.get<Mine>(mine).watched_for;
    if (watched_for >= spotting_time || team_of(level, mine) == team_of(level, spotter)) continue;
    if (!sees(level, spotter, blast_origin_of(level, mine), spotting_degrees(level))) continue;
    watched_for += look_period;
    if (watched_for >= spotting_time) reveal(level, mine, spotter);
  }
}

}  // namespace

void look_for_mines(Level& level, Entity player) {
  if (!is_using_binoculars(level, player) || !is_class(level, player, PlayerClass::covert_ops)) return;
  // Everyone looks at the same moments of the level's clock.
  const LevelClock& clock = clock_of(level);
  if ((clock.now - clock.start) / look_period != (clock.previous - clock.start) / look_period) look(level, player);
}

}  // namespace gentity::et
