// One manoeuvre of a player, and the keys that carry it out. The builder proves an edge with the same steering that the
// follower then walks it with.
#pragma once

#include "engine/level/movement/locomotion.hpp"
#include "nav/graph.hpp"
#include "nav/scene.hpp"

namespace gentity::nav {

struct Leg {
  EdgeKind kind = EdgeKind::walk;
  Vec3 to;
  GateId floor = no_gate;   ///< If this gate's mover is elsewhere, `to` is moved with it.
  bool open_ended = false;  ///< The leg ends wherever the player comes down, and `to` is only a heading.
  bool to_water = false;
  bool crouched = false;  ///< For a jump: only in the air.
  Takeoff takeoff = Takeoff::never;
  std::optional<Vec3> via;  ///< Where the player heads first: a trigger, a ladder, or a place to walk through.
  Vec3 aim;                 ///< The direction toward a ladder, or the point for `AirControl::through`.
  AirControl air = AirControl::aimed;
  std::uint8_t exit = 0;
  std::uint8_t steered_launch = 0;  ///< In a chain of pads, the player coasts until this one, counted from 0.
  bool keeps_view = false;  ///< The player does not turn to the target. Only a runner sets it, so it is not saved.

  void declare(Fields& fields);
};

/// The leg that an edge was proven with, but for its target.
Leg leg_of(EdgeKind kind, const EdgeDetail& detail);

enum class LegOutcome : std::uint8_t { under_way, arrived, stopped_elsewhere, failed };

struct LegProgress {
  int ms = 0;
  int launches = 0;
  bool sent = false;       ///< A launcher or teleporter has taken the player.
  bool just_sent = false;  ///< It did so in the latest command.
  bool flew = false;       ///< The player has been in the air.
  bool landed = false;     ///< And has come down since.
  bool jumped = false;
  bool passed_via = false;
  bool passed_aim = false;
  Vec3 landing;           ///< Where an open-ended leg stops.
  float nearest = 1e30F;  ///< The least distance to the present target so far.
  int stalled_ms = 0;

  void declare(Fields& fields);
};

/// The command for the next `span` of the leg. Its time is `body.time + span`.
Command steer(const Scene& scene, const Body& body, const Leg& leg, LegProgress& progress, Time span);

/// Notes what a command has done. `was_sent` says whether a launcher or teleporter has just taken the player.
LegOutcome advance(const Scene& scene, const Body& body, const Leg& leg, LegProgress& progress, Time span,
                   bool was_sent);

/// The point that the player heads for now.
Vec3 present_target(const Scene& scene, const Leg& leg, const LegProgress& progress);

/// A leg played to its end in a scene.
struct Trial {
  LegOutcome outcome = LegOutcome::failed;
  Body body;
  int ms = 0;
  bool starts_lift = false;
  std::vector<Vec3> path;       ///< The origin after each command. A teleport has a `path_break`.
  std::vector<GateId> senders;  ///< The launchers and teleporters that took the player.
  std::vector<Entity> floors;   ///< What the player stood on, apart from the world.
};

/// A leg that costs more health than this fails.
inline constexpr float most_damage = 55;

Trial try_leg(Scene& scene, const Body& start, const Leg& leg, Time span);

/// The seconds until a player who leaves at this upward speed comes down to a height `rise` above them. Nothing if they
/// never get that high.
std::optional<float> flight_seconds(float upward_speed, float rise, float gravity);

}  // namespace gentity::nav
