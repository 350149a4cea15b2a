// What matches with bots have shown. Every figure is a whole number, so the order of merging changes nothing.
//
// Each struct lists its members once, in `members`, from which results_file.cpp reads and writes it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "gentity/math.hpp"
#include "gentity/time.hpp"

namespace gentity::playtest {

inline constexpr int most_matches = 20'000;
/// The side of a heat map's square, in units.
inline constexpr int cell_size = 32;

using Count = std::int64_t;
/// A place in whole units.
using Point = std::array<int, 3>;
/// A closed polygon, as x and y in turn.
using Outline = std::vector<int>;

/// Held to the range that a file of results may have.
Point point_of(Vec3 origin);
inline constexpr int farthest_coordinate = 1 << 20;

/// Rows in the order of their `key()`. A row whose key is there already is added to that row.
template <class Row>
class Table {
 public:
  void add(const Row& row) {
    if (const auto [at, is_new] = rows_.try_emplace(row.key(), row); !is_new) at->second.add(row);
  }
  void add(const Table& other) {
    for (const auto& [key, row] : other.rows_) add(row);
  }

  [[nodiscard]] std::vector<Row> rows() const {
    std::vector<Row> all;
    all.reserve(rows_.size());
    for (const auto& [key, row] : rows_) all.push_back(row);
    return all;
  }

 private:
  std::map<decltype(std::declval<Row>().key()), Row> rows_;
};

/// Sorts rows so that the one with the largest `figure` comes first, and equal ones are in the order of their keys.
template <class Row, class Figure>
std::vector<Row> largest_first(std::vector<Row> rows, Figure Row::* figure) {
  std::ranges::sort(rows, [&](const Row& a, const Row& b) {
    return a.*figure != b.*figure ? a.*figure > b.*figure : a.key() < b.key();
  });
  return rows;
}

/// Where the bots' time went. docs/playtest.md defines each part.
struct BotTime {
  Time total{};
  Time stuck{};
  // The time that the measure of being stuck leaves out.
  Time dead{};
  Time not_free{};
  Time fighting{};
  Time working{};
  Time guarding{};
  // The parts of it that were spent in one place for as long as a stuck bot would be.
  Time fighting_still{};
  Time working_still{};
  Time guarding_still{};
  Time between_still{};  ///< In one place with no excuse, but too briefly between two excuses to be stuck.
  Time contradicted{};   ///< A bot claimed to fight, work or guard, and the level did not bear that out.

  void add(const BotTime& other);
  static void members(auto& self, auto& io) {
    io("bot_seconds", self.total);
    io("stuck_seconds", self.stuck);
    io.group("left_out_seconds", [&] {
      io("dead", self.dead);
      io("not_free", self.not_free);
      io("fighting", self.fighting);
      io("working", self.working);
      io("guarding", self.guarding);
    });
    io.group("still_seconds", [&] {
      io("fighting", self.fighting_still);
      io("working", self.working_still);
      io("guarding", self.guarding_still);
      io("between", self.between_still);
    });
    io("contradicted_seconds", self.contradicted);
  }
};

/// The figures of one match, or their sums over many.
struct Figures {
  Count kills = 0;  ///< By another player.
  Count team_kills = 0;
  Count spawn_kills = 0;
  Count suicides = 0;
  Count world_deaths = 0;
  Count pickups = 0;  ///< Without flags and other objectives.
  Count captures = 0;
  BotTime time;

  void add(const Figures& other);
  static void members(auto& self, auto& io) {
    io("kills", self.kills);
    io("team_kills", self.team_kills);
    io("spawn_kills", self.spawn_kills);
    io("suicides", self.suicides);
    io("world_deaths", self.world_deaths);
    io("pickups", self.pickups);
    io("captures", self.captures);
    BotTime::members(self.time, io);
  }
};

struct PlayerResult {
  std::string name;
  std::string team;  ///< The last that they played on; empty without teams.
  int skill = 0;
  int score = 0;
  Count kills = 0;
  Count deaths = 0;

  static void members(auto& self, auto& io) {
    io("name", self.name);
    io("team", self.team);
    io("skill", self.skill);
    io("score", self.score);
    io("kills", self.kills);
    io("deaths", self.deaths);
  }
};

/// The first time in a match that something happened to an objective.
struct Milestone {
  std::string name;
  Time time{};
  bool is_announcement = false;  ///< The name is the text of the script's `wm_announce`.

  static void members(auto& self, auto& io) {
    io("name", self.name);
    io("seconds", self.time);
    io("announcement", self.is_announcement);
  }
};

inline constexpr std::string_view no_winner = "nobody";

struct MatchResult {
  int seed = 0;
  std::string winner;  ///< A team, a player's name or `no_winner`.
  std::string won_by;
  Time length{};
  std::string hash;              ///< Of the level at the end.
  std::vector<int> team_scores;  ///< In the order of `Setup::teams`.
  Figures figures;
  std::vector<PlayerResult> players;
  std::vector<Milestone> milestones;

  static void members(auto& self, auto& io) {
    io("seed", self.seed);
    io("winner", self.winner);
    io("won_by", self.won_by);
    io("seconds", self.length);
    io("hash", self.hash);
    io("team_scores", self.team_scores);
    Figures::members(self.figures, io);
    io("players", self.players);
    io("objectives", self.milestones);
  }
};

/// A square of a heat map.
struct CellCount {
  int x = 0;  ///< This and `y` are in cells.
  int y = 0;
  std::array<Count, 2> counts{};  ///< Red or no team, and blue.

