// Small maps in which a player is sent somewhere.
#pragma once

#include <fmt/core.h>

#include "gentity/gentity.hpp"
#include "gentity/map_builder.hpp"
#include "nav/follower.hpp"
#include "nav/navigator.hpp"

namespace gentity::test {

inline std::string key_text(Vec3 point) { return fmt::format("{} {} {}", point.x, point.y, point.z); }

/// A hall from x = -512 to 512 and y = -128 to 128, whose floor is at height 0 and whose ceiling at 1024. It has a
/// spawn point at `west`.
class Course {
 public:
  static constexpr Vec3 west{-400, 0, 24};
  static constexpr Vec3 east{400, 0, 24};

  /// With a `gap`, there is no floor from x = -gap / 2 to gap / 2, and a fall there is deadly.
  explicit Course(GameKind game = GameKind::arena, float gap = 0) : game_(game) {
    block({{-512, -128, -600}, {-gap / 2, 128, 0}}).block({{gap / 2, -128, -600}, {512, 128, 0}});
    block({{-512, -128, -616}, {512, 128, -600}}).block({{-512, -128, 1024}, {512, 128, 1040}});
    block({{-528, -128, -600}, {-512, 128, 1024}}).block({{512, -128, -600}, {528, 128, 1024}});
    block({{-512, -144, -600}, {512, -128, 1024}}).block({{-512, 128, -600}, {512, 144, 1024}});
    if (gap > 0) add("trigger_hurt", {{"dmg", "1000"}}, Bounds{{-gap / 2, -128, -600}, {gap / 2, 128, -400}});
    add("info_player_deathmatch", {{"origin", key_text(west)}});
  }

  Course& block(const Bounds& box, const std::string& shader = "common/caulk") {
    builder_.box(box, shader);
    return *this;
  }
  Course& add(const std::string& classname, const std::vector<KeyValue>& keys, std::optional<Bounds> box = {}) {
    builder_.entity(classname, keys, box);
    return *this;
  }
  /// Raises the floor east of x = 200.
  Course& ledge(float height) { return block({{200, -128, 0}, {512, 128, height}}); }
  /// Closes the hall at x = 0, but for `doorway`.
  Course& wall() {
    return block({{-8, -128, 0}, {8, -40, 1024}})
        .block({{-8, 40, 0}, {8, 128, 1024}})
        .block({{-8, -40, 112}, {8, 40, 1024}});
  }
  static constexpr Bounds doorway{{-6, -40, 0}, {6, 40, 112}};

  [[nodiscard]] Map map() const { return Map::from_source(builder_.text(), "course.map", game_); }
  [[nodiscard]] Level open(const LevelOptions& options = {}) const { return settled(map(), options); }

  static Level settled(const Map& map, const LevelOptions& options = {}) {
    Level level = open_level(map, options);
    level.run(1s);
    return level;
  }

 private:
  GameKind game_;
  MapBuilder builder_;
};

inline Team usual_team(const Level& level) { return level.map().game() == GameKind::et ? Team::blue : Team::free; }

inline std::optional<nav::Route> route_between(const Level& level, Vec3 from, Vec3 to, std::optional<Team> team = {}) {
  return nav::Navigator(level, team.value_or(usual_team(level))).route(from, nav::goal_at(level, to));
}

inline void put_player(Level& level, int client, Vec3 origin) {
  const Team team = usual_team(level);
  if (!level.player(client))
    level.apply(input::Join{
        .client = client, .team = team != Team::free ? std::optional(team) : std::nullopt, .in_transit = true});
  level.apply(input::Place{.client = client, .origin = origin + Vec3{0, 0, 1}});
}

/// Whether a player really gets from one place to the other, alive.
inline bool walks(Level& level, Vec3 from, Vec3 to) {
  put_player(level, 0, from);
  nav::Follower follower(nav::goal_at(level, to));
  return nav::follow(level, 0, follower, 60s) == nav::Follower::Status::arrived && level.health(level.player(0)) > 0 &&
         length(level.player_state(level.player(0))->origin - to) < 32;
}

/// Whether the route has an edge of this kind, perhaps within an errand.
inline bool uses(const Level& level, const std::optional<nav::Route>& route, nav::EdgeKind kind) {
  const nav::Navigator navigator(level, Team::free);
  const nav::Graph& graph = navigator.graph();
  for (const nav::EdgeId id : route ? route->edges : std::vector<nav::EdgeId>()) {
    if (graph.edges[id].kind == kind) return true;
    for (const nav::EdgeId step : graph.steps_of(graph.edges[id])) {
      if (graph.edges[step].kind == kind) return true;
    }
  }
  return false;
}

}  // namespace gentity::test
