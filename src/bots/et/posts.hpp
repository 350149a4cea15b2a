// Where to stand to cover a place and the enemy's way to it.
#pragma once

#include "bots/et/team_ground.hpp"

namespace gentity::bots {

struct Post {
  nav::NodeId node = nav::no_id;
  Vec3 origin;
  Vec3 watched;
  bool is_low = false;  ///< The view is clear for a player who crouches.
  Entity gun;           ///< The gun that is manned from here; usually null.
};

struct PostRequest {
  Vec3 point;                      ///< An origin at the place.
  Bounds keep_out;                 ///< Where the work is done.
  std::span<const Vec3> approach;  ///< The enemy's route to the place. It may be empty.
  std::span<const Entity> guns;
};

/// The best first. Empty if the team has no ground near the place.
std::vector<Post> choose_posts(const Level& level, const TeamGround& ground, const PostRequest& request);

/// Whether the gun, which stands in the map, can be turned to the point.
bool gun_bears_on(const Level& level, Entity gun, Vec3 point);

}  // namespace gentity::bots
