// Trains: movers that go round a loop of corners.
#pragma once

#include "gentity/level.hpp"

namespace gentity {

struct Train {
  static constexpr std::string_view part_name = "train";

  float speed = 100;
  Entity next_corner;

  void declare(Fields& fields) {
    fields.key("speed", speed, "Units per second.", Zero::is_default);
    fields.state("next_corner", next_corner);
  }
};

struct PathCorner {
  static constexpr std::string_view part_name = "corner";

  float speed = 0;
  float wait = 0;
  Entity next;

  void declare(Fields& fields) {
    fields.key("speed", speed, "The speed from here to the next corner; 0 is the train's own.");
    fields.key("wait", wait, "Seconds that a train stops here.");
    fields.state("next", next);
  }
};

/// A game may change these two classes, and declare them again after `declare_trains`.
Class train_class();
Class corner_class();

/// The spawn function. It removes a train with no target; any other thinks once its corners have spawned.
void set_up_train(Level& level, Entity self);

/// Links the corners and makes the first of them the next. Returns false, with a diagnostic, if the loop is broken.
bool find_route(Level& level, Entity self);

/// At a corner: fires its targets and plans the next leg, to start after the corner's wait. Returns that corner, or
/// null if the route or the train is gone.
Entity pass_corner(Level& level, Entity self);

/// Starts the leg that `pass_corner` planned.
void start_planned_leg(Level& level, Entity self);

}  // namespace gentity
