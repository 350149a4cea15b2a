#include "net/snapshot/client_visibility.hpp"

namespace gentity::net {
namespace {

/// The games' own limits, which also bound what a damaged map can ask for.
constexpr int most_areas = 256;
constexpr int most_clusters = 1 << 20;

}  // namespace

void ClientVisibility::begin(const CollisionSpace& space) {
  space_ = &space;
  viewpoints_.clear();
  areas_.assign(std::min(space.world().visibility().area_count(), most_areas), 0);
  outside_ = 0;
  ++stamp_;
}

bool ClientVisibility::add_viewpoint(Vec3 point, ClientMask clients) {
  const LeafLocation place = space_->world().visibility().place_of(point);
  auto known = std::ranges::find_if(viewpoints_, [&](const Viewpoint& viewpoint) {
    return viewpoint.place.cluster == place.cluster && viewpoint.place.area == place.area;
  });
  if (known == viewpoints_.end()) known = viewpoints_.insert(known, {place});
  if ((clients & ~known->clients) == 0) return false;

  known->clients |= clients;
  if (place.area < 0) outside_ |= clients;
  for (int area = 0; area < area_count(); ++area) {
    if (space_->areas_connected(place.area, area)) areas_[area] |= clients;
  }
  ++stamp_;
  return true;
}

ClientMask ClientVisibility::audience_of(const PvsFootprint& footprint) {
  ClientMask connected = 0;
  for (const int area : {footprint.first_area, footprint.second_area}) {
    if (area >= 0 && area < area_count()) connected |= areas_[area];
  }
  // An entity with more clusters than its list holds may be seen from anywhere.
  if (connected == 0 || footprint.overflow_cluster != 0) return connected;
  ClientMask seeing = 0;
  for (int i = 0; i < footprint.cluster_count; ++i) seeing |= audience_of_cluster(footprint.clusters[i]);
  return connected & seeing;
}

ClientMask ClientVisibility::audience_of_cluster(int cluster) {
  if (cluster >= most_clusters) return 0;
  if (cluster >= std::ssize(clusters_)) clusters_.resize(cluster + 1);
  Cluster& known = clusters_[cluster];
  if (known.stamp != stamp_) {
    known = {.stamp = stamp_};
    const Visibility& visibility = space_->world().visibility();
    for (const Viewpoint& viewpoint : viewpoints_) {
      if (visibility.sees(viewpoint.place.cluster, cluster)) known.clients |= viewpoint.clients;
    }
  }
  return known.clients;
}

}  // namespace gentity::net
