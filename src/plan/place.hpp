// Where a deed is done, and whether a player has a way there.
#pragma once

#include <variant>

#include "plan/playthrough.hpp"

namespace gentity::plan {

/// A point, or a live entity.
using PointOrEntity = std::variant<Vec3, Entity>;

/// The point, or the middle of the entity.
Vec3 point_of(const Level& level, const PointOrEntity& target);

struct Place {
  std::string name;         ///< For messages, as in "the Main Gate".
  nav::Goal goal;           ///< All origins from which the deed might be done.
  std::vector<Vec3> spots;  ///< The origins from which it is best done, in that order. It may be empty.
  bool needs_spot = false;  ///< Only the `spots` will do, and `goal` serves to find what is in the way.
};

/// The place of a point, or where a player touches an entity or stands beside it. `player` may be null.
Place place_of(const Level& level, Entity player, const PointOrEntity& target);

/// Who wants to get somewhere, and from where.
struct Departure {
  Team team = Team::free;
  std::vector<Vec3> starts;
  std::string name;  ///< For messages, as in "the Allied spawn".
};

/// From where the team spawns now.
Departure departure_of(const Level& level, Team team);
/// From where the player stands; for a dead one, from where their team spawns.
Departure departure_of(const Level& level, Entity player);

/// A way that exists.
struct Way {
  std::vector<TrickJump> jumps;
  nav::Goal goal;  ///< The first of the place's spots that has a way, or else its whole goal.
  Vec3 end;
};

std::optional<Way> find_way(const Playthrough& play, const Departure& from, const Place& to);

/// The failure for a place that has no way: what is in the way, and how to grant a trick jump.
NoWay no_way(const Playthrough& play, const Departure& from, const Place& to, const std::string& expected);

}  // namespace gentity::plan
