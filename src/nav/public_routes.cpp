#include "engine/level/client.hpp"
#include "gentity/route.hpp"
#include "nav/follower.hpp"
#include "nav/locations.hpp"

namespace gentity {
namespace {

nav::Navigator navigator_from(const Level& level, const Location& from, std::optional<Team> team) {
  const auto* entity = std::get_if<Entity>(&from);
  const Client* client = entity != nullptr ? level.find<Client>(*entity) : nullptr;
  return {level, team.value_or(client != nullptr ? client->team : Team::free)};
}

}  // namespace

std::optional<RouteInfo> find_route(const Level& level, const Location& from, const Location& to,
                                    std::optional<Team> team) {
  const nav::Navigator navigator = navigator_from(level, from, team);
  std::optional<nav::Route> route = navigator.route(starts_at(navigator, level, from), nav::goal_for(level, to));
  if (!route) return std::nullopt;
  return RouteInfo{std::move(route->points), route->seconds};
}

std::vector<Entity> route_obstacles(const Level& level, const Location& from, const Location& to,
                                    std::optional<Team> team) {
  const nav::Navigator navigator = navigator_from(level, from, team);
  std::vector<Entity> entities;
  for (const nav::Obstacle& obstacle :
       navigator.obstacles(level, starts_at(navigator, level, from), nav::goal_for(level, to))) {
    if (obstacle.entity) entities.push_back(obstacle.entity);
  }
  return entities;
}

std::vector<Entity> spawn_points_of(const Level& level, Team team) { return nav::spawn_entities(level, team); }

struct RouteFollower::Impl {
  nav::Follower follower;
};

RouteFollower::RouteFollower(const Level& level, const Location& to)
    : impl_(std::make_unique<Impl>(Impl{nav::Follower(nav::goal_for(level, to))})) {}
RouteFollower::RouteFollower(RouteFollower&& other) noexcept = default;
RouteFollower& RouteFollower::operator=(RouteFollower&& other) noexcept = default;
RouteFollower::~RouteFollower() = default;

Command RouteFollower::next_command(const PlayerView& view) { return impl_->follower.next_command(view); }

bool RouteFollower::has_arrived() const { return impl_->follower.status() == nav::Follower::Status::arrived; }

bool RouteFollower::has_failed() const {
  return !has_arrived() && impl_->follower.status() != nav::Follower::Status::walking;
}

std::string RouteFollower::save() const { return impl_->follower.save(); }

void RouteFollower::restore(std::string_view bytes) { impl_->follower.restore(bytes); }

}  // namespace gentity
