#include "tools/playtest/play_observer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/collision/space.hpp"
#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "engine/level/hook_table.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/map_data.hpp"
#include "engine/level/match/match_rules.hpp"
#include "games/arena/items.hpp"
#include "tools/playtest/wording.hpp"

namespace gentity::playtest {
namespace {

constexpr Time item_search_interval = 2s;
/// Only a team's first few points are milestones.
constexpr int points_noted = 3;

std::size_t side_of(Team team) { return team == Team::blue ? 1 : 0; }

CellCount one_at(Vec3 origin, Team team) {
  const Point cell = point_of({std::floor(origin.x / cell_size), std::floor(origin.y / cell_size), 0});
  constexpr int farthest = farthest_coordinate / cell_size;
  CellCount count{std::clamp(cell[0], -farthest, farthest), std::clamp(cell[1], -farthest, farthest)};
  count.counts.at(side_of(team)) = 1;
  return count;
}

bool is_objective(const Level& level, Entity item) {
  if (level.find<Item>(item) == nullptr) return true;
  return level.map().game() == GameKind::arena && arena::is_team_item(level, item);
}

/// Whether the point is far below every brush of the world and of its entities, so that nothing can end a fall.
bool is_below_the_map(const Level& level, Vec3 point) {
  constexpr float margin = 256;
  constexpr auto reach = static_cast<float>(farthest_coordinate);
  if (point.z > space_of(level).world().model_bounds(0).mins.z - margin) return false;
  const Bounds below{{-reach, -reach, -reach}, {reach, reach, point.z + margin}};
  return std::ranges::none_of(level.entities_in(below, contents::solid | contents::trigger),
                              [&](Entity entity) { return level.shared(entity).brush_model != 0; });
}

/// A weapon's splash counts with its direct hits.
std::string name_of_means(Means means) {
  std::string_view name = to_string(means);
  if (constexpr std::string_view splash = "_splash"; name.ends_with(splash)) name.remove_suffix(splash.size());
  return std::string(name);
}

}  // namespace

std::string team_name(const Level& level, Team team) {
  return std::string(team == Team::red || team == Team::blue ? match_rules_of(level).team_name(team) : "");
}

EventLog PlayObserver::event_log(GameKind game) {
  if (game != GameKind::et) return nullptr;
  return [this](const LogEvent& event) {
    // What the script builds before anyone plays is part of the map.
    if (level_ == nullptr || joined_clients(*level_) == 0) return;
    if (event.kind == "deliver") ++match_.figures.captures;
    milestones_.add(*level_, event);
  };
}

void PlayObserver::attach(Level& level) {
  level_ = &level;
  observe<hook::PlayerSpawn>(level, [this](const Level&, const hook::PlayerSpawn& spawn) { note_spawn(spawn.player); });
  observe<hook::Death>(level, [this](const Level&, const hook::Death& death) { note_death(death); });
  observe<hook::Pickup>(level, [this](const Level&, const hook::Pickup& pickup) { note_pickup(pickup); });
  note_faults();
}

void PlayObserver::note_spawn(Entity player) {
  const Level& level = *level_;
  if (!is_player(level, player) || !is_living(level, player)) return;
  Player& own = players_.at(player.slot);
  own.spawn = {point_of(player_state_of(level, player).origin), team_name(level, player_team(level, player))};
  own.stood_at = player_state_of(level, player).origin;
  own.stood_when = level.now();
  own.fresh_until = level.now() + spawn_protection_of(level, player) + spawn_kill_time;
  tallies_.spawns.add({own.spawn.origin, own.spawn.team, 1, 0});
}

void PlayObserver::note_death(const hook::Death& death) {
  const Level& level = *level_;
  if (!is_player(level, death.player)) return;
  Player& victim = players_.at(death.player.slot);
  const Team team = player_team(level, death.player);
  const Entity killer = death.hit.attacker;
  Figures& figures = match_.figures;
  ++victim.deaths;
  if (killer == death.player) {
    ++figures.suicides;
  } else if (!is_player(level, killer)) {
    ++figures.world_deaths;
  } else {
    ++figures.kills;
    ++players_.at(killer.slot).kills;
    if (team != Team::free && player_team(level, killer) == team) {
      ++figures.team_kills;
    } else if (level.now() <= victim.fresh_until) {
      ++figures.spawn_kills;
      tallies_.spawns.add({victim.spawn.origin, victim.spawn.team, 0, 1});
    }
  }
  victim.fresh_until = {};
  tallies_.means.add({name_of_means(death.hit.means), 1});
  // A player who gives up a life does not show that the place is dangerous.
  if (death.hit.means != Means::suicide) tallies_.deaths.add(one_at(player_state_of(level, death.player).origin, team));
}

void PlayObserver::note_pickup(const hook::Pickup& pickup) {
  const Level& level = *level_;
  if (!level.alive(pickup.item) || !is_player(level, pickup.player)) return;
  if (!is_objective(level, pickup.item)) {
    ++match_.figures.pickups;
    note_item(pickup.item, 1);
  } else if (const std::string team = team_name(level, player_team(level, pickup.player)); !team.empty()) {
    milestones_.add(fmt::format("{}: taken by {}", team_item_name(level, pickup.item), team), level.now());
  }
}

void PlayObserver::note_item(Entity item, Count pickups) {
  const int index = record_of(*level_, item).map_index;
  if (index < 0 || (!items_seen_.insert(index).second && pickups == 0)) return;
  const Vec3 origin = leading_vector(value_of(level_->map().data().entities().at(index), "origin"));
  tallies_.items.add({index, plain_text(level_->classname(item)), point_of(origin), pickups});
}

/// An item that never shows, such as the gift of a `target_give`, is not one that players have passed over.
void PlayObserver::note_items_on_offer() {
  const Level& level = *level_;
  for (const Entity entity : level.entities()) {
    const SharedState& shared = level.shared(entity);
    if (shared.link.linked && shared.contents != 0 && !is_objective(level, entity)) note_item(entity, 0);
  }
}

void PlayObserver::note_captures(Entity player) {
  const Level& level = *level_;
  Player& own = players_.at(player.slot);
  const PlayerState& state = player_state_of(level, player);
  // A spectator's state is that of the player whom they follow.
  if ((state.move_flags & move_flag::following) != 0) return;
  match_.figures.captures += std::max(0, state.standing.captures - own.captures);
  own.captures = state.standing.captures;
}

/// Where kills make the score, its first points tell nothing.
void PlayObserver::note_team_scores() {
  const Level& level = *level_;
  if (!game_type(level).teams || game_type(level).pools_scores) return;
  for (const Team team : {Team::red, Team::blue}) {
    for (int& noted = scores_noted_.at(side_of(team)); noted < std::min(team_score(level, team), points_noted);) {
      milestones_.add(fmt::format("{} reaches a score of {}", team_name(level, team), ++noted), level.now());
    }
  }
}

/// Only a match's first fall is noted. Its place is rounded, so that the falls through one hole count as one fault.
void PlayObserver::note_fall(Player& player, const PlayerState& state) {
  constexpr float grid = 128;
  if (state.ground) {
    player.stood_at = state.origin;
    player.stood_when = level_->now();
  }
  if (has_noted_a_fall_ || !is_below_the_map(*level_, state.origin)) return;
  has_noted_a_fall_ = true;
  const auto rounded = [](float value) { return std::round(value / grid) * grid; };
  const Vec3 from = player.stood_at;
  const Point place = point_of({rounded(from.x), rounded(from.y), rounded(from.z)});
  tallies_.faults.add(
      {.rule = "pit",
       .message = fmt::format("a bot fell out of the map from near ({}), and nothing killed it", point_text(place)),
       .matches = 1,
       .seed = match_.seed,
       .time = player.stood_when});
}

void PlayObserver::note_faults() {
  for (const Diagnostic& met : level_->diagnostics().subspan(diagnostics_seen_)) {
    const std::string file = met.file.substr(met.file.find_last_of("/\\") + 1);
    const Fault fault{met.rule, as_utf8(met.message), as_utf8(file), met.line, met.fatal,
                      1,        match_.seed,          level_->now()};
    if (faults_seen_.insert(fault.key()).second) tallies_.faults.add(fault);
  }
  diagnostics_seen_ = level_->diagnostics().size();
}

void PlayObserver::end_frame() {
  const Level& level = *level_;
  for (const Entity player : players(level)) {
    const Team team = player_team(level, player);
    if (team == Team::spectator) continue;
    Player& own = players_.at(player.slot);
    own.team = team;
    if (level.map().game() == GameKind::arena) note_captures(player);
    const PlayerState& state = player_state_of(level, player);
    if (!is_living(level, player) || state.move_type != MoveType::normal) continue;
    note_fall(own, state);
    const CellCount here = one_at(state.origin, team);
    if (std::exchange(own.cell, here.key()) != here.key()) tallies_.traffic.add(here);
  }
  if (level.map().game() == GameKind::arena) note_team_scores();
  if (level.now() >= next_item_search_) {
    next_item_search_ = level.now() + item_search_interval;
    note_items_on_offer();
  }
  note_faults();
}

void PlayObserver::finish() {
  const Level& level = *level_;
  for (const Entity player : players(level)) {
    const Player& own = players_.at(player.slot);
    match_.players.push_back({plain_text(player_name(level, player)), team_name(level, own.team),
                              to_int(level.get<Client>(player).bot_skill), player_score(level, player), own.kills,
                              own.deaths});
  }
  if (game_type(level).teams) match_.team_scores = {team_score(level, Team::red), team_score(level, Team::blue)};
  match_.milestones = milestones_.milestones();
}

}  // namespace gentity::playtest