  [[nodiscard]] std::pair<int, int> key() const { return {x, y}; }
  void add(const CellCount& other);
};

/// Deaths by one weapon or hazard.
struct MeansCount {
  std::string means;
  Count deaths = 0;

  [[nodiscard]] std::string key() const { return means; }
  void add(const MeansCount& other) { deaths += other.deaths; }
  static void members(auto& self, auto& io) {
    io("means", self.means);
    io("deaths", self.deaths);
  }
};

struct SpawnUse {
  Point origin{};
  std::string team;
  Count spawns = 0;
  Count spawn_kills = 0;

  [[nodiscard]] std::pair<Point, std::string> key() const { return {origin, team}; }
  void add(const SpawnUse& other);
  static void members(auto& self, auto& io) {
    io("origin", self.origin);
    io("team", self.team);
    io("spawns", self.spawns);
    io("spawn_kills", self.spawn_kills);
  }
};

/// An item of the map that was there to be taken.
struct ItemUse {
  int entity = 0;  ///< Its position in the map's entity list.
  std::string classname;
  Point origin{};  ///< As the map gives it.
  Count pickups = 0;

  [[nodiscard]] int key() const { return entity; }
  void add(const ItemUse& other) { pickups += other.pickups; }
  static void members(auto& self, auto& io) {
    io("entity", self.entity);
    io("classname", self.classname);
    io("origin", self.origin);
    io("pickups", self.pickups);
  }
};

/// A cube of the map in which bots were stuck. The members after `times` tell of the longest time.
struct StuckPlace {
  Time total{};
  Count times = 0;
  Point origin{};
  Time longest{};
  int seed = 0;
  Time began{};
  std::string bot;
  std::string doing;

  [[nodiscard]] Point key() const;
  void add(const StuckPlace& other);
  static void members(auto& self, auto& io) {
    io("seconds", self.total);
    io("times", self.times);
    io("origin", self.origin);
    io("longest_seconds", self.longest);
    io("seed", self.seed);
    io("began", self.began);
    io("bot", self.bot);
    io("doing", self.doing);
  }
};

/// A diagnostic of the level, with the lowest seed that met it.
struct Fault {
  std::string rule;
  std::string message;
  std::string file;  ///< Without its folder, which may differ between machines.
  int line = 0;
  bool fatal = false;
  Count matches = 0;
  int seed = 0;
  Time time{};

  [[nodiscard]] std::tuple<std::string, int, std::string, std::string> key() const {
    return {file, line, rule, message};
  }
  void add(const Fault& other);
  static void members(auto& self, auto& io) {
    io("rule", self.rule);
    io("message", self.message);
    io("file", self.file);
    io("line", self.line);
    io("fatal", self.fatal);
    io("matches", self.matches);
    io("seed", self.seed);
    io("seconds", self.time);
  }
};

/// What is counted by place or kind, over all the matches.
struct Tallies {
  Table<MeansCount> means;
  Table<SpawnUse> spawns;
  Table<ItemUse> items;
  Table<StuckPlace> stuck_places;
  Table<Fault> faults;
  Table<CellCount> deaths;
  Table<CellCount> traffic;  ///< How often a bot entered each cell.

  void add(const Tallies& other);
  /// Without the two heat maps.
  static void members(auto& self, auto& io) {
    io("deaths_by_means", self.means);
    io("spawns", self.spawns);
    io("items", self.items);
    io("stuck_places", self.stuck_places);
    io("faults", self.faults);
  }
};

/// What was played. Results can be merged only if all of this is equal.
struct Setup {
  std::string map;
  std::string map_hash;
  std::string game;
  std::string edition;  ///< Empty for the arena game.
  std::string game_type;
  std::vector<std::string> teams;  ///< Red and blue, as the game calls them; empty without teams.
  std::string bots;                ///< The lineup in words.
  Time longest_match{};            ///< 0 if the game decides.
  std::vector<std::string> settings;
  std::vector<std::string> mods;  ///< Each name with a hash of the source.
  std::string program;            ///< The versions of gentity and of its simulation.

  static void members(auto& self, auto& io) {
    io("map", self.map);
    io("map_hash", self.map_hash);
    io("game", self.game);
    io.text_or_null("edition", self.edition);
    io("game_type", self.game_type);
    io("teams", self.teams);
    io("bots", self.bots);
    io("seconds_allowed", self.longest_match);
    io("settings", self.settings);
    io("mods", self.mods);
    io("program", self.program);
  }
};

/// All the ground that is at least so high, seen from above.
struct FloorLayer {
  int height = 0;
  std::vector<Outline> outlines;  ///< A point is in the layer if it is inside an odd number of them.

  static void members(auto& self, auto& io) {
    io("height", self.height);
    io("outlines", self.outlines);
  }
};

/// The lowest layer comes first.
using FloorPlan = std::vector<FloorLayer>;

/// An objective or a flag, which pictures of the map name.
struct Landmark {
  std::string name;
  Point origin{};
  bool has_milestones = false;  ///< A match notes when it is built, destroyed or taken.

  static void members(auto& self, auto& io) {
    io("name", self.name);
    io("origin", self.origin);
    io("timed", self.has_milestones);
  }
};

struct Results {
  Setup setup;
  std::vector<std::string> view_arguments;  ///< With `--seed`, they open a match in `gentity view`.
  std::vector<MatchResult> matches;         ///< By seed.
  Tallies tallies;
  FloorPlan floor_plan;
  std::vector<Landmark> landmarks;
};

/// Adds the matches of `part`, which came from `file`. Throws `InputError` if it has another setup, repeats a seed or
/// brings the matches above `most_matches`.
void merge(Results& all, Results part, std::string_view file);

}  // namespace gentity::playtest
