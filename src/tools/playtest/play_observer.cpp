#include "tools/playtest/play_observer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/core/text.hpp"
#include "engine/level/client.hpp"
#include "engine/level/hook_table.hpp"
#include "engine/level/map_data.hpp"
#include "engine/level/match/match_rules.hpp"
#include "games/arena/items.hpp"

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
