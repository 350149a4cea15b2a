// What there is to see and hear in a level, gathered once a frame for all bots. A brain takes its enemies from its
// `Senses`, and not from here; it may look its team mates up, as a player does on the team overlay.
#pragma once

#include <vector>

#include "gentity/level.hpp"

namespace gentity::bots {

/// A player who is on a team.
struct Presence {
  Entity player;
  Team team = Team::free;
  bool is_alive = false;  ///< Not dead, wounded or flying unseen.
  bool is_on_ground = false;
  /// Low and still, or at a mounted gun: slower to be spotted, quicker to react to what is ahead, and steadier in aim.
  bool is_braced = false;
  Vec3 origin;
  Vec3 velocity;
  Vec3 eye;
  Vec3 chest;
  float heard_within = 0;    ///< How far this frame's shots and steps carry.
  float seen_within = 1e9F;  ///< From how far they are known for an enemy. Less if invisible or disguised.
};

/// Something to get away from, such as a rocket or a grenade.
struct Hazard {
  Entity entity;
  Entity owner;
  Vec3 origin;
  Vec3 velocity;
  float radius = 0;  ///< Of the harm that it does.
};

/// A ball of smoke that cannot be seen through.
struct Cloud {
  Vec3 origin;
  float radius = 0;
};

struct Surroundings {
  std::vector<Presence> players;  ///< In client order.
  std::vector<Hazard> hazards;    ///< This and `clouds` are the game's to keep up.
  std::vector<Cloud> clouds;

  /// Null for anything but a player who is on a team.
  [[nodiscard]] const Presence* find(Entity player) const;
};

constexpr bool are_enemies(const Presence& a, const Presence& b) {
  return a.player != b.player && (a.team != b.team || a.team == Team::free);
}

/// Renews where a player is and how they move.
void follow_move(const PlayerState& state, Presence& presence);
/// Renews `players`.
void survey_players(const Level& level, Surroundings& around);

}  // namespace gentity::bots
