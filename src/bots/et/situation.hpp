// What lies about in a W:ET level besides its players: charges, packs, cabinets and guns.
#pragma once

#include "bots/surroundings.hpp"

namespace gentity::bots {

/// The lists are a few frames old, so a handle in them may be dead.
class Situation {
 public:
  /// Also renews the hazards and clouds, and hides those who are disguised.
  void update(const Level& level, Surroundings& around);

  std::vector<Entity> dynamite;  ///< Armed or not.
  std::vector<Entity> health;    ///< Packs, and the triggers of cabinets.
  std::vector<Entity> ammunition;
  std::vector<Entity> guns;  ///< Those that stand in the map.

 private:
  void list_entities(const Level& level);

  std::vector<Entity> missiles_;
  Time listed_at_ = -1s;
};

/// How long the dynamite's fuse has left; nothing unless it is armed.
std::optional<Time> fuse_left(const Level& level, Entity dynamite);

/// The radius of a missile's or a charge's blast; 0 for anything else.
float blast_radius_of(const Level& level, Entity missile);

}  // namespace gentity::bots
