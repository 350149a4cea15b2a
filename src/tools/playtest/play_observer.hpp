// Counts what happens to the players of one match: deaths, spawns, pickups, captures and where they go.
#pragma once

#include <optional>
#include <set>

#include "gentity/hooks.hpp"
#include "tools/playtest/milestones.hpp"

namespace gentity::playtest {

/// A kill by an enemy is a spawn kill until this long after the victim's spawn protection has run out.
inline constexpr Time spawn_kill_time = 3s;

/// The team's name in the level's game; empty for any team but red and blue.
std::string team_name(const Level& level, Team team);

class PlayObserver {
 public:
  /// Both arguments must outlive it, and it writes to them.
  PlayObserver(MatchResult& match, Tallies& tallies) : match_(match), tallies_(tallies) {}
  PlayObserver(const PlayObserver&) = delete;
  PlayObserver& operator=(const PlayObserver&) = delete;

  /// The event log that a level of this game needs, which may be none.
  [[nodiscard]] EventLog event_log(GameKind game);
  /// The level must stay where it is from now on.
  void attach(Level& level);
  void end_frame();
  /// Writes the players, the scores and the milestones.
  void finish();

 private:
  struct Player {
    Team team = Team::free;
    Count kills = 0;
    Count deaths = 0;
    int captures = 0;
    std::optional<std::pair<int, int>> cell;
    SpawnUse spawn;
    Time fresh_until{};  ///< Until then, being killed by an enemy is a spawn kill.
    Vec3 stood_at;       ///< Where it last had ground under its feet, or spawned.
    Time stood_when{};
  };

  void note_spawn(Entity player);
  void note_death(const hook::Death& death);
  void note_pickup(const hook::Pickup& pickup);
  void note_item(Entity item, Count pickups);
  void note_items_on_offer();
  void note_captures(Entity player);
  void note_team_scores();
  void note_fall(Player& player, const PlayerState& state);
  void note_faults();

  MatchResult& match_;
  Tallies& tallies_;
  const Level* level_ = nullptr;
  MilestoneLog milestones_;
  std::array<Player, max_clients> players_{};
  std::array<int, 2> scores_noted_{};  ///< Red's and blue's.
  Time next_item_search_{};
  bool has_noted_a_fall_ = false;
  std::set<int> items_seen_;
  std::size_t diagnostics_seen_ = 0;
  std::set<decltype(Fault().key())> faults_seen_;
};

}  // namespace gentity::playtest
