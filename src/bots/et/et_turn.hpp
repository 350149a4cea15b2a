// One W:ET bot's decision in one frame, with the small steps that all its errands are made of.
#pragma once

#include <utility>

#include "bots/brain.hpp"
#include "bots/et/team_plan.hpp"
#include "gentity/et/weapon.hpp"

namespace gentity::bots {

/// Tells one journey from another, so that a route is searched only when there is a new one.
struct Destination {
  const void* errand = nullptr;
  int revision = 0;

  friend bool operator==(const Destination&, const Destination&) = default;
};

/// What an `Intent` has no word for.
struct Steering {
  Destination destination;
  Time routed_at{};
  std::optional<Vec3> push;  ///< A point to walk straight at in this frame, whatever the runner says.
  bool hurries = false;
};

struct EtTurn : Turn {
  Intent& intent;
  Steering& steering;
  const Situation& situation;
  TeamPlan& plan;

  /// Sends the runner off, unless it is on that journey already. Returns false if it has found no way, or is stuck.
  bool head_for(const Destination& destination, const auto& make_goal) const {
    if (std::exchange(steering.destination, destination) == destination) {
      return runner.status() != nav::Runner::Status::no_route && runner.status() != nav::Runner::Status::stuck;
    }
    steering.routed_at = now;
    runner.go_to(make_goal());
    return true;
  }
  /// Makes the next `head_for` search again.
  void forget_route() const { steering.destination = {}; }
  [[nodiscard]] bool has_arrived() const {
    return now > steering.routed_at && runner.status() == nav::Runner::Status::arrived;
  }

  void report(Activity activity, std::string_view doing, Entity goal, Vec3 place) const;
  /// Stands still to work.
  void settle() const;
  /// Turns toward the point. Returns whether the view is on it.
  bool look_at(Vec3 point) const;
  /// Looks at the floor, a little toward the point.
  bool look_down(Vec3 toward) const;
  /// Draws the weapon. Returns whether it is in hand and can be used.
  bool wield(et::Weapon weapon) const;
  /// Presses these keys in every second frame, for what needs a fresh press.
  void tap(std::uint16_t buttons) const;
  /// Runs until it is this far from the point. Returns false once it is, or if there is nowhere to go.
  bool get_away(const Destination& destination, Vec3 from, float distance) const;

  /// As `fuse_left`, for dynamite that is the team's own, has been announced, or lies in view.
  [[nodiscard]] std::optional<Time> known_fuse(Entity dynamite) const;
  [[nodiscard]] bool has_charge_for(et::Weapon tool) const;
  /// Whether a living team mate is this near to the point.
  [[nodiscard]] bool has_mate_near(Vec3 point, float distance) const;
};

}  // namespace gentity::bots
