// Whether a team has a way on foot to the place of a deed, and what is in the way. Any thread may ask.
#pragma once

#include <mutex>
#include <unordered_map>

#include "nav/navigator.hpp"
#include "plan/search/deed.hpp"

namespace gentity::plan {

class Reach {
 public:
  /// Gets the navigation graph, which takes seconds if it must be built.
  explicit Reach(const Level& start);

  /// The way starts at any of the team's spawn spots, and for a carrier at the objective's stand.
  [[nodiscard]] bool has_way(const Level& level, const Deed& deed) const;
  /// A few gates that would give the deed a way if they changed, in the order in which the way meets them. Only those
  /// whose entities `may_change` count.
  [[nodiscard]] std::vector<nav::Obstacle> obstacles(const Level& level, const Deed& deed,
                                                     const std::function<bool(Entity)>& may_change = nullptr) const;
  /// The quickest route to the place of a deed that has one, from a point or else from where its way starts.
  [[nodiscard]] std::optional<nav::Route> route(const Level& level, const Deed& deed,
                                                std::optional<Vec3> from = {}) const;
  /// A place on the route a few steps before its end, where a player can wait; nothing if the route is too short.
  [[nodiscard]] std::optional<Vec3> waiting_place(const nav::Route& route) const;
  /// A hash of how the gates stand for the team.
  [[nodiscard]] std::uint64_t gates_key(const Level& level, Team team) const;
  /// The entities that can open or close a way.
  [[nodiscard]] std::vector<Entity> gate_entities(const Level& level) const;

 private:
  struct Flood {
    nav::Navigator navigator;
    std::vector<Vec3> starts;
    nav::NodeSet reached;
  };

  [[nodiscard]] std::shared_ptr<const Flood> flood_for(const Level& level, const Deed& deed) const;

  std::shared_ptr<const nav::Graph> graph_;
  mutable std::mutex mutex_;
  mutable std::unordered_map<std::uint64_t, std::shared_ptr<const Flood>> floods_;
};

}  // namespace gentity::plan
