// Where players can go on foot, as a level stands now, and a controller that walks there.
//
// The first call for a map builds its navigation graph, which takes up to a few seconds. After that a call takes
// microseconds. The answers depend only on the level, so a mod may act on them and its recordings still replay.
#pragma once

#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "gentity/controller.hpp"
#include "gentity/level.hpp"

namespace gentity {

/// A point, or a live entity. A route ends where a player takes an item, touches a trigger, or is within arm's reach of
/// any other entity.
using Location = std::variant<Vec3, Entity>;

struct RouteInfo {
  std::vector<Vec3> points;  ///< A player's origins, from the start to the end.
  float seconds = 0;         ///< At running speed, with no sprint, and with the mean wait for lifts.
};

// `team` says which doors open. By default it is that of `from` if that is a player, and otherwise `Team::free`, for
// which no team's own door opens.

/// The best route, or nothing if the graph has none. The graph lacks trick jumps.
std::optional<RouteInfo> find_route(const Level& level, const Location& from, const Location& to,
                                    std::optional<Team> team = {});

/// The gates, locked doors and missing constructions that are in the way, in the order in which a player meets them.
/// Empty if there is a route, or if there would be none without them either.
std::vector<Entity> route_obstacles(const Level& level, const Location& from, const Location& to,
                                    std::optional<Team> team = {});

/// The spawn points that the team can use now; with `Team::free`, anyone's.
std::vector<Entity> spawn_points_of(const Level& level, Team team);

/// Walks a player to a location with ordinary commands. It goes around other players, and finds a new route when the
/// level changes. It presses nothing once it has arrived or failed.
class RouteFollower final : public Controller {
 public:
  /// An entity is taken where it stands now. The follower keeps no reference to the level.
  RouteFollower(const Level& level, const Location& to);
  RouteFollower(RouteFollower&& other) noexcept;
  RouteFollower& operator=(RouteFollower&& other) noexcept;
  ~RouteFollower() override;

  Command next_command(const PlayerView& view) override;

  [[nodiscard]] bool has_arrived() const;
  /// Whether there is no route, or the player is stuck.
  [[nodiscard]] bool has_failed() const;

  /// The follower's progress, to keep beside `Level::save`. Restore it into a follower with the same location.
  [[nodiscard]] std::string save() const;
  void restore(std::string_view bytes);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace gentity
