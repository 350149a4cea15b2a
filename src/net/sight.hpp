// Which clients can see each cluster and area, so that an entity is tested once for all of them.
#pragma once

#include <vector>

#include "collision/space.hpp"
#include "gentity/player_state.hpp"

namespace gentity::net {

/// A bit for each client.
using Audience = std::uint64_t;

constexpr Audience only(int client) { return Audience{1} << client; }

inline Vec3 eyes_of(const PlayerState& player) {
  return player.origin + Vec3{0, 0, static_cast<float>(player.view_height)};
}

class Sight {
 public:
  void begin(const Space& space);
  /// Returns whether any of these clients did not yet look from that place.
  bool add_viewpoint(Vec3 point, Audience clients);

  [[nodiscard]] Audience audience_of(const Footprint& footprint);
  [[nodiscard]] int area_count() const { return static_cast<int>(areas_.size()); }
  /// Whether closed doors part the area from all of the client's viewpoints.
  [[nodiscard]] bool hides(int area, int client) const { return ((areas_[area] | outside_) & only(client)) == 0; }

 private:
  struct Viewpoint {
    Place place;
    Audience clients = 0;
  };
  struct Cluster {
    std::uint64_t stamp = 0;
    Audience clients = 0;
  };

  Audience audience_of_cluster(int cluster);

  const Space* space_ = nullptr;
  std::vector<Viewpoint> viewpoints_;
  std::vector<Audience> areas_;
  Audience outside_ = 0;           ///< Those with a viewpoint in a wall.
  std::vector<Cluster> clusters_;  ///< Worked out on demand; valid where the stamp is the current one.
  std::uint64_t stamp_ = 0;
};

}  // namespace gentity::net
