// Covert ops find the enemy's landmines with binoculars.
#include <utility>

#include "engine/level/client.hpp"
#include "engine/level/level_access.hpp"
#include "games/et/engineering/charge.hpp"
#include "games/et/engineering/landmine.hpp"
#include "games/et/objectives/notice.hpp"
#include "games/et/players/readout.hpp"
#include "games/et/players/rewards.hpp"
#include "games/et/players/sight.hpp"
#include "games/et/shown/popups.hpp"
#include "gentity/et/deeds.hpp"
#include "gentity/et/team.hpp"

namespace gentity::et {
namespace {

constexpr Time look_period = 500ms;
/// A mine is spotted after five sightings, each of which counts for one period.
constexpr Time spotting_time = 5 * look_period;

/// How long after a sighting the spotter's client draws the mine.
constexpr Time glimpse = look_period / 2;

void announce_mine(Level& level, Entity mine, Entity spotter) {
  level.net(mine).model_index2 = 1;
  const Entity notice = event_for_all(level, Event::popup);
  if (!notice) return;
  level.net(notice).origin = level.shared(mine).origin;
  level.add<NetExtras>(notice) = {.effect1 = static_cast<int>(PopupKind::mine),
                                  .effect2 = static_cast<int>(team_of(level, mine)),
                                  .effect3 = spotter.slot};
}

void reveal(Level& level, Entity mine, Entity spotter) {
  const CallScope deed(level);
  log_done_by(level, "spotted", mine, spotter);
  announce_mine(level, mine, spotter);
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
    level.add<NetExtras>(mine).density = static_cast<int>(spotter.slot) + 1;
    level.add<Minefields>(world_entity).glimpsed.push_back(mine);
    show_mine_sighting(level, spotter, static_cast<int>(watched_for / look_period));
    if (watched_for >= spotting_time) reveal(level, mine, spotter);
  }
}

/// Whether this frame has come `offset` into a period. Everyone looks at the same moments of the level's clock.
bool has_reached(const Level& level, Time offset) {
  const LevelClock& clock = clock_of(level);
  const Time start = clock.start + offset - look_period;
  return (clock.now - start) / look_period != (clock.previous - start) / look_period;
}

}  // namespace

void look_for_mines(Level& level, Entity player) {
  if (auto* fields = level.find<Minefields>(world_entity); fields != nullptr && has_reached(level, glimpse)) {
    for (const Entity mine : std::exchange(fields->glimpsed, {})) {
      if (auto* shown = level.find<NetExtras>(mine)) shown->density = 0;
    }
  }
  if (!is_using_binoculars(level, player) || !is_class(level, player, PlayerClass::covert_ops)) return;
  if (has_reached(level, 0ms)) look(level, player);
}

}  // namespace gentity::et
