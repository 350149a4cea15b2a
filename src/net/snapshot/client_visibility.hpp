// Which clients can see each cluster and area, so that an entity is tested once for all of them.
#pragma once

#include <vector>

#include "engine/collision/space.hpp"
#include "gentity/player_state.hpp"

namespace gentity::net {

/// A bit for each client.
using ClientMask = std::uint64_t;

inline constexpr ClientMask all_clients = ~ClientMask{0};

constexpr ClientMask client_bit(int client) { return ClientMask{1} << client; }

inline Vec3 eyes_of(const PlayerState& player) {
  return player.origin + Vec3{0, 0, static_cast<float>(player.view_height)};
}

class ClientVisibility {
 public:
  void begin(const CollisionSpace& space);
  /// Returns whether any of these clients did not yet look from that place.
  bool add_viewpoint(Vec3 point, ClientMask clients);

  [[nodiscard]] ClientMask audience_of(const PvsFootprint& footprint);
  [[nodiscard]] int area_count() const { return static_cast<int>(areas_.size()); }
  /// Whether closed doors part the area from all of the client's viewpoints.
  [[nodiscard]] bool hides(int area, int client) const { return ((areas_[area] | outside_) & client_bit(client)) == 0; }

 private:
  struct Viewpoint {
    LeafLocation place;
    ClientMask clients = 0;
  };
  struct Cluster {
    std::uint64_t stamp = 0;
    ClientMask clients = 0;
  };

  ClientMask audience_of_cluster(int cluster);

  const CollisionSpace* space_ = nullptr;
  std::vector<Viewpoint> viewpoints_;
  std::vector<ClientMask> areas_;
  ClientMask outside_ = 0;         ///< Those with a viewpoint in a wall.
  std::vector<Cluster> clusters_;  ///< Worked out on demand; valid where the stamp is the current one.
  std::uint64_t stamp_ = 0;
};

}  // namespace gentity::net
